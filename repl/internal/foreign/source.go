package foreign

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	gosyntax "github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Source is a cell that is being translated.
type Source struct {
	Name, Text string
	Keep       string // the name for its value, if any
	Echo       Echo

	first  int
	starts []int // of the lines of the origin
	origin *gosyntax.Origin
}

func sourceOf(cell session.Cell, echo Echo) *Source {
	s := &Source{cell.Name, cell.Source, cell.Keep, echo, max(cell.Line, 1), []int{0}, &gosyntax.Origin{}}
	for line := range strings.Lines(cell.Source) {
		quoted, marked := strings.CutPrefix(strings.TrimSuffix(line, "\n"), fileMark)
		if name, err := strconv.Unquote(quoted); marked && err == nil && strings.HasPrefix(cell.Source, fileMark) {
			s.startFile(name)
		}
		s.addLine(line)
	}
	s.origin.Text = cell.Source
	return s
}

// startFile has a file start after the line that is to be added next.
func (s *Source) startFile(name string) {
	s.origin.Files = append(s.origin.Files, gosyntax.File{Name: name, After: s.first + len(s.starts) - 1})
}

func (s *Source) addLine(line string) {
	if strings.HasSuffix(line, "\n") {
		s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
	}
}

// Include adds a file that the cell imports, so that errors can name its lines. It returns the position of its start.
func (s *Source) Include(name, text string) syntax.Pos {
	s.startFile(name)
	s.origin.Text += "\n"
	start := len(s.origin.Text)
	s.starts, s.origin.Text = append(s.starts, start), s.origin.Text+text
	for line := range strings.Lines(text) {
		s.addLine(line)
	}
	return syntax.Pos(start)
}

// Line returns that of a position.
func (s *Source) Line(pos syntax.Pos) int {
	after, _ := slices.BinarySearch(s.starts, int(pos)+1)
	return s.first + after - 1
}

// explain returns an error as Go's are, with its place and the text of its line.
func (s *Source) explain(err *syntax.Error) error {
	line := s.Line(err.Pos)
	start := s.starts[line-s.first]
	text, _, _ := strings.Cut(s.origin.Text[start:], "\n")
	name, line := s.origin.Place(s.Name, line)
	return gosyntax.NewError(token.Position{Filename: name, Line: line, Column: int(err.Pos) - start + 1}, text, err.Message, err.Hint)
}
