package local

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// failureGrace is how long earlier partitions may run on after a later one has
// failed. Within it, the failure that is reported does not depend on timing.
const failureGrace = 2 * time.Second

// stage runs tasks in parallel, and hands their rows and reports to the job's
// goroutine in the order of the partitions.
type stage struct {
	task.Stage
	job        *job
	partitions []int
	workers    int
	serial     bool // no two pieces of users' code may run at once
	done       *atomic.Int64

	mu       sync.Mutex
	changed  sync.Cond
	slots    map[int]*slot // of started tasks, by their place in partitions
	next     int           // the place of the next task to start
	head     int           // the place of the task whose rows are being delivered
	buffered int64         // bytes waiting for delivery
	failed   error
	grace    *time.Timer
	figures  plan.StageFigures
}

type slot struct {
	blocks []queued
	ended  bool
	report task.Report
	err    error
}

// queued is a batch that waits for delivery.
type queued struct {
	block  batch.Block
	origin func(row int) string
}

type taskBody func(t *task.Task, partition int, out batch.Sink)

// run returns when every task has ended, also if deliver stops early or panics.
func (s *stage) run(outer context.Context, body taskBody, deliver func(int, *batch.Batch) bool) error {
	ctx, cancel := context.WithCancel(outer)
	s.changed.L, s.slots = &s.mu, map[int]*slot{}
	stopWaking := context.AfterFunc(ctx, func() { s.update(func() {}) })
	var workers sync.WaitGroup
	defer func() {
		cancel()
		s.update(func() {})
		workers.Wait()
		stopWaking()
		for _, undelivered := range s.slots {
			if s.job.traced == nil {
				s.job.ledger.Tally(undelivered.report)
			}
		}
		if s.grace != nil {
			s.grace.Stop()
		}
	}()
	for range min(s.workers, len(s.partitions)) {
		workers.Go(func() { s.work(ctx, cancel, body) })
	}
	err := s.consume(ctx, deliver)
	if err != nil && outer.Err() != nil {
		return outer.Err()
	}
	return err
}

// report passes on the figures of a stage that has run.
func (s *stage) report(end *plan.Node) {
	if s.job.ran != nil {
		s.job.ran(end, s.figures)
	}
}

func (s *stage) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.Broadcast()
}

// await waits until ready is true, and reports false if ctx ends first.
func (s *stage) await(ctx context.Context, ready func() bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ctx.Err() == nil && !ready() {
		s.changed.Wait()
	}
	return ctx.Err() == nil
}

func (s *stage) work(ctx context.Context, cancel func(), body taskBody) {
	const mostAhead = 1 << 14
	for {
		place, mine := -1, new(slot)
		s.await(ctx, func() bool {
			if s.failed != nil || s.next == len(s.partitions) {
				return true
			}
			if s.next-s.head >= mostAhead {
				return false
			}
			place, s.slots[s.next] = s.next, mine
			s.next++
			return true
		})
		if place < 0 {
			return
		}
		start := time.Now()
		report, err := s.runTask(ctx, place, mine, body)
		s.done.Add(1)
		s.update(func() {
			s.figures.Times = append(s.figures.Times, time.Since(start))
			mine.ended, mine.report, mine.err = true, report, err
			if err != nil && s.failed == nil && ctx.Err() == nil {
				s.failed, s.grace = err, time.AfterFunc(failureGrace, cancel)
			}
		})
	}
}

// runTask gives the task a goroutine of its own, which a function may end.
func (s *stage) runTask(ctx context.Context, place int, mine *slot, body taskBody) (report task.Report, err error) {
	err = &core.Error{Partition: -1, Err: errors.New("a function called runtime.Goexit")}
	var encoder batch.Encoder
	var ended sync.WaitGroup
	ended.Go(func() {
		report, err = task.Run(ctx, &s.Stage, func(t *task.Task) {
			body(t, s.partitions[place], func(b *batch.Batch) {
				next := queued{block: encoder.Encode(b).Clone()}
				if s.serial {
					next.origin = b.Origin // good only while the task waits
				}
				s.update(func() { mine.blocks, s.buffered = append(mine.blocks, next), s.buffered+next.size() })
				s.await(ctx, func() bool { return len(mine.blocks) == 0 || !s.serial && s.buffered < s.mostBuffered() })
				t.Check()
			})
		})
	})
	ended.Wait()
	return report, err
}

func (q queued) size() int64 { return int64(len(q.block.Data)) + 128 }

func (s *stage) mostBuffered() int64 { return min(max(s.Budget.Share(), 1<<20), 256<<20) }

func (s *stage) consume(ctx context.Context, deliver func(int, *batch.Batch) bool) error {
	var decoder batch.Decoder
	for place, end := 0, len(s.partitions); place < end; {
		var first slot
		alive := s.await(ctx, func() bool {
			if started := s.slots[place]; started != nil {
				first = *started
			}
			return len(first.blocks) > 0 || first.ended
		})
		switch {
		case !alive || len(first.blocks) == 0 && first.err != nil:
			return s.failure(ctx, first.err)
		case len(first.blocks) == 0:
			s.job.commit(first.report)
			s.update(func() { delete(s.slots, place); s.head++ })
			place++
		default:
			b := decoder.Decode(first.blocks[0].block)
			b.Origin = first.blocks[0].origin
			if !deliver(s.partitions[place], b) {
				end = place + 1
			}
			s.update(func() {
				blocks := &s.slots[place].blocks
				s.buffered -= (*blocks)[0].size()
				(*blocks)[0], *blocks = queued{}, (*blocks)[1:]
			})
		}
	}
	return nil
}

// failure returns the head task's error or, if it was cut short, the cause of that.
func (s *stage) failure(ctx context.Context, own error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case ctx.Err() == nil:
		return own
	case s.failed != nil:
		return s.failed
	default:
		return ctx.Err()
	}
}
