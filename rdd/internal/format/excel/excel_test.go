package excel

import (
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

// workbookOf returns the bytes of a workbook whose sheet has the given rows.
func workbookOf(t *testing.T, rows ...[]any) string {
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range rows {
		cell, _ := excelize.CoordinatesToCellName(1, i+1)
		if err := book.SetSheetRow("Sheet1", cell, &row); err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestSheets(t *testing.T) {
	type row = []any
	day := time.Date(2024, 2, 29, 13, 2, 0, 0, time.UTC)
	asFloat := format.Options{Kinds: []format.Column{{Name: "n", Kind: format.Float}}}
	codes := workbookOf(t, row{"n"}, row{"12"}, row{"7"})
	formattest.Check(t, "a.xlsx", format.WithFolders(Open), []formattest.Case{
		{Name: "types", Text: workbookOf(t, row{nil, "s", "n", "x", "ok", "at"}, row{nil, "a", 1, 2, true, day}, row{nil, "b", nil, 2.5, false}),
			Want: "s string, n int, x float64, ok bool, at time.Time: (a,1,2,true,2024-02-29 13:02:00) (b,null,2.5,false,null)"},
		{Name: "numbers as text", Text: codes, Want: "n string: 12 7", Note: "stays text…rdd.ColumnType"},
		{Name: "converted text", Text: codes, Options: format.Options{Kinds: []format.Column{{Name: "n", Kind: format.Int}}}, Want: "n int: 12 7"},
		{Name: "mixed", Text: workbookOf(t, row{"n"}, row{1}, row{"tbd"}), Want: "n string: 1 tbd", Note: `rdd.Nulls("tbd")`},
		{Name: "total above a footnote", Text: workbookOf(t, row{"a", "n"}, row{"x", 0.1}, row{"y", 0.2}, row{"Total", 0.3}, nil, row{"Source: us"}),
			Want: "a string, n float64: (x,0.1) (y,0.2)", Note: `skipped the row "Total" (a.xlsx, row 4)`},
		{Name: "no total", Text: workbookOf(t, row{"a", "n"}, row{"x", 1}, row{"Total", 2}), Want: "a string, n int: (x,1) (Total,2)", Note: "read as data"},
		{Name: "header again", Text: workbookOf(t, row{nil, "a", "n"}, row{nil, "a", 1}, row{nil, "a", "n"}, row{nil, "y", 2}), Want: "a string, n int: (a,1) (y,2)", Note: "row 3 repeats"},
		{Name: "gaps", Text: workbookOf(t, row{"c", "n"}, row{"NA", "-"}, row{"NO", "NA"}, row{"SE", 2}), Want: "c string, n int: (NA,null) (NO,null) (SE,2)"},
		{Name: "many titles", Text: workbookOf(t, append(slices.Repeat([]row{{"title"}}, 300), row{"a", "n"}, row{"x", 1})...), Want: "a string, n int: (x,1)", Note: "300 rows above"},
		{Name: "either mark", Text: workbookOf(t, row{"n"}, row{"1,250"}), Options: asFloat, Want: "error: row 2…rdd.Decimal"},
		{Name: "unknown sheet", Text: codes, Options: format.Options{Sheet: "2024"}, Want: `error: no sheet "2024"…"Sheet1"`},
		{Name: "cut short", Text: codes[:len(codes)/2], Want: "error: cut short"},
	})
}
