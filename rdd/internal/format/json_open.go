package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// OpenJSON finds the files' keys and their types. The notes say what it had to assume.
func OpenJSON(paths string, o Options) (j *JSON, notes []string, err error) {
	j = &JSON{Nulls: o.Nulls}
	if j.Files, err = listText(paths, o.Encoding); err != nil {
		return nil, nil, err
	}
	splittable := map[string]bool{}
	for _, f := range j.Files {
		layout, err := jsonLayout(f)
		if err != nil {
			return nil, nil, err
		}
		j.Layouts, splittable[f.Path] = append(j.Layouts, layout), layout.Lines && f.seekable()
	}
	if notes, err = j.infer(o); err != nil {
		return nil, nil, err
	}
	if len(j.Columns) == 0 {
		return nil, nil, fmt.Errorf("%s has no keys or values, so it has no columns", paths)
	}
	j.Splits, err = cut(j.Files, tableSplitSize(j.Files, o.Partitions, o.Cores), func(f File) bool { return splittable[f.Path] })
	return j, notes, err
}

// jsonLayout tells lines from an array or indented objects by the first lines.
func jsonLayout(f File) (JSONLayout, error) {
	head, err := f.firstBytes(sniffBytes)
	if err != nil {
		return JSONLayout{}, err
	}
	if err := checkIsText(f, head[:min(len(head), 8)]); err != nil {
		return JSONLayout{}, err
	}
	text := strings.TrimPrefix(head, utf8BOM)
	layout, rows := JSONLayout{Start: int64(len(head) - len(text))}, 0
	for at := 0; at < len(text) && rows < sniffRows; {
		line, length := cutLine(text[at:], true)
		if at += length; strings.TrimSpace(line) == "" || at > len(text) && len(head) == sniffBytes {
			continue // blank, or cut short by our reading
		}
		if !jsontext.Value(line).IsValid() {
			return layout, nil
		}
		rows++
	}
	layout.Lines = rows > 1
	return layout, nil
}

// jsonEvidence is evidence with the kinds of JSON value that were met.
type jsonEvidence struct {
	evidence
	seen jsonKinds
}

type jsonKinds uint8

const (
	seenText jsonKinds = 1 << iota
	seenNumber
	seenBool
	seenList
	seenObject
	seenNullWord // "" or "NA": missing if the rest is typed
	seenNotFinite
)

// jsonSurvey is what a pass over some rows has found.
type jsonSurvey struct {
	keys    *keyIndex
	columns []jsonEvidence
}

func (s *jsonSurvey) column(key []byte) (*jsonEvidence, error) {
	i := s.keys.find(key)
	if i < 0 {
		if i = s.keys.add(string(key)); i == maxColumns {
			return nil, fmt.Errorf("the rows have more than %s different keys, the limit for columns", core.Digits(maxColumns))
		}
		s.columns = append(s.columns, jsonEvidence{})
	}
	return &s.columns[i], nil
}

func (j *JSON) survey(part Split, layout string) (jsonSurvey, error) {
	s := jsonSurvey{keys: newKeyIndex(nil)}
	file := &j.Files[part.File]
	err := j.eachRow(part, func(int64) {}, func(key []byte, value jsontext.Value, offset int64) error {
		e, err := s.column(key)
		if err == nil {
			j.observe(e, value, example{file: file, offset: offset}, layout)
		}
		return err
	}, func() {})
	return s, err
}

func (j *JSON) observe(e *jsonEvidence, value jsontext.Value, cell example, layout string) {
	switch value.Kind() {
	case '"':
		switch cell.text = transient(unquoted(value)); {
		case slices.Contains(j.Nulls, cell.text):
		case cell.text == "" || nullWord(cell.text) != 0:
			e.seen |= seenNullWord
		case notFinite(cell.text):
			e.seen |= seenNotFinite
		default:
			if e.seen |= seenText; !e.isText() {
				e.add(dateKinds(cell.text, layout), cell)
			}
		}
	case '0':
		cell.text = transient(value)
		e.seen |= seenNumber
		e.add(kindsOf(cell.text, "")&pointNumber, cell)
	case 't', 'f':
		e.seen |= seenBool
	case '[':
		e.seen |= seenList
	case '{':
		e.seen |= seenObject
	}
}

func (j *JSON) infer(o Options) (notes []string, err error) {
	const slowness = 2
	parts, complete := sample(j.Files, o.Cores, slowness)
	for i, part := range parts {
		if complete && !j.Layouts[part.File].Lines {
			parts[i].End = toEnd // the file's first part reads it all, and the others nothing
		}
	}
	surveys, err := scanAll(parts, o.Cores, func(part Split) (jsonSurvey, error) { return j.survey(part, o.DateLayout) })
	if err != nil {
		return nil, err
	}
	all := jsonSurvey{keys: newKeyIndex(nil)}
	for _, s := range surveys {
		for i, later := range s.columns {
			e, err := all.column([]byte(s.keys.names[i]))
			if err != nil {
				return nil, err
			}
			e.merge(later.evidence)
			e.seen |= later.seen
		}
	}
	for i := range all.columns {
		name := all.keys.names[i]
		c, note := all.columns[i].decideJSON(name, o)
		j.Columns = append(j.Columns, c)
		if note != "" && !slices.ContainsFunc(o.Kinds, func(f Column) bool { return sameName(f.Name, name) }) {
			notes = append(notes, note)
		}
	}
	for _, f := range o.Kinds {
		if !complete && findName(all.keys.names, f.Name) < 0 {
			j.Columns = append(j.Columns, Column{Name: f.Name, Nullable: true, Mark: '.', Dates: Dates{Layout: o.DateLayout}})
		}
	}
	return notes, j.force(o.Kinds)
}

func (e *jsonEvidence) decideJSON(name string, o Options) (c Column, note string) {
	c, note = e.decide(name, '.', o)
	c.Nullable, c.Forced = true, o.AsText
	switch seen := e.seen &^ seenNullWord; {
	case o.AsText, seen == 0, seen == seenNotFinite, seen == seenText:
	case seen == seenText|seenNotFinite:
		c.Kind, note = String, ""
	case seen == seenNumber && c.Kind == String:
		note = fmt.Sprintf("column %s is text: as numbers, some of its values would lose digits.", core.Quoted(name))
	case seen == seenNumber:
	case seen == seenNumber|seenNotFinite && e.fits(pointFloat):
		c.Kind = Float
	case seen == seenBool:
		c.Kind = Bool
	case seen == seenList:
		c.Kind = List
	case seen == seenObject:
		c.Kind = Object
	default:
		c.Kind, note = Mixed, fmt.Sprintf("column %s holds several kinds of value, so its type is any. rdd.ColumnType converts them to one.", core.Quoted(name))
	}
	return c, note
}
