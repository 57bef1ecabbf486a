package filesys

import (
	"os"
	"time"
)

// Identity stands for the contents of a local file. Unlike a Version, it also differs
// after a copy that keeps the size and sets the time back.
type Identity struct {
	device, number uint64
	size, changed  int64
}

// Identity looks at the file as it is now. It reports false if the file is not local, or is
// so fresh that its system's clock might not tell a further change from the last.
func (f File) Identity() (id Identity, ok bool) {
	if _, local := f.System.(Local); !local {
		return id, false
	}
	file, err := os.Open(f.Path) // a network's file system looks afresh only when a file is opened
	if err != nil {
		return id, false
	}
	defer file.Close()
	if id, err = identityOf(file); err != nil || id.size == 0 {
		return id, false
	}
	tick := 50 * time.Millisecond
	if id.changed%int64(time.Second) == 0 {
		tick = 3 * time.Second
	}
	return id, time.Since(time.Unix(0, id.changed)) > tick
}
