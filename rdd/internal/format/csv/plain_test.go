package csv

import (
	"context"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func randomTable(random *rand.Rand, width int, delimiter string) string {
	cells := []string{"", " ", "a", " 12 ", "¬Ê", "\x00", "a longer cell than most", "+", "-", "\x0b"}
	quoted := []string{"\"x\n" + delimiter + `"`, `""`, `""""`, `"a ""b"" \\ c"`, `" ` + strings.Repeat(delimiter+"\r", 50) + `"`}
	irregular := []string{` "a"`, `"a" `, `5" nail`, `a""`, `"a\"b"`, `"open`}
	var text strings.Builder
	for range random.Intn(1500) {
		row := make([]string, width)
		if random.Intn(200) == 0 {
			row = make([]string, random.Intn(width+2))
		}
		for i := range row {
			if row[i] = cells[random.Intn(len(cells))]; random.Intn(30) == 0 {
				row[i] = quoted[random.Intn(len(quoted))]
			} else if random.Intn(2000) == 0 {
				row[i] = irregular[random.Intn(len(irregular))]
			}
		}
		text.WriteString(strings.Join(row, delimiter) + []string{"\n", "\r\n", "\r", delimiter + " \n"}[random.Intn(4)])
	}
	return text.String()
}

func TestPlainRowsAreThoseReadOneByOne(t *testing.T) {
	t.Chdir(t.TempDir())
	random, plainly := rand.New(rand.NewSource(3)), 0
	for round := range 200 {
		d := Dialect{Syntax: Syntax{Delimiter: ",\t;"[round%3]}, Width: 1 + random.Intn(6), RowNames: round%10 == 0}
		if d.NoQuotes = round%7 == 0; round%5 == 0 {
			d.Escape = '\\'
		}
		text := randomTable(random, d.Width, string(d.Delimiter))
		f, err := filesys.Place{System: filesys.Local{}, Path: formattest.Write(t, "a.csv", text)}.File(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		split := format.Split{End: random.Int63n(2*f.Size + 1)}
		if split.End >= f.Size {
			split.End = format.ToEnd
		}
		var rows []string
		add := func(r *records, offset int64, cells []cell) {
			rows = append(rows, fmt.Sprint(offset))
			for _, c := range cells {
				rows = append(rows, fmt.Sprint(c.quoted, c.escaped), strings.Clone(r.raw(c)))
			}
		}
		exact, afterCR := round%2 == 0, false
		one := func(r *records) error {
			if halfOfCRLF := afterCR && r.position() == r.start+1 && !r.endsInCR(); !r.blank() || exact && !halfOfCRLF {
				add(r, r.start, r.cells)
			}
			afterCR = r.endsInCR()
			return nil
		}
		wantErr := d.eachRow(format.File{File: f}, split, int64(maxRecord), one, nil, false)
		want := slices.Clone(rows)
		rows, afterCR = nil, false
		err = d.eachRow(format.File{File: f}, split, int64(maxRecord), one, func(r *records, p *plainRows) error {
			afterCR = r.endsInCR()
			for _, row := range p.rows {
				var cells []cell
				for i := range int(row.cells) {
					cells = append(cells, p.cell(r, row, i))
				}
				add(r, r.Offset+int64(p.start(row)), cells)
				plainly++
			}
			return nil
		}, exact)
		if !slices.Equal(rows, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("round %d: got %d cells and %v, want %d and %v", round, len(rows), err, len(want), wantErr)
		}
	}
	if plainly < 10000 {
		t.Errorf("only %d rows were plain", plainly)
	}
}

func TestPlainRowsFillTheirColumns(t *testing.T) {
	rows := strings.Repeat("1,2\n", 3000)
	ints := format.Options{Kinds: []format.Column{{Name: "a", Kind: format.Int}, {Name: "b", Kind: format.Int}}}
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{"3\n,4\n": "(3,null) (null,4)", "3,x\ny,4\n": `a.csv:3002…"b"…"x"`, "x,y\n": `a.csv:3002…"a"…"x"`} {
		formattest.Set(t, &format.QuickBytes, 1000)
		r, _, err := formattest.Open(open, formattest.Write(t, "a.csv", "a,b\n"+rows+text+rows+rows), ints)
		if err != nil {
			t.Fatal(err)
		}
		got, err := formattest.ReadAll(r)
		if err != nil {
			formattest.WantError(t, err, want)
		} else if len(got) != 9002 || strings.Join(got[2999:3003], " ") != "(1,2) "+want+" (1,2)" {
			t.Errorf("%d rows, with %v", len(got), got[2999:3003])
		}
	}
}
