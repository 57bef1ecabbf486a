package rdd

import (
	"github.com/gospark-shell/gospark/rdd/internal/advice"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/kernel"
)

func init() { format.Warn = func(text string) { advice.Warn("%s", text) } }

// TextFile makes an RDD of the lines of a file, a folder, a glob or a list with
// commas. It cuts the bytes into at least n splits, as Spark does. A file that
// ends in .gz, .bz2 or .zst is decompressed.
//
//	sc.TextFile(path, n?) *RDD
//
// Partitioner: none.
// Scala: sc.textFile("book.txt", 2)
func (sc *Context) TextFile(path string, n ...int) *RDD {
	op := sc.begin("TextFile")
	text, err := format.OpenText(path, op.count(n, min(sc.DefaultParallelism(), 2)), "")
	op.Must(err)
	return op.result(op.source(text.Schema(), kernel.Read{Reader: text}, text.Partitions()))
}

// WholeTextFiles makes an RDD with one row for each file: its path and its text.
//
//	sc.WholeTextFiles(path, n?) *RDD
//
// Partitioner: none.
// Scala: sc.wholeTextFiles("letters")
func (sc *Context) WholeTextFiles(path string, n ...int) *RDD {
	op := sc.begin("WholeTextFiles")
	files, err := format.OpenWholeFiles(path, op.count(n, min(sc.DefaultParallelism(), 2)), "")
	op.Must(err)
	return op.result(op.source(files.Schema(), kernel.Read{Reader: files}, files.Partitions()))
}
