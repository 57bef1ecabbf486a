package store

import (
	"container/list"
	"sync"
)

// shelf holds what can be made again, in the memory that shuffles and caches leave
// unused. It gives way to them, and takes at most a tenth of the budget.
type shelf struct {
	mu    sync.Mutex
	items map[any]*list.Element
	order list.List // of *item, with the one that was used last at the back
	bytes int64     // of the items, and of what is reserved
	visit int       // the latest
}

type item struct {
	key, value any
	bytes      int64
	visit      int // the last that used it
}

// Shelf is one job's use of the budget's shelf. What the job has used there does not give
// way to what it adds, or a job that is too large would end with nothing of use. It is safe
// for concurrent use.
type Shelf struct {
	*shelf
	budget *Budget
	number int
}

// VisitShelf starts a use of the shelf.
func (b *Budget) VisitShelf() *Shelf {
	b.shelf.mu.Lock()
	defer b.shelf.mu.Unlock()
	b.shelf.visit++
	return &Shelf{&b.shelf, b, b.shelf.visit}
}

// Get returns the value of a key, or nil.
func (s *Shelf) Get(key any) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.items[key]
	if e == nil {
		return nil
	}
	s.order.MoveToBack(e)
	e.Value.(*item).visit = s.number
	return e.Value.(*item).value
}

// Reserve makes room for bytes that will be given to Put or to Release, and reports whether it could.
func (s *Shelf) Reserve(bytes int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	limit := min(s.budget.Total/10, s.budget.unused()) - bytes
	if s.shrink(limit, s.number); s.bytes > limit {
		return false
	}
	s.bytes += bytes
	return true
}

// Release gives back reserved bytes.
func (s *Shelf) Release(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bytes -= bytes
}

// Put adds a value, which must never change, for which bytes have been reserved.
func (s *Shelf) Put(key, value any, bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.items == nil {
		s.items = map[any]*list.Element{}
	} else if old := s.items[key]; old != nil {
		s.remove(old)
	}
	s.items[key] = s.order.PushBack(&item{key, value, bytes, s.number})
}

// shrink removes the oldest items, down to a limit or up to the first that a visit has used.
func (s *shelf) shrink(limit int64, spared int) {
	for e := s.order.Front(); e != nil && s.bytes > limit && e.Value.(*item).visit != spared; e = s.order.Front() {
		s.remove(e)
	}
}

func (s *shelf) remove(e *list.Element) {
	old := s.order.Remove(e).(*item)
	delete(s.items, old.key)
	s.bytes -= old.bytes
}

// ShrinkShelf drops all but so many bytes from the shelf.
func (b *Budget) ShrinkShelf(limit int64) {
	b.shelf.mu.Lock()
	defer b.shelf.mu.Unlock()
	b.shelf.shrink(limit, 0)
}
