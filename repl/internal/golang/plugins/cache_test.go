//go:build unix

package plugins

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func newCache(t *testing.T, limit int64) (c *Cache, dir string) {
	if !own().supported {
		t.Skip("this build cannot load plugins")
	}
	dir = t.TempDir()
	return &Cache{limit: limit, folder: func() (string, error) { return dir, nil }}, dir
}

// put stores 100 bytes under a name, as if they were a plugin last used some time ago.
func put(t *testing.T, dir, name string, age time.Duration) string {
	t.Helper()
	built := filepath.Join(t.TempDir(), "built")
	if err := os.WriteFile(built, []byte(strings.Repeat(name, 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	path, err := store(dir, built, []string{name})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	c, dir := newCache(t, 250)
	put(t, dir, "a", 3*time.Hour)
	put(t, dir, "b", 2*time.Hour)
	newest := put(t, dir, "c", time.Hour)
	c.Find("a")
	c.trim(dir, newest)
	for name, kept := range map[string]bool{"a": true, "b": false, "c": true} {
		if found := c.Find(name) != ""; found != kept {
			t.Errorf("%s is found: %v", name, found)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 4 {
		t.Errorf("want two plugins and their links, got %v", entries)
	}
}

func TestDamagedPluginIsNotFound(t *testing.T) {
	c, dir := newCache(t, 1000)
	path := put(t, dir, "a", 0)
	if got := c.Find("a"); got != path {
		t.Fatalf("found %q, want %q", got, path)
	}
	if err := os.Truncate(path, 50); err != nil {
		t.Fatal(err)
	}
	if got := c.Find("a"); got != "" {
		t.Errorf("found %q", got)
	}
}

func TestFolderIsPrivate(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	dir, err := privateFolder()
	if err != nil || !strings.HasPrefix(dir, home) {
		t.Fatal(dir, err)
	}
	if err := os.Chmod(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := privateFolder(); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(dir); info.Mode().Perm() != 0o700 {
		t.Errorf("the mode is %v", info.Mode())
	}
}
