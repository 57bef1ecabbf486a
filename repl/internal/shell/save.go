package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

func (s *Shell) save(r Request) error {
	path := r.Path()
	entries := slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return !e.savable })
	var text string
	var err error
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case notebook.IsJupyter(path):
		text = notebook.FormatJupyter(asCells(entries))
	case notebook.IsPath(path):
		text = notebook.Format(asCells(entries))
	case isPage(path):
		text = notebook.FormatPage(filepath.Base(path), asCells(entries))
	case extension == ".gos":
		text = s.asScript(asCode(entries))
	case extension == ".go":
		text, err = s.asProgram(asCode(entries))
	default:
		err = fmt.Errorf("cannot save %s: name a notebook .md or .ipynb, a page .html, a script .gos or a program .go", path)
	}
	if err == nil && len(entries) == 0 {
		err = errors.New("there is nothing to save yet")
	}
	if err == nil {
		err = s.write(path, []byte(secret.Hide(text)))
	}
	if err == nil {
		s.Tell(event.Quiet, fmt.Sprintf("saved %s to %s", say.Count(len(entries), "cell"), path))
		s.warnOfFailedCells(path)
	}
	return err
}

// warnOfFailedCells names the cells that a save leaves out although later ones
// may depend on what they did.
func (s *Shell) warnOfFailedCells(path string) {
	for i, e := range s.entries {
		if len(e.changed) == 0 {
			continue
		}
		used := usedNames(slices.DeleteFunc(slices.Clone(s.entries[i:]), func(later *entry) bool { return !later.savable }))
		if names := slices.DeleteFunc(slices.Clone(e.changed), func(name string) bool { return !used[name] }); len(names) > 0 {
			s.Tell(event.Warning, fmt.Sprintf("%s failed and is left out, but it may have changed %s first, so %s may give other results.",
				e.Name, strings.Join(names, ", "), path))
		}
	}
}

func asCells(entries []*entry) (cells []notebook.Cell) {
	for _, e := range entries {
		c := notebook.Cell{Prose: e.prose, Number: e.number, From: e.from, Mark: e.mark, Source: secret.Hide(e.Source), Language: e.language, Output: notebook.Plain(e.results),
			Results: slices.Clip(e.results), Kept: e.kept}
		if e.Keep == "" {
			c.Number = 0
		}
		if last := len(cells) - 1; c.Number > 0 && last >= 0 && cells[last].Number == c.Number {
			// Commands divided this fence when it was loaded.
			cells[last].Source += "\n" + c.Source
			cells[last].Output += c.Output
			cells[last].Results = append(cells[last].Results, c.Results...)
		} else if prose, ok := notebook.Prose(e.Source); ok && e.kept == nil {
			cells = append(cells, notebook.Cell{Prose: e.prose}, notebook.Cell{Prose: prose})
		} else {
			cells = append(cells, c)
		}
	}
	return cells
}
