package parquet

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
)

// magic starts and ends a file.
const magic = "PAR1"

const ourName = "gospark-shell"

// fileWriter writes a file, a row group at a time.
type fileWriter struct {
	to      io.Writer
	written int64
	about   meta.FileMetaData
	leaves  []leafWriter
	indexes [][]pageIndex // of each chunk of each row group, or nil for a group whose chunks have one page each
	buffers pageBuffers
	// The rows of a column that are present.
	rows         []int32
	words, texts batch.Vector
	tooDeep      bool
}

func newFileWriter(to io.Writer, names []string, forms []*json.Form) *fileWriter {
	w := &fileWriter{to: to, about: meta.FileMetaData{Version: 1, CreatedBy: ourName + " version 1 (build 0)"}}
	w.about.Schema = append(w.about.Schema, meta.SchemaElement{Name: "rows", NumChildren: thrift.New(int32(len(names)))})
	for i, name := range names {
		w.declare(name, meta.Optional, forms[i], leafWriter{})
	}
	w.about.ColumnOrders = slices.Repeat([]meta.ColumnOrder{{Value: &meta.TypeDefinedOrder{}}}, len(w.leaves))
	return w
}

// element adds a node to the schema. Outer has the path and the levels of its parent, and the result has its own.
func (w *fileWriter) element(e meta.SchemaElement, repetition meta.FieldRepetitionType, outer leafWriter) leafWriter {
	e.RepetitionType = thrift.New(repetition)
	w.about.Schema = append(w.about.Schema, e)
	outer.path = append(slices.Clip(outer.path), e.Name)
	w.tooDeep = w.tooDeep || len(outer.path) > maxDepth
	if repetition != meta.Required {
		outer.definition++
	}
	if repetition == meta.Repeated {
		outer.repetition++
	}
	return outer
}

// declare adds the nodes and the leaves of a form.
func (w *fileWriter) declare(name string, repetition meta.FieldRepetitionType, f *json.Form, outer leafWriter) {
	group := func(name string, children int) meta.SchemaElement {
		return meta.SchemaElement{Name: name, NumChildren: thrift.New(int32(children))}
	}
	switch {
	case f.Map:
		inner := w.element(annotated(group(name, 1), &meta.MapType{}, deprecated.Map), repetition, outer)
		inner = w.element(group("key_value", 2), meta.Repeated, inner)
		w.declare("key", meta.Required, &json.Form{Kind: format.String}, inner)
		w.declare("value", meta.Optional, f.Children[0], inner)
	case f.Kind == format.List:
		inner := w.element(annotated(group(name, 1), &meta.ListType{}, deprecated.List), repetition, outer)
		w.declare("element", meta.Optional, f.Children[0], w.element(group("list", 1), meta.Repeated, inner))
	case f.Kind == format.Object:
		inner := w.element(group(name, len(f.Children)), repetition, outer)
		for i, child := range f.Children {
			w.declare(f.Names[i], meta.Optional, child, inner)
		}
	default:
		e := leafElement(f)
		e.Name = name
		leaf := w.element(e, repetition, outer)
		leaf.physical, leaf.unsigned, leaf.isText = e.Type.V, f.Unsigned, f.Kind == format.String
		w.leaves = append(w.leaves, leaf)
	}
}

// annotated gives an element its logical type, and the older name of that.
func annotated(e meta.SchemaElement, logical meta.LogicalTypeValue, converted deprecated.ConvertedType) meta.SchemaElement {
	e.LogicalType.Value, e.ConvertedType = logical, thrift.New(converted)
	return e
}

func leafElement(f *json.Form) meta.SchemaElement {
	of := func(physical meta.Type) meta.SchemaElement { return meta.SchemaElement{Type: thrift.New(physical)} }
	switch f.Kind {
	case format.String:
		return annotated(of(meta.ByteArray), &meta.StringType{}, deprecated.UTF8)
	case format.Int:
		if f.Unsigned {
			return annotated(of(meta.Int64), &meta.IntType{BitWidth: 64}, deprecated.Uint64)
		}
		return annotated(of(meta.Int64), &meta.IntType{BitWidth: 64, IsSigned: true}, deprecated.Int64)
	case format.Float:
		return of(meta.Double)
	case format.Bool:
		return of(meta.Boolean)
	case format.Time:
		return timeElement(f.Grain)
	case format.Bytes:
		return of(meta.ByteArray)
	}
	return annotated(of(meta.ByteArray), &meta.JsonType{}, deprecated.Json)
}

func (w *fileWriter) begin() error {
	if w.tooDeep {
		return fmt.Errorf("a column would nest more than %d deep in Parquet, the limit; a list counts twice", maxDepth)
	}
	if w.written > 0 {
		return nil
	}
	return w.write([]byte(magic))
}

func (w *fileWriter) write(pieces ...[]byte) error {
	for _, piece := range pieces {
		if _, err := w.to.Write(piece); err != nil {
			return err
		}
		w.written += int64(len(piece))
	}
	return nil
}

// endGroup writes what the leaves hold as a row group.
func (w *fileWriter) endGroup(rows int) error {
	if err := w.begin(); err != nil || rows == 0 {
		return err
	}
	g := meta.RowGroup{NumRows: int64(rows), FileOffset: w.written, Columns: make([]meta.ColumnChunk, len(w.leaves))}
	indexes := make([]pageIndex, len(w.leaves))
	for i := range w.leaves {
		chunk, about, err := w.leaves[i].endChunk(w.written, &w.buffers)
		if err == nil {
			err = w.write(chunk.pages...)
		}
		if err != nil {
			return err
		}
		g.Columns[i].MetaData, indexes[i], g.TotalByteSize = about, chunk.index, g.TotalByteSize+about.TotalUncompressedSize
	}
	g.TotalCompressedSize = w.written - g.FileOffset
	w.addGroup(g, indexes)
	return nil
}

func (w *fileWriter) addGroup(g meta.RowGroup, indexes []pageIndex) {
	if !slices.ContainsFunc(indexes, func(x pageIndex) bool { return len(x.places.PageLocations) > 1 }) {
		indexes = nil
	}
	g.Ordinal, w.indexes = int16(min(len(w.about.RowGroups), math.MaxInt16)), append(w.indexes, indexes)
	w.about.RowGroups, w.about.NumRows = append(w.about.RowGroups, g), w.about.NumRows+g.NumRows
}

// copyGroups adds the row groups of a file that starts with the same columns, without decoding them.
func (w *fileWriter) copyGroups(part filesys.File) error {
	h, err := part.Open()
	if err != nil {
		return err
	}
	defer h.Close()
	var theirs struct {
		Groups []meta.RowGroup `thrift:"4,required"`
	}
	data, err := footerBytes(h, part.Size, new([]byte))
	if err == nil {
		err = thrift.Unmarshal(new(thrift.CompactProtocol), data, &theirs)
	}
	if err := errors.Join(err, w.begin()); err != nil || len(theirs.Groups) == 0 {
		return err
	}
	last := theirs.Groups[len(theirs.Groups)-1]
	rest := fetched{offset: last.FileOffset + last.TotalCompressedSize}
	rest.data = make([]byte, part.Size-int64(len(data))-rest.offset)
	_, err = h.ReadAt(rest.data, rest.offset)
	in := part.ReadAhead(h)
	for i := 0; i < len(theirs.Groups) && err == nil; i++ {
		err = w.copyGroup(theirs.Groups[i], in, rest)
	}
	return err
}

// copyGroup finds the page indexes in what comes after the file's groups.
func (w *fileWriter) copyGroup(g meta.RowGroup, in io.ReaderAt, rest fetched) (err error) {
	for _, extra := range g.Columns[len(w.leaves):] {
		g.TotalCompressedSize -= extra.MetaData.TotalCompressedSize
		g.TotalByteSize -= extra.MetaData.TotalUncompressedSize
	}
	g.Columns = g.Columns[:len(w.leaves)]
	decode := func(into any, offset int64, size int32) {
		if size > 0 && err == nil {
			err = thrift.Unmarshal(new(thrift.CompactProtocol), rest.from(offset)[:size], into)
		}
	}
	indexes, by := make([]pageIndex, len(g.Columns)), w.written-g.FileOffset
	for i, c := range g.Columns {
		decode(&indexes[i].places, c.OffsetIndexOffset, c.OffsetIndexLength)
		decode(&indexes[i].bounds, c.ColumnIndexOffset, c.ColumnIndexLength)
		indexes[i].move(by)
		if c.MetaData.DataPageOffset += by; c.MetaData.DictionaryPageOffset > 0 {
			c.MetaData.DictionaryPageOffset += by
		}
		g.Columns[i] = meta.ColumnChunk{MetaData: c.MetaData}
	}
	if err == nil {
		_, err = io.CopyBuffer(struct{ io.Writer }{w.to}, io.NewSectionReader(in, g.FileOffset, g.TotalCompressedSize), sized(&w.buffers.body, pageSize))
	}
	g.FileOffset, w.written = w.written, w.written+g.TotalCompressedSize
	w.addGroup(g, indexes)
	return err
}

// close writes all the column indexes, then all the offset indexes, and then the footer.
func (w *fileWriter) close() error {
	err := w.begin()
	encode := func(value any) (offset int64, size int32) {
		encoded, failure := thrift.Marshal(new(thrift.CompactProtocol), value)
		if offset, err = w.written, cmp.Or(err, failure); err == nil {
			err = w.write(encoded)
		}
		return offset, int32(len(encoded))
	}
	for _, placesNow := range []bool{false, true} {
		for g, indexes := range w.indexes {
			for i := range indexes {
				if c := &w.about.RowGroups[g].Columns[i]; placesNow {
					c.OffsetIndexOffset, c.OffsetIndexLength = encode(&indexes[i].places)
				} else if len(indexes[i].bounds.NullPages) > 0 {
					c.ColumnIndexOffset, c.ColumnIndexLength = encode(&indexes[i].bounds)
				}
			}
		}
	}
	if _, size := encode(&w.about); err == nil {
		err = w.write(binary.LittleEndian.AppendUint32(nil, uint32(size)), []byte(magic))
	}
	return err
}
