// Package format reads and writes files: text, CSV, JSON and Parquet.
//
// Opening a path gives a reader that is plain data, so that it can be sent to
// the workers of a cluster. Each partition of a reader is read on its own.
package format

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// File is one input file as it was when its path was listed.
type File struct {
	Path     string // absolute, so that it survives a change of folder
	Name     string // as the user would write it
	Size     int64
	Modified int64  // Unix nanoseconds
	Encoding string // empty for UTF-8
}

// list expands a file, folder, glob or comma list of them.
func list(paths string) ([]File, error) {
	patterns := []string{paths}
	if _, err := os.Stat(localPath(paths)); err != nil {
		patterns = splitCommas(paths)
	}
	var files []File
	for _, pattern := range patterns {
		names, err := expand(pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			found, err := filesAt(name)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		}
	}
	return files, nil
}

// splitCommas splits at the commas that are outside a glob's braces.
func splitCommas(paths string) []string {
	var parts []string
	depth, from := 0, 0
	for i, c := range paths {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			parts, from = append(parts, strings.TrimSpace(paths[from:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(paths[from:]))
}

// localPath resolves the spellings of a local path that the system does not know.
func localPath(path string) string {
	if rest, ok := strings.CutPrefix(path, "file:"); ok && strings.HasPrefix(rest, "/") {
		return filepath.Clean(rest)
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

func checkLocal(path string) error {
	if path == "" {
		return errors.New("the path is empty")
	}
	if strings.Contains(path, "://") {
		return fmt.Errorf("%s is not a local path: only local and mounted files are supported", path)
	}
	return nil
}

func expand(pattern string) ([]string, error) {
	pattern = localPath(pattern)
	if err := checkLocal(pattern); err != nil {
		return nil, err
	}
	if _, err := os.Stat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[{") {
		return []string{pattern}, nil
	}
	names, err := doublestar.FilepathGlob(pattern, doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return hidden(filepath.Base(name)) })
	if strings.Contains(pattern, "**") { // it matches the files of a folder as well as the folder
		names = slices.DeleteFunc(names, func(name string) bool {
			info, err := os.Stat(name)
			return err == nil && info.IsDir()
		})
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	slices.Sort(names)
	return names, nil
}

// hidden reports the names that Spark leaves out, such as _SUCCESS.
func hidden(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
}

// filesAt returns the named file, or the files of the named folder.
func filesAt(name string) ([]File, error) {
	if info, _ := os.Stat(name); info == nil || !info.IsDir() {
		file, err := stat(name)
		return []File{file}, err
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		return nil, pathError(name, err)
	}
	var files []File
	for _, entry := range entries {
		if hidden(entry.Name()) {
			continue
		}
		file, err := stat(filepath.Join(name, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func stat(name string) (File, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return File{}, pathError(name, err)
	case info.IsDir():
		return File{}, fmt.Errorf("%s is a folder inside a folder: use a glob such as %s to read every level",
			name, filepath.Join(filepath.Dir(name), "**", "*"))
	case !info.Mode().IsRegular():
		return File{}, fmt.Errorf("%s is a pipe or a device, which cannot be read twice: save it to a file first", name)
	}
	path, err := filepath.Abs(name)
	return File{Path: path, Name: name, Size: info.Size(), Modified: info.ModTime().UnixNano()}, err
}

// ErrNoFile is the cause of a failure to find an input.
var ErrNoFile = errors.New("no such file or folder")

// pathError words a system error without the name of the system call.
func pathError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrNoFile
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// unchanged refuses a file whose columns were worked out from other contents.
func (f File) unchanged() error {
	now, err := os.Stat(f.Path)
	if err != nil {
		return pathError(f.Name, err)
	}
	if now.Size() != f.Size || now.ModTime().UnixNano() != f.Modified {
		return fmt.Errorf("%s has changed since its columns were read: open it again", f.Name)
	}
	return nil
}
