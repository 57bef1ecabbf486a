package syntax

import (
	"go/scanner"
	"go/token"
	"strings"
)

// directives has the way out for each comment that changes what a compiled program does.
var directives = map[string]string{
	"//go:embed": "Read the file with os.ReadFile.",
	"//go:debug": "Start the shell with that setting in the variable GODEBUG.",
}

// refuseDirectives keeps a cell from running as if they were not there.
func refuseDirectives(source Source) error {
	if source.Origin != nil || !strings.Contains(source.Text, "//go:") {
		return nil
	}
	var s scanner.Scanner
	file := token.NewFileSet().AddFile(source.Name, -1, len(source.Text))
	s.Init(file, []byte(source.Text), nil, scanner.ScanComments)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if words := strings.Fields(text); tok == token.COMMENT && directives[words[0]] != "" {
			at := file.PositionFor(pos, false)
			line := source.Text[at.Offset-at.Column+1:at.Offset] + text
			at.Line += source.Line - 1
			return NewError(at, line, "the shell does not have "+words[0], directives[words[0]])
		}
	}
	return nil
}
