package task

import (
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// A chain of maps and filters, and the fold after it, can be compiled as one loop.
// The steps are still set up one by one. A batch then takes the shortcut past them
// if the loop is there and succeeds, and else goes through them. The functions are
// pure, so a batch that fails can be run again, to fail as it would have unfused.

// shortcut is the way past a chain of steps.
type shortcut struct {
	steps []*step // from the last to the first
	links []host.Link
	fused *fn.Fused
	out   batch.Sink // of the last step

	source    *step  // the Range that the first step reads, if it reads one
	span      [2]int // see host.Link.Counted
	doublings int    // of the number of its rows that are taken at once
}

// link returns how a step takes part in a chain, if it can. A fold can only end one.
func (s *step) link() (link host.Link, ok bool) {
	var of *fn.Func
	n := s.node
	if n.Layout != plan.Aligned || len(n.Parents) != 1 {
		return link, false
	}
	parent := n.Parents[0]
	takes := parent.Schema.Types()
	switch k := n.Routine.(type) {
	case routine.Map:
		// A Map that may drop a partitioner has its keys watched.
		ok = k.Keep > 0 || parent.Partitioner == nil || len(n.Schema) == 1
		link, of, takes = host.Link{Role: host.Maps, Keep: k.Keep}, k.Func, takes[k.Keep:]
	case routine.Filter:
		link, of, ok = host.Link{Role: host.Filters}, k.Func, true
	case routine.Aggregate:
		ok = k.Width == 0 && k.Merge != nil && k.Create == nil
		link, of, takes = host.Link{Role: host.Folds}, k.Merge, slices.Concat(n.Schema.Types(), takes)
	}
	if !ok {
		return link, false
	}
	known, interpreted := s.stage.Funcs.interpreted[of]
	link.Func = known.index
	ok = interpreted && known.info.Pure && !of.Serial && !of.Variadic && of.Picked == nil && !parent.Schema.IsOpen() && slices.Equal(of.Params, takes)
	return link, ok && (of.Formula == nil || of.Formula.IsWhole(len(takes)))
}

// extend adds s, which is about to be computed, to the chain of the step that reads it, or starts one.
func (s *step) extend(reader *step, out batch.Sink) {
	if s.stage.Funcs.tier == nil || s.stage.Observe != nil || s.pace != Full {
		return
	}
	link, ok := s.link()
	switch {
	case !ok:
	case reader != nil && reader.shortcut != nil && link.Role != host.Folds:
		s.shortcut, reader.shortcut = reader.shortcut, nil
		s.shortcut.steps, s.shortcut.links = append(s.shortcut.steps, s), slices.Insert(s.shortcut.links, 0, link)
	default:
		s.shortcut = &shortcut{steps: []*step{s}, links: []host.Link{link}, out: out}
	}
}

// OfferRange implements plan.Step.
func (s *step) OfferRange(first, by int, most uint64) (taken int) {
	if s.reader == nil || s.reader.shortcut == nil {
		return 0
	}
	c := s.reader.shortcut
	c.source, c.span, c.links[0].Counted = s, [2]int{first, by}, true
	taken = int(min(most, batch.Size<<c.doublings))
	s.Check()
	s.enter(s.reader)
	ok := s.reader.offer(&batch.Batch{N: taken, Cols: []batch.Vector{batch.Of(c.span[:])}})
	s.enter(s)
	if !ok {
		c.doublings = 0
		return 0
	}
	if c.folds() { // it stores no rows, so they need not fit the cache
		c.doublings = min(c.doublings+1, mostDoublings)
	}
	return taken
}

const mostDoublings = 4

func (c *shortcut) folds() bool { return c.links[len(c.links)-1].Role == host.Folds }

// offer gives a step's input to its shortcut, and reports whether that has dealt with it.
func (s *step) offer(b *batch.Batch) bool {
	c := s.shortcut
	if len(c.links) < 2 || c.links[0].Keep > 0 {
		return false
	}
	last := c.steps[0]
	if c.fused == nil { // the first batch goes through the steps, which look at it and start the fold
		c.fused = fn.NewFused(s.stage.Funcs.tier.Fuse(c.links), last.node.Schema, len(c.links))
		return false
	}
	var into []batch.Vector
	if c.folds() {
		into = last.caller.Folded()
		if into == nil {
			return false
		}
	}
	result, passed, ok := c.fused.Run(b, into)
	if !ok {
		return false
	}
	c.count(b.N, passed)
	if result != nil {
		s.enter(last)
		c.out(result)
		s.enter(s)
	}
	return true
}

// count gives each step but the last the rows that it would have passed on.
func (c *shortcut) count(rows int, passed []int) {
	if c.source != nil {
		c.source.count(rows)
		c.source.stage.Rows.Add(int64(rows))
	}
	for i, link := range c.links[:len(c.links)-1] {
		if link.Role == host.Filters {
			rows = passed[i]
		}
		c.steps[len(c.steps)-1-i].count(rows)
	}
}
