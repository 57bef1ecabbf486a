package compression

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
)

// ErrWorkbook is what OpenZip finds in an Excel file.
var ErrWorkbook = errors.New("it is an Excel workbook: read it with sc.Excel")

// OpenZip returns the one file of a zip archive. What macOS adds to an archive does not count.
func OpenZip(archive io.ReaderAt, size int64) (io.ReadCloser, error) {
	r, err := zip.NewReader(archive, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is a spreadsheet or a zip archive, and is damaged or cut short")
	}
	if err != nil {
		return nil, err
	}
	r.RegisterDecompressor(zip.Deflate, flate.NewReader) // it is quicker than the standard one
	var files []*zip.File
	for _, f := range r.File {
		if strings.HasPrefix(f.Name, "xl/workbook.") {
			return nil, ErrWorkbook
		}
		if !f.FileInfo().IsDir() && !strings.HasPrefix(f.Name, "__MACOSX/") && !strings.HasPrefix(path.Base(f.Name), ".") {
			files = append(files, f)
		}
	}
	const encrypted = 1
	switch {
	case len(files) != 1:
		return nil, fmt.Errorf("it is a zip archive of %d files, and only one of a single file is read: unpack it", len(files))
	case files[0].Flags&encrypted != 0:
		return nil, errors.New("it is a zip archive with a password: unpack it")
	}
	return files[0].Open()
}
