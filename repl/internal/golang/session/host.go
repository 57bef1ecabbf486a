package session

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"io"
	"os"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/seam"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
)

// Host returns the session as the engine sees it. A shell adds where output goes.
func (s *Session) Host() *host.Host { return s.host }

// Engine is package rdd as the cells of one shell see it. Its embedding documents the methods.
type Engine interface {
	NewContext(rdd.Config) (*rdd.Context, error)
	MustContext(rdd.Config) *rdd.Context
	PartitionerFunc(n int, f any) rdd.Partitioner
	Trace(func() any) any

	OnPick(func(parameters int, names []string))
	OnShow(func(*rdd.RDD))
	Reset(*rdd.Context)
	Work()

	ColumnTypes(*rdd.RDD) []string
	Layout(*rdd.RDD) string
	Parts(r *rdd.RDD, path string) []display.Column
	Skeleton(r *rdd.RDD, operator string) string

	PreviewUncached(r *rdd.RDD, k int) display.Table
	TraceNamed(f func() any, names map[*rdd.RDD]string) any
	ShowDAG(r *rdd.RDD, names map[*rdd.RDD]string)
	Stream(r *rdd.RDD, take func(display.Table) bool)
	Titled(value any) (display.Table, bool)
}

// Engine returns the session's engine.
func (s *Session) Engine() Engine { return s.engine }

func (s *Session) embedEngine() {
	s.host = &host.Host{Shipping: s.shipping()}
	s.host.Hooks = host.Hooks{
		Context: func() context.Context {
			if r := s.running.Load(); r != nil {
				return r.ctx
			}
			return context.Background()
		},
		CallSite: func() (string, int) {
			pos := s.machine.Site()
			return s.files.Site(pos), int(pos)
		},
		MarkCall: s.machine.MarkRunning,
		Spoken:   s.spoken,
		Describe: s.describe,
		Explain:  func(recovered any) error { return s.explainInJob(s.machine.Caught(recovered)) },
	}
	s.native.Install(s.host)
	sc, _ := s.sc.(*rdd.Context)
	inner, _ := seam.Open[interface{ Embed(*host.Host) any }](sc)
	s.engine = inner.Embed(s.host).(Engine)
	s.engine.OnPick(s.columnsPicked)
}

// commands names the operators that the shell calls by itself, at the place of whichever call came last.
var commands = map[string]string{"Show": "show", "ShowPartitions": ":glom", "ShowLineage": ":lineage", "ShowDAG": ":dag", "ShowJobs": ":jobs",
	"ShowCache": ":cache", "Trace": ":trace", "Lose": ":lose", "Describe": ":describe", "Plot": ":plot"}

func (s *Session) spoken(call int, operator string) host.Spoken {
	spoken := s.files.Spoken(token.Pos(call))
	if spoken.Dialect != nil && (spoken.Name == "" || commands[operator] != "") {
		spoken.Name, spoken.Added = cmp.Or(commands[operator], spoken.Dialect.Reword(operator)), false
	}
	return spoken
}

// own returns the session's own form of a library function or variable that would
// otherwise belong to the process, given its full name; else nil.
func (s *Session) own(name string) any {
	switch name {
	case known.RDD + ".NewContext":
		return s.engine.NewContext
	case known.RDD + ".MustContext":
		return s.engine.MustContext
	case known.RDD + ".Trace":
		return s.engine.Trace
	case known.RDD + ".PartitionerFunc":
		return s.engine.PartitionerFunc
	}
	if s.ownForm == nil {
		return nil
	}
	return s.ownForm(name)
}

// stderr returns where the built-in function println writes.
func (s *Session) stderr() io.Writer {
	if s.host.Stderr != nil {
		return s.host.Stderr()
	}
	return os.Stderr
}

func (s *Session) complain(err error) { fmt.Fprintln(s.stderr(), err) }
