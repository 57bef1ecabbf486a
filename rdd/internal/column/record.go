package column

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// HasFields reports whether t is a struct whose fields are data of their own.
func HasFields(t *batch.Type) bool {
	return t.Kind() == reflect.Struct && !t.Go.ConvertibleTo(batch.Time.Go) && t.Go.NumField() > 0
}

// PointsToRecord reports whether t is a pointer to a struct that shows its data, as parsers return, and not to one such as a big.Int.
func PointsToRecord(t *batch.Type) bool {
	return t.Kind() == reflect.Pointer && HasFields(t.Elem()) && slices.ContainsFunc(namedFields(t.Elem()), reflect.StructField.IsExported)
}

// record returns the struct that each row is or points to, if there is one.
func (f Finder) record() (whole Ref, ok bool) {
	if len(f.Row) != 1 {
		return whole, false
	}
	if whole = At(f.Row, 0); PointsToRecord(whole.Field.Type) {
		whole = whole.Opened()
	}
	return whole, HasFields(whole.Field.Type)
}

// inRecord finds a name among the fields of a struct, and then among those of the structs that it embeds.
func (f Finder) inRecord(whole Ref, name string) (Ref, error) {
	ref, err := f.among(fieldNames(whole.Field.Type), func(i int) Ref {
		field := whole.field(i)
		field.Path = field.Field.Name
		return field
	}, name)
	if !IsUnknown(err) {
		return ref, err
	}
	first, _, _ := strings.Cut(name, ".")
	promoted, ok := whole.Field.Type.Go.FieldByNameFunc(func(field string) bool { return SameFolded(field, first) })
	if !ok || len(promoted.Index) == 1 {
		return ref, err
	}
	embedded := slices.IndexFunc(namedFields(whole.Field.Type), func(field reflect.StructField) bool { return field.Index[0] == promoted.Index[0] })
	return f.inRecord(whole.field(embedded).Opened(), name)
}

// namedFields returns those of a struct that stand for columns.
func namedFields(t *batch.Type) []reflect.StructField {
	return slices.DeleteFunc(slices.Collect(t.Go.Fields()), func(field reflect.StructField) bool { return OfField(field) == "" })
}

func fieldNames(t *batch.Type) (names []string) {
	for _, field := range namedFields(t) {
		names = append(names, OfField(field))
	}
	return names
}
