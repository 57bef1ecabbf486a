// Package plugins builds Go plugins that this program can load, and keeps them.
//
// The cache is one folder. A plugin's file is named by a hash of its bytes, and
// each name that it is stored under is a symbolic link to it. Both appear by
// rename, so several shells can share the folder without a lock.
package plugins

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Cache builds plugins and finds them again. It is safe for concurrent use.
type Cache struct {
	limit     int64
	folder    func() (string, error)
	toolchain func() (*toolchain, error)
	running   sync.Map // see toolchain.running
}

const (
	mostBytes = 512 << 20
	// abandoned is the age at which a build's folder has no shell any more.
	abandoned = time.Hour
	longest   = 10 * time.Minute // that a build may take
)

// NewCache returns the user's cache. Nothing is looked at until it is needed.
func NewCache() *Cache {
	return &Cache{limit: mostBytes, folder: sync.OnceValues(privateFolder), toolchain: sync.OnceValues(findToolchain)}
}

// privateFolder returns a folder that only the user can write, since what is in it is run.
func privateFolder() (string, error) {
	parents := []string{filepath.Join(os.TempDir(), fmt.Sprint("gospark-shell-", os.Geteuid()))}
	if dir, err := os.UserCacheDir(); err == nil {
		parents = slices.Insert(parents, 0, filepath.Join(dir, "gospark-shell"))
	}
	for _, parent := range parents {
		if dir := filepath.Join(parent, "loops"); makePrivate(parent) && makePrivate(dir) {
			return dir, nil
		}
	}
	return "", &Unavailable{"no cache folder", "make " + parents[0] + " a folder of your own"}
}

func makePrivate(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	link, err := os.Lstat(dir)
	return err == nil && isOwn(link) && os.Chmod(dir, 0o700) == nil
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}

// link returns the path of a name, for programs that were built like this one.
func link(dir, name string) string { return filepath.Join(dir, hash(fmt.Append(nil, name, own()))) }

// Find returns the path of the plugin that is stored under a name, or "".
func (c *Cache) Find(name string) string {
	if !own().supported {
		return ""
	}
	dir, err := c.folder()
	if err != nil {
		return ""
	}
	file, err := os.Readlink(link(dir, name))
	if err != nil {
		return ""
	}
	// To load a damaged file would end the process.
	path := filepath.Join(dir, filepath.Base(file))
	if data, err := os.ReadFile(path); err != nil || hash(data)+".so" != file {
		return ""
	}
	now := time.Now()
	_ = os.Chtimes(path, now, now)
	return path
}

// Folder returns the user's private folder. A folder within it is removed once it is an hour old.
func (c *Cache) Folder() (string, error) {
	dir, err := c.folder()
	if err == nil {
		makePrivate(dir) // users may delete it at any time
	}
	return dir, err
}

func (c *Cache) tools() (*toolchain, error) {
	t, err := c.toolchain()
	if err != nil {
		return nil, err
	}
	return &toolchain{t.path, t.env, &c.running}, nil
}

// Go runs the go command that built this program, and returns its output even with an error.
func (c *Cache) Go(ctx context.Context, command Command) (string, error) {
	t, err := c.tools()
	if err != nil {
		return "", err
	}
	return t.run(ctx, command)
}

// Build compiles a plugin of one file, stores it under each of names, and returns its path.
func (c *Cache) Build(ctx context.Context, source []byte, names []string) (string, error) {
	t, err := c.tools()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	return c.Make(names, func(work string) (string, error) { return t.build(ctx, work, source) })
}

// Make is Build for a plugin that the caller builds, in a folder that it is lent.
func (c *Cache) Make(names []string, build func(work string) (plugin string, err error)) (string, error) {
	dir, err := c.Folder()
	if err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(dir, "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	built, err := build(work)
	if err != nil {
		return "", err
	}
	path, err := store(dir, built, names)
	c.trim(dir, path)
	return path, err
}

// Leave is for a shell that is about to end. Its builds go on, since they fill Go's
// build cache for the next shell, but only with processor time that nothing else wants.
func (c *Cache) Leave() {
	for process := range c.running.Range {
		yield(process.(*os.Process))
	}
}

func store(dir, built string, names []string) (string, error) {
	data, err := os.ReadFile(built)
	if err != nil {
		return "", err
	}
	file := hash(data) + ".so"
	if err := os.Rename(built, filepath.Join(dir, file)); err != nil {
		return "", err
	}
	for _, name := range names {
		// A link that cannot be made costs only another build.
		if os.Symlink(file, built) == nil {
			_ = os.Rename(built, link(dir, name))
		}
	}
	return filepath.Join(dir, file), nil
}

// trim removes the plugins used longest ago, but for keep, until the rest fit
// the limit; then links that lead nowhere, and what killed shells left.
func (c *Cache) trim(dir, keep string) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case err != nil:
		case strings.HasSuffix(entry.Name(), ".so"):
			files = append(files, info)
		case entry.IsDir() && time.Since(info.ModTime()) > abandoned:
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return cmp.Compare(b.ModTime().UnixNano(), a.ModTime().UnixNano()) })
	var total int64
	for _, file := range files {
		if total += file.Size(); total > c.limit && file.Name() != filepath.Base(keep) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if _, err := os.Stat(path); err != nil && entry.Type() == fs.ModeSymlink {
			_ = os.Remove(path)
		}
	}
}
