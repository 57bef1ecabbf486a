package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCells(t *testing.T) {
	// Cells are separated by |, and the last one's value is checked.
	for cells, want := range map[string]string{
		`x := 1 | f := func() int { return x } | x := "s" | fmt.Sprint(f(), x)`:                                          "1s",
		`x := 1 | f := func() int { return x } | x, y := 2, 3 | f() + y`:                                                 "5",
		`x := 1 | x := x + 1 | var x = x * 10 | x`:                                                                       "20",
		`func f() int { return 1 } | func g() int { return f() } | func f() int { return 2 } | g()*10 + f()`:             "12",
		`type P struct{ a int } | p := P{1} | type P struct{ b string } | fmt.Sprintf("%+v %+v", p, P{})`:                "{a:1} {b:}",
		`type P struct{ a int } | x := any(P{1}) | func (p P) String() string { return "P" } | x`:                        "P",
		`type P int | r := sc.MakeRDD([]P{1}) | func (p P) Up() P { return p + 1 } | r.Map(P.Up).First()`:                "2",
		`type P int | type Q struct{ P } | q := Q{} | func (P) M() int { return 4 } | any(q).(interface{ M() int }).M()`: "4",
		`type B struct{ n int } | type E struct{ B } | e := E{B{1}} | type B int | e.n + 1`:                              "2",
		`type L[T any] []T | l := L[int]{1} | func (l L[T]) Head() T { return l[0] } | l.Head()`:                         "1",
		`func Id[T any](x T) T { return x } | type P int | Id(P(2)) + Id[P](1)`:                                          "3",
		`k := 2 | func Add[T ~int](x T) T { return x + T(k) } | k := 5 | Add(1)`:                                         "3",
		`const a, b = 1 << 70, 2.5 | const (c = iota + b; d) | fmt.Sprint(a >> 69, d)`:                                   "2 3.5",
		`type A = map[string]int | m := A{"a": 1} | type G[T any] = []T | g := G[A]{m} | g`:                              "[map[a:1]]",
		`p := &struct{ time.Duration; sync.Mutex }{} | p.Lock(); p.Duration = 1e9 | p.Seconds()`:                         "1",
		`order := binary.BigEndian | order.Uint16([]byte{1, 0})`:                                                         "256",
		`max := 3 | len := func() int { return max } | len()`:                                                            "3",
		`sort := []int{1} | strings := "s" | fmt.Sprint(sort, strings)`:                                                  "[1]s",
		`any := 1 | true := false | error := "e" | fmt.Sprint(any, true, error)`:                                         "1 falsee",
		`2 + 3 | res1 * 2 | res2`: "10",
		`m := map[string]int{"a": 1} | v, ok := m["b"] | fmt.Sprint(v, ok)`:                                                              "0 false",
		`n := 0 | defer func() { recover(); n = 2 }(); a := 1; panic(0); b := 1 | n + a`:                                                 "3",
		`n := 0 | func main() { n++ } | func main() { n += 10 }; main() | n`:                                                             "11",
		`n := 0 | func init() { n++ }; func init() { n *= 5 } | n`:                                                                       "5",
		`var a, b = b + 1, 1; func even(n int) bool { return n == 0 || odd(n-1) }; func odd(n int) bool { return !even(n) || true } | a`: "2",
		`import "os"; import r "math/rand/v2"; func f() { unused := 1 } | r.IntN(1)`:                                                     "0",
		`sc := 1 | Row := 2 | sc + Row`:                                                                                                  "3",
		`名前 := "x" | type 点 struct{ 横 int } | fmt.Sprintf("%s %#v", 名前, 点{1})`:                                                           "x main.点{横:1}",
		`var x any | x`: "<nil>",

		`x, z := 1, 1 | f := func() int { return x + z } | x, z, y := "s", 2, 3 | fmt.Sprint(x, f())`: "s3",
		`x, z := 1, 1 | f := func() int { return x + z } | x, z := 2, 2 | f()`:                        "2",
		`x := 1 | x, y := "s", 2 | f := func() string { return x } | x := "t" | f()`:                  "s",
		`type T [max(1, 2)]int | max := 1.5 | max, y := 2, T{} | max / 4`:                             "0.5",
	} {
		s := newShell(t)
		if got := fmt.Sprint(s.run(strings.Split(cells, " | ")...)); got != want {
			t.Errorf("%s\ngot %s, want %s", cells, got, want)
		}
	}
}

func TestRefusesWhatWouldSilentlyDoOtherwise(t *testing.T) {
	s := newShell(t)
	s.run("w := bufio.NewWriter(io.Discard)", "defer w.Flush()", "text := `\n//go:embed a`")
	for source, want := range map[string]string{
		"w.WriteString(`a`)\ndefer w.Flush()":      "In:2:1: a deferred call runs when its cell ends",
		"var (\n\t//go:embed a.txt\n\ta string\n)": "In:2:2: the shell does not have //go:embed",
		"//go:debug panicnil=1\npackage main":      "In:1:1: the shell does not have //go:debug",
	} {
		if _, err := s.Run(t.Context(), Cell{Name: "In", Source: source, Typed: true}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %s", source, err, want)
		}
	}
}

func TestFailedCellDeclaresNothing(t *testing.T) {
	s := newShell(t)
	s.run(`n := 1; type T int; func (T) String() string { return "old" }; type U int; x := []any{T(0), U(0)}`)
	for _, mistake := range []string{`nothing`, `panic(0)`} {
		s.failure(`n := "s"; fresh := 1; func (T) String() string { return "new" }; func (U) String() string { return "new" }; ` + mistake)
		s.expect(`fmt.Sprint(n, x)`, "1 [old 0]")
		s.failure("fresh")
	}
}

func TestMessages(t *testing.T) {
	for source, want := range map[string]string{
		"words := 1\nword + 1":                                                  "In [1]:2:1: undefined: word; did you mean words?\n    word + 1\n    ^",
		"xs := []int{1}\nfunc f() { xs[2]++ }\nf()":                             "In [1]:2:14: panic: index out of range [2] with length 1\n    func f() { xs[2]++ }\n",
		"z := 0\nfmt.Println(1)\n7 % z":                                         "In [1]:3:3: panic: integer divide by zero",
		"var p *struct{ n int }\np.n":                                           "In [1]:2:3: panic: invalid memory address",
		"slices.Max([]int{})":                                                   "In [1]:1:11: panic: slices.Max: empty list",
		"sort.Slice([]int{1, 2}, func(i, j int) bool {\npanic(io.EOF) })":       "In [1]:2:6: panic: EOF",
		"sc.Range(0, 3, 1, 1).\nMap(func(x int) int {\nreturn 1 / x }).Count()": "Map (In [1]:2) failed in partition 0 on 0: panic: integer divide by zero (In [1]:3)",
		"strings.fields(`a`)":                                                   "did you mean Fields?",
		"sc.Range(0, 3, 1).reduceByKey(1)":                                      "did you mean ReduceByKey?",
		"sc.Range(0, 3, 1).Reduce(_ + _)":                                       "func(a, b int) int",
		"sc.Range(0, 3, 1).Map(x => x)":                                         "func(a, b int) int",
		"sc.Range(0, 3, 1).Map(lambda x: x)":                                    "func(a, b int) int",
		"val n = 1":                                                             ":=",
		"x := 'ab'":                                                             "double quotes",
		"import `unsafe`":                                                       "does not have package",
		"import . `fmt`":                                                        "dot imports",
		"func f()":                                                              "missing function body",
		"func (time.Time) M() {}":                                               "cannot define new methods",
		"return":                                                                "os.Exit",
		"f(); func f() {}":                                                      "further down",
		"nil":                                                                   "nil",
		"1 << 70":                                                               "overflows",
		"int":                                                                   "not an expression",
		"type C int; json.Marshal(C(0)); func (C) MarshalJSON() ([]byte, error) { return nil, nil }": "",
	} {
		var got string
		printed(t, func() {
			if _, err := newShell(t).try(context.Background(), source); err != nil {
				got = err.Error()
			}
		})
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestMethodThatTheLibraryWouldOverlookIsRefused(t *testing.T) {
	s := newShell(t)
	const method = `func (C) MarshalJSON() ([]byte, error) { return []byte("7"), nil }`
	s.run(`type C int`, `json.Marshal(C(0))`)
	if got := s.failure(method); !strings.Contains(got, "declare the type again") {
		t.Error(got)
	}
	s.expect("type C int; "+method+"; b, _ := json.Marshal(C(0)); string(b)", "7")
}

func TestInspection(t *testing.T) {
	s := newShell(t)
	result, _ := s.try(context.Background(), `type P struct{ age int }; func (P) Old() bool { return true }; const k = 2; p := P{3}`)
	const want = "[{P type struct{age int} <nil>} {k const untyped int 2} {p var P {3}}]"
	if got := fmt.Sprint(result.Bound, s.Bindings()); got != want+" "+want {
		t.Error(got)
	}
	if got := fmt.Sprint(s.Members("p")); got != "[{Old method func() bool <nil>} {age field int <nil>}]" {
		t.Error(got)
	}
	for expr, name := range map[string]string{"": "sc", "strings": "Fields", "sc.Range(0, 1, 1)": "Map"} {
		if !slices.ContainsFunc(s.Members(expr), func(b Binding) bool { return b.Name == name }) {
			t.Errorf("the members of %q lack %s", expr, name)
		}
	}
	if got, err := s.TypeOf("map[P]Row{}"); got != "map[P]Row" {
		t.Error(got, err)
	}
	if s.Reset(); len(s.Bindings()) > 0 {
		t.Error("Reset kept", s.Bindings())
	}
}
