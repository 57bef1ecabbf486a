package rdd_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gospark-shell/gospark/rdd"
)

func TestSavedSheetsReadBack(t *testing.T) {
	t.Chdir(t.TempDir())
	pieces := []string{"a", "_x001D_", "_x001D", "_", "x", "\x1d", "\x00", "\r\n", "\t", " ", "<&\">", "\uffff", "😀", "_x005F_"}
	cells := [][]any{
		{1, -20, 999_999_999_999_999, math.MaxInt64},
		{0.1, -1e-9, 1e300, math.Inf(1)},
		{time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), time.Date(1900, 2, 28, 1, 2, 3, 4e6, time.UTC), time.Unix(1, 1).UTC(), time.Date(1814, 5, 17, 0, 0, 0, 0, time.UTC)},
		{time.Duration(0), 36 * time.Hour, -time.Millisecond, 1500 * time.Nanosecond},
	}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows := make([]rdd.Row, 1+random.IntN(6))
		for i := range rows {
			text := "t"
			for range random.IntN(8) {
				text += pieces[random.IntN(len(pieces))]
			}
			rows[i] = rdd.Row{text, i%2 == 0}
			for _, choices := range cells {
				rows[i] = append(rows[i], choices[random.IntN(len(choices))])
			}
		}
		table := sc.Parallelize(rows, 3).Named("a\x01b", "ok", "n", "x", "at", "for")
		table.SaveAsExcel("a.xlsx", rdd.Overwrite, rdd.Sheet("R&D"))
		back := sc.Excel("a.xlsx", rdd.Sheet("R&D"), rdd.ColumnType("x", 0.0))
		if got, want := back.Collect(), table.Collect(); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(back.Columns(), table.Columns()) {
			t.Fatalf("seed %d: %s\n got %q\nwant %q", seed, back, got, want)
		}
	}
}

func TestAnotherReaderOpensASavedSheet(t *testing.T) {
	t.Chdir(t.TempDir())
	day := time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	sc.Parallelize([]rdd.Row{{"a\x1d_x001D_", 1.5, true, day, 7}, {"=1", nil, false, day.Add(time.Hour), 1234567890123456789}}, 2).
		Named("s", "x", "ok", "at", "id").SaveAsExcel("a.xlsx")
	book, err := excelize.OpenFile("a.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	got, err := book.GetRows("Sheet1")
	want := [][]string{{"s", "x", "ok", "at", "id"}, {"a\x1d_x001D_", "1.5", "TRUE", "2024-02-29", "7"}, {"=1", "", "FALSE", "2024-02-29 01:00:00", "1234567890123456789"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if kind, _ := book.GetCellType("Sheet1", "E2"); kind != excelize.CellTypeInlineString {
		t.Errorf("a column with a long integer has a cell of the type %v", kind)
	}
}

func TestSavesThatWouldLoseSomethingAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	book := excelize.NewFile()
	defer book.Close()
	if _, err := book.NewSheet("notes"); err != nil || book.SetSheetVisible("notes", false) != nil || book.SaveAs("two.xlsx") != nil ||
		book.SaveAs("locked.xlsx", excelize.Options{Password: "p"}) != nil {
		t.Fatal("the workbooks could not be made")
	}
	rows := sc.Range(0, 2, 1)
	rows.SaveAsExcel("one.xlsx", rdd.Sheet("2023"))
	before := fileText(t, "two.xlsx") + fileText(t, "one.xlsx")
	for want, save := range map[string]func(){
		`would lose "Sheet1", "notes"`: func() { rows.SaveAsExcel("two.xlsx", rdd.Overwrite) },
		`would lose "notes"`:           func() { rows.SaveAsExcel("two.xlsx", rdd.Overwrite, rdd.Sheet("sheet1")) },
		`would lose "2023"`:            func() { rows.SaveAsExcel("one.xlsx", rdd.Overwrite, rdd.Sheet("2024")) },
		"may have other sheets":        func() { rows.SaveAsExcel("locked.xlsx", rdd.Overwrite) },
		"a sheet cannot be called":     func() { rows.SaveAsExcel("new.xlsx", rdd.Sheet("a/b")) },
		`"caf\xe9" has bytes`:          func() { sc.Parallelize([]string{"caf\xe9"}).SaveAsExcel("new.xlsx") },
		"that are not UTF-8":           func() { sc.Parallelize([][]string{{"caf\xe9"}}).SaveAsCSV("new.csv") },
	} {
		if err := rdd.Try(save); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if fileText(t, "two.xlsx")+fileText(t, "one.xlsx") != before {
		t.Error("a workbook has changed")
	}
	rows.SaveAsExcel("one.xlsx", rdd.Overwrite)
}
