// Package datafile tells a data file's format from its name. The engine picks a
// reader by it, and the command line tells data from scripts.
package datafile

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a format that a name can show.
type Format string

// The formats. Text is that of every other name.
const (
	Text    Format = "text"
	CSV     Format = "CSV"
	JSON    Format = "JSON"
	Parquet Format = "Parquet"
	Excel   Format = "Excel"
)

// IsWeb reports whether a path is an HTTP URL.
func IsWeb(name string) bool { return hasScheme(name, "http://", "https://") }

// IsS3 reports whether a path is an S3 URL.
func IsS3(name string) bool { return hasScheme(name, "s3://", "s3a://") }

func hasScheme(name string, schemes ...string) bool {
	return slices.ContainsFunc(schemes, func(scheme string) bool {
		return len(name) >= len(scheme) && strings.EqualFold(name[:len(scheme)], scheme)
	})
}

// Suffixes returns, in lower case, the suffix that names a file's format and the
// one after it that names a compression: ".csv" and ".gz". Either may be empty.
func Suffixes(name string) (format, compression string) {
	if IsWeb(name) {
		name, _, _ = strings.Cut(name, "#")
		name, _, _ = strings.Cut(name, "?")
	}
	name = strings.ToLower(name)
	switch suffix := path.Ext(name); suffix {
	case ".gz", ".gzip", ".bz2", ".zst", ".zstd", ".xz", ".zip", ".snappy", ".lz4", ".deflate":
		return path.Ext(strings.TrimSuffix(name, suffix)), suffix
	default:
		return suffix, ""
	}
}

// FormatOf returns the format that a file's name shows.
func FormatOf(name string) Format {
	switch suffix, _ := Suffixes(name); suffix {
	case ".csv", ".tsv":
		return CSV
	case ".json", ".jsonl", ".ndjson":
		return JSON
	case ".parquet":
		return Parquet
	case ".xlsx":
		return Excel
	}
	return Text
}

// Is reports whether an argument of the command line is data. A script has a script's
// extension or none at all, or else starts with #!. A folder is data unless it has Sources.
func Is(name string) bool {
	if FormatOf(name) != Text || IsWeb(name) || IsS3(name) {
		return true
	}
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		return Sources(name) == nil
	}
	switch strings.ToLower(filepath.Ext(strings.TrimLeft(filepath.Base(name), "."))) {
	case ".gos", ".go", ".scala", ".sc", ".java", ".py", ".md", ".markdown", ".ipynb":
		return false
	case "":
		return err != nil && strings.ContainsAny(name, "*?") // a glob
	}
	return err != nil || !info.Mode().IsRegular() || !startsAsScript(name) // reading a pipe would use up its start
}

// Sources returns the source files of a program in another language than Go: path itself if it is one, or else
// those in that folder and, as sbt and Maven lay a project out, all below its src/main. They are of one language.
func Sources(path string) []string {
	if files := withExtension(path, ".scala"); files != nil {
		return files
	}
	return withExtension(path, ".java")
}

func withExtension(path, extension string) (files []string) {
	add := func(name string, isFolder bool) {
		if !isFolder && strings.EqualFold(filepath.Ext(name), extension) {
			files = append(files, name)
		}
	}
	entries, err := os.ReadDir(path)
	add(path, err == nil)
	for _, entry := range entries {
		add(filepath.Join(path, entry.Name()), entry.IsDir())
	}
	_ = filepath.WalkDir(filepath.Join(path, "src", "main"), func(name string, entry fs.DirEntry, err error) error {
		add(name, err != nil || entry.IsDir())
		return nil
	})
	return files
}

func startsAsScript(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len("\ufeff#!")))) // the reader of data reports any failure
	return strings.HasPrefix(strings.TrimPrefix(string(head), "\ufeff"), "#!")
}
