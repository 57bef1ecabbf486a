package rdd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// The verbs take names, which are strings. For an expression in a name's place the shell
// makes a name up, and says with Let what it stands for. The verb first computes each as a
// hidden last column, and then finds it by that name as it would any other.

// definition is what Let was told.
type definition struct {
	name       string
	expression any
}

// Let makes a name stand for an Expression, in the Select, OrderBy, Limit, Agg, Window or
// Pivot that comes next. The shell calls it for you, and :save x.go writes it out.
func (r *RDD) Let(name string, expression any) *RDD {
	r.begin("Let")
	defined := *r
	defined.lets = append(slices.Clip(r.lets), definition{name, expression})
	return &defined
}

// Let makes a name among an aggregate's arguments stand for an Expression.
func (a Aggregate) Let(name string, expression any) Aggregate {
	a.lets = append(slices.Clip(a.lets), definition{name, expression})
	return a
}

// quoted gives an argument of the aggregate as it was typed.
func (a Aggregate) quoted(name string) string {
	if text := strings.TrimSpace(name); slices.ContainsFunc(a.lets, func(d definition) bool { return strings.TrimSpace(d.name) == text }) {
		return strings.TrimPrefix(text, "=")
	}
	return column.Quoted(name)
}

// computed is the hidden columns of one operator.
type computed struct {
	rows    *plan.Node // which end in them
	visible int        // the columns before
	refs    map[string]column.Ref
}

// let returns rows with a hidden column for each definition, and the operation that finds
// those. It gives each of the aggregates' definitions a name that no other has.
func (op operation) let(rows *plan.Node, lets []definition, aggregates ...Aggregate) (operation, *plan.Node) {
	if op.computed == nil {
		op.computed = &computed{rows: rows, visible: len(rows.Schema)}
	}
	op.computed.refs = map[string]column.Ref{}
	for _, d := range lets {
		op.define(d)
	}
	for i, a := range aggregates {
		aggregates[i].columns = slices.Clone(a.columns)
		for _, d := range a.lets {
			at := slices.Index(a.columns, d.name)
			for op.computed.has(d.name) {
				d.name += " "
			}
			if op.define(d); at >= 0 {
				aggregates[i].columns[at] = d.name
			}
		}
	}
	return op, op.computed.rows
}

func (c *computed) has(name string) bool {
	_, has := c.refs[name]
	return has
}

func (op operation) define(d definition) {
	c := op.computed
	ref, written, isPlain := op.plainColumn(c.rows, d.expression)
	switch e, ok := written.(Expression); {
	case !ok:
		op.Failf("%s is not an Expression", describe(written))
	case isPlain:
		c.refs[d.name] = ref
	case e.Func != nil:
		f, last := op.rowFunction(c.rows, e, "f", shape{"columns", "T"}, givesOneColumn), len(c.rows.Schema)
		result := f.Results[0]
		c.rows = op.withColumn(c.rows, last, op.newName(result.Name), f)
		ref = column.At(c.rows.Schema, last)
		ref.Field.Yields = result.Yields
		c.refs[d.name] = ref
	}
}

// visible returns the columns of n that are not hidden.
func (op operation) visible(n *plan.Node) batch.Schema {
	if c := op.computed; c != nil && n == c.rows {
		return n.Schema[:c.visible]
	}
	return n.Schema
}

// unhidden takes the hidden columns out of rows that have them where they were added.
func (op operation) unhidden(n *plan.Node) *plan.Node {
	from, to := op.computed.visible, len(op.computed.rows.Schema)
	if from == to {
		return n
	}
	return op.rearranged(n, slices.Concat(n.Schema[:from], n.Schema[to:]), slices.Concat(upTo(0, from), upTo(to, len(n.Schema))))
}

// mapped gives a column for each of some expressions, among which Cols and Except may stand.
func (op operation) mapped(n *plan.Node, expressions []any) *plan.Node {
	var lets []definition
	var names []string
	for i, e := range expressions {
		name, _ := e.(string)
		if !column.IsSet(name) {
			name = "=" + strconv.Itoa(i)
			lets = append(lets, definition{name, e})
		}
		names = append(names, name)
	}
	op, n = op.let(n, lets)
	return op.pick(n, op.refs(n, names))
}
