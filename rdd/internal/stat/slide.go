package stat

import "github.com/gospark-shell/gospark/rdd/internal/batch"

// Slider computes a function over the frame that ends at each row. The rows of a
// key come together and in order.
type Slider struct {
	framer
	length int // of the frame now
}

// framer feeds a function's frame.
type framer struct {
	frame
	spec    Spec
	present present
	rows    []int32
	key     int32
}

// frame is a queue of rows that can say what a function gives for them.
type frame interface {
	// load takes a batch of n rows, of which only the listed have arguments.
	load(n int, rows []int32, args []batch.Vector)
	push(row int)
	pop()
	clear()
	// note records the result for a row, and results returns those of the batch. That of a row with no note is of no account.
	note(row int)
	results() batch.Vector
	// Bytes estimates the memory in use.
	Bytes() int64
}

func newFramer(spec Spec) framer {
	f := framer{spec: spec, key: -1}
	switch a := spec.accumulator().(type) {
	case interface{ frame(running bool) frame }:
		f.frame = a.frame(spec.Frame == Running)
	case *distinct:
		f.frame = &distinctFrame{tallyFrame: tallyFrame{running: spec.Frame == Running}}
	case *lists:
		f.frame = &listFrame{values: a.values}
	default:
		f.frame = choiceFrame(spec)
	}
	return f
}

// take loads a batch of n rows.
func (f *framer) take(n int, cols []batch.Vector) {
	for len(f.rows) < n {
		f.rows = append(f.rows, int32(len(f.rows)))
	}
	rows, args := f.present.args(f.spec, f.rows[:n], cols)
	f.load(n, rows, args)
}

// NewSlider returns the slider of a function that has a Frame.
func NewSlider(spec Spec) *Slider { return &Slider{framer: newFramer(spec)} }

// Next returns the results for the next rows, whose keys the ids tell apart.
func (s *Slider) Next(ids []int32, cols []batch.Vector) batch.Vector {
	s.take(len(ids), cols)
	for row, id := range ids {
		if id != s.key {
			s.clear()
			s.key, s.length = id, 0
		}
		if s.length == s.spec.Frame {
			s.pop()
		} else {
			s.length++
		}
		s.push(row)
		s.note(row)
	}
	return s.results()
}

// mergeFrame is a queue of states, kept as two stacks that each know their total.
// No state is ever subtracted, so a large value leaves no error behind it.
type mergeFrame[S any] struct {
	*summaries[S]
	running bool // nothing is popped, so only the total is kept

	front   []S // the oldest row is last; each is the total of itself and those before it
	back    []S
	total   S // of back
	byFrame []S
}

func (a *summaries[S]) frame(running bool) frame {
	return &mergeFrame[S]{summaries: a, running: running}
}

func (f *mergeFrame[S]) load(n int, rows []int32, args []batch.Vector) {
	f.Reset()
	f.Grow(n)
	f.Add(rows, args)
	f.byFrame = batch.Sized(f.byFrame, n)
}

func (f *mergeFrame[S]) push(row int) {
	f.total = f.merge(f.total, f.states[row])
	if !f.running {
		f.back = append(f.back, f.states[row])
	}
}

func (f *mergeFrame[S]) pop() {
	if len(f.front) == 0 {
		var total, none S
		for i := len(f.back) - 1; i >= 0; i-- {
			total = f.merge(f.back[i], total)
			f.front = append(f.front, total)
		}
		f.back, f.total = f.back[:0], none
	}
	f.front = f.front[:len(f.front)-1]
}

func (f *mergeFrame[S]) clear() {
	var none S
	f.front, f.back, f.total = f.front[:0], f.back[:0], none
}

func (f *mergeFrame[S]) note(row int) {
	f.byFrame[row] = f.total
	if len(f.front) > 0 {
		f.byFrame[row] = f.merge(f.front[len(f.front)-1], f.total)
	}
}

func (f *mergeFrame[S]) results() batch.Vector { return f.result(f.byFrame) }
func (f *mergeFrame[S]) Bytes() int64          { return batch.Of(f.front).Bytes() + batch.Of(f.back).Bytes() }

// cell is a value in a vector, or none.
type cell struct {
	in  *batch.Vector
	row int
}

func choiceFrame(spec Spec) frame {
	prefers := spec.preference(spec.Args[0].Field.Type)
	cells := &summaries[cell]{
		add: func(cells []cell, ids []int32, args []batch.Vector) {
			kept := new(batch.Vector)
			kept.Append(args[0])
			for row, id := range ids {
				cells[id] = cell{kept, row}
			}
		},
		merge: func(a, b cell) cell {
			if a.in == nil || b.in != nil && prefers(a.in, a.row, b.in, b.row) {
				return b
			}
			return a
		},
		result: func(cells []cell) batch.Vector {
			out := batch.Make(spec.Args[0].Field.Type, len(cells))
			for i, c := range cells {
				if c.in == nil {
					out.SetMissing(i)
				} else {
					out.Put(i, *c.in, c.row)
				}
			}
			return out
		},
	}
	return cells.frame(spec.Frame == Running)
}
