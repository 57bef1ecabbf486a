package format

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
)

// Hive keeps some columns in the names of folders, as in sales/year=2024/region=N/.

// hiveMissing is the value in the folder's name of rows that have none.
const hiveMissing = "__HIVE_DEFAULT_PARTITION__"

// hiveEscape makes text part of a folder's name. It escapes what Hive does, on Windows too.
func hiveEscape(out []byte, text string) []byte {
	for i := range len(text) {
		c := text[i]
		endsBadly := i == len(text)-1 && (c == ' ' || c == '.')
		if c < ' ' || endsBadly || strings.IndexByte("\"#%'*/:=?\\\x7f{[]^<>|", c) >= 0 {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// KeyFolder returns the name of the folder of the rows that have a value in a column.
func KeyFolder(name, value string) string {
	return string(hiveEscape(append(hiveEscape(nil, name), '='), value))
}

// hiveUnescape undoes hiveEscape. Unlike a URL's decoder, it lets a lone % be.
func hiveUnescape(text string) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// folderCells returns the names and values of a file's key=value folders. A missing value is empty.
func folderCells(f filesys.File) (names, values []string) {
	for _, folder := range f.Keys {
		name, value, _ := strings.Cut(folder, "=")
		if value == hiveMissing {
			value = ""
		}
		names, values = append(names, hiveUnescape(name)), append(values, hiveUnescape(value))
	}
	return names, values
}

// IsKey reports whether a column's name is that of key=value folders.
func (in *Input) IsKey(name string) bool { return FindName(in.keys, name) >= 0 }

// WithoutFolders returns a Reader of just the columns that are in the files, and the place of one in it.
func WithoutFolders(r Reader, column int) (_ Reader, own int) {
	if keyed, ok := r.(*keyedTable); ok {
		return keyed.Table, keyed.From[column]
	}
	return r, column
}

// WithFolders returns an Opener of tables that adds the columns of key=value folders.
func WithFolders[T Table](open func(*Input) (T, error)) Opener {
	return func(in *Input) (Reader, error) {
		in.Files = in.Filled()
		if err := in.findKeys(); err != nil {
			return nil, err
		}
		table, err := open(in)
		if err != nil {
			return nil, err
		}
		own := table.Schema().Names()
		isOwn := func(key string) bool {
			return slices.ContainsFunc(own, func(name string) bool { return strings.EqualFold(name, key) })
		}
		if key, _, ok := strings.Cut(in.PassedOver, "="); ok && !isOwn(hiveUnescape(key)) {
			in.Notef("%s: a glob makes no columns of folders such as %s. Give the folder above them as the path to get those too.", in.Paths, in.PassedOver)
		}
		keyed := &keyedTable{Table: table, Own: len(own), Nulls: in.Nulls}
		for i, key := range in.keys {
			if !isOwn(key) {
				keyed.Keys, keyed.Levels = append(keyed.Keys, in.keyColumn(i)), append(keyed.Levels, i)
			}
		}
		if keyed.Keys == nil {
			return table, nil
		}
		for c := range len(own) + len(keyed.Keys) {
			keyed.From = append(keyed.From, c)
		}
		return keyed, nil
	}
}

// findKeys checks that all files are in folders of the same names.
func (in *Input) findKeys() error {
	for i, f := range in.Files {
		names, _ := folderCells(f)
		if i == 0 {
			in.keys = names
		}
		if !slices.EqualFunc(names, in.keys, strings.EqualFold) {
			return fmt.Errorf("%s and %s are not in key=value folders of the same names: read them apart, or with a glob such as %s/**/*",
				in.Files[0].Name, f.Name, strings.TrimSuffix(in.Paths, "/"))
		}
	}
	return nil
}

// folderOf is the Placer of a value in the name of a file's folder.
type folderOf struct{ name string }

func (f folderOf) Place(int64) string { return f.name }

// keyColumn finds the type of the folders at one level, as that of a column of CSV.
func (in *Input) keyColumn(level int) Column {
	var e Evidence
	var given []string
	name := in.keys[level]
	for _, f := range in.Files {
		_, values := folderCells(f)
		if value := values[level]; value == "" || NullWord(value) != 0 || slices.Contains(in.Nulls, value) {
			e.Missing = true
		} else {
			given = append(given, value)
			e.AddText(&Example{File: folderOf{f.Name}, Text: value}, in.DateLayout, in.MakesNumber(name))
		}
	}
	c, note := e.Decide(name, '.', in.Options)
	if (c.Kind == Int || c.Kind == Float) && !areWrittenNumbers(given) {
		note = fmt.Sprintf("column %q stays text: its folders are not all numbers as a program writes them. rdd.ColumnType(%[1]q, 0.0) reads them as numbers.", name)
		c.Kind, c.WhyText = String, note
	}
	if kind, forced := in.KindFor(name); forced {
		c.Kind, c.Forced, c.WhyText = kind, true, ""
	} else if note != "" {
		in.Notes = append(in.Notes, note)
	}
	return c
}

// areWrittenNumbers reports whether each value is a number as Go, Java or Python prints
// it, and no two are the same number. Versions such as 1.10 are not, and nor is 1,234.
func areWrittenNumbers(values []string) bool {
	written := regexp.MustCompile(`^-?((0|[1-9]\d*)(\.0|\.\d*[1-9])?|[1-9](\.\d*[1-9])?e[-+]\d+|[1-9]\.(0|\d*[1-9])E-?\d+|NaN|nan|Infinity|inf)$`)
	spellings := map[float64]string{}
	for _, value := range values {
		x, _ := strconv.ParseFloat(value, 64)
		first, seen := spellings[x]
		if !written.MatchString(value) || seen && first != value && classifyNumber(value, '.') != wideWhole {
			return false
		}
		spellings[x] = value
	}
	return true
}
