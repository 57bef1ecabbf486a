package format

import (
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/compression"
)

// OLEHeader starts the files of old Office programs, and workbooks with a password.
const OLEHeader = "\xd0\xcf\x11\xe0"

// notText names the kinds of file that would read as garbage, and says what to do.
func notText(name, head string) string {
	switch what := compression.Unreadable(name, head); {
	case what != "":
		return what + ", which is not read: unpack it first"
	case strings.HasPrefix(head, "PAR1\x15"):
		return "a Parquet file: read it with sc.Parquet"
	case strings.HasPrefix(head, OLEHeader):
		return "an old Excel spreadsheet, or another Office file: save it as .xlsx or CSV"
	case strings.HasPrefix(head, "Obj\x01"):
		return "an Avro file, which is not read"
	case strings.HasPrefix(head, "ARROW1\x00"):
		return "an Arrow or Feather file, which is not read"
	case strings.HasPrefix(head, "SQLite format 3\x00"):
		return "an SQLite database, which is not read"
	case len(head) > 16 && head[8:12] == "DUCK" && head[15] == 0:
		return "a DuckDB database, a binary file that is not read: export its tables as Parquet"
	case strings.HasPrefix(head, "ORC") && oddBytes(head) > 0:
		return "an ORC file, a binary file that is not read: export it as Parquet"
	case strings.HasPrefix(head, "%PDF-"):
		return "a PDF document, a binary file that is not read"
	}
	return ""
}

// notBytewiseText is notText for any other file whose encoding has ASCII's bytes. A log
// may have a stray NUL, and an old file an accent, but only binary data has many of both.
func notBytewiseText(head string) string {
	odd := oddBytes(head)
	whole := strings.TrimRightFunc(head, func(r rune) bool { return r == utf8.RuneError }) // the head may end inside a letter
	switch {
	case isWide(head):
		return `not UTF-8 text: if it is UTF-16, pass rdd.Encoding("utf-16le")`
	case odd > 1 && 4*odd > len(head), odd > 1 && 100*odd > len(head) && !utf8.ValidString(whole):
		return "a binary file, not text: only text, CSV, JSON, Parquet and Excel are read"
	}
	return ""
}

// oddBytes counts the control characters that text has no use for. Hive and ASCII have some as delimiters.
func oddBytes(head string) (n int) {
	for i := range len(head) {
		if c := head[i]; c == 0 || c >= 4 && c < '\a' || c >= 0x10 && c < 0x1a {
			n++
		}
	}
	return n
}

// isWide reports whether a head starts with ASCII in two bytes for each character.
func isWide(head string) bool {
	start := head[:min(len(head), 16)&^1]
	for i := 0; i < len(start); i += 2 {
		if (start[i] == 0) == (start[i+1] == 0) || (start[i] == 0) != (start[0] == 0) || max(start[i], start[i+1]) < '\t' {
			return false
		}
	}
	return len(start) >= 6
}
