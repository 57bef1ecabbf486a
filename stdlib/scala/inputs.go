package scala

import (
	"github.com/gospark-shell/gospark/internal/jvm"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/internal/value"
)

// AsDataset has TextFile cut its files into the partitions of spark.read.textFile.
const AsDataset rdd.Flag = "AsDataset"

// FileURL returns an absolute path as Hadoop names it.
func FileURL(path string) string { return jvm.FileURL(path) }

// WholeFile returns a row of WholeTextFiles as Scala has it.
func WholeFile(path, text string) (string, string) { return FileURL(path), text }

// Sortable returns a key that is about to be sorted by, and fails as that would if it starts with a null String.
func Sortable[T any](key T) T {
	if value.StartsWithNull(key) {
		panic(NewException("java.lang.NullPointerException", "a null String cannot be sorted"))
	}
	return key
}

// IsSortable is Sortable for a filter.
func IsSortable[T any](row T) bool {
	Sortable(row)
	return true
}
