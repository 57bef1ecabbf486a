package rdd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// JoinKey is a pair of columns that a join matches.
type JoinKey struct {
	left  string
	right []string
	asOf  bool
}

// On names a column that a join or SubtractByKey matches rows by, and its name in
// the other RDD if that differs. Give one On for each column of the key. A join then
// has the keys, the other columns of r, and the other columns of other. As in SQL a
// missing value matches nothing, and an int meets a float64 as a float64. Unless it
// is given p, a join sends a side that is known to be small to every partition, and
// shuffles nothing.
//
//	r.Join(other, On(left, right?)..., p?) *RDD
//
// Scala: df.join(other, df("city") === other("town"))
func On(left string, right ...string) JoinKey { return JoinKey{left: left, right: slices.Clone(right)} }

// AsOf, among a join's Ons or alone, matches each row of r with one row of other: that with
// the greatest value of a column that is not above its own, and of several the last. Both
// columns stay in the result, and a missing value matches nothing. It is for Join,
// LeftOuterJoin and SubtractByKey.
//
//	r.Join(other, On(…)..., AsOf(left, right?), p?) *RDD
func AsOf(left string, right ...string) JoinKey {
	return JoinKey{left: left, right: slices.Clone(right), asOf: true}
}

func (on JoinKey) rightName() string { return append(slices.Clip(on.right), on.left)[0] }

// splitOns returns the Ons among a join's arguments, and the others.
func (op operation) splitOns(arguments []any) (ons []JoinKey, others []any) {
	for _, argument := range flattened(arguments) {
		switch argument := argument.(type) {
		case JoinKey:
			if argument.asOf && (len(argument.right) > 1 || slices.ContainsFunc(ons, isAsOf)) {
				op.Failf("it takes one AsOf, with one column of each RDD")
			}
			if len(argument.right) > 1 {
				op.Failf("On takes one column of each RDD: for several, write On(%s), On(%s)", column.Quoted(argument.left), column.Quoted(argument.right[0]))
			}
			ons = append(ons, argument)
		case string:
			op.Must(column.CheckOne(argument))
			op.Failf("to match rows by a column, write On(%q)", argument)
		default:
			others = append(others, argument)
		}
	}
	return ons, others
}

func isAsOf(on JoinKey) bool { return on.asOf }

// joinKeys returns the key columns of two sides, with one type for each pair.
func (op operation) joinKeys(left, right *plan.Node, ons []JoinKey) (leftKeys, rightKeys []column.Ref) {
	for _, on := range slices.DeleteFunc(slices.Clone(ons), isAsOf) {
		a, b := op.matched(left, right, on)
		op.checkNotTwoKeys(left, right, on)
		leftKeys, rightKeys = append(leftKeys, a), append(rightKeys, b)
	}
	op.checkKey(column.Schema(leftKeys))
	return leftKeys, rightKeys
}

// matched returns a pair of columns, with one type.
func (op operation) matched(left, right *plan.Node, on JoinKey) (a, b column.Ref) {
	a, b = op.sideKey(left, "left", on.left), op.sideKey(right, "right", on.rightName())
	switch x, y := a.Field.Type, b.Field.Type; {
	case x == y:
	case x == batch.Any || a.Field.Blank || x == batch.Int && y == batch.Float:
		a = a.As(y)
	case y == batch.Any || b.Field.Blank || y == batch.Int && x == batch.Float:
		b = b.As(x)
	default:
		op.Failf("%s is %s and %s is %s, so they cannot match: give them one type with WithColumn first", a.Path, x, b.Path, y)
	}
	return a.AsKey(), b.AsKey()
}

// asOf returns the value of each side that an AsOf compares, or nil if there is none.
func (op operation) asOf(left, right *plan.Node, ons []JoinKey, leftKeys, rightKeys []column.Ref) []column.Ref {
	i := slices.IndexFunc(ons, isAsOf)
	if i < 0 {
		return nil
	}
	a, b := op.matched(left, right, ons[i])
	if isAmong(a, leftKeys) || isAmong(b, rightKeys) {
		op.Failf("an On names the column of AsOf too, so only equal values would match: leave out one of them")
	}
	op.checkSortBy(batch.Schema{a.Field, b.Field})
	op.checkOrder(column.Schema(leftKeys))
	return []column.Ref{a, b}
}

// isAmong reports whether a value is one of the keys, or lies inside one.
func isAmong(ref column.Ref, keys []column.Ref) bool {
	return slices.ContainsFunc(keys, func(key column.Ref) bool {
		return key.Column == ref.Column && strings.HasPrefix(ref.Path+".", key.Path+".")
	})
}

// checkNotTwoKeys refuses an On(a, b) that may mean a key of two columns, since both sides have
// both. Where a table is joined to itself, as employees are to their bosses, that is to be expected.
func (op operation) checkNotTwoKeys(left, right *plan.Node, on JoinKey) {
	if left == right || len(on.right) == 0 || on.left == on.right[0] ||
		!slices.Contains(left.Schema.Names(), on.right[0]) || !slices.Contains(right.Schema.Names(), on.left) {
		return
	}
	doubt := fmt.Sprintf("On(%q, %q) matches %[1]q of the left RDD with %[2]q of the right. For a key of both columns, write On(%[1]q), On(%[2]q)", on.left, on.right[0])
	if rowsFrom(left) != rowsFrom(right) {
		op.Failf("both RDDs have both columns, and %s; if it is meant, Rename the right's %q first", doubt, on.right[0])
	}
	op.host().Warn("%s: %s.", op.Label, doubt)
}

// rowsFrom returns the node whose rows n has, after any steps that take them one by one.
func rowsFrom(n *plan.Node) *plan.Node {
	for n.Layout == plan.Aligned && len(n.Parents) == 1 {
		n = n.Parents[0]
	}
	return n
}

func (op operation) sideKey(n *plan.Node, side, name string) column.Ref {
	ref, err := op.finder(n).Find(name)
	if err != nil {
		op.Must(fmt.Errorf("in the %s RDD, %w", side, err))
	}
	return op.finder(n).Typed(ref.Dereferenced())
}

// keysFirst returns rows that start with the keys, and lack the columns that those stand for.
// It makes values, which are among the others, refer to their new places.
func (op operation) keysFirst(n *plan.Node, keys, values []column.Ref) *plan.Node {
	others := slices.DeleteFunc(column.All(n.Schema), func(ref column.Ref) bool { return isAmong(ref, keys) })
	for i, value := range values {
		values[i].Column = len(keys) + slices.IndexFunc(others, func(ref column.Ref) bool { return ref.Column == value.Column })
	}
	return op.pick(n, slices.Concat(keys, others))
}

// joinOn is a join by named columns.
func (op operation) joinOn(left, right *plan.Node, ons []JoinKey, p []any, keepLeft, keepRight bool) *plan.Node {
	if keepRight && slices.ContainsFunc(ons, isAsOf) {
		op.Failf("AsOf finds a match for each row of the left RDD, so it goes in Join or LeftOuterJoin")
	}
	left, right = op.spread(left), op.spread(right)
	leftKeys, rightKeys := op.joinKeys(left, right, ons)
	width, asOf := len(leftKeys), op.asOf(left, right, ons, leftKeys, rightKeys)
	left, right = op.keysFirst(left, leftKeys, asOf[:len(asOf)/2]), op.keysFirst(right, rightKeys, asOf[len(asOf)/2:])
	key := slices.Clone(left.Schema[:width])
	for i := range key {
		key[i].Nullable = keepLeft && key[i].Nullable || keepRight && right.Schema[i].Nullable
	}
	schema := slices.Concat(key, orMissing(left.Schema[width:], keepRight), orMissing(right.Schema[width:], keepLeft))
	k := routine.Join{Width: width, KeepStreamed: keepLeft, KeepHeld: keepRight, AsOf: asOf}
	switch {
	case len(p) > 0:
	case !keepRight && op.isSmall(right, left):
		return op.broadcast(schema, k, left, right)
	case !keepLeft && asOf == nil && op.isSmall(left, right):
		return op.broadcast(schema, routine.Join{Width: width, KeepStreamed: keepRight, HeldFirst: true}, right, left)
	}
	return op.shuffleJoin(schema, k, left, right, p)
}

// subtractOn keeps the rows of left that match none of right.
func (op operation) subtractOn(left, right *plan.Node, ons []JoinKey, p []any) *plan.Node {
	leftKeys, rightKeys := op.joinKeys(left, right, ons)
	rows, places := op.leading(left, leftKeys)
	k := routine.Join{Width: len(leftKeys), Unmatched: true, AsOf: op.asOf(left, right, ons, leftKeys, rightKeys)}
	if k.AsOf != nil {
		rightKeys = append(rightKeys, k.AsOf[1])
		k.AsOf[0].Column, k.AsOf[1] = places[k.AsOf[0].Column], column.At(column.Schema(rightKeys), k.Width)
	}
	keys := op.pick(right, rightKeys)
	if len(p) == 0 && op.isSmall(keys, rows) {
		return op.rearranged(op.broadcast(rows.Schema, k, rows, keys), left.Schema, places)
	}
	keys = op.narrow(keys.Schema, routine.Combine{Keys: column.All(keys.Schema)}, keys)
	return op.rearranged(op.shuffleJoin(rows.Schema, k, rows, keys, p), left.Schema, places)
}

func (op operation) broadcast(schema batch.Schema, k routine.Join, streamed, small *plan.Node) *plan.Node {
	k.Small = new(routine.Small)
	n := op.inPlace(schema, k, streamed)
	n.Broadcast = small
	n.AddBytes(small)
	return n
}

func (op operation) shuffleJoin(schema batch.Schema, k routine.Join, left, right *plan.Node, p []any) *plan.Node {
	if k.Width == 0 {
		joined := op.narrow(schema, k, op.byKey(left, 0, 1), op.byKey(right, 0, 1))
		if route := op.partitioner(p); route != nil {
			return op.shuffle(joined, route, 1)
		}
		return joined
	}
	if k.Width == 1 {
		route := op.partitionerOr(p, left, right)
		return op.inPlace(schema, k, narrowable(op.placed(left, route)), narrowable(op.placed(right, route)))
	}
	route := op.partitioner(p)
	if route == nil {
		route = plan.Hash(max(op.shuffleCount(left), op.shuffleCount(right)))
	}
	return op.narrow(schema, k, narrowable(op.shuffle(left, route, k.Width)), narrowable(op.shuffle(right, route, k.Width)))
}

// isSmall reports whether the plan alone shows that n's rows take little memory, or little beside
// those of the other side. A job will hold only the columns that it uses, which is often far less.
func (op operation) isSmall(n, other *plan.Node) bool {
	const small, modest, bytesForStep = 16 << 20, 256 << 20, 1 << 10 // the last bounds this walk
	size, mostBytes := int64(0), int64(small)
	if op.sc.cluster == nil { // there each task would get a copy
		mostBytes = max(small, min(modest, other.Bytes/2, op.sc.budget.Total/16))
	}
	for todo := []*plan.Node{n}; len(todo) > 0 && size <= mostBytes; {
		n, todo = todo[len(todo)-1], todo[:len(todo)-1]
		bytes, known := ownBytes(n)
		if !known {
			return false
		}
		size, todo = size+bytes+bytesForStep, append(todo, n.Parents...)
	}
	return size <= mostBytes
}

// ownBytes returns the size of a source. It is 0 for a step that cannot give much
// more than it takes, and unknown for any other.
func ownBytes(n *plan.Node) (bytes int64, known bool) {
	switch n.Routine.(type) {
	case interface{ Bytes() int64 }:
		return n.Bytes, n.Bytes >= 0
	case nil, routine.Project, routine.Pick, routine.Fields, routine.Cast, routine.Filter, routine.DropNulls, routine.Fill,
		routine.Sort, routine.OrderBy, routine.Limit, *routine.Skip, routine.Contenders, routine.FirstOfKey, routine.Place,
		routine.Combine, routine.Finish, *routine.Number, routine.FewValues:
		return 0, true
	case routine.Map, routine.KeyBy, routine.WithColumn, routine.Aggregate:
		for _, f := range n.Funcs() {
			if slices.ContainsFunc(f.Results.Types(), func(t *batch.Type) bool { return !t.IsNumber() && t != batch.Bool && t != batch.Time }) {
				return 0, false
			}
		}
		return 0, true
	default:
		return 0, false
	}
}
