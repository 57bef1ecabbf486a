package rdd_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/gospark-shell/gospark/rdd"
)

// table is the model of the verbs: rows of ints, floats, strings and nils, in order.
type table []Row

func cellsOf(row Row, columns []int) (cells Row) {
	for _, c := range columns {
		cells = append(cells, row[c])
	}
	return cells
}

func keyOf(row Row, columns []int) string { return fmt.Sprintf("%#v", cellsOf(row, columns)) }

// groups returns the indexes of each key's rows, keys in the order of their first rows.
func (t table) groups(keys []int) (groups [][]int) {
	numbers := map[string]int{}
	for i, row := range t {
		key := keyOf(row, keys)
		if _, known := numbers[key]; !known {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groups[numbers[key]] = append(groups[numbers[key]], i)
	}
	return groups
}

func (t table) rowsAt(indexes []int) (rows table) {
	for _, i := range indexes {
		rows = append(rows, t[i])
	}
	return rows
}

// values returns a column's values that are not missing.
func (t table) values(c int) (values []any) {
	for _, row := range t {
		if row[c] != nil {
			values = append(values, row[c])
		}
	}
	return values
}

func number(cell any) float64 {
	if n, ok := cell.(int); ok {
		return float64(n)
	}
	return cell.(float64)
}

func compareCells(a, b any, descending bool) int {
	switch {
	case a == nil && b == nil:
		return 0
	case a == nil:
		return 1
	case b == nil:
		return -1
	case descending:
		a, b = b, a
	}
	if text, ok := a.(string); ok {
		return cmp.Compare(text, b.(string))
	}
	return cmp.Compare(number(a), number(b))
}

func (t table) orderBy(columns []int, descending []bool) table {
	return slices.SortedStableFunc(slices.Values(t), func(a, b Row) (order int) {
		for i, c := range columns {
			order = cmp.Or(order, compareCells(a[c], b[c], descending[i]))
		}
		return order
	})
}

func (t table) limit(n int, keys []int) table {
	var kept []int
	for _, group := range t.groups(keys) {
		kept = append(kept, group[:min(n, len(group))]...)
	}
	slices.Sort(kept)
	return t.rowsAt(kept)
}

// summary is an aggregate, and its value for some rows.
type summary struct {
	rdd.Aggregate
	of func(rows table) any
}

// ofValues makes a summary that is missing where column c has no value.
func ofValues(a rdd.Aggregate, c int, f func(values []any) any) summary {
	return summary{a, func(rows table) any {
		if values := rows.values(c); values != nil {
			return f(values)
		}
		return nil
	}}
}

func total(values []any) (sum float64) {
	for _, value := range values {
		sum += number(value)
	}
	return sum
}

func deviation(lessOne int) func([]any) any {
	return func(values []any) any {
		if len(values) == lessOne {
			return nil
		}
		mean, squares := total(values)/float64(len(values)), 0.0
		for _, value := range values {
			squares += math.Pow(number(value)-mean, 2)
		}
		return math.Sqrt(squares / float64(len(values)-lessOne))
	}
}

func ascending(a, b any) int { return compareCells(a, b, false) }

func quantile(q float64) func([]any) any {
	return func(values []any) any {
		slices.SortFunc(values, ascending)
		at := q * float64(len(values)-1)
		low, high := number(values[int(at)]), number(values[int(math.Ceil(at))])
		return low + (high-low)*(at-math.Floor(at))
	}
}

func commonest(values []any) (best any) {
	counts := map[any]int{}
	for _, value := range slices.SortedFunc(slices.Values(values), ascending) {
		if counts[value]++; counts[value] > counts[best] {
			best = value
		}
	}
	return best
}

// summaries returns the aggregates of a column; with numeric, also those for numbers.
func summaries(name string, c int, numeric bool) []summary {
	all := []summary{
		{rdd.Count(), func(rows table) any { return len(rows) }},
		{rdd.Count(name), func(rows table) any { return len(rows.values(c)) }},
		{rdd.CountDistinct(name), func(rows table) any {
			return len(slices.Compact(slices.SortedFunc(slices.Values(rows.values(c)), ascending)))
		}},
		ofValues(rdd.Min(name), c, func(values []any) any { return slices.MinFunc(values, ascending) }),
		ofValues(rdd.Max(name), c, func(values []any) any { return slices.MaxFunc(values, ascending) }),
		ofValues(rdd.First(name), c, func(values []any) any { return values[0] }),
		ofValues(rdd.Last(name), c, func(values []any) any { return values[len(values)-1] }),
		ofValues(rdd.Mode(name), c, commonest),
		ofValues(rdd.List(name), c, func(values []any) any { return values }),
	}
	if !numeric {
		return all
	}
	return append(all,
		ofValues(rdd.Sum(name), c, func(values []any) any { return total(values) }),
		ofValues(rdd.Mean(name), c, func(values []any) any { return total(values) / float64(len(values)) }),
		ofValues(rdd.Stdev(name), c, deviation(0)), ofValues(rdd.SampleStdev(name), c, deviation(1)),
		ofValues(rdd.Median(name), c, quantile(0.5)), ofValues(rdd.Quantile(name, 0.9), c, quantile(0.9)))
}

func (t table) agg(keys []int, aggregates []summary) (out table) {
	groups := t.groups(keys)
	if len(keys) == 0 && groups == nil {
		groups = [][]int{nil}
	}
	for _, group := range groups {
		var row Row
		if len(keys) > 0 {
			row = cellsOf(t[group[0]], keys)
		}
		for _, a := range aggregates {
			row = append(row, a.of(t.rowsAt(group)))
		}
		out = append(out, row)
	}
	return out
}

// windowed is an aggregate for Window, and its values for the rows of one key.
type windowed struct {
	rdd.Aggregate
	of func(rows table) (at func(i int) any)
}

func (s summary) whole() windowed {
	return windowed{s.Aggregate, func(rows table) func(int) any {
		value := s.of(rows)
		return func(int) any { return value }
	}}
}

func (s summary) frame(a rdd.Aggregate, n int) windowed {
	return windowed{a, func(rows table) func(int) any {
		return func(i int) any { return s.of(rows[max(0, i+1-n) : i+1]) }
	}}
}

func (s summary) within(name string, c int, d float64) windowed {
	return windowed{s.Within(name, d), func(rows table) func(int) any {
		sorted, known := rows.orderBy([]int{c}, []bool{false}), map[any]any{}
		return func(i int) any {
			at := rows[i][c]
			if _, ok := known[at]; !ok {
				from := sort.Search(len(rows), func(j int) bool { return sorted[j][c] == nil || at != nil && number(sorted[j][c]) >= number(at)-d })
				known[at] = s.of(sorted[from:sort.Search(len(rows), func(j int) bool { return ascending(sorted[j][c], at) > 0 })])
			}
			return known[at]
		}
	}}
}

func shifted(a rdd.Aggregate, c, offset int) windowed {
	return windowed{a, func(rows table) func(int) any {
		return func(i int) any {
			if i+offset < 0 || i+offset >= len(rows) {
				return nil
			}
			return rows[i+offset][c]
		}
	}}
}

func rowNumbers() windowed {
	return windowed{rdd.RowNumber(), func(table) func(int) any { return func(i int) any { return i + 1 } }}
}

func ranked(name string, c int, order rdd.Order) windowed {
	return windowed{rdd.Rank(name, order), func(rows table) func(int) any {
		sorted := rows.orderBy([]int{c}, []bool{order == rdd.Desc})
		return func(i int) any {
			before, _ := slices.BinarySearchFunc(sorted, rows[i], func(a, b Row) int { return compareCells(a[c], b[c], order == rdd.Desc) })
			return before + 1
		}
	}}
}

func (t table) window(keys []int, columns []windowed) table {
	out := slices.Clone(t)
	for _, group := range t.groups(keys) {
		for _, column := range columns {
			at := column.of(t.rowsAt(group))
			for i, row := range group {
				out[row] = append(slices.Clip(out[row]), at(i))
			}
		}
	}
	return out
}

// matches returns, for each row, the rows of other that have its key.
func (t table) matches(other table, keys []int) [][]int {
	byKey := map[string][]int{}
	for i, row := range other {
		if !slices.Contains(cellsOf(row, keys), nil) {
			byKey[keyOf(row, keys)] = append(byKey[keyOf(row, keys)], i)
		}
	}
	matches := make([][]int, len(t))
	for i, row := range t {
		matches[i] = byKey[keyOf(row, keys)]
	}
	return matches
}

// latest is matches for an AsOf of column c against column d of other.
func (t table) latest(other table, keys []int, c, d int) [][]int {
	order := slices.DeleteFunc(slices.Concat(other.groups(nil)...), func(i int) bool { return other[i][d] == nil })
	slices.SortStableFunc(order, func(i, j int) int { return ascending(other[i][d], other[j][d]) })
	matches := t.matches(other.rowsAt(order), keys)
	for i, all := range matches {
		matches[i] = nil
		if n := sort.Search(len(all), func(j int) bool { return ascending(other[order[all[j]]][d], t[i][c]) > 0 }); n > 0 && t[i][c] != nil {
			matches[i] = []int{order[all[n-1]]}
		}
	}
	return matches
}

// join matches the keys of tables with the same columns, of which others lists the rest.
func (t table) join(right table, found [][]int, keys, others []int, keepLeft, keepRight bool) (out table) {
	none := make(Row, len(others))
	for i, matches := range found {
		left := slices.Concat(cellsOf(t[i], keys), cellsOf(t[i], others))
		for _, match := range matches {
			out = append(out, slices.Concat(left, cellsOf(right[match], others)))
		}
		if matches == nil && keepLeft {
			out = append(out, slices.Concat(left, none))
		}
	}
	for i, matches := range right.matches(t, keys) {
		if matches == nil && keepRight {
			out = append(out, slices.Concat(cellsOf(right[i], keys), none, cellsOf(right[i], others)))
		}
	}
	return out
}

func (t table) subtract(found [][]int) (out table) {
	for i, matches := range found {
		if matches == nil {
			out = append(out, t[i])
		}
	}
	return out
}

func (t table) pivot(keys []int, c int, a summary, absent any) (out table) {
	t = slices.DeleteFunc(slices.Clone(t), func(row Row) bool { return row[c] == nil })
	values := slices.Compact(slices.SortedFunc(slices.Values(t.values(c)), ascending))
	for _, group := range t.groups(keys) {
		cells := slices.Repeat(Row{absent}, len(values))
		for _, cell := range t.rowsAt(group).agg([]int{c}, []summary{a}) {
			cells[slices.Index(values, cell[0])] = cell[1]
		}
		out = append(out, slices.Concat(cellsOf(t[group[0]], keys), cells))
	}
	return out
}

func (t table) unpivot(columns, others []int) (out table) {
	for _, row := range t {
		for _, c := range columns {
			if row[c] != nil {
				out = append(out, append(cellsOf(row, others), tableColumns[c], row[c]))
			}
		}
	}
	return out
}

// keeping returns some columns, of which only those among own have their values.
func (t table) keeping(columns, own []int) (out table) {
	for _, row := range t {
		whole := make(Row, len(row))
		for _, c := range own {
			whole[c] = row[c]
		}
		out = append(out, cellsOf(whole, columns))
	}
	return out
}

// without returns the columns that are not among others.
func without(columns, others []int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return slices.Contains(others, c) })
}
