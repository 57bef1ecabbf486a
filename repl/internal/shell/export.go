package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gospark-shell/gospark/internal/draw/ashtml"
	"github.com/gospark-shell/gospark/internal/draw/assvg"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/secret"
)

func isPage(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".html" || extension == ".htm"
}

func (s *Shell) export(r Request) error {
	var last event.Event
	s.out.change(func() { last = s.out.last })
	path := r.Path()
	text, isPicture := assvg.Render(last)
	switch {
	case !isPage(path) && !strings.EqualFold(filepath.Ext(path), ".svg"):
		return fmt.Errorf("cannot export to %s: name a picture .svg or a page .html", path)
	case last == nil:
		return errors.New("there is nothing to export yet: show a table, a chart, a trace or a :dag first")
	case isPage(path):
		text = ashtml.Page(filepath.Base(path), ashtml.Block(last))
	case !isPicture:
		return errors.New("the last thing shown is not a chart or a :dag; a table or a trace can be exported as .html")
	}
	if err := s.write(path, []byte(secret.HideShown(text))); err != nil {
		return err
	}
	s.Tell(event.Quiet, "exported to "+path)
	return nil
}
