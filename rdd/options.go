package rdd

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Option changes how a file is read or written.
type Option interface {
	option() (name string, apply func(*fileOptions) error)
}

type fileOptions struct {
	format.Options
	overwrite bool
	keys      []string // for PartitionedBy
	given     []string // the options' names
	host      *host.Host
}

type setting struct {
	name  string
	apply func(*fileOptions) error
}

func (s setting) option() (string, func(*fileOptions) error) { return s.name, s.apply }

// Flag is an Option that takes no value.
type Flag string

// The flags.
const (
	// NoHeader reads the first row of a CSV file, or of a sheet, as data.
	NoHeader Flag = "NoHeader"
	// NoQuotes reads the quotes of a CSV file as text, like any other character.
	NoQuotes Flag = "NoQuotes"
	// AsText reads every column as text, just as it is written.
	AsText Flag = "AsText"
	// ByName lets the files of a reader have different columns. Those that a file lacks are missing.
	ByName Flag = "ByName"
	// SkipBad passes over the lines that are no row of CSV or JSON, and a note counts them.
	SkipBad Flag = "SkipBad"
	// Overwrite lets a writer replace a file, or a folder of key=value folders.
	Overwrite Flag = "Overwrite"
	// Verbatim writes text to CSV as it is, even if a spreadsheet would run it as a formula.
	// A reader then keeps the ' in front of such text, and rows of totals or repeated headers.
	Verbatim Flag = "Verbatim"
)

func (f Flag) option() (string, func(*fileOptions) error) {
	return string(f), func(o *fileOptions) error {
		o.NoHeader, o.AsText = o.NoHeader || f == NoHeader, o.AsText || f == AsText
		o.NoQuotes, o.ByName = o.NoQuotes || f == NoQuotes, o.ByName || f == ByName
		o.SkipBad = o.SkipBad || f == SkipBad
		o.overwrite, o.Verbatim = o.overwrite || f == Overwrite, o.Verbatim || f == Verbatim
		return nil
	}
}

// Encoding names the encoding of a file that is not UTF-8, as a web page would:
// "windows-1252", "gbk", "shift_jis". A byte order mark overrides it.
func Encoding(name string) Option {
	return setting{"Encoding", func(o *fileOptions) error {
		o.Encoding = name
		return nil
	}}
}

// Delimiter gives the character between the cells of a CSV file. A run of spaces
// counts as one, and the writer then gives a missing value as "".
func Delimiter(c rune) Option {
	return setting{"Delimiter", func(o *fileOptions) error {
		o.Delimiter = byte(c)
		if c < 1 || c > unicode.MaxASCII || strings.ContainsRune("\"\r\n", c) {
			return fmt.Errorf("the delimiter must be an ASCII character other than a quote or a line end, not %q", c)
		}
		return nil
	}}
}

// Escape gives the character that makes text of the one after it in a CSV file, as
// the backslash does in the files of Spark and MySQL.
func Escape(c rune) Option {
	return setting{"Escape", func(o *fileOptions) error {
		o.Escape = byte(c)
		if c > unicode.MaxASCII || !unicode.IsPunct(c) && !unicode.IsSymbol(c) {
			return fmt.Errorf(`the escape must be an ASCII sign such as '\\', not %q`, c)
		}
		return nil
	}}
}

// Sheet names the sheet of a workbook to read or to write.
func Sheet(name string) Option {
	return setting{"Sheet", func(o *fileOptions) error {
		o.Sheet = name
		if name == "" {
			return errors.New("the name of a sheet cannot be empty")
		}
		return nil
	}}
}

// PartitionedBy makes a writer's path a folder, with a folder such as year=2024
// for each value of the named columns, the first outermost. The files leave those
// columns out, and the readers put them back.
func PartitionedBy(names ...string) Option {
	names = slices.Clone(names)
	return setting{"PartitionedBy", func(o *fileOptions) error {
		o.keys = append(o.keys, names...)
		if len(names) == 0 {
			return errors.New("PartitionedBy needs the name of a column")
		}
		return nil
	}}
}

// Decimal gives the decimal mark of a CSV file, or of the text in a sheet: '.' or ','.
// The other may then separate thousands.
func Decimal(mark rune) Option {
	return setting{"Decimal", func(o *fileOptions) error {
		o.Mark = byte(mark)
		if mark != '.' && mark != ',' {
			return fmt.Errorf("the decimal mark must be '.' or ',', not %q", mark)
		}
		return nil
	}}
}

// FirstLine says on which line of a CSV file, or row of a sheet, the table starts,
// counting from 1. That line is the header, unless NoHeader is given too.
func FirstLine(n int) Option {
	return setting{"FirstLine", func(o *fileOptions) error {
		o.FirstLine = n
		if n < 1 {
			return fmt.Errorf("FirstLine counts from 1, so it cannot be %d", n)
		}
		return nil
	}}
}

// Nulls gives more words that mean a missing value, in every column.
func Nulls(words ...string) Option {
	words = slices.Clone(words)
	return setting{"Nulls", func(o *fileOptions) error {
		o.Nulls = append(o.Nulls, words...)
		return nil
	}}
}

// DateLayout says how a file writes its dates, in the manner of time.Parse:
// "02/01/2006" puts the day first.
func DateLayout(layout string) Option {
	return setting{"DateLayout", func(o *fileOptions) error {
		o.DateLayout = layout
		if !strings.Contains(layout, "06") && !strings.Contains(layout, "04") {
			return fmt.Errorf(`the layout %q must show how the file would write 2 January 2006 at 15:04:05, as "02/01/2006" does`, layout)
		}
		if format.NamesZone(layout) {
			o.host.Warn("a zone's name, such as CST, can mean several offsets, so only times in UTC or GMT fit %q. A column with others stays text.", layout)
		}
		return nil
	}}
}

// ColumnType gives a column the type of zero: "", 0, 0.0, false or time.Time{}.
// A number may then be written with a currency, a percent sign or brackets. A column
// of JSON or Parquet may also be []any or map[string]any or, given nil, any.
func ColumnType(name string, zero any) Option {
	return setting{"ColumnType", func(o *fileOptions) error {
		kind, ok := format.Mixed, true
		if zero != nil {
			kind, ok = format.KindOf(batch.TypeOf(reflect.TypeOf(zero)))
		}
		if !ok || kind == format.Bytes {
			return fmt.Errorf(`ColumnType(%q, …) needs "", 0, 0.0, false or time.Time{}, not %s`, name, describe(zero))
		}
		o.Kinds = append(o.Kinds, format.Column{Name: name, Kind: kind})
		return nil
	}}
}

// apply applies an option, which must be one of those that the operator takes.
func (op operation) apply(o *fileOptions, given any, takes []string) {
	name, apply := describe(given), (func(*fileOptions) error)(nil)
	if option, ok := given.(Option); ok {
		name, apply = option.option()
	}
	if apply == nil || !slices.Contains(takes, name) {
		op.Failf("%s is not one of its options: rdd.%s", name, strings.Join(takes, ", rdd."))
	}
	o.host = op.host()
	o.given = append(o.given, name)
	op.Must(apply(o))
	if o.Escape != 0 && o.Escape == o.Delimiter {
		op.Failf("the escape and the delimiter cannot both be %q", o.Escape)
	}
	if o.ByName && o.NoHeader {
		op.Failf("rdd.ByName needs the names in a header, so it cannot go with rdd.NoHeader")
	}
}

func (op operation) writeOptions(given []Option, takes ...string) (o fileOptions) {
	for _, option := range given {
		op.apply(&o, option, takes)
	}
	return o
}

// readOptions reads a partition count, if there is one, and options.
func (op operation) readOptions(given []any, takes []string) (o fileOptions) {
	for _, argument := range given {
		if n, ok := argument.(int); ok && o.Partitions == 0 {
			o.Partitions = checkCount(op.Label, n)
		} else {
			op.apply(&o, argument, takes)
		}
	}
	return o
}
