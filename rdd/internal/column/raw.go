package column

import (
	"strconv"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// Where a task only follows paths into a column of JSON, the reader leaves its values as
// text. The steps then pick their way through that, and no map is ever made.

// applyRaw is apply for such text. Objects, lists and values of any type stay text.
func (s Step) applyRaw(from batch.Vector) batch.Vector {
	values := batch.Values[rawjson.Value](from)
	switch {
	case s.Kind == toElement:
		return rawParts(values, "", s.Index)
	case s.Kind == toPart:
		index, err := strconv.Atoi(s.Key)
		if err != nil {
			index = -1
		}
		return rawParts(values, s.Key, index)
	case s.Type == batch.ObjectType:
		s.checkRaw(values, '{')
		return from
	case s.Type == batch.ListType:
		s.checkRaw(values, '[')
		return from
	}
	out := batch.Make(s.Type, len(values))
	if s.Type.Mutable() && s.Type != batch.Any {
		s.narrowLists(rawjson.Lists(from), &out)
		return out
	}
	for i, value := range values {
		if !s.setRaw(out, i, value) {
			s.set(&out, i, value.Decode(nil))
		}
	}
	return out
}

func rawParts(values []rawjson.Value, key string, index int) batch.Vector {
	out := batch.Make(rawjson.Type, len(values))
	parts := batch.Values[rawjson.Value](out)
	for i, value := range values {
		if parts[i] = value.Part(key, index); parts[i].Kind() == 'n' {
			out.SetMissing(i)
		}
	}
	return out
}

func (s Step) checkRaw(values []rawjson.Value, kind byte) {
	for _, value := range values {
		if is := value.Kind(); is != kind && is != 'n' {
			s.refuse(value.Decode(nil))
		}
	}
}

// setRaw stores a string or a number that has just the step's type, and reports whether it did.
func (s Step) setRaw(out batch.Vector, i int, value rawjson.Value) bool {
	switch kind := value.Kind(); {
	case kind == '"' && s.Type == batch.String:
		batch.Values[string](out)[i] = value.Text()
		return true
	case kind != '0':
		return false
	}
	switch t, n, x := value.Number(); {
	case t == batch.Int && s.Type == t:
		batch.Values[int](out)[i] = n
	case t == batch.Int && s.Type == batch.Float:
		batch.Values[float64](out)[i] = s.float(n)
	case t == batch.Float && s.Type == t:
		batch.Values[float64](out)[i] = x
	default:
		return false
	}
	return true
}
