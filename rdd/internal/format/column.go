package format

import (
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Kind is the type of a column of a file.
type Kind uint8

// The kinds. List, Object and Mixed hold []any, map[string]any and any.
const (
	String Kind = iota
	Int
	Float
	Bool
	Time
	Duration
	Bytes
	List
	Object
	Mixed
)

var kindTypes = [...]*batch.Type{
	batch.String, batch.Int, batch.Float, batch.Bool, batch.Time, batch.For[time.Duration](),
	batch.For[[]byte](), batch.For[[]any](), batch.For[map[string]any](), batch.Any,
}

// KindOf returns the kind whose values have the given type.
func KindOf(t *batch.Type) (Kind, bool) {
	i := slices.Index(kindTypes[:], t)
	return Kind(max(i, 0)), i >= 0
}

func (k Kind) String() string { return kindTypes[k].String() }

// MaxColumns is the most columns that a table may have.
const MaxColumns = 20_000

// Column says how to read one column.
type Column struct {
	Name     string
	Kind     Kind
	Nullable bool
	Forced   bool   // the user gave the kind
	Mark     byte   // the decimal mark
	Unit     string // what a forced number may be written with, such as $ or %
	Dates    Dates
	Days     bool // its times are written as dates
}

// Columns are the columns of a table, in order.
type Columns []Column

// Schema returns the columns as the engine sees them.
func (cs Columns) Schema() batch.Schema {
	schema := make(batch.Schema, len(cs))
	for i, c := range cs {
		schema[i] = batch.Field{Name: c.Name, Type: kindTypes[c.Kind], Nullable: c.Nullable, Dates: c.Days && c.Kind == Time}
	}
	return schema
}

// SameName compares column names as struct fields bind to them.
func SameName(a, b string) bool { return nameKey(a) == nameKey(b) }

var nameGaps = strings.NewReplacer(" ", "", "_", "")

func nameKey(name string) string { return strings.ToLower(nameGaps.Replace(name)) }

// FindName returns the index of a name, preferring its exact spelling, or -1.
func FindName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(other string) bool { return SameName(other, name) })
}

// MatchNames returns where each wanted name is among the others, or nil if they are not the same names.
func MatchNames(want, have []string) []int {
	if len(want) != len(have) {
		return nil
	}
	at, taken := make([]int, len(want)), make([]bool, len(want))
	var exact map[string]int
	for i, name := range want {
		at[i] = i
		if have[i] != name {
			if exact == nil {
				exact = indexOf(have)
			}
			at[i] = exact[name] - 1
		}
		if at[i] < 0 {
			at[i] = FindName(have, name)
		}
		if at[i] < 0 || taken[at[i]] {
			return nil
		}
		taken[at[i]] = true
	}
	return at
}

// indexOf maps each name to its place, counting from 1.
func indexOf(names []string) map[string]int {
	places := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		places[name] = i + 1
	}
	return places
}

// NullWords is a set of the usual words for a missing value.
type NullWords uint16

var usualNulls = [...]string{"NA", "N/A", "null", "NULL", "Null", "n/a", "na", "#N/A", `\N`}

// LongestNull is the length of the longest usual word for missing.
const LongestNull = 4

// NullWord returns the set of just the word s, which is empty if s is not a usual word for missing.
func NullWord(s string) NullWords {
	if len(s) > LongestNull || s == "" || s[0]|0x20 != 'n' && s[0] != '#' && s[0] != '\\' {
		return 0
	}
	if i := slices.Index(usualNulls[:], s); i >= 0 {
		return 1 << i
	}
	return 0
}
