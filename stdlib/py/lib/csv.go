package lib

import (
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// Package encoding/csv skips empty lines, reads bytes and not lines, and is stricter about quotes. So these follow Python's own rules.

var dictReaderClass, csvWriterClass, dictWriterClass = new(py.Class), new(py.Class), new(py.Class)

func init() {
	Define("csv", csvModule)
	dictReaderClass.Define("csv.DictReader", dictReaderMembers)
	csvWriterClass.Define("csv.writer", csvWriterMembers)
	dictWriterClass.Define("csv.DictWriter", dictWriterMembers, csvWriterClass)
}

const quoteMinimal, quoteAll, quoteNone = 0, 1, 3

type dialect struct {
	delimiter, quote rune
	skipsSpaces      bool
	quoting          int
	ending           string
}

// dialectOf reads the keywords that all of the module's functions take.
func dialectOf(named py.Value) dialect {
	d := dialect{delimiter: ',', quote: '"', ending: "\r\n"}
	for key, value := range named.Entries() {
		switch key.Text() {
		case "delimiter":
			d.delimiter = rune(py.Builtin("ord").Call(value).Int())
		case "quotechar":
			d.quote, _ = utf8.DecodeRuneInString(TextOr(value, ""))
		case "skipinitialspace":
			d.skipsSpaces = value.Truth()
		case "quoting":
			d.quoting = value.Int()
		case "lineterminator":
			d.ending = value.Text()
		default:
			py.Refuse("the argument %s of csv's readers and writers", key)
		}
	}
	return d
}

func csvModule() py.Members {
	return py.Members{
		"QUOTE_MINIMAL": py.Int(quoteMinimal), "QUOTE_ALL": py.Int(quoteAll), "QUOTE_NONE": py.Int(quoteNone),
		"DictReader": dictReaderClass, "DictWriter": dictWriterClass,
		"reader(iterable, **named) iterator": readCSV,
		"writer(file, **named) csv.writer":   func(file, named py.Value) py.Value { return csvWriterClass.New(dialectOf(named)).With("_file", file) },
	}
}

func readCSV(source, named py.Value) py.Value {
	d, lines := dialectOf(named), source.Iter()
	return py.Iterate("reader", func() py.Value {
		if !lines.Next() {
			return py.Value{}
		}
		return d.record(lines)
	})
}

// record starts at the line that has just been read, and takes more while a quote is open.
func (d dialect) record(lines *py.Iterator) py.Value {
	fields, rest := py.List(), lines.Item.Text()
	for more := strings.TrimRight(rest, "\r\n") != ""; more; {
		if d.skipsSpaces {
			rest = strings.TrimLeft(rest, " ")
		}
		var quoted, plain string
		if inside, ok := strings.CutPrefix(rest, string(d.quote)); ok && d.quoting != quoteNone {
			quoted, rest = d.quoted(inside, lines)
		}
		if plain, rest, more = strings.Cut(rest, string(d.delimiter)); !more {
			plain = strings.TrimRight(plain, "\r\n")
		}
		fields.Append(py.Str(quoted + plain))
	}
	return fields
}

func (d dialect) quoted(rest string, lines *py.Iterator) (text, after string) {
	var out strings.Builder
	for quote := string(d.quote); ; {
		before, after, closed := strings.Cut(rest, quote)
		switch out.WriteString(before); {
		case closed && strings.HasPrefix(after, quote):
			out.WriteString(quote)
			rest = after[len(quote):]
		case !closed && lines.Next():
			rest = lines.Item.Text()
		default:
			return out.String(), after
		}
	}
}

func dictReaderMembers() py.Members {
	names := func(self py.Value) py.Value {
		if self.Attr("_fields") == py.None {
			self.With("_fields", self.Attr("_rows").Iter().Take().Or(py.None))
		}
		return self.Attr("_fields")
	}
	records := func(self py.Value) py.Value {
		fields, rows := names(self), py.Filter(py.None, self.Attr("_rows"), true).Iter()
		return py.Iterate("iterator", func() py.Value {
			if !rows.Next() {
				return py.Value{}
			}
			record := py.OrTo(py.DictClass.Value().Method("fromkeys", fields), Zipped(fields, rows.Item))
			if extra := rows.Item.Slice(py.Int(py.Len(fields)), py.None, py.None); extra.Truth() {
				record.Set(py.None, extra)
			}
			return record
		})
	}
	return py.Members{
		"__new__(cls, f, fieldnames=None, **named) csv.DictReader": func(_, source, fields, named py.Value) py.Value {
			return dictReaderClass.New(nil).With("_rows", readCSV(source, named)).With("_fields", fields)
		},
		"fieldnames list": names,
		"__iter__(self)":  records,
		"__next__(self)":  func(self py.Value) py.Value { return records(self).Method("__next__") },
	}
}

func writeCSV(self, row py.Value) py.Value {
	d, items := py.Must[dialect](self, csvWriterClass), row.Items()
	fields, quote := make([]string, len(items)), string(d.quote)
	for i, item := range items {
		if item != py.None {
			fields[i] = item.String()
		}
		if d.quoting == quoteAll || strings.ContainsAny(fields[i], string(d.delimiter)+quote+"\r\n") || fields[i] == "" && len(items) == 1 {
			fields[i] = quote + strings.ReplaceAll(fields[i], quote, quote+quote) + quote
		}
	}
	return self.Attr("_file").Method("write", py.Str(strings.Join(fields, string(d.delimiter))+d.ending))
}

func csvWriterMembers() py.Members {
	return py.Members{
		"writerow(self, row)": writeCSV,
		"writerows(self, rows)": func(self, rows py.Value) py.Value {
			rows.Each(func(row py.Value) { self.Method("writerow", row) })
			return py.None
		},
	}
}

func dictWriterMembers() py.Members {
	return py.Members{
		"__new__(cls, f, fieldnames, **named) csv.DictWriter": func(_, file, fields, named py.Value) py.Value {
			return dictWriterClass.New(dialectOf(named)).With("_file", file).With("_fields", fields)
		},
		"writeheader(self)": func(self py.Value) py.Value { return writeCSV(self, self.Attr("_fields")) },
		"writerow(self, rowdict)": func(self, record py.Value) py.Value {
			all := py.OrTo(py.DictClass.Value().Method("fromkeys", self.Attr("_fields")), record)
			if py.Len(all) > py.Len(self.Attr("_fields")) {
				py.Raise(py.ValueError, "dict contains fields not in fieldnames")
			}
			return writeCSV(self, all.Method("values"))
		},
	}
}
