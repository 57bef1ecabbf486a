package format

import (
	"context"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// keyedTable is a Table with the columns of its files' folders.
type keyedTable struct {
	Table
	Own    int // how many columns the files have
	Keys   Columns
	Levels []int // of each key among the folders
	Nulls  []string
	From   []int // the place of each column among the files' own and then the keys
}

// InOrder puts the columns of key=value folders where a table declares them, which need
// not be last. Columns that it does not name stay last.
func InOrder(rows Reader, names []string) Reader {
	if t, ok := rows.(*keyedTable); ok {
		have, from := t.Schema().Names(), []int{}
		for _, name := range slices.Concat(names, have) {
			if c := slices.Index(have, name); c >= 0 && !slices.Contains(from, t.From[c]) {
				from = append(from, t.From[c])
			}
		}
		t.From = from
	}
	return rows
}

func (t *keyedTable) Schema() (schema batch.Schema) {
	all := append(t.Table.Schema(), t.Keys.Schema()...)
	for _, from := range t.From {
		schema = append(schema, all[from])
	}
	return schema
}

// inward returns what a list, which may be nil, says of the files' own columns.
func inward[T any](t *keyedTable, all []T) []T {
	if all == nil {
		return nil
	}
	own := make([]T, len(t.From))
	for c, from := range t.From {
		own[from] = all[c]
	}
	return own[:t.Own]
}

func (t *keyedTable) Skippable(partition int, need []bool) (rows int64, ok bool) {
	if _, err := t.folderOf(partition, need); err != nil {
		return 0, false
	}
	return t.Table.Skippable(partition, inward(t, need))
}

func (t *keyedTable) Extent(column int) batch.Extent {
	if from := t.From[column]; from < t.Own {
		return t.Table.Extent(from)
	}
	return Union(t.Partitions(), func(partition int) batch.Extent {
		cell, err := t.cell(partition, t.From[column]-t.Own)
		if err != nil {
			return batch.Extent{}
		}
		return extentOf(cell)
	})
}

// cell returns the one value that a partition has for a key.
func (t *keyedTable) cell(partition, i int) (batch.Vector, error) {
	f, key := t.FileOf(partition), t.Keys[i]
	_, values := folderCells(f)
	cell, value := key.NewBuffer(1), values[t.Levels[i]]
	switch {
	case value == "", slices.Contains(t.Nulls, value), key.Kind != String && NullWord(value) != 0:
		cell.SetMissing(0)
	case cell.Parse(0, value):
		cell.Vector.Missing = nil
	default:
		return batch.Vector{}, Misfit(f.Name, key, value)
	}
	return cell.Vector, nil
}

func extentOf(cell batch.Vector) batch.Extent {
	if cell.Missing != nil {
		return batch.Extent{AllMissing: true, NoNaN: true}
	}
	var pair batch.Vector
	pair.AppendRows(cell, []int32{0, 0})
	pair = Bounds(pair)
	return batch.Extent{Bounds: pair, NoneMissing: true, NoNaN: pair.Type != nil}
}

func (t *keyedTable) Read(ctx context.Context, partition int, scan Scan, emit batch.Sink) error {
	f, err := t.folderOf(partition, scan.Need)
	if err != nil {
		return err
	}
	own := Scan{Need: inward(t, scan.Need), Parts: inward(t, scan.Parts), Skipped: scan.Skipped, Tally: scan.Tally}
	if scan.Raw != nil {
		own.Raw = func(c int) bool { return scan.Raw(slices.Index(t.From, c)) }
	}
	var excluded bool
	if own.Sieves, excluded = f.sift(scan.Sieves); excluded {
		rows, ok := t.Table.Skippable(partition, own.Need)
		if !ok {
			return t.Table.Read(ctx, partition, own, func(*batch.Batch) {})
		}
		scan.Skip(Folder, rows)
		return nil
	}
	var out batch.Batch
	return t.Table.Read(ctx, partition, own, func(b *batch.Batch) {
		f.widen(&out, b)
		out.Sifted = b.Sifted || len(own.Sieves) == 0 && len(scan.Sieves) > 0
		emit(&out)
	})
}

// folder adds the needed keys to the rows of one partition.
type folder struct {
	*keyedTable
	cells, repeated []batch.Vector
	zeros           []int32
}

func (t *keyedTable) folderOf(partition int, need []bool) (_ *folder, err error) {
	f := &folder{keyedTable: t, cells: make([]batch.Vector, len(t.Keys)), repeated: make([]batch.Vector, len(t.Keys))}
	for c, from := range t.From {
		if from >= t.Own && (need == nil || need[c]) && err == nil {
			f.cells[from-t.Own], err = t.cell(partition, from-t.Own)
		}
	}
	return f, err
}

// widen makes out the rows of b, with their keys.
func (f *folder) widen(out, b *batch.Batch) {
	if more := b.N - len(f.zeros); more > 0 {
		f.zeros = make([]int32, b.N)
		for i, cell := range f.cells {
			f.repeated[i].AppendRows(cell, f.zeros[:more])
			f.repeated[i] = f.repeated[i].Coded(&batch.Coding{Dictionary: new(cell.Unmarked()), Codes: f.zeros})
		}
	}
	out.N, out.Origin, out.Cols = b.N, b.Origin, out.Cols[:0]
	for _, from := range f.From {
		if from < f.Own {
			out.Cols = append(out.Cols, b.Cols[from])
		} else {
			out.Cols = append(out.Cols, f.repeated[from-f.Own].Slice(0, b.N))
		}
	}
}

// sift returns the sieves that need the file's own columns, unless the keys rule out every row.
func (f *folder) sift(sieves []Sieve) (rest []Sieve, excluded bool) {
	for _, sieve := range sieves {
		s := &folderSieve{folder: f, sieve: sieve}
		for _, c := range sieve.Uses() {
			if f.From[c] < f.Own {
				s.uses = append(s.uses, f.From[c])
			}
		}
		if s.uses != nil {
			rest, excluded = append(rest, s), s.Excludes(func(int) batch.Extent { return batch.Extent{} })
		} else {
			excluded = slices.Contains(s.Keep(&batch.Batch{N: 1, Cols: make([]batch.Vector, f.Own)}), 0)
		}
		if excluded {
			return nil, true
		}
	}
	return rest, false
}

// folderSieve is a Sieve as the reader of a folder's file sees it.
type folderSieve struct {
	folder *folder
	sieve  Sieve
	uses   []int
	rows   batch.Batch
}

func (s *folderSieve) Uses() []int { return s.uses }

func (s *folderSieve) Keep(b *batch.Batch) []uint8 {
	s.folder.widen(&s.rows, b)
	return s.sieve.Keep(&s.rows)
}

func (s *folderSieve) Excludes(extent func(column int) batch.Extent) bool {
	f := s.folder
	return s.sieve.Excludes(func(c int) batch.Extent {
		if f.From[c] < f.Own {
			return extent(f.From[c])
		}
		return extentOf(f.cells[f.From[c]-f.Own])
	})
}
