// Package delta reads folders of Parquet files that a log makes into a table. Such a
// folder also holds the files of old versions, so reading them all would give wrong rows.
// It reads the current version of a Delta Lake table, and refuses Hudi's and Iceberg's.
package delta

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/parquet"
)

// Open opens Parquet files: all of them, or those of the current version if they are a table's.
func Open(in *format.Input) (format.Reader, error) {
	tables, err := findTables(in)
	if err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return format.WithFolders(parquet.Open)(in)
	}
	var first *snapshot
	var current []filesys.File
	for _, t := range tables {
		s, err := readSnapshot(in, t.Place)
		var files []filesys.File
		if err == nil {
			files, err = t.current(s)
		}
		if first = cmp.Or(first, s); err == nil && s.SchemaString != first.SchemaString {
			err = fmt.Errorf("its columns are not those of %s: read them apart", tables[0].name)
		}
		if err != nil {
			return nil, t.failure(err)
		}
		current = append(current, files...)
	}
	in.Files = current
	return first.open(in)
}

// current returns the listed files that the snapshot has. Those of a whole table get their keys from the log.
func (t table) current(s *snapshot) (files []filesys.File, err error) {
	absent := maps.Clone(s.files)
	for _, f := range t.files {
		within := strings.TrimPrefix(slashed(f.Path), t.Path+"/")
		live := s.files[within]
		if live == nil {
			continue
		}
		if delete(absent, within); t.whole {
			f.Keys = nil
			for _, name := range s.PartitionColumns {
				f.Keys = append(f.Keys, format.KeyFolder(name, live.PartitionValues[name]))
			}
		}
		files = append(files, f)
	}
	if t.whole && len(absent) > 0 {
		return nil, fmt.Errorf("its file %s is not in its folder", slices.Min(slices.Collect(maps.Keys(absent))))
	}
	return files, nil
}

// open reads files with the columns that the log declares, of which older files may lack some.
func (s *snapshot) open(in *format.Input) (format.Reader, error) {
	var schema struct {
		Fields []struct {
			Name string
			Type any
		}
	}
	if err := json.Unmarshal([]byte(s.SchemaString), &schema); err != nil || len(schema.Fields) == 0 {
		return nil, errors.New(in.Paths + " is a Delta Lake table whose log is damaged")
	}
	var names []string
	var own format.Columns
	for _, field := range schema.Fields {
		c := format.Column{Name: field.Name, Kind: kindOf(field.Type), Nullable: true}
		names = append(names, c.Name)
		switch isKey := slices.Contains(s.PartitionColumns, c.Name); {
		case !isKey || len(in.Files) == 0:
			own = append(own, c)
		case !in.AsText && slices.ContainsFunc(in.Files[0].Keys, func(key string) bool { return strings.HasPrefix(key, format.KeyFolder(c.Name, "")) }):
			in.Kinds = slices.Insert(in.Kinds, 0, c) // the user's come later, and win
		}
	}
	rows, err := format.WithFolders(func(in *format.Input) (*parquet.Reader, error) { return parquet.OpenAs(in, own) })(in)
	if err != nil {
		return nil, err
	}
	return format.InOrder(rows, names), nil
}

// kindOf returns the kind that the Parquet reader gives a type of Delta's.
func kindOf(declared any) format.Kind {
	if nested, ok := declared.(map[string]any); ok {
		if nested["type"] == "array" {
			return format.List
		}
		return format.Object
	}
	switch name := fmt.Sprint(declared); {
	case name == "byte", name == "short", name == "integer", name == "long", strings.HasSuffix(name, ",0)"):
		return format.Int
	case name == "float", name == "double", strings.HasPrefix(name, "decimal"):
		return format.Float
	case name == "boolean":
		return format.Bool
	case name == "date", strings.HasPrefix(name, "timestamp"):
		return format.Time
	case name == "binary":
		return format.Bytes
	}
	return format.String
}
