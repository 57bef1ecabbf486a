package parquet

import (
	"context"
	stdjson "encoding/json"
	"io"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Join implements format.Joiner.
func (Writer) Join(ctx context.Context, schema batch.Schema, parts []filesys.File, all format.Summary, to io.Writer) (format.Summary, error) {
	l := layoutOf(schema)
	if l.open || all.Shapes != nil {
		return shredParts(ctx, l, parts, all.Shapes, to)
	}
	w := newFileWriter(to, l.names, l.forms)
	for _, part := range parts {
		if err := w.copyGroups(part); err != nil {
			return format.Summary{}, err
		}
	}
	return format.Summary{}, w.close()
}

// shredParts writes parts again, in the forms that fit them all. Their nested columns are JSON text.
func shredParts(ctx context.Context, l layout, parts []filesys.File, shapes []string, to io.Writer) (format.Summary, error) {
	for _, shape := range shapes {
		var seen []*json.Form
		if err := stdjson.Unmarshal([]byte(shape), &seen); err != nil {
			return format.Summary{}, err
		}
		for c, form := range seen {
			l.forms[c].Merge(form)
		}
	}
	for _, form := range l.forms {
		form.Settle()
	}
	e := &encoder{layout: l, written: l.forms, w: newFileWriter(to, l.names, l.forms), staged: true}
	if err := e.w.begin(); err != nil {
		return format.Summary{}, err
	}
	for _, part := range parts {
		rows, err := Open(&format.Input{Listing: filesys.Listing{Files: []filesys.File{part}}})
		for i := 0; err == nil && i < rows.Partitions(); i++ {
			err = rows.Read(ctx, i, format.Scan{}, func(b *batch.Batch) { core.Must(e.Write(b)) })
		}
		if err != nil {
			return format.Summary{}, err
		}
	}
	return e.Close()
}
