package rawjson

import (
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Type is that of a column of Values.
var Type = batch.For[Value]()

// Decode returns a column of Values as objects, lists or any, with the wanted parts.
func Decode(column batch.Vector, as *batch.Type, wanted batch.Parts) batch.Vector {
	out := batch.Make(as, column.Len())
	for i, text := range batch.Values[string](column) {
		switch value := Value(strings.Clone(text)).Decode(wanted); { // a row that is kept must not pin the others' text
		case value == nil:
			out.SetMissing(i)
		case as == batch.ListType:
			batch.Values[[]any](out)[i] = value.([]any)
		case as == batch.ObjectType:
			batch.Values[map[string]any](out)[i] = value.(map[string]any)
		default:
			batch.Values[any](out)[i] = value
		}
	}
	return out
}

// Lists returns a column of Values, which are lists or null, as one of []Value.
func Lists(column batch.Vector) batch.Vector {
	lists := make([][]Value, column.Len())
	out, all := batch.Of(lists), make([]Value, 0, 2*len(lists))
	for i, list := range batch.Values[Value](column) {
		if list.Kind() == 'n' {
			out.SetMissing(i)
			continue
		}
		from := len(all)
		all = list.AppendElements(all)
		lists[i] = all[from:]
	}
	return out
}
