package rdd

import (
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Map replaces each row with the results of f. Two results make a pair.
//
//	r.Map(func(row) columns) *RDD
//	r.Map(expressions...) *RDD
//
// Dependency: narrow.
// Partitioner: dropped, since f may change the keys; MapValues keeps it.
// Scala: rdd.map(x => x * 2)
func (r *RDD) Map(f any) *RDD {
	op, row := r.begin("Map"), r.node.Schema
	if several, ok := f.([]any); ok && len(several) > 0 {
		return op.unplaced(op.mapped(r.node, several))
	}
	ref, f, isPlain := op.plainColumn(r.node, f)
	if isPlain {
		return op.unplaced(op.pick(r.node, []column.Ref{ref}))
	}
	each := op.rowFunction(r.node, f, "f", rowShape(row, "T"), givesColumns)
	return op.result(op.narrow(asRow(each.Results), routine.Map{Call: routine.Call{Func: each}}, r.node))
}

// Filter keeps the rows for which f is true. Partitions may end up empty or
// uneven; Coalesce or Repartition mends that.
//
//	r.Filter(func(row) bool) *RDD
//	r.Filter(expression) *RDD
//
// Dependency: narrow.
// Partitioner: kept.
// Scala: rdd.filter(x => x % 2 == 0)
func (r *RDD) Filter(f any) *RDD {
	op, row := r.begin("Filter"), r.node.Schema
	test := op.rowFunction(r.node, f, "f", rowShape(row, "bool"), givesBool)
	return op.result(op.inPlace(row, routine.Filter{Call: routine.Call{Func: test}}, r.node))
}

func givesBool(f *fn.Func) error {
	if f.Emits || len(f.Results) != 1 || f.Results[0].Type.Kind() != reflect.Bool {
		return errors.New("the function must return bool")
	}
	return nil
}

// FlatMap replaces each row with any number of rows: the elements of the slice
// that f returns, or what it passes to emit, whose parameters name the columns.
//
//	r.FlatMap(func(row) []T) *RDD
//	r.FlatMap(func(row, emit func(columns))) *RDD
//	r.FlatMap(expression) *RDD
//
// Dependency: narrow.
// Partitioner: dropped; FlatMapValues keeps it.
// Scala: rdd.flatMap(line => line.split(" "))
func (r *RDD) FlatMap(f any) *RDD {
	op, row := r.begin("FlatMap"), r.node.Schema
	each := op.rowFunction(r.node, f, "f", rowShape(row, "[]T"), givesRows)
	return op.result(op.narrow(givenRows(each), routine.FlatMap{Call: routine.Call{Func: each}}, r.node))
}

// KeyBy puts the result of f in front of each row, as its key. Several results
// make one Row key.
//
//	r.KeyBy(func(row) K) *RDD
//	r.KeyBy(expression) *RDD
//
// Dependency: narrow.
// Partitioner: dropped.
// Scala: rdd.keyBy(word => word.length)
func (r *RDD) KeyBy(f any) *RDD {
	op := r.begin("KeyBy")
	keyed, width := op.keyBy(r.node, f)
	return op.result(op.asKey(keyed, width))
}

// byName returns the form that does an operator's work for a named column.
func byName(operator, name string) string {
	switch operator {
	case "SortBy":
		return fmt.Sprintf("OrderBy(%q)", name)
	case "KeyBy":
		return fmt.Sprintf("Agg(%q, Count()) or Join(other, On(%[1]q)), or put the column first with Select", name)
	default:
		return fmt.Sprintf("Agg(%q, Count()), with any aggregates after the key", name)
	}
}

// keyBy puts the width results of f in front of each row.
func (op operation) keyBy(n *plan.Node, f any) (keyed *plan.Node, width int) {
	if name, isName := f.(string); isName {
		op.Failf("it takes a function or an expression, not a name in quotes. By name, write %s", byName(op.Operator, name))
	}
	ref, f, isPlain := op.plainColumn(n, f)
	if isPlain {
		keyed = op.pick(n, slices.Concat([]column.Ref{ref}, column.All(n.Schema)))
		keyed.Partitioner = nil
		return keyed, 1
	}
	key := op.rowFunction(n, f, "key", rowShape(n.Schema, "K"), givesColumns)
	columns := key.Results
	if len(columns) > 1 {
		columns = columns.Distinct()
	} else if columns[0].Name == "" {
		columns = batch.Schema{{Name: "key", Type: columns[0].Type}}
	}
	return op.narrow(slices.Concat(columns, n.Schema), routine.KeyBy{Call: routine.Call{Func: key}}, n), len(columns)
}

// Pipe runs a command for each partition. It writes each row to the command as a
// line, and gives the lines that the command prints. The command is split into
// words, which may be quoted, and is not given to a shell.
//
//	r.Pipe(command) *RDD
//
// Dependency: narrow.
// Partitioner: dropped.
// Scala: rdd.pipe("tr a-z A-Z")
func (r *RDD) Pipe(command string) *RDD {
	op := r.begin("Pipe")
	words, err := shellquote.Split(command)
	if op.Must(err); len(words) == 0 {
		op.Failf("the command is empty")
	}
	if op.sc.executor == plan.Executor(op.sc.local) { // a cluster's executors have their own programs
		_, err = exec.LookPath(words[0])
		op.Must(err)
	}
	return op.result(op.narrow(batch.Schema{{Name: "value", Type: batch.String}}, routine.Pipe{Command: words}, r.node))
}
