package random

import (
	"context"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/columns"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// rddJobs maps in two batches, so that by default the second finds its function hot.
const rddJobs = `
rows := sc.Range(0, records, 1, 1).Map(record).Cache()
halves := sc.Range(0, records, 1, 2).Map(record).Cache()
rows.Count() + halves.Count()

func mapped[T any](f func(int, Record) T) any { return halves.Map(f).Collect() }

func folded[T any](sum T, f func(T, int, Record) T) any {
	return rows.Aggregate(sum, f, func(_, sum T) T { return sum })
}`

// shell is a session in one tier, which notes how the functions of its jobs ran.
type shell struct {
	*session.Session
	hooks host.Hooks // as the session gave them
	mode  host.NativeMode

	funcs   []reflect.Value // of all jobs
	reached map[string]int  // for each tier, the jobs whose function ended in it
}

func newShell(t *testing.T, tier string) *shell {
	t.Setenv("GOSPARK_TIER", tier)
	sc, err := rdd.NewContext(rdd.Config{Master: "local[1]"})
	if err != nil {
		t.Fatal(err)
	}
	s := &shell{mode: host.NativeOff, reached: map[string]int{}}
	if s.Session, err = session.New(sc); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Reset()
		sc.Stop()
	})
	s.hooks = s.Host().Hooks
	s.Host().Tell = func(advice.Remark) {}
	if _, err := s.run(prelude, rddJobs); err != nil {
		t.Fatal(err)
	}
	s.Host().Accelerate = func(ctx context.Context, _ host.NativeMode, funcs []reflect.Value) host.Tier {
		s.funcs = append(s.funcs, funcs...)
		return &job{Tier: s.hooks.Accelerate(ctx, s.mode, funcs), shell: s, closure: machine.ClosureOf(funcs[0])}
	}
	return s
}

// run runs cells, and returns what they show.
func (s *shell) run(cells ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for i, source := range cells {
		if _, err := s.Run(ctx, session.Cell{Name: fmt.Sprintf("In [%d]", i+1), Source: source}); err != nil {
			_, _ = s.Run(context.Background(), session.Cell{Source: "shown()"})
			return "", err
		}
	}
	result, err := s.Run(ctx, session.Cell{Source: "shown()"})
	if err != nil {
		return "", err
	}
	return result.Values[0].(string), nil
}

// job watches the first function of a job.
type job struct {
	host.Tier
	shell           *shell
	closure         *machine.Closure
	batches, byRows int
}

// Loops puts the loops together as the session does, but counts what each is given.
func (j *job) Loops(f int) func(int) *host.Loops {
	if f > 0 || j.shell.mode == host.NativeAlways {
		return j.Tier.Loops(f)
	}
	loops, _ := columns.Loops(j.closure, counted(j.closure.Loops(context.Background(), nil), &j.byRows))
	loops = counted(loops, &j.batches)
	return func(int) *host.Loops { return loops }
}

func counted(loops *host.Loops, calls *int) *host.Loops {
	count := func(loop host.Loop) host.Loop {
		return func(c *host.Call) error { *calls++; return loop(c) }
	}
	return &host.Loops{Map: count(loops.Map), Fold: count(loops.Fold)}
}

func (j *job) Close() {
	switch t := j.closure.Function.Type; {
	case t.NumIn() == 2 && t.In(0) == t.In(1): // the function that merges sums is not a random one
	case j.Status(0).Level == host.Native:
		j.shell.reached["native"]++
	case j.batches > j.byRows:
		j.shell.reached["columns"]++
	case j.closure.Function.IsHot():
		j.shell.reached["closures"]++
	default:
		j.shell.reached["yaegi"]++
	}
	j.Tier.Close()
}
