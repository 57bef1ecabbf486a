package rdd

import (
	"cmp"
	"math"
	"reflect"

	"github.com/gospark-shell/gospark/internal/jvm"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Collect returns all the rows, in the order of the partitions. A row of several
// columns is a Row. A result over 1 GiB is refused; spark.driver.maxResultSize
// changes that.
//
//	r.Collect() []any
//
// Scala: rdd.collect()
func (r *RDD) Collect() []any {
	op := r.begin("Collect")
	return op.titled(op.collect(r.node, nil), r.node.Schema)
}

func (op operation) collect(n *plan.Node, partitions []int) []any {
	var all pile
	op.run(plan.Job{Root: n, Partitions: partitions, Deliver: always(op.bounded(all.add))})
	rows := make([]any, 0, all.rows)
	all.drain(func(b *batch.Batch) { rows = boxed(rows, n.Schema, b) })
	return rows
}

// CollectInto is Collect into a typed slice, whose contents it replaces. A row
// binds to the element type as it would to a function's parameter.
//
//	r.CollectInto(&slice)
//
// Scala: rdd.collect()
func (r *RDD) CollectInto(slice any) {
	op := r.begin("CollectInto")
	target := reflect.ValueOf(slice)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Slice {
		op.Failf("it needs the address of a slice, such as &rows for var rows []%s, not %s", elementType(r.node.Schema), describe(slice))
	}
	list := batch.Make(batch.TypeOf(target.Type().Elem()), 1)
	bind, err := fn.BindElements(r.node.Schema, list.Type)
	if err != nil {
		op.Failf("the rows (%s) do not fit %s: %w", r.node.Schema, list.Type, err)
	}
	var all pile
	keep := op.bounded(all.add)
	op.run(plan.Job{Root: r.node, Need: bind.Uses, Deliver: always(func(b *batch.Batch) { keep(batch.New(bind.Apply(b, 0)...)) })})
	list.SetElement(0, all.joined(batch.Schema{{Type: list.Type.Elem()}}).Cols[0])
	target.Elem().Set(list.Slot(0))
}

// Count returns the number of rows.
//
//	r.Count() int
//
// Scala: rdd.count()
func (r *RDD) Count() int { return r.begin("Count").total(r.node) }

func (op operation) total(n *plan.Node) (rows int) {
	for _, size := range op.sizes(n, op.partitions(n), false) {
		rows += size
	}
	return rows
}

// First returns the first row, and fails if there is none.
//
//	r.First() any
//
// Scala: rdd.first()
func (r *RDD) First() any {
	op := r.begin("First")
	first := op.only(r.node.Schema, op.take(r.node, 1))
	if row, ok := first.(Row); ok && len(r.node.Schema) > 1 {
		op.titled(row, r.node.Schema)
	}
	return first
}

// only returns the one row of an action that needs some.
func (op operation) only(schema batch.Schema, rows *batch.Batch) any {
	if rows.N == 0 {
		op.Failf("the RDD is empty")
	}
	return schema.Box(rows.Cols, 0)
}

// IsEmpty reports whether there is no row. It stops at the first.
//
//	r.IsEmpty() bool
//
// Scala: rdd.isEmpty()
func (r *RDD) IsEmpty() bool { return r.begin("IsEmpty").take(r.node, 1).N == 0 }

// Take returns the first k rows. It computes the first partition only as far as
// it must, and more partitions only if that was not enough.
//
//	r.Take(k) []any
//
// Scala: rdd.take(3)
func (r *RDD) Take(k int) []any {
	op := r.begin("Take")
	return op.titled(boxed([]any{}, r.node.Schema, op.take(r.node, op.rowCount(k))), r.node.Schema)
}

func (op operation) take(n *plan.Node, k int) *batch.Batch {
	var all pile
	keep, round := op.bounded(all.add), 0
	for from, to := 0, 1; all.rows < k && from < op.partitions(n); from, to = to, 5*to {
		limited := op.narrow(n.Schema, routine.Limit{K: k - all.rows}, n)
		round = cmp.Or(round, limited.ID)
		op.run(plan.Job{
			Root: limited, Partitions: upTo(from, min(to, n.Partitions())), Few: true, Round: round,
			Deliver: func(_ int, b *batch.Batch) bool {
				keep(b.Slice(0, min(b.N, k-all.rows)))
				return all.rows < k
			},
		})
	}
	return all.joined(n.Schema)
}

// Top returns the k greatest rows, greatest first. Rows order column by column. It
// needs no shuffle, so it is much cheaper than a sort.
//
//	r.Top(k) []any
//
// Scala: rdd.top(3)
func (r *RDD) Top(k int) []any {
	op := r.begin("Top")
	return op.titled(boxed([]any{}, r.node.Schema, op.top(r.node, k, Desc)), r.node.Schema)
}

// TakeOrdered returns the k least rows, least first, as Top returns the greatest.
//
//	r.TakeOrdered(k) []any
//
// Scala: rdd.takeOrdered(3)
func (r *RDD) TakeOrdered(k int) []any {
	op := r.begin("TakeOrdered")
	return op.titled(boxed([]any{}, r.node.Schema, op.top(r.node, k, Asc)), r.node.Schema)
}

func (op operation) top(n *plan.Node, k int, order Order) *batch.Batch {
	op.checkSortBy(n.Schema[:1])
	if op.checkOrder(n.Schema); op.rowCount(k) == 0 {
		return n.Schema.Empty()
	}
	first := routine.Top{K: k, Descending: order == Desc}
	return op.merge(op.narrow(n.Schema, first, n), first)
}

// TakeSample returns exactly k rows in random order, or without replacement all of
// them if there are fewer. The same seed gives the rows that Spark gives.
//
//	r.TakeSample(withReplacement, k, seed?) []any
//
// Scala: rdd.takeSample(false, 3, 42)
func (r *RDD) TakeSample(withReplacement bool, k int, seed ...any) []any {
	op := r.begin("TakeSample")
	random := jvm.NewRandom(op.seed(seed))
	if op.rowCount(k) == 0 {
		return []any{}
	}
	total := op.total(r.node)
	rows := []any{}
	switch {
	case total == 0:
	case !withReplacement && k >= total:
		rows = op.collect(r.node, nil)
	case k > math.MaxInt32:
		op.Failf("%d rows are too many to take", k)
	default:
		for tries := 0; len(rows) < k; tries++ {
			if tries == 10 {
				op.Failf("the RDD has fewer rows than when they were counted: Cache it")
			}
			rows = op.collect(op.sample(r.node, withReplacement, jvm.Oversample(withReplacement, k, total), int64(random.Int())), nil)
		}
	}
	for i := len(rows) - 1; i > 0; i-- {
		j := random.Below(i + 1)
		rows[i], rows[j] = rows[j], rows[i]
	}
	return op.titled(rows[:min(k, len(rows))], r.node.Schema)
}

// Lookup returns the values of one key. If a hash or range partitioner has placed
// the rows, it computes only that key's partition.
//
//	r.Lookup(key) []any
//
// Scala: pairs.lookup("a")
func (r *RDD) Lookup(key any) []any {
	op := r.begin("Lookup")
	defer op.own()
	pairs := op.pairs(r.node)
	op.checkKey(pairs.Schema[:1])
	wanted := op.key(key, pairs.Schema[0].Type)
	var partitions []int
	if p := pairs.Partitioner; p != nil && p.Placement != plan.ByFunc && op.partitions(pairs) > 0 {
		target := []int32{0}
		op.checkRoute(p, pairs.Schema[:1])
		routine.NewRouter(p, pairs.Schema[:1], 0, nil)(batch.New(wanted), target)
		partitions = []int{int(target[0])}
	}
	matches := op.narrow(pairs.Schema, routine.Match{Key: wanted}, pairs)
	return op.collect(op.project(matches, 1, len(pairs.Schema)), partitions)
}
