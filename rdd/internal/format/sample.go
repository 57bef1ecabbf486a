package format

import (
	"sync"
	"sync/atomic"

	"github.com/gospark-shell/gospark/rdd/internal/compression"
)

// QuickBytes is how much text is read whole to find its types. It is a variable for tests.
var QuickBytes int64 = 64 << 20

const (
	probeBytes  = 128 << 10 // sampled at each of some other places
	probes      = 8
	packedRatio = 6 // about how much text a compressed byte holds
)

// TextSize estimates how much text the files hold.
func TextSize(files []File) (size int64) {
	for _, f := range files {
		size += f.Size
		if f.Codec != compression.None {
			size += f.Size * (packedRatio - 1)
		}
	}
	return size
}

// Sample returns the parts of the files to take types from, and whether they
// are everything. Slowness is the format's cost for a byte, with CSV as 1.
func Sample(files []File, o Options, slowness int64) (parts []Split, complete bool) {
	if TextSize(files)*slowness <= QuickBytes {
		parts, _ = TableSplits(files, 0, o.Cores) // so little cannot make too many
		return parts, true
	}
	head, probe := min(HeadBytes, QuickBytes/4), min(probeBytes, QuickBytes/32)
	for i, f := range files {
		if i%((len(files)+probes-1)/probes) != 0 {
			if o.ByName { // it may have columns of its own
				parts = append(parts, Split{i, 0, min(head, max(QuickBytes/int64(len(files)), sniffSize))})
			}
			continue
		}
		if !f.Splittable() {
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

// ScanAll scans the parts, so many at once. It returns their results in order, or
// the error of the first part that has one.
func ScanAll[P, T any](parts []P, atOnce int, scan func(P) (T, error)) ([]T, error) {
	results, errs := make([]T, len(parts)), make([]error, len(parts))
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(atOnce, len(parts)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(parts)); i = next.Add(1) - 1 {
				if results[i], errs[i] = scan(parts[i]); errs[i] != nil {
					next.Store(int64(len(parts)))
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
