package routine

import (
	"sync"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// Small is a side of a join that every partition gets whole.
type Small struct {
	mu    sync.Mutex
	rows  *batch.Batch
	table *joinTable // shared by the tasks of one process
}

// Set gives the rows that an earlier job has gathered, unless another has been first.
func (s *Small) Set(rows *batch.Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rows == nil {
		s.rows = rows
	}
}

// Rows returns what Set was given.
func (s *Small) Rows() *batch.Batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rows
}

// Index returns the keys of the rows, which are their first width columns.
func (s *Small) Index(width int) *keyed.Index { return &s.tableOf(Join{Width: width}).index }

func (s *Small) tableOf(k Join) *joinTable {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.table == nil {
		s.table = newJoinTable(s.rows, k)
		s.table.codeTexts(k.Width)
	}
	return s.table
}

// joinTable finds the held rows of a key.
type joinTable struct {
	rows    *batch.Batch
	index   keyed.Index
	groups  keyed.Groups
	unique  bool            // each key has one row, whose index is the key's number
	codings []*batch.Coding // for each column, if any has been coded

	timelines *timelines // with AsOf. They give a row itself, so the table counts as unique
}

func newJoinTable(rows *batch.Batch, k Join) *joinTable {
	if k.AsOf != nil {
		return newAsOfTable(rows, k)
	}
	t := &joinTable{rows: rows, index: keyed.Index{Expected: rows.N}}
	ids := number(&t.index, rows.With(rows.Cols[:k.Width]...), rows.N)
	t.unique = t.index.Len() == rows.N
	if !t.unique {
		t.groups = keyed.Group(ids, t.index.Len())
	}
	return t
}

func newAsOfTable(rows *batch.Batch, k Join) *joinTable {
	t, values := &joinTable{rows: rows, unique: true}, batch.Vector{Type: k.AsOf[1].Field.Type}
	if rows.N > 0 {
		values = k.AsOf[1].Read(rows.Cols)
	}
	if k.Width == 0 {
		t.timelines = newTimelines(values, make([]int32, rows.N), 1)
		return t
	}
	ids := number(&t.index, rows.With(rows.Cols[:k.Width]...), rows.N)
	t.timelines = newTimelines(values, ids, t.index.Len())
	return t
}

// number inserts keys and returns their numbers, or nil once there are more than most.
func number(index *keyed.Index, keys *batch.Batch, most int) []int32 {
	ids := make([]int32, 0, keys.N)
	for from, step := 0, batch.Size; from < keys.N; from += step {
		if keys.Cols[0].IsWord() && len(keys.Cols) == 1 {
			step = keys.N // an array of integers is then made once, of the right size
		}
		some := keys.Slice(from, min(from+step, keys.N))
		more, _ := index.Insert(some.Cols, some.N)
		if ids = append(ids, more...); index.Len() > most {
			return nil
		}
	}
	return ids
}

// codeTexts gives codes to each column of text that has few values. Those stay in the
// processor's cache as rows are joined, and a later Agg hashes each once.
func (t *joinTable) codeTexts(width int) {
	const few = 1 << 12
	t.codings = make([]*batch.Coding, len(t.rows.Cols))
	for c, col := range t.rows.Cols {
		var values keyed.Index
		if c < width || col.Type != batch.String || col.Missing != nil || t.rows.N == 0 {
			continue
		}
		if codes := number(&values, batch.New(col), few); codes != nil {
			t.codings[c] = &batch.Coding{Dictionary: &values.Keys.Cols[0], Codes: codes}
		}
	}
}
