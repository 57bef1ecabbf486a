package cluster

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/cluster/wire"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// output is the query that runs a stage. It has the columns n, p and d.
type output struct {
	stage      *stage
	sql        string
	partitions int
	places     map[int]int // Spark's partition for each task
	reports    []*stage    // this stage, and those whose reports it passes on
}

// stageSQL runs the workers. Nothing of the user's is in it but in base64. A
// sleep throws if the task has been told to stop.
const stageSQL = `SELECT n, p, d FROM (
SELECT TRANSFORM(t, n, p, if(d = '%[1]s', '%[1]s%[2]s', d)) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
USING '%[3]s' AS (n INT, p INT, d STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
FROM (%[4]s)
) WHERE CASE WHEN n != 0 THEN true WHEN p = %[5]d THEN raise_error(d) IS NULL ELSE reflect('java.lang.Thread', 'sleep', 0L) = '' END`

func (j *job) writeShuffle(n *plan.Node) *output {
	return j.write(orders{}, n, nil, n.Parents[0].All())
}

// write plans the stage that computes some partitions of last or, if that is a
// shuffle and the stage is not final, sends on those of its parent.
func (j *job) write(o orders, last, filling *plan.Node, tasks []int) *output {
	routed, computed := last.Layout == plan.Shuffled && !o.Final, last
	if routed {
		computed = last.Parents[0]
	}
	in := j.feed(computed, filling, tasks)
	s := &stage{id: j.next(), node: last.ID, locker: last.Locker.ID, shuffle: routed, tasks: len(tasks),
		accumulators: map[int]*task.Accumulator{}, counted: map[int]bool{}, rowsIn: map[int]int{}}
	o.Stage, o.Steps = s.id, stepsOf(computed, filling)
	if routed {
		o.Steps = append(o.Steps, stepOf(last))
		o.Steps[len(o.Steps)-1].Routed = true
	}
	command := fmt.Sprintf("exec ./%s/%s %s", j.Folder, workerFile, host.WorkerFlag)
	if j.config.Memory != 0 {
		command += fmt.Sprint(" ", j.config.Memory)
	}
	query := fmt.Sprintf(stageSQL, marker, j.ship(o, s), command, in.sql(), failureFlag)
	return &output{s, query, in.partitions, in.places, j.unreported(append(in.reports, s))}
}

func stepOf(n *plan.Node) step {
	s := step{ID: n.ID, Level: n.State().Level, Node: &plan.Node{Label: n.Label, Inner: n.Inner, Schema: n.Schema,
		Layout: n.Layout, Routine: n.Routine, Route: n.Route, RouteWidth: n.RouteWidth, Wanted: n.Wanted, Sent: n.Sent}}
	if n.Partitioner != nil {
		s.Node.Partitioner = plan.Hash(n.Partitions()) // a routine asks only whether there is one
	}
	for _, parent := range n.Parents {
		s.Parents = append(s.Parents, parent.ID)
	}
	return s
}

// stepsOf returns the nodes of a stage, in which what is stored has become a source.
func stepsOf(last, filling *plan.Node) (steps []step) {
	inStage := func(n *plan.Node) bool { return n.Layout != plan.Shuffled && !isStored(n, filling) }
	plan.Walk(last, inStage, func(n *plan.Node) {
		s := stepOf(n)
		if s.Stored = !inStage(n); s.Stored {
			s.Parents, s.Node.Layout, s.Node.Routine, s.Node.Route, s.Node.Wanted = nil, plan.Source, nil, nil, n.Partitions()
		}
		steps = append(steps, s)
	})
	return steps
}

// hidesTypes reports whether a step reads rows whose columns do not tell all their types.
func (s step) hidesTypes() bool {
	return s.Node.Layout == plan.Source && slices.ContainsFunc(s.Node.Schema, func(f batch.Field) bool { return f.Type.Mutable() })
}

// ship completes a stage's orders, and returns them as text for a marker.
func (j *job) ship(o orders, s *stage) string {
	const mostInline = 32 << 10
	_ = time.Local.String() // loads the zone
	o.Native, o.Unwanted, o.Zone = j.config.Native, j.host.Unwanted(), *time.Local
	o.Plugin = j.compile(interpretedIn(j.host, o.Steps))

	packer := j.host.Shipping.Pack()
	blob := func(data []byte) (string, error) { return j.upload(j.ctx, data, s2.Encode) }
	encoder := wire.Encoder{Types: packer, Packer: packer, Substitute: func(pointer any) (any, error) {
		if sum, ok := pointer.(*task.Accumulator); ok {
			s.accumulators[sum.ID] = sum
			return &task.Accumulator{ID: sum.ID, Name: sum.Name}, nil
		}
		return pointer, j.config.Stays(pointer)
	}}
	if slices.ContainsFunc(o.Steps, step.hidesTypes) {
		// A type that cannot travel is no reason to refuse a job that may never meet it.
		o.Hidden = slices.DeleteFunc(packer.TypesWithVariables(), func(t reflect.Type) bool {
			_, err := encoder.Encode(t)
			return err != nil
		})
	}
	encoder.Blob = blob
	encoded, err := encoder.Encode(o)
	core.Must(err)
	program, err := packer.Program(j.sendPlugin)
	core.Must(err)
	sealed := sealOrders(program, encoded)
	if len(sealed) <= mostInline {
		return text.EncodeToString(sealed)
	}
	name, err := blob(sealed)
	core.Must(err)
	return "@" + name
}

// interpretedIn returns a stage's interpreted functions in the order in which a
// worker finds them. It refuses those that need to be in one process.
func interpretedIn(h *host.Host, steps []step) (funcs []reflect.Value) {
	var seen []*fn.Func
	for _, s := range steps {
		for _, f := range s.Node.Funcs() {
			info := f.Describe(h)
			switch lost := lostWrites(info); {
			case len(lost) > 0:
				s.Node.Failf("the function writes %s, and on a cluster each task would change only its own copy: use an accumulator, or Foreach",
					strings.Join(lost, ", "))
			case f.Serial:
				s.Node.Failf("a cluster cannot run a function marked rdd.Serial: use an accumulator, or Foreach")
			case info != nil && !info.Compiled && !slices.Contains(seen, f):
				seen, funcs = append(seen, f), append(funcs, reflect.ValueOf(f.Value))
			}
		}
	}
	return funcs
}

// lostWrites names the variables whose changes would stay in the workers, and be missed.
func lostWrites(info *host.Func) []string {
	if info == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(info.Writes), func(name string) bool { return slices.Contains(info.Scratch, name) })
}

// compile builds and uploads the functions' loops, and returns the name of
// their file if there is one. Workers are too short-lived to wait and see whether
// a function is hot.
func (j *job) compile(funcs []reflect.Value) string {
	compile := j.host.Compile
	if compile == nil || len(funcs) == 0 || j.config.Native == host.NativeOff || !j.ownBinary {
		return ""
	}
	path := compile(j.ctx, funcs)
	if path == "" {
		return ""
	}
	name, err := j.sendPlugin(path)
	core.Must(err)
	return name
}

// sendPlugin uploads one, and returns the name of its file.
func (j *job) sendPlugin(path string) (string, error) {
	if !j.ownBinary {
		return "", errors.New("imported packages are compiled for this machine, and a --worker-binary cannot load them: run the shell on a machine like the executors, or use :load FOLDER")
	}
	plugin, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return j.upload(j.ctx, plugin, nil)
}
