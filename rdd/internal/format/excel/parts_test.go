package excel

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

// files are the parts of a workbook, by name.
type files map[string]string

func relationships(typesAndTargets ...string) string {
	var all string
	for i := 0; i < len(typesAndTargets); i += 2 {
		all += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/%s" Target="%s"/>`, i, linkTypes, typesAndTargets[i], typesAndTargets[i+1])
	}
	return linksStart + all + "</Relationships>"
}

const (
	oneSheet = `<workbook xmlns:r="r"><sheets><sheet name="a" r:id="r0"/></sheets>%s</workbook>`
	// The styles of cells are 0: General, 1: a date, 2: a date's id that is defined anew, 3: a time of day.
	someStyles = `<styleSheet><numFmts><numFmt numFmtId="15" formatCode="0.0"/></numFmts>
		<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="15"/><xf numFmtId="21"/></cellXfs>
		<dxfs><dxf><numFmt numFmtId="14" formatCode="0"/></dxf></dxfs></styleSheet>`
	nameRow = `<row><c t="str"><v>v</v></c></row>`
)

func sheetOf(rows string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" }

// zipped returns a workbook with the given rows, and with some other parts than the usual.
func zipped(rows string, others files) string {
	all := files{
		"_rels/.rels":                relationships("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml":            fmt.Sprintf(oneSheet, ""),
		"xl/_rels/workbook.xml.rels": relationships("worksheet", "s.xml", "styles", "styles.xml"),
		"xl/styles.xml":              someStyles,
		"xl/s.xml":                   sheetOf(rows),
	}
	maps.Copy(all, others)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range all {
		part, _ := archive.Create(name) // a buffer takes all
		_, _ = part.Write([]byte(text))
	}
	archive.Close()
	return out.String()
}

func column(cells ...string) string {
	return nameRow + "<row>" + strings.Join(cells, "</row><row>") + "</row>"
}

func TestWorkbooksOfOtherPrograms(t *testing.T) {
	const day = "v time.Time: 2024-03-05 00:00:00"
	dated := column(`<c s="1"><v>45356</v></c>`)
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
		text, _ = unicode.UTF16(order, mark).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
		return text
	}
	recomputed := files{"xl/workbook.xml": fmt.Sprintf(oneSheet, `<calcPr fullCalcOnLoad="1"/>`)}
	const a1, b1, a2, b2 = `<c r="A1" t="str"><v>a</v></c>`, `<c r="B1" t="str"><v>b</v></c>`, `<c r="A2"><v>1</v></c>`, `<c r="b2"><v>2</v></c>`
	formattest.Check(t, "a.xlsx", format.WithFolders(Open), []formattest.Case{
		{Name: "parts elsewhere", Want: day, Text: zipped("", files{
			"_rels/.rels":              relationships("officeDocument", "/My%20Book/B.xml"),
			"my book/b.XML":            fmt.Sprintf(oneSheet, ""),
			"xl/styles.xml":            "<styleSheet/>",
			`My Book\_rels\B.xml.rels`: relationships("worksheet", "../Cells.xml", "styles", "./look.xml", "sharedStrings", "/t.xml"),
			"cells.xml":                sheetOf(`<row><c t="s"><v>0</v></c></row><row><c s="1"><v>45356</v></c></row>`),
			"My%20Book/Look.xml":       someStyles,
			"t.xml":                    "<sst><si><t>v</t><rPh><t>vee</t></rPh></si></sst>",
		})},
		{Name: "UTF-16", Want: day, Text: zipped("", files{
			"xl/s.xml":        wide(unicode.BigEndian, unicode.UseBOM, sheetOf(dated)),
			"xl/styles.xml":   wide(unicode.LittleEndian, unicode.IgnoreBOM, someStyles),
			"xl/workbook.xml": wide(unicode.LittleEndian, unicode.UseBOM, fmt.Sprintf(oneSheet, "")),
			"_rels/.rels":     format.BOM + `<?xml version="1.0" encoding="utf-16"?>` + relationships("officeDocument", "xl/workbook.xml"),
		})},
		{Name: "Latin-1", Want: "v string: é", Text: zipped("", files{"xl/s.xml": `<?xml version="1.0" encoding="ISO-8859-1"?>` + sheetOf(column("<c t=\"str\"><v>\xe9</v></c>"))})},
		{Name: "lost sheet", Text: zipped("", files{"xl/_rels/workbook.xml.rels": relationships("worksheet", "gone.xml")}), Want: `error: damaged…"a"`},
		{Name: "redefined format", Text: zipped(column(`<c s="2"><v>3.5</v></c>`), nil), Want: "v float64: 3.5"},
		{Name: "early days", Text: zipped(column(`<c s="1"><v>-1.25</v></c>`, `<c s="1"><v>59</v></c>`, `<c s="1"><v>61</v></c>`), nil),
			Want: "v time.Time: 1899-12-28 18:00:00 1900-02-28 00:00:00 1900-03-01 00:00:00"},
		{Name: "before 1904", Text: zipped(column(`<c s="1"><v>-1</v></c>`), files{"xl/workbook.xml": fmt.Sprintf(oneSheet, `<workbookPr date1904="true"/>`)}),
			Want: "v time.Time: 1903-12-31 00:00:00"},
		{Name: "negative time", Text: zipped(column(`<c s="3"><v>-0.25</v></c>`), nil), Want: "v time.Duration: -6h0m0s"},
		{Name: "inline", Want: "v string: ab c d", Text: zipped(column(`<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is><v>0</v></c>`,
			`<c t="inlineStr"><v>c</v></c>`, `<c><is><t>d</t></is></c>`), nil)},
		{Name: "row in pieces", Text: zipped(`<row r="1">`+b1+a1+`</row><row r="2"><c><v>1</v></c></row><row r="2"><c><v>2</v></c></row>`, nil), Want: "a int, b int: (1,2)"},
		{Name: "by columns", Text: zipped(`<row r="1">`+a1+`</row><row r="2">`+a2+`</row><row r="1">`+b1+`</row><row r="2">`+b2+`</row>`, nil), Want: "a int, b int: (1,2)"},
		{Name: "cell twice", Text: zipped(column(a2+`<c r="A2"><v>5</v></c>`), nil), Want: "error: two values…A2"},
		{Name: "past the last column", Text: zipped(column(`<c r="XFE2"><v>5</v></c>`), nil), Want: "error: damaged…XFE2"},
		{Name: "uncomputed", Text: zipped(column(a2, "<c><f>A2</f><v/></c>"), nil), Want: `error: A3…no stored value…rdd.Nulls("=")`},
		{Name: "read as missing", Text: zipped(column(a2, "<c><f>A2</f></c>"), nil), Options: format.Options{Nulls: []string{"="}}, Want: "v int: 1 null"},
		{Name: "0 for uncomputed", Text: zipped(column(a2, "<c><f>A2</f><v>0</v></c>"), recomputed), Want: "error: A3…no stored value"},
		{Name: "0 among results", Text: zipped(column("<c><f>1</f><v>1</v></c>", "<c><f>0</f><v>0</v></c>"), recomputed), Want: "v int: 1 0"},
	})
}

func TestNumberFormats(t *testing.T) {
	for want, codes := range map[style][]string{
		asNumber: {"", "General", "GENERAL", "Standard", "G/標準", "@", "0.00 kg", "R$ #,##0.00", "0.00E-00", "# ?/? h", "USD 0", "General kg", "0 days",
			`"days"`, `\d\a\y`, "[Red]0", "[Magenta]General", "[$SEK-41D] 0", "_d*s", "0;d", "0.0 s", "[h] 0"},
		asDate:    {"yyyy-mm-dd", "D/M/YY;@", "mmm", `[$-409]mmmm\ d", 0 #"`, "yyyy-mm-dd hh:mm:ss.000", `[$-411]ggge"年"`, "[>0]d.m;0", "[Color10]d", `"a;b" d`},
		asClock:   {"mm:ss.000", "h:mm AM/PM", "hh:mm:ss,00", `ss\.0`, "[$-x-systime]h:mm", `h"d"mm`},
		asElapsed: {"[h]:mm", "[HH]:MM:SS.00", "[s].000", "[Red][mm]:ss"},
	} {
		for _, code := range codes {
			if got := styleOfCode(code); got != want {
				t.Errorf("%s has the style %d, want %d", code, got, want)
			}
		}
	}
}

// FuzzSheet checks that any XML gives rows or an error.
func FuzzSheet(f *testing.F) {
	f.Add(column(`<c r="B2" s="1"><v>-1e300</v></c><c t="s"><v>0</v></c>`), someStyles)
	f.Add(`<row r="-1"><c r="A-3"><f/></c></row><c t="d"><v>1</v></c>`, "<a/>")
	f.Add(column(`<c t="str"><v>Total</v></c><c s="3"><v>NaN</v></c>`, nameRow), someStyles)
	path := f.TempDir() + "/a.xlsx"
	f.Fuzz(func(t *testing.T, rows, styles string) {
		r, _, err := formattest.Open(format.WithFolders(Open), formattest.Write(t, path, zipped(rows, files{"xl/styles.xml": styles})), format.Options{})
		if err == nil {
			_, err = formattest.ReadAll(r)
		}
		if err != nil && !strings.Contains(err.Error(), "a.xlsx") {
			t.Fatalf("the error does not name the file: %v", err)
		}
	})
}
