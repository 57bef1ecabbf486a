// Package notebook reads and writes notebooks. Ours are Markdown in which each `go`
// fence is a cell, and an `output` fence right after it is what the cell printed.
// Jupyter's are JSON. A page of HTML is only written.
package notebook

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gospark-shell/gospark/internal/event"
)

// Version is the newest format that this package reads. In it the fence of any of Spark's languages is a cell.
// A notebook is written in the oldest that has all of its own.
const Version = 3

// Header is the first line of a saved notebook that is all Go. Markdown without one is version 1.
const Header = "<!-- gospark-shell notebook 1 -->"

// Language is that of a cell, as its fence names it.
type Language string

// The languages. An Undecided cell is in the one that it checks as.
const (
	Undecided Language = ""
	Go        Language = "go"
	Scala     Language = "scala"
	Java      Language = "java"
	Python    Language = "python"
)

// since returns the first version in which the fence of a language is a cell, or 0 if it is always prose.
func (l Language) since() int { return map[Language]int{Go: 1, Scala: 2, Java: 3, Python: 3}[l] }

var (
	headerLine = regexp.MustCompile(`^<!-- gospark-shell notebook (\d+) -->$`)
	markLine   = regexp.MustCompile(`^<!-- (?:In \[(\d{1,9})\]|(predict|exercise)) -->$`)
	fromLine   = regexp.MustCompile(`^<!-- from (".*") line (\d{1,9}) -->$`)
	fenceLine  = regexp.MustCompile("^( {0,3})(```+|~~~+)[ \t]*([^`]*)$")
)

// Mark is a word in a comment before a cell.
type Mark string

// Predict and Exercise are what a lesson asks of the learner. They mean nothing
// when the notebook is simply run.
const (
	Predict  Mark = "predict"  // say what the cell prints
	Exercise Mark = "exercise" // write a cell that prints the same
)

// Origin is the place of a statement in a script. Such a cell runs as it did
// there: it does not show its value, and messages and lineage name that place.
type Origin struct {
	File string
	Line int
}

// Cell is one `go` fence with what belongs to it.
type Cell struct {
	Prose    string // the Markdown since the last cell
	Number   int    // the N of its prompt and of resN; a script's statement may have none
	From     Origin // zero for a cell that was typed
	Mark     Mark
	Line     int // of the first line of Source
	Source   string
	Language Language
	// LeansToGo says that it would name its language if that were another, so it is Go if it is valid in several.
	LeansToGo bool
	Output    string // empty, or ends with a newline
	// Results is the output as events, for the forms that are not plain text.
	Results []event.Event
	MayFail bool  // it has failed before, and its error is then its output
	Kept    *Kept // nil unless it was read from a Jupyter notebook

	indent             string
	codeEnd, outputEnd int // offsets in the text; equal when there is no output fence
}

// Notebook is a parsed file.
type Notebook struct {
	Cells     []Cell
	Epilogue  string // the Markdown after the last cell
	Versioned bool   // it has the Header, so it is meant as a notebook even without a cell
	Jupyter   bool
	// ScalaAsProse says that it is of version 1, and has `scala` fences.
	ScalaAsProse bool
	Rest         *Kept // of a Jupyter notebook: what follows the last cell

	text    string
	highest int // of the cells' numbers
}

// parser walks the lines of a notebook.
type parser struct {
	name, text   string
	offset, line int
}

// next returns a line without its ending.
func (p *parser) next() string {
	line, _, found := strings.Cut(p.text[p.offset:], "\n")
	p.offset += len(line)
	if found {
		p.offset++
	}
	p.line++
	return strings.TrimSuffix(line, "\r")
}

func (p *parser) done() bool { return p.offset == len(p.text) }

// fenceBody reads to the end of a fence that has just been opened.
func (p *parser) fenceBody(indent, marker string) (string, error) {
	opened := p.line
	var body strings.Builder
	for !p.done() {
		line := p.next()
		if m := fenceLine.FindStringSubmatch(line); m != nil && strings.HasPrefix(m[2], marker) && m[3] == "" {
			return body.String(), nil
		}
		body.WriteString(strings.TrimPrefix(line, indent) + "\n")
	}
	return "", fmt.Errorf("%s:%d: this %s fence is never closed", p.name, opened, marker)
}

// Parse reads a notebook. The name is for messages.
func Parse(name, text string) (*Notebook, error) {
	if !utf8.ValidString(text) {
		return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", name)
	}
	if IsJupyter(name) {
		return parseJupyter(name, text)
	}
	n := &Notebook{text: text}
	p := parser{name: name, text: text, offset: len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
	var cell Cell
	next, version := 1, 1
	var prose strings.Builder
	for !p.done() {
		start := p.offset
		line := strings.TrimRight(p.next(), " \t")
		if m := headerLine.FindStringSubmatch(line); m != nil {
			var err error
			if version, err = strconv.Atoi(m[1]); err != nil || version > Version {
				return nil, fmt.Errorf("%s is a notebook of version %s; this shell reads up to version %d", name, m[1], Version)
			}
			n.Versioned = true
			continue
		}
		if m := markLine.FindStringSubmatch(line); m != nil {
			cell.mark(m[1], m[2])
			continue
		}
		if m := fromLine.FindStringSubmatch(line); m != nil {
			cell.From.File, _ = strconv.Unquote(m[1]) // if it is mangled, the cell counts as typed
			cell.From.Line, _ = strconv.Atoi(m[2])
			continue
		}
		if m := fenceLine.FindStringSubmatch(line); m != nil {
			first := p.line + 1
			body, err := p.fenceBody(m[1], m[2])
			if err != nil {
				return nil, err
			}
			language := Language(strings.Replace(strings.ToLower(m[3]), "golang", "go", 1))
			n.ScalaAsProse = n.ScalaAsProse || language == Scala && version < 2
			if language.since() > 0 && max(version, 1) >= language.since() {
				cell.Language = language
				cell.Prose, cell.Line, cell.Source = tidy(prose.String()), first, strings.TrimSuffix(body, "\n")
				cell.indent, cell.codeEnd, cell.outputEnd = m[1], p.offset, p.offset
				if cell.Number == 0 && cell.From.File == "" {
					cell.Number = next
				}
				n.Cells, next, cell = append(n.Cells, cell), max(next, cell.Number+1), Cell{}
				prose.Reset()
				continue
			}
			if language == "output" && n.attach(body, start, p.offset) {
				continue
			}
		}
		prose.WriteString(text[start:p.offset])
	}
	n.Epilogue = tidy(prose.String())
	return n, nil
}

func (c *Cell) mark(number, word string) {
	if n, err := strconv.Atoi(number); err == nil {
		c.Number = n
	} else {
		c.Mark = Mark(word)
	}
}

// attach gives an output fence to the last cell, if nothing stands between them.
func (n *Notebook) attach(output string, start, end int) bool {
	if len(n.Cells) == 0 {
		return false
	}
	last := &n.Cells[len(n.Cells)-1]
	if last.outputEnd != last.codeEnd || strings.TrimSpace(n.text[last.codeEnd:start]) != "" {
		return false
	}
	last.Output, last.outputEnd = output, end
	return true
}

func tidy(prose string) string { return strings.Trim(strings.ReplaceAll(prose, "\r\n", "\n"), "\n") }

// IsPath reports whether a file's name is that of a notebook.
func IsPath(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".md" || extension == ".markdown" || IsJupyter(path)
}

// Decode follows a byte order mark, with which Windows editors save UTF-16, and
// gives every line the same ending.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes become U+FFFD
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}
