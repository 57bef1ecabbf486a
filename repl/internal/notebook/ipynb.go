package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
)

// Kept is what a Jupyter notebook holds about a cell, as it was read. A save writes
// it back, so nothing is lost that the shell has no use for.
type Kept struct {
	Before []object // the cells since the last one with code
	own    object
	top    object // the notebook itself
}

// object is a JSON object whose values stay as they were written.
type object map[string]json.RawMessage

// ipynbCell is what is read of a cell.
type ipynbCell struct {
	Type     string `json:"cell_type"`
	Source   lines
	Count    int `json:"execution_count"`
	Outputs  []storedOutput
	Metadata struct {
		Tags    []string
		Gospark cellMetadata
	}
}

// cellMetadata is what a cell needs beside its source in order to run as it did.
type cellMetadata struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Language is left out for Go, unless the kernel is Python's. A cell without it is then Python, and else in the language that it checks as.
	Language Language `json:"language,omitempty"`
}

const (
	failsTag = "raises-exception" // lets nbconvert and nbgrader go on after a cell that fails
	skipTag  = "skip-execution"   // makes them pass over a cell
)

// IsJupyter reports whether a file's name is that of a Jupyter notebook.
func IsJupyter(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

func parseJupyter(name, text string) (*Notebook, error) {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	top, err := parseTop(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: this is not a notebook's JSON: %w", name, lineAt(data, int(syntax.Offset)), err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	n := &Notebook{Versioned: true, Jupyter: true, text: text, Rest: &Kept{top: top}}
	skipped, line, counted := len(text)-len(data), 1, 0
	for _, at := range spansOf(data, member(data, span{0, len(data)}, "cells")) {
		line, counted = line+bytes.Count(data[counted:at.start], []byte("\n")), at.start
		outputs := member(data, at, "outputs")
		c := Cell{Line: line, codeEnd: skipped + outputs.start, outputEnd: skipped + outputs.end, indent: indentAt(data, outputs.start)}
		if err := n.addCell(c, data[at.start:at.end]); err != nil {
			return nil, fmt.Errorf("%s:%d: this cell is not as Jupyter writes one: %w", name, line, err)
		}
	}
	named, usual := slices.ContainsFunc(n.Cells, func(c Cell) bool { return c.Language != Undecided }), top.language()
	for i, c := range n.Cells {
		if c.Language == Undecided && usual == Python {
			n.Cells[i].Language = Python
		} else {
			n.Cells[i].LeansToGo = named && c.Language == Undecided
		}
	}
	return n, nil
}

// language returns that of a notebook's kernel.
func (top object) language() Language {
	var metadata struct {
		Kernelspec struct{ Language string }
		Info       struct{ Name string } `json:"language_info"`
	}
	_ = json.Unmarshal(top["metadata"], &metadata) // else it names none
	if strings.EqualFold(metadata.Info.Name, string(Python)) || strings.EqualFold(metadata.Info.Name, "pyspark") {
		return Python
	}
	return Language(strings.ToLower(metadata.Kernelspec.Language))
}

func parseTop(data []byte) (top object, err error) {
	var head struct {
		Nbformat int
		Cells    []json.RawMessage
		Metadata struct{ Kernelspec struct{ Language string } }
	}
	if err := errors.Join(json.Unmarshal(data, &top), json.Unmarshal(data, &head)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, syntax
		}
		return nil, errors.New("this JSON is not a notebook")
	}
	switch {
	case head.Nbformat != 4 || head.Cells == nil:
		return nil, fmt.Errorf("this is not a notebook of nbformat 4 (it says %d); open and save it in Jupyter", head.Nbformat)
	case !slices.Contains([]Language{Undecided, Go, Scala, Java, Python}, top.language()):
		return nil, fmt.Errorf("this notebook is in %s, and the shell runs Go, Scala, Java and Python", head.Metadata.Kernelspec.Language)
	}
	return top, nil
}

// addCell completes c, or adds a cell without code to what comes before the next.
func (n *Notebook) addCell(c Cell, data []byte) error {
	var stored ipynbCell
	var own object
	if err := errors.Join(json.Unmarshal(data, &stored), json.Unmarshal(data, &own)); err != nil {
		return err
	}
	source := Decode([]byte(stored.Source))
	skipped := stored.Type == "code" && slices.Contains(stored.Metadata.Tags, skipTag)
	if stored.Type != "code" || skipped || strings.TrimSpace(source) == "" {
		if skipped { // in Markdown it is a fence that does not run
			source = fence("go skip", strings.TrimRight(source, "\n")+"\n")
		}
		if stored.Type == "markdown" || skipped {
			n.Epilogue = tidy(n.Epilogue + "\n\n" + source)
		}
		n.Rest.Before = append(n.Rest.Before, own)
		return nil
	}
	if own["outputs"] == nil {
		return errors.New("it has no outputs")
	}
	c.Prose, c.Source, c.Kept = n.Epilogue, strings.TrimRight(source, "\n"), &Kept{n.Rest.Before, own, n.Rest.top}
	n.Epilogue, n.Rest.Before = "", nil
	c.Number, c.From = stored.Count, Origin{stored.Metadata.Gospark.File, stored.Metadata.Gospark.Line}
	c.Language = stored.Metadata.Gospark.Language
	if c.Number <= 0 && c.From.File == "" {
		c.Number = n.highest + 1
	}
	n.highest = max(n.highest, c.Number)
	for _, o := range stored.Outputs {
		c.Output, c.MayFail = c.Output+o.plain(), c.MayFail || o.Type == "error"
	}
	for _, tag := range stored.Metadata.Tags {
		if Mark(tag) == Predict || Mark(tag) == Exercise {
			c.Mark = Mark(tag)
		}
		c.MayFail = c.MayFail || tag == failsTag
	}
	n.Cells = append(n.Cells, c)
	return nil
}

// span is the place of a JSON value in a file.
type span struct{ start, end int }

// spansOf returns the elements of an array, or the names and values of an object in
// turn. The JSON has been checked.
func spansOf(data []byte, of span) (spans []span) {
	d := json.NewDecoder(bytes.NewReader(data[of.start:of.end]))
	opening, _ := d.Token()
	for d.More() {
		if opening == json.Delim('{') {
			name, _ := d.Token()
			end := of.start + int(d.InputOffset()) - 1
			spans = append(spans, span{end - len(fmt.Sprint(name)), end})
		}
		var value json.RawMessage
		if err := d.Decode(&value); err != nil {
			break
		}
		end := of.start + int(d.InputOffset())
		spans = append(spans, span{end - len(value), end})
	}
	return spans
}

// member returns the value of a name in an object, or the zero span.
func member(data []byte, of span, name string) span {
	for pair := range slices.Chunk(spansOf(data, of), 2) {
		if len(pair) == 2 && string(data[pair[0].start:pair[0].end]) == name {
			return pair[1]
		}
	}
	return span{}
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

func indentAt(data []byte, offset int) string {
	const deepest = 64
	before := data[max(offset-deepest, 0):offset]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// encode writes JSON as Jupyter does.
func encode(v any, prefix string) json.RawMessage {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent(prefix, " ")
	_ = e.Encode(v) // it is text, numbers, and JSON that has been checked
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func storedOutputs(results []event.Event, count *int) []map[string]any {
	all := []map[string]any{}
	for _, o := range Outputs(results, count) {
		all = append(all, o.stored())
	}
	return all
}

// withJupyterOutputs replaces the outputs that have changed, and no other byte.
func (n *Notebook) withJupyterOutputs(results [][]event.Event) string {
	var b strings.Builder
	copied := 0
	for i, c := range n.Cells {
		if Same(c.Output, Plain(results[i])) {
			continue
		}
		var count *int
		_ = json.Unmarshal(c.Kept.own["execution_count"], &count) // it stays nil if the cell was never run
		outputs := string(encode(storedOutputs(results[i], count), c.indent))
		if strings.Contains(n.text[:c.codeEnd], "\r\n") {
			outputs = strings.ReplaceAll(outputs, "\n", "\r\n")
		}
		b.WriteString(n.text[copied:c.codeEnd] + outputs)
		copied = c.outputEnd
	}
	return b.String() + n.text[copied:]
}
