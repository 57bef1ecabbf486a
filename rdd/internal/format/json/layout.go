package json

import (
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// Layout is how a file holds its rows.
type Layout struct {
	Start int64 // past a byte order mark
	Lines bool  // one row a line, so the file can be split
	// MaySkip is set if it has one row a line, but for any bad ones. In an array, or among
	// indented objects, nothing shows where the row after a fault starts.
	MaySkip bool
	SkipBad bool
	Objects bool // its rows are objects, so that SkipBad takes any other value for bad
}

// layoutOf tells lines from an array or indented objects by the first lines.
func layoutOf(f format.File, skipBad bool) (Layout, error) {
	head, err := f.FirstBytes(format.HeadBytes)
	if err != nil {
		return Layout{}, err
	}
	if err := f.CheckIsTable(head); err != nil {
		return Layout{}, err
	}
	text := strings.TrimPrefix(head, format.BOM)
	layout, cutShort := Layout{Start: int64(len(head) - len(text))}, len(head) == format.HeadBytes
	if startsWithSeveralLines(text, cutShort) {
		return layout, nil
	}
	n := countLines(text, cutShort)
	clean := n.pieces+n.others == 0
	layout.MaySkip = (n.rows > 1 || n.objects > 0 && !clean) && n.rows >= n.pieces
	layout.SkipBad, layout.Objects = skipBad && layout.MaySkip, 2*n.objects >= n.rows
	layout.Lines = layout.MaySkip && (clean || skipBad)
	return layout, nil
}

// startsWithSeveralLines reports whether the first value is sound, as far as the text goes, and is not on one line.
func startsWithSeveralLines(text string, cutShort bool) bool {
	var checker rawjson.Checker
	start := rawjson.SkipSpace(text, 0)
	end := checker.Row(text, start)
	if end < 0 {
		return cutShort && checker.Fault.At >= len(text)-1
	}
	return strings.ContainsAny(text[start:end], "\r\n")
}

// lineCounts sorts the first lines that are not blank.
type lineCounts struct {
	rows, objects  int // one value each; those of them that are objects
	pieces, others int // those that end as the lines of indented JSON do; the rest
}

func countLines(text string, cutShort bool) (n lineCounts) {
	var checker rawjson.Checker
	for at := 0; at < len(text) && n.rows < format.HeadRows; {
		line, length := format.CutLine(text[at:], true)
		at += length
		if line = strings.Trim(line, " \t"); line == "" || at > len(text) && cutShort {
			continue
		}
		switch end := checker.Row(line, 0); {
		case end == len(line) && line[0] == '{':
			n.rows, n.objects = n.rows+1, n.objects+1
		case end == len(line):
			n.rows++
		case strings.ContainsAny(line[len(line)-1:], ",{["):
			n.pieces++
		default:
			n.others++
		}
	}
	return n
}
