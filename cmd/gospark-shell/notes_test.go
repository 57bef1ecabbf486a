package main

import (
	"strings"
	"testing"
)

// TestNotesOnTraps runs each trap twice, for one note, and its remedy, for none.
func TestNotesOnTraps(t *testing.T) {
	t.Parallel()
	const prelude = `func add(a, b int) int { return a + b }
numbers := sc.Range(0, 4000, 1, 4)
pairs := numbers.Map(func(x int) (int, int) { return x % 8, x })
seen := sc.LongAccumulator("seen")
`
	const counted = `r := numbers.Map(func(x int) int { seen.Add(1); return x })`
	for _, c := range []struct{ note, trap, remedy string }{
		{"the zero is not neutral", `numbers.Fold(10, add)`, `numbers.Fold(0, add)`},
		{"depends on the merge order", `numbers.Reduce(func(a, b int) int { return a - b })`, `numbers.Reduce(add)`},
		{"stays at 4 partitions", `numbers.Coalesce(8)`, `numbers.Coalesce(8, true)`},
		{"MapValues keeps the partitioner",
			`pairs.ReduceByKey(add).Map(func(k, v int) (int, int) { return k, v + 1 }).ReduceByKey(add).Count()`,
			`pairs.ReduceByKey(add).Map(func(k, v int) (int, int) { return k + 1, v }).ReduceByKey(add).Count()`},
		{"only adds each group up",
			`pairs.GroupByKey().MapValues(func(all []int) (sum int) { for _, v := range all { sum += v }; return }).Count()`,
			`pairs.GroupByKey().MapValues(func(all []int) int { return slices.Max(all) }).Count()`},
		{"ReduceByKey adds before the shuffle",
			`pairs.GroupByKey().MapValues(func(all []int) (sum int) { for _, v := range all { sum += v }; return }).Count()`,
			`sc.MakeRDD([]Row{{1, -3}, {1, 2}, {1, 3}}, 1).GroupByKey().MapValues(func(all []int) int { return all[1] }).Count()`},
		{"For a key of both columns",
			`pairs.Named("year", "month").Join(pairs.Named("year", "month"), On("year", "month"))`,
			`pairs.Named("id", "boss").Join(pairs.Named("id", "pay"), On("boss", "id"))`},
		{"whose key is missing",
			`gaps := sc.MakeRDD([]Row{{nil, 1}, {"a", 2}}); gaps.Join(gaps).Count()`,
			`gaps := sc.MakeRDD([]Row{{nil, 1}, {"a", 2}}); gaps.Join(gaps.DropNulls("key")).Count()`},
		{"through its rows",
			`one := []int{1}; numbers.Map(func(int) []int { return one }).Fold([]int{0}, func(a, b []int) []int { b[0] += 0; return a })`,
			`one := []int{1}; numbers.Map(func(int) []int { return one }).Fold([]int{0}, func(a, b []int) []int { a[0] += b[0]; return a })`},
		{"counted the rows", counted + `; r.Count(); r.Count()`, counted + `.Cache(); r.Count(); r.Count()`},
		{"computed 3 times", `for range 3 { pairs.Count() }`, `pairs.Cache(); for range 3 { pairs.Count() }`},
		{"is skewed", `numbers.GroupBy(func(x int) int { return min(x, 100) }).Count()`, `numbers.GroupBy(func(x int) int { return x % 100 }).Count()`},
	} {
		t.Run(c.note, func(t *testing.T) {
			t.Parallel()
			if got := shell(t, ".", prelude+"for range 2 { "+c.trap+" }\n"); got.status != 0 || strings.Count(got.stderr, c.note) != 1 {
				t.Errorf("want the note once; got %v", got)
			}
			if got := shell(t, ".", prelude+c.remedy+"\n"); got.status != 0 || strings.Contains(got.stderr, "note:") {
				t.Errorf("want no note; got %v", got)
			}
		})
	}
}

func TestLookingForTrapsCallsNoFunctionWithAnEffect(t *testing.T) {
	t.Parallel()
	got := shell(t, ".", "", "-e", `calls := sc.LongAccumulator("calls")
sc.Range(0, 4, 1, 2).Fold(10, func(a, b int) int { calls.Add(1); return a - b })
calls.Value()`)
	if got.stdout != "6\n" { // once for each row, and once for each partition
		t.Error(got)
	}
}
