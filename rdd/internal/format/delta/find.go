package delta

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// table is a folder that may be a table's, and the listed files that are in it.
type table struct {
	filesys.Place
	name  string
	files []filesys.File
	whole bool // the user named the folder, and not only some of its files
}

func slashed(name string) string { return strings.TrimSuffix(filepath.ToSlash(name), "/") }

// parent is path.Dir for a URL too.
func parent(name string) string { return name[:max(strings.LastIndex(name, "/"), 0)] }

func (t table) failure(err error) error {
	return fmt.Errorf("%s is a Delta Lake table, but %w", t.name, err)
}

// IsTable reports whether an input's files are a Delta table's.
func IsTable(in *format.Input) (bool, error) {
	tables, err := findTables(in)
	return tables != nil, err
}

// findTables returns the Delta tables that an input's files are in. It is all or none of them.
// A file that the user has named is read as it is.
func findTables(in *format.Input) ([]table, error) {
	root, err := keyNamedTable(in)
	if err != nil {
		return nil, err
	}
	folders := foldersOf(in, root)
	logged, err := format.ScanAll(folders, in.AtOnce(), func(t table) (bool, error) { return t.hasLog(in) })
	if err != nil {
		return nil, err
	}
	var tables []table
	files := 0
	for i, t := range folders {
		if logged[i] {
			tables, files = append(tables, t), files+len(t.files)
		}
	}
	if tables != nil && files < len(in.Files) {
		return nil, tables[0].failure(errors.New("other files are not in it: read them apart"))
	}
	return tables, nil
}

// keyNamedTable returns the path of the one folder that was named, if it is a table though its name is key=value.
func keyNamedTable(in *format.Input) (string, error) {
	if len(in.Folders) != 1 || !filesys.IsKeyFolder(path.Base(slashed(in.Folders[0].Path))) {
		return "", nil
	}
	folder := filesys.Place{System: in.Folders[0].System, Path: slashed(in.Folders[0].Path)}
	if isTable, err := folder.Has(in.Context, logFolder); !isTable {
		return "", err
	}
	return folder.Path, nil
}

// foldersOf groups the files that were found by the folder above their key=value folders, or by root.
func foldersOf(in *format.Input, root string) (folders []table) {
	places := map[filesys.Place]int{}
	find := func(f filesys.File, folder string) *table {
		place := filesys.Place{System: f.System, Path: folder}
		if _, known := places[place]; !known {
			places[place], folders = len(folders), append(folders, table{Place: place, name: folder})
		}
		return &folders[places[place]]
	}
	for _, f := range in.Folders {
		t := find(f, slashed(f.Path))
		t.name, t.whole = f.Name, true
	}
	for _, f := range in.Files {
		if !f.Found {
			continue
		}
		folder := parent(slashed(f.Path))
		for folder != root && filesys.IsKeyFolder(path.Base(folder)) {
			folder = parent(folder)
		}
		t := find(f, folder)
		t.files = append(t.files, f)
	}
	return slices.DeleteFunc(folders, func(t table) bool { return t.files == nil && filesys.IsKeyFolder(path.Base(t.Path)) })
}

// hasLog reports whether the folder is a Delta table. It refuses the tables of other formats.
func (t table) hasLog(in *format.Input) (bool, error) {
	if isDelta, err := t.Has(in.Context, logFolder); isDelta || err != nil {
		return isDelta, err
	}
	other := "a Hudi"
	found, err := t.Has(in.Context, ".hoodie{,_partition_metadata}")
	// Iceberg keeps its files in a folder named data, so a table is met there or when that folder is refused.
	if above, isData := strings.CutSuffix(t.Path, "/data"); !found && err == nil && (t.files == nil || isData && !strings.HasSuffix(above, ":/")) {
		if t.files != nil {
			t.Path = above
		}
		other = "an Iceberg"
		found, err = t.Has(in.Context, "metadata/*.metadata.json")
	}
	if found {
		err = fmt.Errorf("%s holds %s table, which is not read, since its files have the rows of old versions too: export it as plain Parquet", t.name, other)
	}
	return false, err
}

// ExplainNested returns the reason not to read a folder that has a folder inside: that it is a table, or else just that.
func ExplainNested(in *format.Input, nested filesys.NestedFolder) error {
	t := table{Place: filesys.Place{System: nested.Outer.System, Path: slashed(nested.Outer.Path)}, name: nested.Outer.Name}
	logged, err := t.hasLog(in)
	switch {
	case err != nil:
		return err
	case !logged:
		return nested
	}
	if _, err = readSnapshot(in, t.Place); err == nil {
		err = fmt.Errorf("%s in it is no key=value folder: move that away, or export the table as plain Parquet", nested.Inner)
	}
	return t.failure(err)
}
