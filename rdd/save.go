package rdd

import (
	"cmp"
	"slices"

	"github.com/gospark-shell/gospark/internal/datafile"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/compression"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/csv"
	"github.com/gospark-shell/gospark/rdd/internal/format/excel"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	"github.com/gospark-shell/gospark/rdd/internal/format/parquet"
	"github.com/gospark-shell/gospark/rdd/internal/format/text"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// SaveAsTextFile makes a folder with a file for each partition, and a line for each
// row as it prints. The folder must not exist, and appears whole or not at all. As for
// every writer, the path may be an s3 URL, or "-" for standard output.
//
//	r.SaveAsTextFile(dir)
//
// Scala: rdd.saveAsTextFile("out")
func (r *RDD) SaveAsTextFile(dir string) {
	op := r.begin("SaveAsTextFile")
	to := &format.Output{Name: dir, Writer: text.Writer{}, Schema: r.node.Schema, Unjoined: true}
	op.saveTo(r.node, to, filesys.Target{Name: dir, Folder: true})
}

// SaveAsCSV writes one CSV file with a header, compressed if its name ends in .gz,
// .zst or .xz. The file appears whole or not at all, and replaces another only with
// rdd.Overwrite. Text that a spreadsheet would run as a formula gets a ' in front,
// which sc.CSV takes off again. It also takes rdd.Verbatim, which writes no such mark,
// rdd.Delimiter and rdd.PartitionedBy.
//
//	r.SaveAsCSV(path, options...)
//
// Scala: rdd.toDF.coalesce(1).write.option("header", true).csv("out")
func (r *RDD) SaveAsCSV(path string, options ...Option) {
	op := r.begin("SaveAsCSV")
	o := op.writeOptions(options, "Overwrite", "Verbatim", "Delimiter", "PartitionedBy")
	usual := byte(',')
	if suffix, _ := datafile.Suffixes(path); suffix == ".tsv" {
		usual = '\t'
	}
	op.saveTable(op.table(r.node), path, csv.Writer{Delimiter: cmp.Or(o.Delimiter, usual), Verbatim: o.Verbatim}, o)
}

// SaveAsJSON writes one file with an object on each line, compressed if its name
// ends in .gz, .zst or .xz. The file appears whole or not at all, and replaces another
// only with rdd.Overwrite. A struct's json tags and its MarshalJSON have their say.
// It also takes rdd.PartitionedBy.
//
//	r.SaveAsJSON(path, options...)
//
// Scala: rdd.toDF.coalesce(1).write.json("out")
func (r *RDD) SaveAsJSON(path string, options ...Option) {
	op := r.begin("SaveAsJSON")
	o := op.writeOptions(options, "Overwrite", "PartitionedBy")
	switch n := op.records(r.node); {
	case isStruct(n.Schema) && json.Marshals(n.Schema[0].Type):
		op.saveTable(n, path, json.Writer{Bare: true}, o)
	case isStruct(n.Schema):
		op.saveTable(op.fieldsNamed(n, json.FieldName), path, json.Writer{}, o)
	default:
		op.saveTable(op.table(n), path, json.Writer{}, o)
	}
}

// SaveAsParquet writes one Parquet file. It appears whole or not at all, and
// replaces another only with rdd.Overwrite. It also takes rdd.PartitionedBy.
//
//	r.SaveAsParquet(path, options...)
//
// Scala: rdd.toDF.coalesce(1).write.parquet("out")
func (r *RDD) SaveAsParquet(path string, options ...Option) {
	op := r.begin("SaveAsParquet")
	o := op.writeOptions(options, "Overwrite", "PartitionedBy")
	op.saveTable(op.table(r.node), path, parquet.Writer{}, o)
}

// SaveAsExcel writes a workbook (.xlsx) of one sheet, which rdd.Sheet may name. Text
// stays text, and is never run as a formula. A sheet holds 1,048,576 rows with its
// header. The file appears whole or not at all, and replaces another only with rdd.Overwrite.
// It never replaces a workbook that has other sheets.
//
//	r.SaveAsExcel(path, options...)
//
// Scala: rdd.toDF.write.format("excel").save("out.xlsx"), with the library spark-excel
func (r *RDD) SaveAsExcel(path string, options ...Option) {
	op := r.begin("SaveAsExcel")
	o := op.writeOptions(options, "Overwrite", "Sheet")
	table, writer := op.table(r.node), excel.Writer{Sheet: o.Sheet}
	op.Must(writer.Check(table.Schema))
	op.saveTable(table, path, writer, o)
}

// table returns rows with the columns that Show would give them.
func (op operation) table(n *plan.Node) *plan.Node {
	switch n = op.records(n); {
	case n.Schema.IsOpen():
		spread := spreadColumns(n.Schema, widths(n.Schema, op.take(n, 1)))
		return op.narrow(spread, nil, op.closed(n, len(spread)))
	case isStruct(n.Schema):
		return op.fields(n)
	}
	return n
}

// saveTable saves named columns as one file, or as key=value folders.
func (op operation) saveTable(n *plan.Node, path string, writer format.Writer, o fileOptions) {
	to := &format.Output{Name: path, Writer: writer, Schema: n.Schema, Codec: compression.BySuffix(path)}
	_, packed := datafile.Suffixes(path)
	_, joined := writer.(format.Joiner)
	switch {
	case joined && (to.Codec == compression.HadoopSnappy || packed == ".gzip" || packed == ".zstd"):
		to.Codec, packed = compression.None, "" // such names are a custom of Parquet's users, and mean nothing more
	case joined && to.Codec != compression.None:
		op.Failf("%s: a %s file is compressed inside; leave out %s", secret.Hide(path), writer.Suffix(), packed)
	case !to.Codec.Writable():
		op.Failf("%s: %s can be read but not written; use .gz, .zst or .xz", secret.Hide(path), to.Codec)
	}
	if named, written := datafile.FormatOf(path), datafile.FormatOf(writer.Suffix()); named != datafile.Text && named != written {
		op.Failf("%s would be written as %s, whatever its name says: give it another name, or call SaveAs%s", secret.Hide(path), written, named)
	}
	if o.keys != nil {
		n = op.keysLast(n, o.keys)
		width := len(n.Schema) - len(o.keys)
		to.Schema, to.Keys, to.Suffix = n.Schema[:width], n.Schema[width:], writer.Suffix()+packed
	}
	target := filesys.Target{Name: path, Folder: o.keys != nil, Overwrite: o.overwrite, CanOverwrite: true}
	if workbook, ok := writer.(excel.Writer); ok {
		target.CheckReplaces = workbook.CheckReplaces
	}
	op.saveTo(n, to, target)
}

// keysLast moves the named columns to the end.
func (op operation) keysLast(n *plan.Node, keys []string) *plan.Node {
	names := n.Schema.Names()
	var last []int
	for _, key := range keys {
		c := format.FindName(names, key)
		switch {
		case c < 0:
			op.Failf("PartitionedBy names %s, but the columns are %s", say.Quoted(key), format.ListNames(names))
		case slices.Contains(last, c):
			op.Failf("PartitionedBy names %s twice", say.Quoted(key))
		}
		last = append(last, c)
	}
	order := slices.DeleteFunc(upTo(0, len(names)), func(c int) bool { return slices.Contains(last, c) })
	if len(order) == 0 {
		op.Failf("PartitionedBy names every column, which leaves none for the files")
	}
	return op.reordered(n, append(order, last...))
}

// saveTo writes a node's rows, and notes the values that it had to change.
func (op operation) saveTo(n *plan.Node, to *format.Output, target filesys.Target) {
	var summary format.Summary
	if target.Name == filesys.Standard {
		to.Name = "standard output"
		summary = op.saveToStdout(n, to)
	} else {
		draft, err := op.sc.files.NewDraft(op.context(), target)
		op.Must(err)
		defer draft.Discard()
		to.Name, to.Draft = secret.Hide(target.Name), draft
		summary = op.write(n, to)
		op.Must(draft.Publish(op.context()))
	}
	for _, change := range summary.Changes {
		op.host().Warn("%s: %s", to.Name, change)
	}
}

// write runs the jobs that make a draft's result.
func (op operation) write(n *plan.Node, to *format.Output) (all format.Summary) {
	if to.Unjoined {
		for i := range op.partitions(n) {
			to.Draft.WillHold(format.PartName(i))
		}
	}
	var parts []format.Part
	take := func(part format.Part) { parts = append(parts, format.Part{Name: part.Name, Folder: part.Folder}) }
	collect := func(b *batch.Batch) {
		for _, part := range batch.Values[format.Part](b.Cols[0]) {
			all.Add(part.Summary)
			take(part)
		}
	}
	writes := op.narrow(format.PartSchema(), format.Write{To: to}, n)
	if op.sc.cluster == nil && to.CanAppend() {
		header := to.Append(op.context(), func(appendPart func(format.Part)) {
			take = appendPart
			op.each(writes, collect)
		})
		all.Add(header)
		return all
	}
	op.each(writes, collect)
	if to.Unjoined {
		return all
	}
	join, err := to.NewJoin(parts, all)
	op.Must(err)
	if len(join.Files) > 0 {
		tasks := min(len(join.Files), op.defaultCount())
		op.run(plan.Job{Root: op.source(format.PartSchema(), join, tasks), Aside: true, Deliver: always(collect)})
	}
	return all
}

// saveToStdout writes a node's rows to standard output: as they come, if the format allows.
func (op operation) saveToStdout(n *plan.Node, to *format.Output) format.Summary {
	if to.Keys != nil {
		op.Failf("rdd.PartitionedBy makes folders, so it cannot write to standard output")
	}
	summary, err := to.Stream(op.context(), op.sc.files, op.host().Out(), func(sink batch.Sink) { op.each(n, sink) })
	op.Must(err)
	return summary
}
