package display

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/display/screen"
)

// missing is how a nil cell shows. Text that reads the same is quoted.
const missing = "null"

type cell struct {
	text  string
	faint bool
}

// textColumn is a column whose cells have become escaped text.
type textColumn struct {
	name, kind string
	cells      []cell
	numeric    bool
	cellWidth  int // of the widest cell
	width      int // of the column, its header included
}

// figure matches text that was formatted from a number, such as "~1,200" or "3.5 ms".
var figure = regexp.MustCompile(`^[~≈<>≥]? ?[-+]?\d[\d,]*(\.\d+)?(e[-+]\d+)? ?(%|×|[nµm]?s|[kKMGT]?i?B|[kKMG])?$`)

// textColumns formats the cells, giving up on each once it is wider than limit.
func (t Table) textColumns(limit int) []textColumn {
	count := len(t.Columns)
	for _, row := range t.Rows {
		count = max(count, len(row))
	}
	columns := make([]textColumn, count)
	values := make([]reflect.Value, len(t.Rows))
	for i := range columns {
		var head Column
		if i < len(t.Columns) {
			head = t.Columns[i]
		}
		for r, row := range t.Rows {
			values[r] = reflect.ValueOf("")
			if i < len(row) {
				values[r] = indirect(reflect.ValueOf(row[i]))
			}
		}
		columns[i] = newTextColumn(head, values, limit)
	}
	return columns
}

func newTextColumn(head Column, values []reflect.Value, limit int) textColumn {
	c := textColumn{name: screen.Escape(head.Name), kind: screen.Escape(head.Type)}
	f := formatter{limit: limit * utf8.UTFMax, dates: allDates(values)}
	numbers, others := 0, 0
	for _, v := range values {
		text := screen.Escape(f.format(v))
		if v.IsValid() && text == missing {
			text = strconv.Quote(missing)
		}
		switch {
		case !v.IsValid() || text == "":
		case isNumber(v) || head.Type == "" && figure.MatchString(text):
			numbers++
		default:
			others++
		}
		c.cells = append(c.cells, cell{text: text, faint: !v.IsValid()})
		c.cellWidth = max(c.cellWidth, screen.Width(text))
	}
	c.numeric = others == 0 && (numbers > 0 || head.Type == "int" || head.Type == "float64")
	c.width = max(c.cellWidth, screen.Width(c.name), screen.Width(c.kind), 1)
	return c
}

var timeType = reflect.TypeFor[time.Time]()

// allDates reports whether the times among values need no clock.
func allDates(values []reflect.Value) bool {
	for _, v := range values {
		if v.IsValid() && v.Type() == timeType && !isDate(v.Interface().(time.Time)) {
			return false
		}
	}
	return true
}

func isDate(t time.Time) bool {
	_, offset := t.Zone()
	return offset == 0 && t.Truncate(24*time.Hour).Equal(t)
}

func isNumber(v reflect.Value) bool {
	return (v.CanInt() || v.CanUint() || v.CanFloat()) && !printsItself(v)
}

// printsItself reports whether v has a String or Error method, which fmt would use.
func printsItself(v reflect.Value) bool {
	return v.Type().Implements(reflect.TypeFor[fmt.Stringer]()) || v.Type().Implements(reflect.TypeFor[error]())
}

// indirect looks through interfaces and pointers, stopping at a pointer that
// has the String method. The result is invalid for nil.
func indirect(v reflect.Value) reflect.Value {
	const maxHops = 16 // a pointer can point at itself
	for range maxHops {
		if v.Kind() != reflect.Interface && v.Kind() != reflect.Pointer {
			break
		}
		if v.Kind() == reflect.Pointer && !v.IsNil() && printsItself(v) && !printsItself(v.Elem()) {
			break
		}
		v = v.Elem()
	}
	return v
}

// isRow recognises rdd.Row, which this package cannot import.
func isRow(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Name() == "Row" && t.Elem().Kind() == reflect.Interface
}

// fields returns the fields of a struct, readable even when they are not exported.
func fields(v reflect.Value) []reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	out := make([]reflect.Value, own.NumField())
	for i := range out {
		out[i] = reflect.NewAt(own.Field(i).Type(), own.Field(i).Addr().UnsafePointer()).Elem()
	}
	return out
}

// formatter writes values much as fmt does, but follows pointers and stops
// after limit bytes, so that a huge or circular value costs no more than a small one.
type formatter struct {
	limit int
	dates bool // write a time at midnight UTC as a date
	b     strings.Builder
}

func (f *formatter) format(v reflect.Value) string {
	f.b.Reset()
	f.value(v)
	return f.b.String()
}

func (f *formatter) full() bool { return f.b.Len() > f.limit }

func (f *formatter) text(s string) {
	if !f.full() {
		f.b.WriteString(s[:min(len(s), f.limit+utf8.UTFMax)])
	}
}

func (f *formatter) value(v reflect.Value) {
	switch v = indirect(v); {
	case f.full():
	case !v.IsValid():
		f.text(missing)
	case v.Type() == timeType:
		f.text(f.time(v.Interface().(time.Time)))
	case isRow(v.Type()):
		f.list("(", ",", ")", v.Len(), func(i int) { f.value(v.Index(i)) })
	case printsItself(v):
		f.text(fmt.Sprint(v.Interface()))
	case v.CanFloat():
		f.text(formatFloat(v.Float(), v.Type().Bits()))
	case v.Kind() == reflect.String:
		f.text(v.String())
	case v.Kind() == reflect.Func:
		f.text(typeName(v.Type()))
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		f.list("[", " ", "]", v.Len(), func(i int) { f.value(v.Index(i)) })
	case v.Kind() == reflect.Struct:
		all := fields(v)
		f.list("{", " ", "}", len(all), func(i int) { f.value(all[i]) })
	case v.Kind() == reflect.Map:
		entries := sortedEntries(v, false)
		f.list("map[", " ", "]", len(entries), func(i int) {
			f.value(entries[i].key)
			f.text(":")
			f.value(entries[i].value)
		})
	default:
		f.text(fmt.Sprint(v.Interface()))
	}
}

func (f *formatter) list(open, separator, closing string, n int, item func(int)) {
	f.text(open)
	for i := 0; i < n && !f.full(); i++ {
		if i > 0 {
			f.text(separator)
		}
		item(i)
	}
	f.text(closing)
}

func (f *formatter) time(t time.Time) string {
	if f.dates && isDate(t) {
		return t.Format(time.DateOnly)
	}
	if _, offset := t.Zone(); offset != 0 {
		return t.Format("2006-01-02 15:04:05.999999999 -07:00")
	}
	return t.Format("2006-01-02 15:04:05.999999999")
}

// formatFloat keeps every digit, and uses an exponent only far from 1.
func formatFloat(x float64, bits int) string {
	if size := math.Abs(x); size >= 1e-6 && size < 1e16 {
		return strconv.FormatFloat(x, 'f', -1, bits)
	}
	return strconv.FormatFloat(x, 'g', -1, bits)
}

var typeNoise = regexp.MustCompile(`\b(main|rdd)\.`)

// typeName spells a type as it is typed in the shell.
func typeName(t reflect.Type) string {
	return typeNoise.ReplaceAllString(strings.ReplaceAll(t.String(), "interface {}", "any"), "")
}
