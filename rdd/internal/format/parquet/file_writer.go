package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
)

// magic starts and ends a file.
const magic = "PAR1"

// fileWriter writes a file, a row group at a time.
type fileWriter struct {
	to      io.Writer
	written int64
	about   meta.FileMetaData
	leaves  []leafWriter
	scratch scratch
	tooDeep bool
}

func newFileWriter(to io.Writer, names []string, forms []*json.Form) *fileWriter {
	w := &fileWriter{to: to, about: meta.FileMetaData{Version: 1, CreatedBy: "gospark-shell version 1 (build 0)"}}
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
	w.written = int64(len(magic))
	_, err := io.WriteString(w.to, magic)
	return err
}

// endGroup writes what the leaves hold as a row group.
func (w *fileWriter) endGroup(rows int) error {
	if err := w.begin(); err != nil || rows == 0 {
		return err
	}
	g := meta.RowGroup{NumRows: int64(rows), FileOffset: w.written, Columns: make([]meta.ColumnChunk, len(w.leaves))}
	for i := range w.leaves {
		leaf := &w.leaves[i]
		if err := leaf.endPage(&w.scratch); err != nil {
			return err
		}
		n, err := w.to.Write(leaf.pages)
		if err != nil {
			return err
		}
		g.Columns[i], w.written = leaf.endChunk(w.written), w.written+int64(n)
		g.TotalByteSize += g.Columns[i].MetaData.TotalUncompressedSize
	}
	g.TotalCompressedSize = w.written - g.FileOffset
	w.addGroup(g)
	return nil
}

func (w *fileWriter) addGroup(g meta.RowGroup) {
	g.Ordinal = int16(min(len(w.about.RowGroups), math.MaxInt16))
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
	if err := errors.Join(err, w.begin()); err != nil {
		return err
	}
	in := part.ReadAhead(h)
	for _, g := range theirs.Groups {
		for _, extra := range g.Columns[len(w.leaves):] {
			g.TotalCompressedSize -= extra.MetaData.TotalCompressedSize
			g.TotalByteSize -= extra.MetaData.TotalUncompressedSize
		}
		g.Columns = g.Columns[:len(w.leaves)]
		if _, err := io.CopyN(w.to, io.NewSectionReader(in, g.FileOffset, g.TotalCompressedSize), g.TotalCompressedSize); err != nil {
			return err
		}
		for i := range g.Columns {
			g.Columns[i].MetaData.DataPageOffset += w.written - g.FileOffset
		}
		g.FileOffset, w.written = w.written, w.written+g.TotalCompressedSize
		w.addGroup(g)
	}
	return nil
}

// close writes the footer.
func (w *fileWriter) close() error {
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &w.about)
	if err := errors.Join(err, w.begin()); err != nil {
		return err
	}
	_, err = w.to.Write(append(binary.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), magic...))
	return err
}
