package format

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// quickBytes is how much text is read whole to find its types. It is a variable for tests.
var quickBytes int64 = 64 << 20

const (
	headBytes   = 1 << 20   // sampled from the start of a large input
	probeBytes  = 128 << 10 // sampled at each of some other places
	probes      = 8
	packedRatio = 6 // about how much text a compressed byte holds
)

// sample returns the parts of the files to take types from, and whether they
// are everything. Slowness is the format's cost for a byte, with CSV as 1.
func sample(files []File, cores int, slowness int64) (parts []Split, complete bool) {
	var size int64
	for _, f := range files {
		if size += f.Size; compression(f.Path) != "" {
			size += f.Size * (packedRatio - 1)
		}
	}
	if size*slowness <= quickBytes {
		parts, _ = tableSplits(files, 0, cores) // so little cannot make too many
		return parts, true
	}
	head, probe := min(headBytes, quickBytes/4), min(probeBytes, quickBytes/32)
	for i := 0; i < len(files); i += (len(files) + probes - 1) / probes {
		f := files[i]
		if !f.seekable() {
			parts = append(parts, Split{i, 0, 4 * head})
			continue
		}
		parts = append(parts, Split{i, 0, head})
		for n := int64(1); n <= probes && f.Size > 2*head; n++ {
			end := head + (f.Size-head)*n/probes
			parts = append(parts, Split{i, end - probe, end})
		}
	}
	return parts, false
}

// scanAll scans the parts on all cores. It returns their results in order, or
// the error of the first part that has one.
func scanAll[T any](parts []Split, cores int, scan func(Split) (T, error)) ([]T, error) {
	results, errs := make([]T, len(parts)), make([]error, len(parts))
	var group errgroup.Group
	group.SetLimit(min(cores, runtime.GOMAXPROCS(0))) // a cluster's cores are not here
	for i, part := range parts {
		group.Go(func() error {
			results[i], errs[i] = scan(part)
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
