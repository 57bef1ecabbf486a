package json

import (
	"bytes"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// transient views bytes as a string that must not outlive them.
func transient(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Text returns a string's text, or any other value as it is written.
func Text(value jsontext.Value) string { return textOf(string(value)) }

func textOf(value string) string {
	if value[0] == '"' {
		return rawjson.Unquote(value)
	}
	return value
}

// Decode decodes a valid value, as rawjson does.
func Decode(value jsontext.Value) any { return rawjson.Value(bytes.TrimSpace(value)).Decode(nil) }

// Decoder returns a decoder of a valid value.
func Decoder(value jsontext.Value) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowDuplicateNames(true))
}

func isNested(kind format.Kind) bool { return kind >= format.List }

// decoding returns a sink for rows whose nested values are text. It decodes what a scan wants of them.
func (j *Reader) decoding(scan format.Scan, emit batch.Sink) batch.Sink {
	schema, cols := j.Schema(), make([]batch.Vector, len(j.Columns))
	raw := make([]bool, len(cols))
	for c, column := range j.Columns {
		raw[c] = isNested(column.Kind) && (j.Raw || scan.Raw != nil && scan.Raw(c))
	}
	return func(b *batch.Batch) {
		for c, col := range b.Cols {
			switch cols[c] = col; {
			case col.Type == nil || !isNested(j.Columns[c].Kind):
			case raw[c]:
				cols[c].Type = rawjson.Type
			case scan.Parts != nil:
				cols[c] = rawjson.Decode(col, schema[c].Type, scan.Parts[c])
			default:
				cols[c] = rawjson.Decode(col, schema[c].Type, nil)
			}
		}
		emit(b.With(cols...))
	}
}
