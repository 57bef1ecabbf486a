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

// These are what the operators that take columns by name have in common.

// ref returns the column or path of n that a name means.
func (op operation) ref(n *plan.Node, name string) column.Ref {
	if c := op.computed; c != nil && c.has(name) {
		return c.refs[name]
	}
	ref, err := op.finder(n).Find(name)
	op.Must(op.explainUnknown(n, name, err))
	return ref
}

// explainUnknown adds to the error of a name what was probably meant.
func (op operation) explainUnknown(n *plan.Node, name string, err error) error {
	plain, signed := strings.CutPrefix(name, "-")
	switch {
	case !column.IsUnknown(err):
	case n.Method == "GroupBy" || n.Method == "GroupByKey":
		return fmt.Errorf("%w\n  %s gives each key and a slice of its rows. To summarise by name, leave it out: r.Agg(key, Sum(x))", err, n.Operator)
	case name == "Count" || name == "RowNumber":
		return fmt.Errorf("%w. Call an aggregate, as in %s()", err, name)
	case signed:
		return fmt.Errorf("there is no column %q. To sort downwards, write OrderBy(%q, Desc); to leave a column out, Drop(%[2]q)", name, plain)
	}
	return err
}

// expanded replaces each Cols and Except among names with the names of its columns, but for the keys.
func (op operation) expanded(n *plan.Node, names []string, keys ...column.Ref) (plain []string) {
	for _, name := range names {
		if !column.IsSet(name) {
			plain = append(plain, name)
			continue
		}
		members, err := op.finder(n).Members(name)
		op.Must(err)
		for _, key := range keys {
			members = slices.DeleteFunc(members, func(member string) bool { return member == key.Path && key.Column < len(op.visible(n)) })
		}
		if len(members) == 0 {
			op.Failf("%s leaves no column but the keys", column.Quoted(name))
		}
		plain = append(plain, members...)
	}
	return plain
}

// refs is ref for a list of names, among which Cols and Except may stand.
func (op operation) refs(n *plan.Node, names []string) []column.Ref {
	names = op.expanded(n, names)
	refs := make([]column.Ref, len(names))
	for i, name := range names {
		refs[i] = op.ref(n, name)
	}
	return refs
}

// keys is refs for the columns that rows are grouped by.
func (op operation) keys(n *plan.Node, names []string) []column.Ref {
	refs := op.refs(n, names)
	for i := range refs {
		refs[i] = refs[i].AsKey()
	}
	op.checkKey(column.Schema(refs))
	return refs
}

// column returns the index of a column, which the name must mean as a whole.
func (op operation) column(n *plan.Node, name string) int {
	ref := op.ref(n, name)
	if !ref.IsColumn() {
		op.Failf("%q lies inside column %q, and it takes whole columns: Select the path first", name, n.Schema[ref.Column].Name)
	}
	return ref.Column
}

// spread returns rows that have columns to add to or take from: the fields, if
// each row is one struct.
func (op operation) spread(n *plan.Node) *plan.Node {
	if n = op.records(n); isStruct(n.Schema) {
		return op.fields(n)
	}
	if n.Schema.IsOpen() {
		op.Failf("the cells of a Row that a function returned have no names: give them some with Named")
	}
	return n
}

// pick returns a step with a column for each ref. The rows stay placed if the key stays first.
func (op operation) pick(n *plan.Node, refs []column.Ref) *plan.Node {
	picked := op.narrow(column.Schema(refs), routine.Pick{Refs: refs}, n)
	if isKeyOf(refs[0]) && len(refs) > 1 {
		picked.Partitioner = n.Partitioner
	}
	return picked
}

// isKeyOf reports whether ref is what a partitioner places rows by.
func isKeyOf(ref column.Ref) bool { return ref.IsColumn() && ref.Column == 0 }

// leading returns rows that start with a column for each ref, and says where each
// of n's own columns then is. None of those is there twice without need.
func (op operation) leading(n *plan.Node, refs []column.Ref) (rows *plan.Node, places []int) {
	refs, places = slices.Clip(refs), slices.Repeat([]int{-1}, len(n.Schema))
	for i, ref := range refs {
		if ref.IsColumn() {
			places[ref.Column] = i
		}
	}
	for c := range places {
		if places[c] < 0 {
			places[c], refs = len(refs), append(refs, column.At(n.Schema, c))
		}
	}
	return op.pick(n, refs), places
}

// rearranged returns the listed columns of n, described by schema.
func (op operation) rearranged(n *plan.Node, schema batch.Schema, columns []int) *plan.Node {
	return op.narrow(schema, routine.Project{Columns: columns}, n)
}

// shuffleCount returns the partition count of a verb's shuffle. It runs no job, so
// after a sort it may be more than the rows have.
func (op operation) shuffleCount(n *plan.Node) int {
	if op.sc.parallelism > 0 {
		return op.sc.parallelism
	}
	return max(n.Partitions(), 1)
}

// fewer joins many partitions into two for each core, for a step that gains by
// seeing many rows together.
func (op operation) fewer(n *plan.Node) *plan.Node {
	const many = 16
	if n.Partitions() <= many || n.Partitions() <= 4*op.defaultCount() {
		return n
	}
	return op.node(&plan.Node{Layout: plan.Coalesced, Schema: n.Schema, Parents: []*plan.Node{n}, Wanted: 2 * op.defaultCount()})
}

// byKey brings the rows of each key, which is the first width columns, into one
// partition. With no key, that is all the rows.
func (op operation) byKey(n *plan.Node, width, partitions int) *plan.Node {
	route := plan.Hash(partitions)
	if width == 0 {
		route = &plan.Partitioner{Placement: plan.RoundRobin, N: 1}
	}
	shuffled := narrowable(op.shuffle(n, route, width))
	if width != 1 {
		shuffled.Partitioner = nil // a partitioner is known by one column
	}
	return shuffled
}
