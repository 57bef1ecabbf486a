package parquet

import (
	"cmp"
	"slices"
)

// A file may have an index of the pages of each chunk. Reading needs none, so one that makes no sense is ignored.

// location is where a page is, and what the writer says of it.
type location struct {
	span
	statistics
	firstRow, endRow int64
}

// locate reads the offset index of each leaf that has one.
func (t *task) locate(leaves []*pages) {
	leaves = slices.DeleteFunc(slices.Clone(leaves), func(p *pages) bool { return p.located })
	for i, index := range t.fetchEach(leaves, func(c *chunk) span { return c.OffsetIndex }) {
		p := leaves[i]
		if p.located = true; len(index.data) > 0 && guarded(func() error { return p.decodeLocations(index.data, t.group.Rows) }) != nil {
			p.locations = nil
		}
	}
}

// describePages reads both indexes of leaves that have both.
func (t *task) describePages(leaves []*pages) {
	t.locate(leaves)
	for i, index := range t.fetchEach(leaves, func(c *chunk) span { return c.ColumnIndex }) {
		if p := leaves[i]; guarded(func() error { return decodeColumnIndex(index.data, p.locations, p.chunk.NoNaN) }) != nil {
			p.locations = nil
		}
	}
}

func (t *task) fetchEach(leaves []*pages, part func(*chunk) span) []fetched {
	all, requests := make([]fetched, len(leaves)), make([]request, len(leaves))
	for i, p := range leaves {
		requests[i] = request{part(p.chunk), &all[i]}
	}
	t.file.fetch(requests)
	return all
}

func (p *pages) decodeLocations(data []byte, rows int64) error {
	r := structIn(data)
	for id := range r.fields() {
		if id != 1 {
			continue
		}
		for range r.elements() {
			p.locations = append(p.locations, decodeLocation(r))
		}
	}
	next := location{span: span{Offset: p.end}, firstRow: rows}
	for i, l := range slices.Backward(p.locations) {
		if l.Offset < p.chunk.Offset || l.Size <= 0 || !l.within(next.Offset) || l.firstRow >= next.firstRow {
			return errDamaged
		}
		p.locations[i].endRow, next = next.firstRow, l
	}
	if next.firstRow != 0 {
		return errDamaged
	}
	return nil
}

func decodeLocation(r *compact) (l location) {
	for id := range r.fields() {
		switch id {
		case 1:
			l.Offset = r.int()
		case 2:
			l.Size = r.int()
		case 3:
			l.firstRow = r.int()
		}
	}
	return l
}

func decodeColumnIndex(data []byte, pages []location, noNaN bool) error {
	r, least, counted := structIn(data), make([][]byte, len(pages)), make([]int64, len(pages))
	for id := range r.fields() {
		if id != 1 && id != 2 && id != 3 && id != 5 && id != 8 {
			continue
		}
		if r.length() != len(pages) {
			return errDamaged
		}
		for i := range r.elements() {
			switch page := &pages[i]; id {
			case 1:
				page.AllMissing, page.NoNaN, counted[i] = r.bool(), noNaN, -1
			case 2:
				least[i] = r.bytes()
			case 3:
				page.bound(least[i], r.bytes())
			case 5:
				counted[i] = r.int()
				page.NoneMissing = counted[i] == 0
			case 8:
				page.NoNaN = r.int() == 0
			}
		}
	}
	for i := range pages {
		// Some writers call a page empty when they merely have no bounds for it.
		if page := &pages[i]; page.AllMissing && counted[i] != page.endRow-page.firstRow {
			page.statistics = statistics{}
		}
	}
	return nil
}

// pageOf returns the location of a row's page, or nil if the leaf has no index.
func (p *pages) pageOf(row int64) *location {
	if p.locations == nil {
		return nil
	}
	i, _ := slices.BinarySearchFunc(p.locations, row, func(l location, row int64) int { return cmp.Compare(l.endRow-1, row) })
	return &p.locations[i]
}

// prepare has leaves fetch, in few requests, the start of what they need for some rows.
func (t *task) prepare(leaves []*pages, from, to int64) {
	if from > 0 || to < t.group.Rows {
		t.locate(leaves)
	}
	requests := t.requests[:0]
	for _, p := range leaves {
		start := p.offset
		if p.limit = p.chunk.end(); p.locations != nil {
			start, p.limit = max(start, p.pageOf(from).Offset), p.pageOf(to-1).end()
			if before := (span{p.chunk.Offset, p.locations[0].Offset - p.chunk.Offset}); p.offset == before.Offset && start == before.end() {
				start = p.offset
			} else if p.dictionary == nil && p.first.data == nil && before.Size <= localBuffer { // a large one may well be unused by later pages
				requests = append(requests, request{before, &p.first})
			}
		}
		if size := p.limit - start; p.held.from(start) == nil && (size <= t.file.ahead || t.file.file.Remote) {
			requests = append(requests, request{span{start, min(size, t.file.ahead)}, &p.held})
		}
	}
	t.requests = requests
	t.file.fetch(requests)
}
