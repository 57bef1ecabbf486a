package format

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// A Parquet file needs its whole schema first, but what a []any holds is known
// only once every row has been seen. So a part holds such columns as JSON, with
// the form that it found, and joining the parts turns them into lists and structs.

const (
	formsKey     = "gospark.forms"
	rowGroupRows = 1 << 18
	rowGroupSize = 64 << 20
)

// parquetFile writes a file column by column, in row groups of bounded size.
type parquetFile struct {
	w           *parquet.GenericWriter[any]
	rows, bytes int
}

func newParquetFile(w io.Writer, names []string, forms []*form) *parquetFile {
	schema := parquet.NewSchema("rows", groupOf(names, forms))
	return &parquetFile{w: parquet.NewGenericWriter[any](w, schema, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(1<<62))}
}

func (p *parquetFile) writeColumn(leaf int, values []parquet.Value) error {
	for i := range values {
		if p.bytes += 8; values[i].Kind() == parquet.ByteArray {
			p.bytes += len(values[i].ByteArray())
		}
	}
	_, err := p.w.ColumnWriters()[leaf].WriteRowValues(values)
	return err
}

// endRows is called when every column has been given n more rows.
func (p *parquetFile) endRows(n int) error {
	if p.rows += n; p.rows < rowGroupRows && p.bytes < rowGroupSize {
		return nil
	}
	p.rows, p.bytes = 0, 0
	return p.w.Flush()
}

// group keeps its fields in order, where parquet.Group sorts them.
type group struct {
	parquet.Group
	fields []parquet.Field
}

func (g group) Fields() []parquet.Field { return g.fields }

func groupOf(names []string, forms []*form) parquet.Node {
	g := group{Group: parquet.Group{}}
	for i, name := range names {
		g.Group[name] = forms[i].node()
		g.fields = append(g.fields, parquet.Group{name: g.Group[name]}.Fields()...)
	}
	return g
}

func (f *form) node() parquet.Node {
	var node parquet.Node
	switch f.Kind {
	case String:
		node = parquet.String()
	case Int:
		node = parquet.Int(64)
	case Float:
		node = parquet.Leaf(parquet.DoubleType)
	case Bool:
		node = parquet.Leaf(parquet.BooleanType)
	case Time:
		node = parquet.TimestampAdjusted(parquet.Microsecond, false)
	case Bytes:
		node = parquet.Leaf(parquet.ByteArrayType)
	case List:
		node = parquet.List(f.Children[0].node())
	case Object:
		node = groupOf(f.Names, f.Children)
	default:
		node = parquet.JSON()
	}
	return parquet.Optional(node)
}

// stagedForms gives the form of each column in a part.
func stagedForms(schema batch.Schema) (forms []*form, anyJSON bool) {
	for _, field := range schema {
		t := field.Type
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		kind, ok := KindOf(t)
		if t.Kind() == reflect.Int64 && t.Size() == batch.Int.Size() {
			kind, ok = Int, true
		}
		if !ok || kind > Bytes {
			kind, anyJSON = Mixed, true
		}
		forms = append(forms, &form{Known: true, Kind: kind})
	}
	return forms, anyJSON
}

// parquetPart writes one partition.
type parquetPart struct {
	*parquetFile
	staged  []*form
	found   []form // for the columns that are staged as JSON
	values  []parquet.Value
	rounded int
}

func newParquetPart(schema batch.Schema, w io.Writer) *parquetPart {
	staged, _ := stagedForms(schema)
	return &parquetPart{parquetFile: newParquetFile(w, schema.Names(), staged), staged: staged, found: make([]form, len(schema))}
}

func (p *parquetPart) write(b *batch.Batch) error {
	for c, col := range b.Cols {
		p.values = p.values[:0]
		for row := range b.N {
			value, level := parquet.NullValue(), 0
			if t, at := col.Resolve(row); t != nil && p.staged[c].Kind == Mixed {
				value, level = parquet.ByteArrayValue(appendJSONCell(nil, col, row, &p.found[c])), 1
			} else if t != nil {
				value, level = p.scalar(p.staged[c].Kind, at), 1
			}
			p.values = append(p.values, value.Level(0, level, c))
		}
		if err := p.writeColumn(c, p.values); err != nil {
			return err
		}
	}
	return p.endRows(b.N)
}

func (p *parquetPart) scalar(kind Kind, at unsafe.Pointer) parquet.Value {
	switch kind {
	case String:
		s := *(*string)(at)
		return parquet.ByteArrayValue(unsafe.Slice(unsafe.StringData(s), len(s)))
	case Int:
		return parquet.Int64Value(int64(*(*int)(at)))
	case Float:
		return parquet.DoubleValue(*(*float64)(at))
	case Bool:
		return parquet.BooleanValue(*(*bool)(at))
	case Time:
		t := *(*time.Time)(at)
		if t.Nanosecond()%1000 != 0 {
			p.rounded++
		}
		return microseconds(t)
	}
	return parquet.ByteArrayValue(*(*[]byte)(at))
}

func microseconds(t time.Time) parquet.Value {
	if time.UnixMicro(t.UnixMicro()).Unix() != t.Unix() {
		core.Failf("the year %d is beyond what Parquet's timestamps hold", t.Year())
	}
	return parquet.Int64Value(t.UnixMicro())
}

func (p *parquetPart) close() (int, error) {
	forms, err := json.Marshal(p.found)
	if err != nil {
		return 0, err
	}
	p.w.SetKeyValueMetadata(formsKey, string(forms))
	return p.rounded, p.w.Close()
}

func (o *Output) eachPart(parts int, use func(*parquet.File) error) error {
	for i := range parts {
		f, err := stat(o.partPath(i))
		if err == nil {
			err = withParquet(f, use)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finalForms returns the form of each column in the joined file.
func (o *Output) finalForms(parts int) ([]*form, error) {
	forms, _ := stagedForms(o.Schema)
	for c, f := range forms {
		if f.Kind == Mixed {
			forms[c] = &form{}
		}
	}
	return forms, o.eachPart(parts, func(part *parquet.File) error {
		var found []form
		text, _ := part.Lookup(formsKey)
		err := json.Unmarshal([]byte(text), &found)
		for c := range found {
			forms[c].merge(&found[c])
		}
		return err
	})
}

func (o *Output) joinParquet(w io.Writer, parts int, alive func()) error {
	staged, anyJSON := stagedForms(o.Schema)
	forms, err := o.finalForms(parts)
	if err != nil {
		return err
	}
	out := newParquetFile(w, o.Schema.Names(), forms)
	err = o.eachPart(parts, func(part *parquet.File) (err error) {
		for _, rows := range part.RowGroups() {
			if alive(); anyJSON {
				err = out.expand(rows, staged, forms)
			} else {
				_, err = out.w.WriteRowGroup(rows)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return out.w.Close()
}

// expand copies a part's row group, shredding the columns that were staged as JSON.
func (p *parquetFile) expand(rows parquet.RowGroup, staged, forms []*form) error {
	var s shredder
	first := 0 // the column's first leaf
	for c, chunk := range rows.ColumnChunks() {
		in := cursor{pages: chunk.Pages()}
		defer in.close()
		s.leaves = make([][]parquet.Value, forms[c].leafCount())
		for row := int64(1); row <= rows.NumRows(); row++ {
			switch v := in.next(); {
			case staged[c].Kind != Mixed:
				s.leaves[0] = append(s.leaves[0], v.Clone())
			case v.IsNull():
				s.null(forms[c], 0, 0, 0)
			default:
				s.shred(forms[c], v.ByteArray(), 0, 0, 0, 0)
			}
			if row%batch.Size != 0 && row < rows.NumRows() {
				continue
			}
			for i, values := range s.leaves {
				if err := p.writeColumn(first+i, values); err != nil {
					return err
				}
				s.leaves[i] = values[:0]
			}
		}
		first += len(s.leaves)
	}
	return p.endRows(int(rows.NumRows()))
}

func (f *form) leafCount() (n int) {
	for _, child := range f.Children {
		n += child.leafCount()
	}
	return max(n, 1)
}

// shredder spreads nested values over leaf columns, with their levels.
type shredder struct{ leaves [][]parquet.Value }

func (s *shredder) null(f *form, leaf, repetition, definition int) {
	for i := range f.leafCount() {
		s.leaves[leaf+i] = append(s.leaves[leaf+i], parquet.NullValue().Level(repetition, definition, 0))
	}
}

// shred takes JSON that we wrote. Lists is the number of lists around the value.
func (s *shredder) shred(f *form, value jsontext.Value, leaf, repetition, definition, lists int) {
	switch {
	case value[0] == 'n':
		s.null(f, leaf, repetition, definition)
	case f.Kind == List:
		elements := elementsOf(value)
		if len(elements) == 0 {
			s.null(f, leaf, repetition, definition+1)
		}
		for _, element := range elements {
			s.shred(f.Children[0], element, leaf, repetition, definition+2, lists+1)
			repetition = lists + 1
		}
	case f.Kind == Object:
		keysAndValues := elementsOf(value)
		for i, child := range f.Children {
			s.shred(child, keysAndValues[2*i+1], leaf, repetition, definition+1, lists)
			leaf += child.leafCount()
		}
	default:
		s.leaves[leaf] = append(s.leaves[leaf], leafValue(f.Kind, value).Level(repetition, definition+1, 0))
	}
}

// elementsOf returns what is inside a valid array or object.
func elementsOf(value jsontext.Value) (elements []jsontext.Value) {
	d := decoderOf(value)
	_, _ = d.ReadToken()
	for kind := d.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.PeekKind() {
		element, _ := d.ReadValue()
		end := int(d.InputOffset())
		elements = append(elements, value[end-len(element):end])
	}
	return elements
}

// leafValue converts JSON that we wrote, so nothing can fail to parse.
func leafValue(kind Kind, value jsontext.Value) parquet.Value {
	switch text := jsonText(value); kind {
	case String:
		return parquet.ByteArrayValue([]byte(text))
	case Int:
		n, _ := strconv.ParseInt(text, 10, 64)
		return parquet.Int64Value(n)
	case Float:
		x, _ := strconv.ParseFloat(text, 64)
		return parquet.DoubleValue(x)
	case Bool:
		return parquet.BooleanValue(text == "true")
	case Time:
		t, _ := time.Parse(time.RFC3339Nano, text)
		return microseconds(t)
	case Bytes:
		data, _ := base64.StdEncoding.DecodeString(text)
		return parquet.ByteArrayValue(data)
	}
	return parquet.ByteArrayValue(value.Clone())
}
