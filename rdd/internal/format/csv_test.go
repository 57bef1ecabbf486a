package format

import (
	"encoding/csv"
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

func TestCSVShapes(t *testing.T) {
	const stock = "item string, qty int, price float64: (pen,2,1.5) (ink,5,3.25)"
	checkTables(t, "a.csv", OpenCSV, []tableCase{
		{name: "JSON", text: "[\n  {\"a\": 1}]", want: "error: sc.JSON"},
		{name: "clean", text: "item,qty,price\npen,2,1.5\nink,5,3.25", want: stock},
		{name: "Windows", text: "\xef\xbb\xbfitem,qty,price\r\npen,2,1.5\r\n\r\n  \r\nink,5,3.25\r\n\r\n", want: stock},
		{name: "CR", text: "item|qty|price\rpen|2|1.5\rink|5|3.25\r", want: stock},
		{name: "tabs", text: "item\tqty\tprice\npen\t2\t1,5\nink\t5\t3,25\n", want: stock},
		{name: "semicolons", text: "sep=;\nitem;qty;price;\npen;2;1,5;\nink;5;3,25;\n", want: stock},
		{name: "spaces", text: "item , qty, \"price\" \n pen , 2, 1.5\nink, \"5\", 3.25\n", want: stock},
		{name: "ragged delimiters", text: "item,qty,price\npen,2,1.5,\nink,5,3.25,\n", want: stock},
		{name: "title", text: "Stock, by item\n\nitem,qty,price\npen,2,1.5\nink,5,3.25\n", want: stock, note: "a.csv:3…Stock"},
		{name: "padded title", text: "Stock,,\nMarch,,\n,,\nitem,qty,price\npen,2,1.5\nink,5,3.25\n,,\n", want: stock, note: "a.csv:4…2 rows above…skipped 1 row"},
		{name: "comment as wide as the table", text: "# exported today, by script\nx,y\n1,2\n", want: "x int, y int: (1,2)", note: "a.csv:2…rdd.FirstLine"},
		{name: "header that starts with #", text: "#,name\n1,a\n2,b\n", want: "# int, name string: (1,a) (2,b)"},
		{name: "header with # over a missing value", text: "# id,n\na,NA\nb,2\n", want: "# id string, n int: (a,null) (b,2)"},
		{name: "given first line", text: "by;me\r\n\"open\r\n\r\na,b\r\nx,y\r\n", options: Options{FirstLine: 4}, want: "a string, b string: (x,y)"},
		{name: "given first line of data", text: "a,b\r1,2\r", options: Options{FirstLine: 2, NoHeader: true}, want: "key int, value int: (1,2)"},
		{name: "no title after all", text: "name\nSmith, J\nDoe, J\nRoe\n", options: Options{FirstLine: 1}, want: "name string: Smith, J Doe, J Roe"},
		{name: "first line past the end", text: "a,b\n1,2\n", options: Options{FirstLine: 3}, want: "error: a.csv has no line 3"},
		{name: "many titles", text: "a\nb\nc\nd\nitem,qty,price\npen,2,1.5\nink,5,3.25\n", want: stock, note: "4 rows above"},
		{name: "details as wide as the table", text: "By,Ann\nOn,2024-01-05\n\nitem,qty\npen,2\n", want: "item string, qty int: (pen,2)", note: "a.csv:4"},
		{name: "years under a title", text: "GDP\ncountry,2023,2024\nNO,1,2\nSE,3,4\n", want: "country string, 2023 int, 2024 int: (NO,1,2) (SE,3,4)", note: "GDP"},
		{name: "text after an empty row", text: "a,b\nx,y\n\nz,w\nv,u\n", want: "a string, b string: (x,y) (z,w) (v,u)"},
		{name: "short rows", text: "x,y,z\n1\n2,3\n4,5\n", want: "x int, y int, z string: (1,null,null) (2,3,null) (4,5,null)", note: "3 short rows…a.csv:2"},
		{name: "long row", text: "x,y\n1,2\n3,4\n5,6,7\n", want: "error: a.csv:4 has 3 cells…2 columns"},
		{name: "short header", text: "x,y\nr1,1,2\nr2,3,4\n", want: "error: a.csv:2 has 3 cells"},
		{name: "names", text: ",a,a,a_2\nx,1,2,3\n", want: "column_1 string, a int, a_3 int, a_2 int: (x,1,2,3)"},
		{name: "one column", text: "name\nSmith, J\nDoe\nRoe\n", want: "name string: Smith, J Doe Roe"},
		{name: "one column of decimal commas", text: "price\n1,5\n2,25\n", want: "price float64: 1.5 2.25"},
		{name: "header only", text: "a,b\n", want: "a string, b string: "},
		{name: "empty", text: "\n", want: "error: a.csv is empty"},
		{name: "no header", text: "1,a\n2,b,c\n", options: Options{NoHeader: true}, want: "key int, value string, value_2 string: (1,a,null) (2,b,c)", note: "short"},
		{name: "header that could be data", text: "1,a\n2,b\n", want: "1 int, a string: (2,b)", note: "rdd.NoHeader"},
		{name: "total", text: "a,n\nx,1\nTotal,1\n", want: "a string, n int: (x,1) (Total,1)", note: "a.csv:3…total"},
		{name: "quotes", text: "a,b\n\"x\r\ny\",6\" nail\n\"\"\"q\"\", r\",\"\"\n", want: "a string, b string: (x\r\ny,6\" nail) (\"q\", r,)"},
		{name: "open quote", text: "a,b\n1,2\n3,\"x\n4,5\n", want: "error: a.csv:3…never closed"},
		{name: "stray quote", text: "a,b\n1,2\n3,\"6\" nail\"\n", want: "error: a.csv:3…doubled"},
		{name: "not UTF-8", text: "a,b\n1,2\n3,caf\xe9\n", want: "error: a.csv:3…rdd.Encoding"},
		{name: "UTF-16", text: "\xff\xfea\x00\t\x00b\x00\n\x001\x00\t\x00\xe9\x00", want: "a int, b string: (1,é)"},
		{name: "spreadsheet", text: "PK\x03\x04\x14\x00\xff", want: "error: spreadsheet"},
	})
}

func TestCSVTypes(t *testing.T) {
	checkTables(t, "a.csv", OpenCSV, []tableCase{
		{name: "codes", text: "zip,tel,id\n04101,+4722334455,12345678901234567890\n", want: "zip string, tel string, id string: (04101,+4722334455,12345678901234567890)"},
		{name: "long ids", text: "a,b\n9007199254740993,9007199254740993\n1,0.5\n", want: "a int, b string: (9007199254740993,9007199254740993) (1,0.5)", note: `"b" stays text`},
		{name: "floats", text: "x\n1\n-.5\n1E3\nNaN\n-inf\n−2\n", want: "x float64: 1 -0.5 1000 NaN -Inf -2"},
		{name: "not floats", text: "a,b,c\n0x10,1_000,Nan\n", want: "a string, b string, c string: (0x10,1_000,Nan)"},
		{name: "bools", text: "a,b\nTRUE,no\nfalse,yes\n", want: "a bool, b string: (true,no) (false,yes)"},
		{name: "thousands", text: "a,b\n\"1,500\",\"1,234.5\"\n", want: "a int, b float64: (1500,1234.5)"},
		{name: "thousands points", text: "a;b;c\n1.500;1.234,5;1\u00a0234,5\n", want: "a int, b float64, c float64: (1500,1234.5,1234.5)"},
		{name: "either mark", text: "a;b\n1,500;x\n", want: "a float64, b string: (1.5,x)", note: "a.csv:2…rdd.Decimal('.')"},
		{name: "a list proves no mark", text: "ids,x\n\"1,2\",1.125\n3,2.375\n", want: "ids float64, x float64: (1.2,1.125) (3,2.375)", note: "a.csv:2…rdd.Decimal(',')"},
		{name: "a phone number proves no mark", text: "tel\tlat\n612.345.678\t59.913\n", want: "tel int, lat float64: (612345678,59.913)", note: "rdd.Decimal(',')"},
		{name: "nor beside semicolons", text: "tel;n\n612.345.678;59.913\n", want: "tel int, n int: (612345678,59913)", note: "rdd.Decimal('.')"},
		{name: "decimal commas in quotes", text: "a,b\n\"1,5\",\"1,250\"\n", want: "a float64, b float64: (1.5,1.25)", note: "rdd.Decimal('.')"},
		{name: "negative in brackets", text: "x\n1\n2\n(3.50)\n", want: "x string: 1 2 (3.50)", note: "a.csv:4…with Map"},
		{name: "zone names", text: "a,b\n10:04 EST,10:04 GMT\n", options: Options{DateLayout: "15:04 MST"}, want: "a string, b time.Time: (10:04 EST,0000-01-01 10:04:00)"},
		{name: "given mark", text: "a;b\n1,500;x\n", options: Options{Mark: '.'}, want: "a int, b string: (1500,x)"},
		{name: "NA is Namibia", text: "code,n\nNA,1\nNO,\n,2\n", want: "code string, n int: (NA,1) (NO,null) (null,2)"},
		{name: "NA is missing", text: "code,n\nNA,NA\nnull,1\n\"NA\",2\n", want: "code string, n int: (null,null) (null,1) (NA,2)"},
		{name: "everything quoted", text: "\"a\",\"n\"\n\"\",\"1\"\n\"NA\",\"NA\"\n", want: "a string, n int: (null,1) (null,null)"},
		{name: "odd cell", text: "n\n1\n2\n?\n", want: "n string: 1 2 ?", note: `"?" (a.csv:4)…rdd.Nulls("?")`},
		{name: "own nulls", text: "n,s\n1,?\n?,x\n", options: Options{Nulls: []string{"?"}}, want: "n int, s string: (1,null) (null,x)"},
		{name: "as text", text: "n,s\n1, NA\n", options: Options{AsText: true}, want: "n string, s string: (1, NA)"},
		{name: "forced", text: "Zip Code,ok\n04101,yes\n", options: Options{Kinds: []Column{{Name: "zip_code", Kind: Int}, {Name: "ok", Kind: Bool}}}, want: "Zip Code int, ok bool: (4101,true)"},
		{name: "forced in vain", text: "n\n1\nx\n", options: Options{Kinds: []Column{{Name: "n", Kind: Int}}}, want: `error: a.csv:3…"n" is int…"x"`},
		{name: "forced unknown", text: "n\n1\n", options: Options{Kinds: []Column{{Name: "m", Kind: Int}}}, want: `error: "m"…"n"`},
		{name: "dates", text: "d\n2024-03-05\n2024/3/5 1:02 pm\n5 Mar 2024\n\"March 5, 2024\"\n2024-03-05T01:00:00.5+01:00\n",
			want: "d time.Time: 2024-03-05 00:00:00 2024-03-05 13:02:00 2024-03-05 00:00:00 2024-03-05 00:00:00 2024-03-05 00:00:00.5"},
		{name: "date orders", text: "a,b\n01.02.2024,1/2/2024\n31.01.2024,1/31/2024\n",
			want: "a time.Time, b time.Time: (2024-02-01 00:00:00,2024-01-02 00:00:00) (2024-01-31 00:00:00,2024-01-31 00:00:00)"},
		{name: "either order", text: "d\n01/02/2024\n", want: "d string: 01/02/2024", note: `rdd.DateLayout("02/01/2006")`},
		{name: "short year", text: "d\n31/1/24 9:30\n", want: "d string: 31/1/24 9:30", note: `rdd.DateLayout(`},
		{name: "given order", text: "d,e\n01/02/2024,2024-05-06\n", options: Options{DateLayout: "01/02/2006"}, want: "d time.Time, e time.Time: (2024-01-02 00:00:00,2024-05-06 00:00:00)"},
		{name: "no such day", text: "d\n2024-02-28\n2023-02-29\n", want: "d string: 2024-02-28 2023-02-29", note: "a.csv:3"},
	})
}

func TestLateCellOfALargeCSV(t *testing.T) {
	set(t, &quickBytes, 1000)
	rows := strings.Repeat("x,1\n", 1000)
	late := func(cell string) string { return "s,n\n" + rows[:1200] + "y," + cell + "\n" + rows }
	checkTables(t, "a.csv", OpenCSV, []tableCase{
		{name: "fraction", text: late("1.5"), want: `error: a.csv:302…"n"…"1.5"…rdd.ColumnType("n", 0.0)`},
		{name: "code", text: late("007"), want: `error: a.csv:302…rdd.ColumnType("n", "")`},
	})
}

func TestCSVFilesMatchByName(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/1.csv", "a,b\n1,x\n")
	write(t, "d/2.csv.gz", gzipped("B;A\ny;2.5\n"))
	write(t, "d/3.csv", "")
	r, _, err := OpenCSV("d", Options{Cores: 2})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := readAll(r); fmt.Sprint(r.Schema(), got, err) != "a float64, b string [(1,x) (2.5,y)] <nil>" {
		t.Errorf("got %v %v %v", r.Schema(), got, err)
	}
	write(t, "d/4.csv", "a,c\n1,x\n")
	_, _, err = OpenCSV("d", Options{Cores: 2})
	wantError(t, err, `4.csv has the columns "a", "c"…1.csv`)
}

// rawRows reads a file in splits of the given size, with no header and no types.
func rawRows(path string, splitSize int64) (rows [][]string, err error) {
	f, err := stat(path)
	if err != nil {
		return nil, err
	}
	c := CSV{Files: []File{f}, Dialects: []Dialect{{Delimiter: ',', Width: 1 << 20}}}
	splits, err := cut(c.Files, splitSize, File.seekable)
	for i := 0; i < len(splits) && err == nil; i++ {
		err = c.eachRow(splits[i], int64(maxRecord), func(r *records) error {
			var row []string
			for _, c := range r.cells {
				row = append(row, r.raw(c))
			}
			if len(row) > 1 || r.cells[0].quoted || row[0] != "" {
				rows = append(rows, row)
			}
			return nil
		})
	}
	return rows, err
}

// FuzzCSVSplits checks that splits give the rows, or the failure, of a single pass.
func FuzzCSVSplits(f *testing.F) {
	random := rand.New(rand.NewSource(1))
	pieces := []string{"a", "bc", ",", ",", "\n", "\r\n", `"`, `""`, "\"\n\"", `,"`, `",`, " ", "\"x\ny,\"\n"}
	for range 1500 {
		var text strings.Builder
		for range random.Intn(25) {
			text.WriteString(pieces[random.Intn(len(pieces))])
		}
		f.Add(text.String(), uint8(random.Intn(256)), uint8(random.Intn(256)))
	}
	path := filepath.Join(f.TempDir(), "a.csv")
	f.Fuzz(func(t *testing.T, text string, split, block uint8) {
		set(t, &maxRecord, 40)
		write(t, path, text)
		want, wantErr := rawRows(path, int64(len(text))+1)
		set(t, &blockSize, int(block%16)+1)
		got, err := rawRows(path, int64(split%16)+1)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q\n got %q, %v\nwant %q, %v", text, got, err, want, wantErr)
		}
	})
}

func TestCSVReadsWhatTheStandardLibraryWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewSource(2))
	set(t, &blockSize, 32)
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
		if got, err := rawRows(write(t, "a.csv", text.String()), int64(1+random.Intn(40))); err != nil || !reflect.DeepEqual(got, want) {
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
		r, _, err := OpenCSV(path, Options{Cores: 2, NoHeader: true})
		for p := 0; err == nil && p < r.Partitions(); p++ {
			err = r.Read(p, []bool{false, true, false, true, false}, func(*batch.Batch) {})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
