package csv

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func TestTotals(t *testing.T) {
	const rows, both = "a,n\nx,3\ny,4\n", "a string, n int: (x,3) (y,4)"
	const priced = "a,n,p\nx,3,1.0\ny,4,2.0\n"
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "last", Text: rows + "Total,7\n", Want: both, Note: `skipped the row "Total" (a.csv:4)`},
		{Name: "above a footnote", Text: rows + "GRAND TOTAL:,7\r\n\r\nSource: us\r\n", Want: both, Note: "a.csv:4…1 more row"},
		{Name: "first", Text: "a,n\nTotal,7\nx,3\ny,4\n", Want: both, Note: "skipped…a.csv:2"},
		{Name: "subtotals", Text: "a,n\nx,3\nx total,3\ny,4\ny total,4\nTotal,7\n", Want: both, Note: "a.csv:6…2 more rows"},
		{Name: "files end to end", Text: "a,n\nx,3\nTotal,3\na,n\ny,4\nTotal,4\n", Want: both, Note: "skipped…repeats"},
		{Name: "under numbers", Text: "id,n\n1,3\n2,4\nSum,7\n", Want: "id int, n int: (1,3) (2,4)", Note: "skipped"},
		{Name: "after an index", Text: "i,a,n\n0,x,3\n1,y,4\n2,Total,7\n", Want: "i int, a string, n int: (0,x,3) (1,y,4)", Note: "skipped"},
		{Name: "rounded", Text: "a;n\nx;0,33\ny;0,33\nz;1.000,33\nSumme;1.001,00\n", Want: "a string, n float64: (x,0.33) (y,0.33) (z,1000.33)", Note: "skipped"},
		{Name: "amounts", Text: "a,n\nx,$5\ny,($1.50)\nTotal,$3.50\n", Options: kinds("n", format.Float), Want: "a string, n float64: (x,5) (y,-1.5)", Note: "skipped"},
		{Name: "beside a mean", Text: priced + "Total,7,1.5\n", Want: "a string, n int, p float64: (x,3,1) (y,4,2)", Note: "skipped"},
		{Name: "beside another number", Text: priced + "Total,7,9.5\n", Want: `error: a.csv:4…"n"…rdd.Verbatim`},
		{Name: "which the user calls data", Text: priced + "Total,7,9.5\n", Options: format.Options{Verbatim: true},
			Want: "a string, n int, p float64: (x,3,1) (y,4,2) (Total,7,9.5)"},
		{Name: "kept", Text: rows + "Total,7\n", Options: format.Options{Verbatim: true}, Want: both + " (Total,7)"},
		{Name: "a company", Text: rows + "Total,8\n", Want: both + " (Total,8)", Note: "read as data"},
		{Name: "a film", Text: rows + "Total Recall,8\n", Want: both + " (Total Recall,8)"},
		{Name: "in the middle", Text: rows + "Total,7\nz,1\n", Want: both + " (Total,7) (z,1)"},
		{Name: "no numbers", Text: "a,b\nx,y\nTotal,z\n", Want: "a string, b string: (x,y) (Total,z)", Note: "read as data"},
		{Name: "a category", Text: "sex,in,n\nMen,NO,1\nTotal,NO,1\nMen,SE,2\nTotal,SE,2\n",
			Want: "sex string, in string, n int: (Men,NO,1) (Total,NO,1) (Men,SE,2) (Total,SE,2)"},
	})
}

func TestRepeatedHeaders(t *testing.T) {
	formattest.Check(t, "a.csv", open, []formattest.Case{
		{Name: "over text", Text: "a,b\nx,y\na,b\nz,w\n", Want: "a string, b string: (x,y) (z,w)", Note: "a.csv:3 repeats the header"},
		{Name: "with its mark", Text: "\ufeff\"a\",\"n\"\r\nx,1\r\n\ufeff\"a\",\"n\"\r\nz,2\r\n", Want: "a string, n int: (x,1) (z,2)", Note: "repeats"},
		{Name: "of years", Text: "a,2023\nx,1\nA , 2023\nz,2\n", Want: "a string, 2023 int: (x,1) (z,2)", Note: "repeats"},
		{Name: "one name over numbers", Text: "n\n1\nn\n2\n", Want: "n int: 1 2", Note: "repeats"},
		{Name: "a word in a list", Text: "word\nwood\nword\n", Want: "word string: wood word"},
		{Name: "data twice", Text: "a,1\nb,2\na,1\n", Want: "a string, 1 int: (b,2) (a,1)", Note: "rdd.NoHeader"},
		{Name: "no header", Text: "a,b\na,b\n", Options: format.Options{NoHeader: true}, Want: "key string, value string: (a,b) (a,b)"},
	})
}

func TestHeadersBelowTitles(t *testing.T) {
	const table, want = "a;b;c\n1;2;3\n4;5;6\n", "a int, b int, c int: (1,2,3) (4,5,6)"
	const sizes, bySize = "item,38,40\nx,1,2\ny,3,4\n", "item string, 38 int, 40 int: (x,1,2) (y,3,4)"
	const words = "a,b\nx,y\nz,w\n"
	var cases []formattest.Case
	for _, n := range []int{29, 31, 40, 199, 200, 700} {
		for _, title := range []string{"title\n", "title;;\n", "# by me; today;\n"} {
			cases = append(cases, formattest.Case{Name: fmt.Sprint(n, title), Text: strings.Repeat(title, n) + table, Want: want, Note: fmt.Sprint(n, " rows above")})
		}
	}
	formattest.Check(t, "a.csv", open, append(cases, []formattest.Case{
		{Name: "padded comments", Text: "# stock,,\n#March,,\n" + sizes, Want: bySize, Note: "2 rows above"},
		{Name: "comment", Text: "# stock\n" + sizes, Want: bySize, Note: "1 row above"},
		{Name: "the last comment is the header", Text: "# stock,,\n# a,b,c\n1,2,3\n", Want: "# a int, b int, c int: (1,2,3)", Note: "1 row above"},
		{Name: "comment over numbers", Text: "# stock,,\n1,2,3\n4,5,6\n", Want: "error: a.csv:2…rdd.FirstLine(2)…rdd.NoHeader"},
		{Name: "which are data", Text: "# stock, March,\n1,2,3\n4,5,6\n", Options: format.Options{NoHeader: true}, Want: "key int, value int, value_2 int: (1,2,3) (4,5,6)", Note: "1 row above"},
		{Name: "padded titles over numbers", Text: "Stock,,\nMarch,,\n" + sizes, Want: "error: a.csv:3…rdd.FirstLine(3)"},
		{Name: "a phrase over numbers", Text: "Stock by size,,\n" + sizes, Want: "error: a.csv:2…rdd.FirstLine(2)"},
		{Name: "many titles over words", Text: strings.Repeat("title\n", 40) + words, Want: "error: a.csv:41…rdd.FirstLine(41)"},
		{Name: "many padded titles over words", Text: strings.Repeat("title,\n", 40) + words, Want: "error: a.csv:41…rdd.FirstLine(41)"},
		{Name: "a list with a remark", Text: "n,\na,\nb,\nc,new\nd,\n", Want: "n string, column_2 string: (a,null) (b,null) (c,new) (d,null)"},
		{Name: "sparse rows are no titles", Text: strings.Repeat("t,\n", 3) + "x,y\nz,w\n", Options: format.Options{NoHeader: true},
			Want: "key string, value string: (t,null) (t,null) (t,null) (x,y) (z,w)"},
		{Name: "a list that ends in commas", Text: "n\n" + strings.Repeat("Doe\n", 40) + "Roe, J\nPoe, E\n", Want: "n string: " + strings.Repeat("Doe ", 40) + "Roe, J Poe, E"},
	}...))
}

// TestRowsThatAreNotData hides headers and totals in files of which only a sample is looked at.
func TestRowsThatAreNotData(t *testing.T) {
	formattest.Set(t, &format.BlockSize, 2000)
	random := rand.New(rand.NewSource(4))
	for round := range 40 {
		t.Chdir(t.TempDir())
		formattest.Set(t, &format.QuickBytes, []int64{4000, 1 << 20}[round%2])
		var want []string
		for file := range 1 + random.Intn(11) {
			lines, sum := []string{"city,n"}, 0
			for i := range 2 + random.Intn(900) {
				if n := random.Intn(50); i > 1 && random.Intn(200) == 0 {
					lines = append(lines, "city,n")
				} else {
					lines, sum, want = append(lines, fmt.Sprintf("c%03d,%d", i, n+1)), sum+n+1, append(want, fmt.Sprintf("(c%03d,%d)", i, n+1))
				}
			}
			lines = append(lines, [][]string{nil, {fmt.Sprint("Total,", sum)}, {fmt.Sprint("Total,", sum), "", "Source: us,"}}[random.Intn(3)]...)
			text := strings.Join(lines, []string{"\n", "\r\n"}[random.Intn(2)])
			if random.Intn(3) == 0 {
				text = formattest.Gzipped(text)
			}
			formattest.Write(t, fmt.Sprintf("d/%02d.csv", file), text)
		}
		r, _, err := formattest.Open(open, "d", format.Options{Partitions: 1 + random.Intn(60)})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := formattest.ReadAll(r); err != nil || !slices.Equal(got, want) {
			t.Fatalf("round %d: got %d rows and %v, want %d", round, len(got), err, len(want))
		}
	}
}

// FuzzOpen checks that any text gives an error, or the same rows in one partition as in many.
func FuzzOpen(f *testing.F) {
	random := rand.New(rand.NewSource(5))
	pieces := []string{"a", "a", "Total", "1", "2", "2024", "1.5", "-", "# ", "'=", ",", ",", ",", ";", "\n", "\n", "\r\n", `"`, " "}
	for range 300 {
		var text strings.Builder
		for range random.Intn(40) {
			text.WriteString(pieces[random.Intn(len(pieces))])
		}
		f.Add(text.String(), random.Intn(4) == 0, random.Intn(2) == 0)
	}
	path := f.TempDir() + "/a.csv"
	f.Fuzz(func(t *testing.T, text string, noHeader, skipBad bool) {
		formattest.Write(t, path, text)
		read := func(partitions int) (rows []string) {
			r, _, err := formattest.Open(open, path, format.Options{Partitions: partitions, NoHeader: noHeader, SkipBad: skipBad})
			if err == nil {
				rows, err = formattest.ReadAll(r)
			}
			if err != nil {
				return []string{"an error"}
			}
			return rows
		}
		if one, many := read(1), read(7); !slices.Equal(one, many) {
			t.Fatalf("%q gives %q, and %q", text, one, many)
		}
	})
}
