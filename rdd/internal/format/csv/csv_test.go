package csv

import (
	"context"
	"encoding/csv"
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"

	"github.com/gospark-shell/gospark/rdd/internal/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

var open = format.WithFolders(Open)

func kinds(name string, kind format.Kind) format.Options {
	return format.Options{Kinds: []format.Column{{Name: name, Kind: kind}}}
}

func TestCSVShapes(t *testing.T) {
	const stock = "item string, qty int, price float64: (pen,2,1.5) (ink,5,3.25)"
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "JSON", Text: "[\n  {\"a\": 1}]", Want: "error: sc.JSON"},
		{Name: "clean", Text: "item,qty,price\npen,2,1.5\nink,5,3.25", Want: stock},
		{Name: "Windows", Text: "\xef\xbb\xbfitem,qty,price\r\npen,2,1.5\r\n\r\n  \r\nink,5,3.25\r\n\r\n", Want: stock},
		{Name: "CR", Text: "item|qty|price\rpen|2|1.5\rink|5|3.25\r", Want: stock},
		{Name: "tabs", Text: "item\tqty\tprice\npen\t2\t1,5\nink\t5\t3,25\n", Want: stock},
		{Name: "semicolons", Text: "sep=;\nitem;qty;price;\npen;2;1,5;\nink;5;3,25;\n", Want: stock},
		{Name: "spaces", Text: "item , qty, \"price\" \n pen , 2, 1.5\nink, \"5\", 3.25\n", Want: stock},
		{Name: "ragged delimiters", Text: "item,qty,price\npen,2,1.5,\nink,5,3.25,\n", Want: stock},
		{Name: "title", Text: "Stock, by item\n\nitem,qty,price\npen,2,1.5\nink,5,3.25\n", Want: stock, Note: "a.csv:3…Stock"},
		{Name: "padded title", Text: "Stock,,\nMarch,,\n,,\nitem,qty,price\npen,2,1.5\nink,5,3.25\n,,\n", Want: stock, Note: "a.csv:4…2 rows above…skipped 1 row"},
		{Name: "comment as wide as the table", Text: "# exported today, by script\nx,y\n1,2\n", Want: "x int, y int: (1,2)", Note: "a.csv:2…rdd.FirstLine"},
		{Name: "header that starts with #", Text: "#,name\n1,a\n2,b\n", Want: "# int, name string: (1,a) (2,b)"},
		{Name: "header with # over a missing value", Text: "# id,n\na,NA\nb,2\n", Want: "# id string, n int: (a,null) (b,2)"},
		{Name: "given first line", Text: "by;me\r\n\"open\r\n\r\na,b\r\nx,y\r\n", Options: format.Options{FirstLine: 4}, Want: "a string, b string: (x,y)"},
		{Name: "given first line of data", Text: "a,b\r1,2\r", Options: format.Options{FirstLine: 2, NoHeader: true}, Want: "key int, value int: (1,2)"},
		{Name: "no title after all", Text: "name\nSmith, J\nDoe, J\nRoe\n", Options: format.Options{FirstLine: 1}, Want: "name string: Smith, J Doe, J Roe"},
		{Name: "first line past the end", Text: "a,b\n1,2\n", Options: format.Options{FirstLine: 3}, Want: "error: a.csv has no line 3"},
		{Name: "many titles", Text: "a\nb\nc\nd\nitem,qty,price\npen,2,1.5\nink,5,3.25\n", Want: stock, Note: "4 rows above"},
		{Name: "details as wide as the table", Text: "By,Ann\nOn,2024-01-05\n\nitem,qty\npen,2\n", Want: "item string, qty int: (pen,2)", Note: "a.csv:4"},
		{Name: "years under a title", Text: "GDP\ncountry,2023,2024\nNO,1,2\nSE,3,4\n", Want: "country string, 2023 int, 2024 int: (NO,1,2) (SE,3,4)", Note: "GDP"},
		{Name: "text after an empty row", Text: "a,b\nx,y\n\nz,w\nv,u\n", Want: "a string, b string: (x,y) (z,w) (v,u)"},
		{Name: "short rows", Text: "x,y,z\n1\n2,3\n4,5\n", Want: "x int, y int, z string: (1,null,null) (2,3,null) (4,5,null)", Note: "3 short rows…a.csv:2"},
		{Name: "long row", Text: "x,y\n1,2\n3,4\n5,6,7\n", Want: "error: a.csv:4 has 3 cells…2 columns"},
		{Name: "names", Text: ",a,a,a_2\nx,1,2,3\n", Want: "column_1 string, a int, a_3 int, a_2 int: (x,1,2,3)"},
		{Name: "one column", Text: "name\nSmith, J\nDoe\nRoe\n", Want: "name string: Smith, J Doe Roe"},
		{Name: "one column of decimal commas", Text: "price\n1,5\n2,25\n", Want: "price float64: 1.5 2.25"},
		{Name: "header only", Text: "a,b\n", Want: "a string, b string: "},
		{Name: "empty", Text: "\n", Want: "error: a.csv is empty"},
		{Name: "no header", Text: "1,a\n2,b,c\n", Options: format.Options{NoHeader: true}, Want: "key int, value string, value_2 string: (1,a,null) (2,b,c)", Note: "short"},
		{Name: "header that could be data", Text: "1,a\n2,b\n", Want: "1 int, a string: (2,b)", Note: "rdd.NoHeader"},
		{Name: "quotes", Text: "a,b\n\"x\r\ny\",6\" nail\n\"\"\"q\"\", r\",\"\"\n", Want: "a string, b string: (x\r\ny,6\" nail) (\"q\", r,)"},
		{Name: "open quote", Text: "a,b\n1,2\n3,\"x\n4,5\n", Want: "error: a.csv:3…never closed"},
		{Name: "stray quote", Text: "a,b\n1,2\n3,\"6\" nail\"\n", Want: "error: a.csv:3…doubled"},
		{Name: "not UTF-8", Text: "a,b\n1,2\n3,caf\xe9\n", Want: "error: a.csv:3…rdd.Encoding"},
		{Name: "UTF-16", Text: "\xff\xfea\x00\t\x00b\x00\n\x001\x00\t\x00\xe9\x00", Want: "a int, b string: (1,é)"},
		{Name: "spreadsheet", Text: "PK\x03\x04\x14\x00\xff", Want: "error: spreadsheet"},
	})
}

func TestSkipBad(t *testing.T) {
	skip := format.Options{SkipBad: true}
	const want = "a int, b string: (1,x) (2,y\nz) (3,w)"
	with := func(bad string) string { return "a,b\n1,x\n" + bad + "2,\"y\nz\"\n3,w\n" }
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "clean", Text: with(""), Options: skip, Want: want},
		{Name: "not asked", Text: with("4,5,6\n"), Want: "error: a.csv:3 has 3 cells…rdd.SkipBad"},
		{Name: "wide", Text: with("4,5,6\r\nx,,7\n"), Options: skip, Want: want, Note: "skipped 2 bad lines; the first is a.csv:3, which has 3 cells."},
		{Name: "wide over lines", Text: with("4,\"5\r\n6,7\n\",8\n"), Options: skip, Want: want, Note: "3 bad lines…a.csv:3"},
		{Name: "cut in a quote", Text: with("4,\"cut\n"), Options: skip, Want: want, Note: "1 bad line…a.csv:3…quote"},
		{Name: "last quote open", Text: "a,b\n1,\"x\n2,y\n", Options: skip, Want: "a int, b string: (2,y)", Note: "a.csv:2, which leaves a quote open"},
		{Name: "words", Text: with("restarting now\n"), Options: skip, Want: want, Note: "which has 1 cell"},
		{Name: "not UTF-8", Text: with("4,caf\xc3\n"), Options: skip, Want: want, Note: "a.csv:3…rdd.Encoding"},
		{Name: "short", Text: "a,b,c\n1,2,3\n4,5\n", Options: skip, Want: "a int, b int, c int: (1,2,3) (4,5,null)", Note: "padded 1 short row"},
		{Name: "escapes", Text: "a,b\n1,\"x\\\"y\"\n2,3,4\n5,z\n", Options: skip, Want: `a int, b string: (1,x"y) (5,z)`, Note: "1 bad line…a.csv:3…backslash"},
		{Name: "semicolons", Text: "a;b\n\"1\";\"x\"\n2;3;4\n\"5\";\"y\"\n", Options: skip, Want: "a int, b string: (1,x) (5,y)", Note: "1 bad line"},
		{Name: "no header", Text: "\"0\n1,2\n3,4,5\n6,7\n", Options: format.Options{SkipBad: true, NoHeader: true}, Want: "key int, value int: (1,2) (6,7)", Note: "2 bad lines…a.csv:1"},
		{Name: "bad header", Text: "a,\"b\"c\n1,2\n3,4\n", Options: skip, Want: "error: a.csv:1 may be the header…rdd.FirstLine"},
	})
}

func TestSpacesAsTheDelimiter(t *testing.T) {
	spaces := format.Options{Delimiter: ' '}
	rows := strings.Repeat("1 x 2\n", 40)
	formattest.Check(t, "a.txt", open, []formattest.Case{
		{Name: "aligned", Text: "  n  s     x \r\n  1  a   2.5\r\n   \r\n100 \"b c\" 3  \r\n", Options: spaces, Want: "n int, s string, x float64: (1,a,2.5) (100,b c,3)"},
		{Name: "runs below a tight header", Text: "a b c\n" + rows + " 3   y 4 \n" + rows, Options: spaces,
			Want: "a int, b string, c int:" + strings.Repeat(" (1,x,2)", 40) + " (3,y,4)" + strings.Repeat(" (1,x,2)", 40)},
		{Name: "missing", Text: "a b\n\"\" x\n1 \"\"\n\"\" \"\"\n", Options: spaces, Want: "a int, b string: (null,x) (1,null) (null,null)"},
		{Name: "left empty by a writer", Text: "a b c\n1  3\n 5 6\n7 8 \n", Options: spaces, Want: "a int, b int, c int: (1,null,3) (null,5,6) (7,8,null)"},
		{Name: "R", Text: "\"a\" \"b\"\n\"x\" 1 2\n", Options: spaces, Want: "row_name string, a int, b int: (x,1,2)", Note: "as R writes"},
		{Name: "wide", Text: "a  b\n1  2\n3  4\n5  6  7\n", Options: spaces, Want: "error: a.txt:4 has 3 cells"},
	})
}

func TestCSVTypes(t *testing.T) {
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "codes", Text: "zip,tel,id\n04101,+4722334455,12345678901234567890\n", Want: "zip string, tel string, id string: (04101,+4722334455,12345678901234567890)"},
		{Name: "long ids", Text: "a,b\n9007199254740993,9007199254740993\n1,0.5\n", Want: "a int, b string: (9007199254740993,9007199254740993) (1,0.5)", Note: `"b" stays text`},
		{Name: "floats", Text: "x\n1\n-.5\n1E3\nNaN\n-inf\n−2\n", Want: "x float64: 1 -0.5 1000 NaN -Inf -2"},
		{Name: "not floats", Text: "a,b,c\n0x10,1_000,Nan\n", Want: "a string, b string, c string: (0x10,1_000,Nan)"},
		{Name: "bools", Text: "a,b\nTRUE,no\nfalse,yes\n", Want: "a bool, b string: (true,no) (false,yes)"},
		{Name: "thousands", Text: "a,b\n\"1,500\",\"1,234.5\"\n", Want: "a int, b float64: (1500,1234.5)"},
		{Name: "thousands points", Text: "a;b;c\n1.500;1.234,5;1\u00a0234,5\n", Want: "a int, b float64, c float64: (1500,1234.5,1234.5)"},
		{Name: "either mark", Text: "a;b\n1,500;x\n", Want: "a string, b string: (1,500,x)", Note: "a.csv:2…1500 with rdd.Decimal('.')…1.5 with rdd.Decimal(',')"},
		{Name: "either mark, asked for", Text: "a;b\n1,500;x\n", Options: kinds("a", format.Float), Want: "error: a.csv:2…rdd.Decimal"},
		{Name: "whole numbers prove the mark", Text: "a;b\n1.500;x\n", Options: kinds("a", format.Int), Want: "a int, b string: (1500,x)"},
		{Name: "so do dollars", Text: "a,b\n\"$1,500\",x\n", Options: kinds("a", format.Float), Want: "a float64, b string: (1500,x)"},
		{Name: "euros do not", Text: "a,b\n€1.500,x\n", Options: kinds("a", format.Float), Want: "error: a.csv:2…rdd.Decimal"},
		{Name: "a list proves no mark", Text: "ids,x\n\"1,2\",1.125\n3,2.375\n", Want: "ids float64, x string: (1.2,1.125) (3,2.375)", Note: "a.csv:2…rdd.Decimal"},
		{Name: "a phone number proves no mark", Text: "tel\tlat\n612.345.678\t59.913\n", Want: "tel int, lat string: (612345678,59.913)", Note: "rdd.Decimal"},
		{Name: "nor beside semicolons", Text: "tel;n\n612.345.678;59.913\n", Want: "tel int, n string: (612345678,59.913)", Note: "rdd.Decimal"},
		{Name: "decimal commas in quotes", Text: "a,b\n\"1,5\",\"1,250\"\n", Want: "a float64, b string: (1.5,1,250)", Note: "rdd.Decimal"},
		{Name: "negative in brackets", Text: "x\n1\n2\n(3.50)\n", Want: "x string: 1 2 (3.50)", Note: "a.csv:4…rdd.ColumnType"},
		{Name: "zone names", Text: "a,b\n10:04 EST,10:04 GMT\n", Options: format.Options{DateLayout: "15:04 MST"}, Want: "a string, b time.Time: (10:04 EST,0000-01-01 10:04:00)"},
		{Name: "given mark", Text: "a;b\n1,500;x\n", Options: format.Options{Mark: '.'}, Want: "a int, b string: (1500,x)"},
		{Name: "NA is Namibia", Text: "code,n\nNA,1\nNO,\n,2\n", Want: "code string, n int: (NA,1) (NO,null) (null,2)"},
		{Name: "NA is missing", Text: "code,n\nNA,NA\nnull,1\n\"NA\",2\n", Want: "code string, n int: (null,null) (null,1) (NA,2)"},
		{Name: "everything quoted", Text: "\"a\",\"n\"\n\"\",\"1\"\n\"NA\",\"NA\"\n", Want: "a string, n int: (null,1) (null,null)"},
		{Name: "odd cell", Text: "n\n1\n2\ntbd\n", Want: "n string: 1 2 tbd", Note: `"tbd" (a.csv:4)…rdd.Nulls("tbd")`},
		{Name: "many odd cells", Text: "n\n" + strings.Repeat("1\n2\nx\n", 120), Want: "n string:" + strings.Repeat(" 1 2 x", 120), Note: "stays text"},
		{Name: "dashes", Text: "n,x,d,s,t\n1,.,2024-01-02,-,-\n-,1.5,?,a,-\n", Want: "n int, x float64, d time.Time, s string, t string: (1,null,2024-01-02 00:00:00,-,-) (null,1.5,null,a,-)"},
		{Name: "NA among codes", Text: "c,l,name,n\nNA,na,NA,1\nNO,nb,Ann,NA\nSE,sv,Bo,na\nEU27,N/A,Cy,N/A\n",
			Want: "c string, l string, name string, n int: (NA,na,null,1) (NO,nb,Ann,null) (SE,sv,Bo,null) (EU27,null,Cy,null)"},
		{Name: "zones", Text: "a,b,c,d\n2024-03-05 15:00+14:00,2024-03-05 09:00-14:30,2024-03-05 09:00-1700,2024-03-05 09:00+01:75\n",
			Want: "a time.Time, b string, c string, d string: (2024-03-05 01:00:00,2024-03-05 09:00-14:30,2024-03-05 09:00-1700,2024-03-05 09:00+01:75)"},
		{Name: "marks", Text: "'=a,b\n'@x,'tis\n''=x,'-5\n", Want: "=a string, b string: (@x,'tis) ('=x,'-5)"},
		{Name: "marks kept", Text: "'=a\n'@x\n", Options: format.Options{Verbatim: true}, Want: "'=a string: '@x"},
		{Name: "marked amount", Text: "a,b\n'-$3.25,x\n", Options: kinds("a", format.Float), Want: "a float64, b string: (-3.25,x)"},
		{Name: "own nulls", Text: "n,s\n1,?\n?,x\n", Options: format.Options{Nulls: []string{"?"}}, Want: "n int, s string: (1,null) (null,x)"},
		{Name: "as text", Text: "n,s\n1, NA\n", Options: format.Options{AsText: true}, Want: "n string, s string: (1, NA)"},
		{Name: "forced", Text: "Zip Code,ok\n04101,yes\n", Options: format.Options{Kinds: []format.Column{{Name: "zip_code", Kind: format.Int}, {Name: "ok", Kind: format.Bool}}}, Want: "Zip Code int, ok bool: (4101,true)"},
		{Name: "forced in vain", Text: "n\n1\nx\n", Options: format.Options{Kinds: []format.Column{{Name: "n", Kind: format.Int}}}, Want: `error: a.csv:3…"n" is int…"x"`},
		{Name: "forced unknown", Text: "n\n1\n", Options: format.Options{Kinds: []format.Column{{Name: "m", Kind: format.Int}}}, Want: `error: "m"…"n"`},
		{Name: "dates", Text: "d\n2024-03-05\n2024/3/5 1:02 pm\n5 Mar 2024\n\"March 5, 2024\"\n2024-03-05T01:00:00.5+01:00\n",
			Want: "d time.Time: 2024-03-05 00:00:00 2024-03-05 13:02:00 2024-03-05 00:00:00 2024-03-05 00:00:00 2024-03-05 00:00:00.5"},
		{Name: "date orders", Text: "a,b\n01.02.2024,1/2/2024\n31.01.2024,1/31/2024\n",
			Want: "a time.Time, b time.Time: (2024-02-01 00:00:00,2024-01-02 00:00:00) (2024-01-31 00:00:00,2024-01-31 00:00:00)"},
		{Name: "either order", Text: "d\n01/02/2024\n", Want: "d string: 01/02/2024", Note: `rdd.DateLayout("02/01/2006")`},
		{Name: "short year", Text: "d\n31/1/24 9:30\n", Want: "d string: 31/1/24 9:30", Note: `rdd.DateLayout(`},
		{Name: "given order", Text: "d,e\n01/02/2024,2024-05-06\n", Options: format.Options{DateLayout: "01/02/2006"}, Want: "d time.Time, e time.Time: (2024-01-02 00:00:00,2024-05-06 00:00:00)"},
		{Name: "no such day", Text: "d\n2024-02-28\n2023-02-29\n", Want: "d string: 2024-02-28 2023-02-29", Note: "a.csv:3"},
	})
}

func TestLateCellOfALargeCSV(t *testing.T) {
	formattest.Set(t, &format.QuickBytes, 1000)
	rows := strings.Repeat("x,1\n", 1000)
	late := func(cell string) string { return "s,n\n" + rows[:1200] + "y," + cell + "\n" + rows }
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "fraction", Text: late("1.5"), Want: `error: a.csv:302…"n"…"1.5"…rdd.ColumnType("n", 0.0)`},
		{Name: "decimal mark", Text: late(`"1,250"`), Want: `error: a.csv:302…"1,250"…rdd.Decimal`},
		{Name: "code", Text: late("007"), Want: `error: a.csv:302…rdd.ColumnType("n", "")`},
	})
}

func TestCSVFilesMatchByName(t *testing.T) {
	t.Chdir(t.TempDir())
	formattest.Write(t, "d/1.csv", "a,b\n1,x\n")
	formattest.Write(t, "d/2.csv.gz", formattest.Gzipped("B;A\ny;2.5\n"))
	formattest.Write(t, "d/3.csv", "")
	r, _, err := formattest.Open(open, "d", format.Options{Cores: 2})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := formattest.ReadAll(r); fmt.Sprint(r.Schema(), got, err) != "a float64, b string [(1,x) (2.5,y)] <nil>" {
		t.Errorf("got %v %v %v", r.Schema(), got, err)
	}
	formattest.Write(t, "d/4.csv", "a,c\n1,x\n")
	_, _, err = formattest.Open(open, "d", format.Options{Cores: 2})
	formattest.WantError(t, err, `4.csv has the columns "a", "c"…1.csv…rdd.ByName`)
}

func TestFoldersAreNumbersOnlyAsWritersSpellThem(t *testing.T) {
	for values, want := range map[string]string{
		"1 -20 3": "int", "9007199254740992 9007199254740993": "int", "1.1 1.2 3": "float64", "2.0 1.0E-5 1e+16 NaN": "float64",
		"1.1 1.10": "string", "1.10 1.20": "string", "1 1.0": "string", "1,234 1234": "string", "1,234": "string",
		"+1 2": "string", "12E12 5": "string", ".5": "string", "1 -": "string", "0 -0": "string",
	} {
		t.Chdir(t.TempDir())
		for value := range strings.FieldsSeq(values) {
			formattest.Write(t, "d/v="+value+"/a.csv", "a\n1\n")
		}
		if r, _, err := formattest.Open(open, "d", format.Options{}); err != nil {
			t.Error(err)
		} else if got := r.Schema().String(); got != "a int, v "+want {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}

// rawRows reads a file in splits of the given size, with no header and no types.
func rawRows(path string, splitSize int64, syntax Syntax) (rows [][]string, err error) {
	f, err := filesys.Place{System: filesys.Local{}, Path: path}.File(context.Background())
	d := Dialect{Syntax: syntax, Width: 1 << 20}
	for start := int64(0); start < f.Size && err == nil; start += splitSize {
		split := format.Split{Start: start, End: start + splitSize}
		if split.End >= f.Size {
			split.End = format.ToEnd
		}
		err = d.eachRow(format.File{File: f}, split, int64(maxRecord), func(r *records) error {
			var row []string
			for _, c := range r.cells {
				row = append(row, r.raw(c))
			}
			if r.bad != "" {
				row = []string{"bad", r.row()}
			}
			if len(row) > 1 || r.cells[0].quoted || row[0] != "" {
				rows = append(rows, row)
			}
			return nil
		}, nil, false)
	}
	return rows, err
}

// FuzzCSVSplits checks that splits give the rows, or the failure, of a single pass.
func FuzzCSVSplits(f *testing.F) {
	random := rand.New(rand.NewSource(1))
	pieces := []string{"a", "bc", ",", ",", "\n", "\r\n", `"`, `""`, "\"\n\"", `,"`, `",`, " ", `\`, `\"`, "\x1a", "\"x\ny,\"\n"}
	for range 1500 {
		var text strings.Builder
		for range random.Intn(25) {
			text.WriteString(pieces[random.Intn(len(pieces))])
		}
		f.Add(text.String(), uint8(random.Intn(256)), uint8(random.Intn(256)))
	}
	path := filepath.Join(f.TempDir(), "a.csv")
	f.Fuzz(func(t *testing.T, text string, split, block uint8) {
		syntax := Syntax{Quoting: []Quoting{{}, {}, {Escape: '\\'}, {NoQuotes: true}}[split/64], Delimiter: ',', SkipBad: block >= 128}
		formattest.Set(t, &maxRecord, 40)
		formattest.Write(t, path, text)
		want, wantErr := rawRows(path, int64(len(text))+1, syntax)
		formattest.Set(t, &format.BlockSize, int(block%16)+1)
		got, err := rawRows(path, int64(split%16)+1, syntax)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q\n got %q, %v\nwant %q, %v", text, got, err, want, wantErr)
		}
	})
}

func TestCSVReadsWhatTheStandardLibraryWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewSource(2))
	formattest.Set(t, &format.BlockSize, 32)
	for range 100 {
		want := make([][]string, 1+random.Intn(20))
		for i := range want {
			want[i] = make([]string, 2+random.Intn(3))
			for range 8 {
				want[i][random.Intn(len(want[i]))] += []string{"a", ",", "\n", `"`, " ", "é"}[random.Intn(6)]
			}
		}
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(want); err != nil {
			t.Fatal(err)
		}
		if got, err := rawRows(formattest.Write(t, "a.csv", text.String()), int64(1+random.Intn(40)), Syntax{Delimiter: ','}); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q\n got %q, %v", text.String(), got, err)
		}
	}
}

func BenchmarkCSV(b *testing.B) {
	var text []byte
	for i := range 2_500_000 {
		text = fmt.Appendf(text, "%d,city%d,%d,%d,2026-03-%02d\n", i, i%500, i%9, i%9973, 1+i%28)
	}
	path := filepath.Join(b.TempDir(), "a.csv")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r, _, err := formattest.Open(open, path, format.Options{Cores: 2, NoHeader: true})
		for p := 0; err == nil && p < r.Partitions(); p++ {
			err = r.Read(context.Background(), p, format.Scan{Need: []bool{false, true, false, true, false}}, func(*batch.Batch) {})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
