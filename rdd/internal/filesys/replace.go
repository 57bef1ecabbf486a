package filesys

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/internal/datafile"
	"github.com/gospark-shell/gospark/internal/secret"
)

// A slip in a path must not cost a folder of other things. So rdd.Overwrite replaces
// a folder only if a writer of tables could have made all that is in it, hidden or not.

// checkReplaceable refuses a folder that holds anything else. On S3 it notes the
// objects that it has seen, since only those may be deleted.
func (d *Draft) checkReplaceable(ctx context.Context) error {
	check := func(within string, kind fs.FileMode) error {
		if isTablePiece(within, kind) {
			return nil
		}
		return fmt.Errorf("%s holds %s, which is no part of a table in key=value folders, so rdd.Overwrite will not replace it: move that away, or choose another folder",
			secret.Hide(d.target.Name), within)
	}
	if b, onS3 := d.place.System.(*bucket); onS3 {
		return b.list(ctx, d.place.Path+"/", true, func(f File) error {
			d.old = append(d.old, f.Path)
			return check(strings.TrimPrefix(f.Path, d.place.Path+"/"), 0)
		})
	}
	return fs.WalkDir(os.DirFS(d.place.Path), ".", func(within string, entry fs.DirEntry, err error) error {
		if err != nil || within == "." {
			return d.named(err)
		}
		return check(within, entry.Type())
	})
}

// isTablePiece reports whether a writer of tables makes such a thing at such a path in its folder.
func isTablePiece(within string, kind fs.FileMode) bool {
	names := strings.Split(within, "/")
	folders, name := names[:len(names)-1], names[len(names)-1]
	if slices.ContainsFunc(folders, func(name string) bool { return !IsKeyFolder(name) }) {
		return false
	}
	if kind.IsDir() {
		return IsKeyFolder(name)
	}
	if summed, ok := strings.CutSuffix(name, ".crc"); ok {
		name = strings.TrimPrefix(summed, ".")
	}
	isMarker := name == "_SUCCESS" || name == "_metadata" || name == "_common_metadata"
	return kind.IsRegular() && (isMarker || len(folders) > 0 && isPart(name))
}

// partName is how Spark, Hive, DuckDB, Arrow, Dask and Polars start the names of parts.
var partName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(part[-.]([rm]-)?\d+|data_\d+|\d{6}_\d+|0\d{7}|0\.|[0-9a-f]{8}-?[0-9a-f-]{24})`)
})

func isPart(name string) bool {
	suffix, _ := datafile.Suffixes(name)
	format := datafile.FormatOf(name)
	return partName().MatchString(name) && (suffix == "" || format != datafile.Text && format != datafile.Excel)
}
