package rdd

import (
	"errors"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Drop leaves out the named columns, and keeps the others.
//
//	r.Drop(names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept if the key stays.
// Scala: df.drop("a", "b")
func (r *RDD) Drop(names ...string) *RDD {
	op := r.begin("Drop")
	rows := op.spread(r.node)
	if len(names) == 0 {
		op.Failf("name at least one of the columns %q", rows.Schema.Names())
	}
	dropped := make([]bool, len(rows.Schema))
	for _, name := range op.expanded(rows, names) {
		dropped[op.column(rows, name)] = true
	}
	kept := slices.DeleteFunc(column.All(rows.Schema), func(ref column.Ref) bool { return dropped[ref.Column] })
	if len(kept) == 0 {
		op.Failf("that would leave no column")
	}
	return op.result(op.pick(rows, kept))
}

// Rename gives columns new names. It takes all the pairs at once, so two columns
// can swap names.
//
//	r.Rename(old, new, ...) *RDD
//
// Dependency: narrow.
// Partitioner: kept.
// Scala: df.withColumnRenamed("old", "new")
func (r *RDD) Rename(names ...string) *RDD {
	op := r.begin("Rename")
	rows := op.spread(r.node)
	if len(names) == 0 || len(names)%2 == 1 {
		op.Failf("it takes pairs of an old name and a new one, as in Rename(%q, \"new\")", rows.Schema[0].Name)
	}
	schema, renamed := slices.Clone(rows.Schema), map[int]bool{}
	for pair := range slices.Chunk(names, 2) {
		c := op.column(rows, pair[0])
		if renamed[c] {
			op.Failf("column %q is renamed twice", rows.Schema[c].Name)
		}
		schema[c].Name, renamed[c] = op.newName(pair[1]), true
	}
	return op.result(op.inPlace(schema, nil, rows))
}

func (op operation) newName(name string) string {
	if name == "" {
		op.Failf("a column's name cannot be empty")
	}
	op.Must(column.CheckOne(name))
	return name
}

// WithColumn adds an expression, or the result of f, as a last column, or puts it in place of the
// column that has exactly that name. The names of f's parameters pick the columns
// that it takes. Where one of those is missing and its parameter is no pointer, f
// is not called and the result is missing. A result of type *T makes a column of T,
// with nil as a missing value.
//
//	r.WithColumn(name, expression) *RDD
//	r.WithColumn(name, func(columns) T) *RDD
//
// Dependency: narrow.
// Partitioner: kept, unless the key is replaced.
// Scala: df.withColumn("kg", $"grams" / 1000)
func (r *RDD) WithColumn(name string, f any) *RDD {
	op := r.begin("WithColumn")
	rows := op.spread(r.node)
	c := slices.Index(rows.Schema.Names(), op.newName(name))
	if c < 0 {
		c = len(rows.Schema)
	}
	var added *plan.Node
	if ref, f, isPlain := op.plainColumn(rows, f); isPlain {
		refs := column.All(rows.Schema)
		ref.Field.Name, ref.Path = name, name
		added = op.pick(rows, slices.Concat(refs[:c], []column.Ref{ref}, refs[min(c+1, len(refs)):]))
	} else {
		added = op.withColumn(rows, c, name, op.rowFunction(rows, f, "f", rowShape(present(someColumns(rows.Schema)), "T"), givesOneColumn))
	}
	if c == 0 {
		return op.unplaced(added)
	}
	return op.result(added)
}

// withField returns schema with field as column c, which may be a new last one.
func withField(schema batch.Schema, c int, field batch.Field) batch.Schema {
	return slices.Concat(schema[:c], batch.Schema{field}, schema[min(c+1, len(schema)):])
}

// addsColumn is the rule that marks the function of WithColumn.
func (op operation) addsColumn(f *fn.Func) error {
	f.AddsColumn = op.Operator == "WithColumn"
	return nil
}

func givesOneColumn(f *fn.Func) error {
	if f.Emits || len(f.Results) != 1 {
		return errors.New("the function must return one value, and may return an error after it")
	}
	return nil
}

// FillNulls puts value in each missing cell of the named columns or, with no
// names, of all the columns that it fits. An int fits a float64 column, and a
// float64 never fits an int column.
//
//	r.FillNulls(value, names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept, unless the key is filled.
// Scala: df.na.fill(0, Seq("units"))
func (r *RDD) FillNulls(value any, names ...string) *RDD {
	op := r.begin("FillNulls")
	rows := op.spread(r.node)
	if value == nil {
		op.Failf("the value is nil, which is itself missing")
	}
	columns := upTo(0, len(rows.Schema))
	if len(names) > 0 {
		columns = columns[:0]
		for _, name := range op.expanded(rows, names) {
			columns = append(columns, op.column(rows, name))
		}
	}
	refs := column.All(rows.Schema)
	var k routine.Fill
	for _, c := range columns {
		plain := refs[c].Dereferenced()
		filler, fits := fillerFor(value, plain.Field.Type)
		if fits {
			refs[c], k.Columns, k.Values = plain, append(k.Columns, c), append(k.Values, filler)
		} else if len(names) > 0 {
			op.Failf("%s does not fit column %q, which is %s", describe(value), plain.Field.Name, plain.Field.Shown())
		}
	}
	if k.Columns == nil {
		op.Failf("%s fits none of the columns (%s)", describe(value), rows.Schema)
	}
	filled := op.inPlace(column.Schema(refs), k, op.pick(rows, refs))
	for _, c := range k.Columns {
		filled.Schema[c].Nullable, filled.Schema[c].Blank, filled.Schema[c].Nested = false, false, nil
	}
	if slices.Contains(k.Columns, 0) && rows.Schema[0].MayMiss() {
		return op.unplaced(filled)
	}
	return op.result(filled)
}

func fillerFor(value any, t *batch.Type) (filler batch.Vector, fits bool) {
	if reflect.ValueOf(value).CanFloat() && t.IsNumber() && t.Kind() != reflect.Float32 && t.Kind() != reflect.Float64 {
		return filler, false
	}
	filler, err := fn.Constant(value, t)
	return filler, err == nil
}

// Explode gives a row for each element of a list, with the element in the list's
// place. A row whose list is empty or missing gives none. A list that lies inside
// a column is left there, and its elements become a last column.
//
//	r.Explode(name) *RDD
//
// Dependency: narrow.
// Partitioner: kept, unless the list is the key.
// Scala: df.withColumn("tags", explode($"tags"))
func (r *RDD) Explode(name string) *RDD {
	op := r.begin("Explode")
	rows := op.spread(r.node)
	list := op.ref(rows, name)
	refs, c := column.All(rows.Schema), list.Column
	if !list.IsColumn() {
		refs, c = append(refs, list), len(refs)
	}
	refs[c] = op.list(op.finder(rows).Typed(list.Dereferenced()))
	lists := op.pick(rows, refs)
	held, element := op.finder(rows).Elements(refs[c], c)
	held.Name, element.Field.Name = lists.Schema[c].Name, lists.Schema[c].Name
	exploded := op.inPlace(withField(lists.Schema, c, held), routine.Explode{Column: c}, lists)
	refs = column.All(exploded.Schema)
	refs[c] = element
	if c == 0 {
		return op.unplaced(op.pick(exploded, refs))
	}
	return op.result(op.pick(exploded, refs))
}

// list checks that values are lists, or may turn out to be.
func (op operation) list(ref column.Ref) column.Ref {
	switch t := ref.Field.Type; {
	case t.Kind() == reflect.Interface || t.Kind() == reflect.Array:
		return ref.As(batch.ListType)
	case t.Kind() != reflect.Slice:
		op.Failf("it needs a list, and %s is %s", ref.Path, ref.Field.Shown())
	}
	return ref
}

// Using names the columns, or paths, that f takes: one for each parameter. In the
// shell the parameters' own names do that. A compiled program has no such names.
//
//	rdd.Using(f, names...)
func Using(f any, names ...string) any { return fn.Using{Func: f, Columns: slices.Clone(names)} }
