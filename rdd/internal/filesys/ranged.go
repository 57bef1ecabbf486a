package filesys

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"sync"
)

// remotes is what a System has learnt of the files that it has read from servers.
// Its zero value is a cluster's worker's.
type remotes struct {
	// set is nil in a worker, which cannot know what the other tasks have read.
	set *Set

	mu    sync.Mutex
	files map[remoteKey]*remote
}

type remoteKey struct {
	path, version string
	size          int64
}

// remote is one version of a file on a server. It is read in ranges until the server
// fails to send one as asked, and from then on from one whole download.
type remote struct {
	mu    sync.Mutex
	seed  maphash.Seed
	given map[span]uint64 // a hash of each range that readers were given
	whole *Spool
}

// open returns the Handle of a file, which it fetches with get.
func (rs *remotes) open(ctx context.Context, f File, get getter) Handle {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.files == nil {
		rs.files = map[remoteKey]*remote{}
	}
	key := remoteKey{f.Path, f.Version, f.Size}
	if rs.files[key] == nil {
		rs.files[key] = &remote{seed: maphash.MakeSeed(), given: map[span]uint64{}}
	}
	return ranged{rs.files[key], ctx, key, get, rs.set}
}

// forget is called when a file is listed. If it has no version, it may not be the file that was read before.
func (rs *remotes) forget(f File) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if f.Version == "" {
		delete(rs.files, remoteKey{f.Path, "", f.Size})
	}
}

// ranged is an open remote file.
type ranged struct {
	*remote
	ctx  context.Context
	file remoteKey
	get  getter
	set  *Set
}

func (ranged) Close() error { return nil }

func (r ranged) ReadAt(p []byte, offset int64) (int, error) {
	want := p[:max(min(int64(len(p)), r.file.size-offset), 0)]
	if len(want) > 0 {
		if err := r.fill(want, offset); err != nil {
			return 0, err
		}
	}
	if len(want) < len(p) {
		return len(want), io.EOF
	}
	return len(want), nil
}

func (r ranged) fill(p []byte, offset int64) error {
	r.mu.Lock()
	whole := r.whole
	r.mu.Unlock()
	if whole == nil {
		err := r.fetch(p, offset)
		if err != nil && !errors.Is(err, errNoRange) {
			return err
		}
		whole, err = r.settle(p, offset, err == nil)
		if whole == nil {
			return err
		}
	}
	_, err := whole.ReadAt(p, offset)
	return err
}

// settle notes a range that was fetched, or else downloads the file. It returns the
// download if there is one, since all reads must then come from it.
func (r ranged) settle(p []byte, offset int64, fetched bool) (_ *Spool, err error) {
	hash := maphash.Bytes(r.seed, p)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch at := (span{offset, int64(len(p))}); {
	case r.whole != nil:
	case !fetched:
		r.whole, err = r.download()
	case cmp.Or(r.given[at], hash) != hash:
		err = errChanged
	default:
		r.given[at] = hash
	}
	return r.whole, err
}

// errNoRange is a reply that is not the range that was asked for, of the version that was listed.
var errNoRange = errors.New("the server did not send the range")

// fetch fills p by as many requests as it takes.
func (r ranged) fetch(p []byte, offset int64) error {
	for failures := 0; len(p) > 0; failures++ {
		n, err := r.request(p, offset)
		p, offset = p[n:], offset+int64(n)
		if n > 0 {
			failures = 0
		}
		if _, broken := errors.AsType[brokenBody](err); err != nil && (!broken || failures >= resumes) {
			return err
		}
	}
	return nil
}

func (r ranged) request(p []byte, offset int64) (int, error) {
	answer, err := r.get(r.ctx, span{offset, int64(len(p))})
	if err != nil {
		return 0, err
	}
	defer answer.body.Close()
	sent, size, ok := answer.part()
	if answer.isWhole() && int64(len(p)) == r.file.size { // a range that is all of the file may come as the file
		sent, size, ok = span{0, answer.length}, answer.length, true
	}
	switch same := sameVersion(answer.version, r.file.version); {
	case ok && !same && size != r.file.size:
		return 0, errChanged
	case !ok || !same || sent.offset != offset || size != r.file.size:
		return 0, errNoRange
	}
	return io.ReadFull(watched{r.ctx, answer.body, true}, p[:min(sent.length, int64(len(p)))])
}

// download copies the file. Another version may be a mirror's name for the same bytes.
// The copy will do if it holds all that readers were given, as then they have read only it.
func (r ranged) download() (*Spool, error) {
	newSpool := func() *Spool { return new(Spool) }
	if r.set != nil {
		newSpool = r.set.NewPrivateSpool
	}
	whole, version, err := download(r.ctx, r.get, newSpool, nil)
	switch {
	case err != nil:
		return nil, err
	case whole.size != r.file.size, r.set == nil && !sameVersion(version, r.file.version):
		return nil, errChanged
	}
	for at, hash := range r.given {
		var again maphash.Hash
		again.SetSeed(r.seed)
		if _, err := io.Copy(&again, io.NewSectionReader(whole, at.offset, at.length)); err != nil {
			return nil, fmt.Errorf("its download cannot be read: %w", err)
		}
		if again.Sum64() != hash {
			return nil, errChanged
		}
	}
	return whole, nil
}
