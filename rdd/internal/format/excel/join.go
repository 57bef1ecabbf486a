package excel

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// The XML is written here, since excelize turns control characters into U+FFFD, and escapes their escapes.

const (
	prolog      = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas     = "http://schemas.openxmlformats.org/"
	sheetSpace  = ` xmlns="` + schemas + `spreadsheetml/2006/main"`
	linkTypes   = schemas + "officeDocument/2006/relationships"
	linksStart  = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	contentType = ` ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.`
)

// The attributes of cells, with their indexes in stylesXML.
const dayStyle, momentStyle, elapsedStyle, speltStyle = ` s="1"`, ` s="2"`, ` s="3"`, ` s="4"`

func stylesXML() string {
	var formats, cells string
	for i, code := range []string{"yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "[h]:mm:ss", speltCode} {
		const firstOwnID = 164
		formats += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, firstOwnID+i, appendEscaped(nil, code))
		cells += fmt.Sprintf(`<xf numFmtId="%d" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`, firstOwnID+i)
	}
	const plain = `<xf numFmtId="0" fontId="0" fillId="0" borderId="0"`
	return `<styleSheet` + sheetSpace + `><numFmts count="4">` + formats + `</numFmts>` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1">` + plain + `/></cellStyleXfs><cellXfs count="5">` + plain + ` xfId="0"/>` + cells + `</cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
}

// writeOutline writes every part but the sheet, and starts that.
func (w Writer) writeOutline(archive *zip.Writer) (sheet io.Writer, err error) {
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml"` + contentType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml"` + contentType + `styles+xml"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml"` + contentType + `worksheet+xml"/></Types>`},
		{"_rels/.rels", linksStart + `<Relationship Id="rId1" Type="` + linkTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook` + sheetSpace + ` xmlns:r="` + linkTypes + `"><bookViews><workbookView/></bookViews><sheets>` +
			`<sheet name="` + string(appendEscaped(nil, w.sheetName())) + `" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", linksStart + `<Relationship Id="rId1" Type="` + linkTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
			`<Relationship Id="rId2" Type="` + linkTypes + `/styles" Target="styles.xml"/></Relationships>`},
		{"xl/styles.xml", stylesXML()},
		{"xl/worksheets/sheet1.xml", ""},
	} {
		if sheet, err = archive.Create(part[0]); err == nil {
			_, err = io.WriteString(sheet, prolog+part[1])
		}
		if err != nil {
			return nil, err
		}
	}
	return sheet, nil
}

// Join implements format.Joiner.
func (w Writer) Join(ctx context.Context, schema batch.Schema, parts []filesys.File, all format.Summary, to io.Writer) (format.Summary, error) {
	if err := checkRows(all.Rows); err != nil {
		return format.Summary{}, err
	}
	archive := zip.NewWriter(to)
	part, err := w.writeOutline(archive)
	if err != nil {
		return format.Summary{}, err
	}
	s := sheetWriter{out: bufio.NewWriterSize(part, 64<<10), spelt: speltColumns(all, len(schema))}
	err = s.start(schema.Names(), all.Rows)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = (&sheet{Records: parts[i]}).eachRecord(0, math.MaxInt64, func(r *record) error { return cmp.Or(ctx.Err(), s.add(r.cells)) })
	}
	if err != nil {
		return format.Summary{}, err
	}
	_, _ = s.out.WriteString("</sheetData></worksheet>") // Flush reports a failure
	return format.Summary{}, cmp.Or(s.out.Flush(), archive.Close())
}

// sheetWriter writes the XML of a sheet.
type sheetWriter struct {
	out   *bufio.Writer
	rows  int
	spelt []bool // the columns whose values are written as text
}

func (s *sheetWriter) start(names []string, rows int) error {
	const wideEnoughForATime = 19
	_, err := fmt.Fprintf(s.out, `<worksheet%s><dimension ref="A1:%s"/><cols><col min="1" max="%d" width="%d" customWidth="1"/></cols><sheetData>`,
		sheetSpace, appendCellName(nil, len(names)-1, rows+1), len(names), wideEnoughForATime)
	header := make([]cell, len(names))
	for i, name := range names {
		header[i] = cell{i, textCell, name}
	}
	return errors.Join(err, s.add(header))
}

func (s *sheetWriter) add(cells []cell) error {
	s.rows++
	out := append(strconv.AppendInt(append(s.out.AvailableBuffer(), `<row r="`...), int64(s.rows), 10), `">`...)
	for _, c := range cells {
		out = append(appendCellName(append(out, `<c r="`...), c.column, s.rows), '"')
		switch {
		case c.kind == textCell:
			out = appendTextCell(out, c.text)
		case s.spelt[c.column] && c.kind != boolCell && c.kind != floatCell, isNotFinite(c.text):
			out = appendTextCell(append(out, speltStyle...), c.text)
		default:
			attribute, value := stored(c)
			out = append(append(append(append(out, attribute...), "><v>"...), value...), "</v></c>"...)
		}
	}
	_, err := s.out.Write(append(out, "</row>"...))
	return err
}

func appendTextCell(out []byte, text string) []byte {
	return append(appendEscaped(append(out, ` t="inlineStr"><is><t xml:space="preserve">`...), text), "</t></is></c>"...)
}

// stored returns how a sheet holds a cell. The encoder spelt it, so nothing can fail to parse.
func stored(c cell) (attribute, value string) {
	var days float64
	switch c.kind {
	case boolCell:
		if c.text == "true" {
			return ` t="b"`, "1"
		}
		return ` t="b"`, "0"
	case durationCell:
		d, _ := time.ParseDuration(c.text)
		attribute, days = elapsedStyle, d.Hours()/24
	case timeCell:
		layout := time.DateTime
		if attribute = momentStyle; len(c.text) == len(time.DateOnly) {
			attribute, layout = dayStyle, time.DateOnly
		}
		t, _ := time.Parse(layout, c.text)
		if days = float64(t.UnixMilli()-epoch(61, false).UnixMilli()) / millisInDay; days < 61 {
			days-- // see epoch
		}
	default:
		return "", c.text
	}
	return attribute, strconv.FormatFloat(days, 'f', -1, 64)
}
