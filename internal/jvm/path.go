package jvm

import (
	"path/filepath"
	"strings"
)

// FileURL returns an absolute path as Hadoop names it.
func FileURL(path string) string {
	if strings.Contains(path, "://") {
		return path
	}
	return "file:/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}
