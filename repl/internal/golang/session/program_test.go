package session

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// printed returns what f writes to standard output.
func printed(t testing.TB, f func()) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(old *os.File) { os.Stdout = old }(os.Stdout)
	os.Stdout = file
	f()
	out, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

// goRun returns what a program prints when it is compiled.
func goRun(t *testing.T, source []byte, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, source, 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	process := exec.Command("go", append([]string{"run", path}, args...)...)
	process.Stderr = &stderr
	out, err := process.Output()
	if err != nil {
		t.Fatalf("%v: %s\n%.6000s", err, &stderr, source)
	}
	return string(out)
}

func TestSavedProgramPrintsTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	s := newShell(t)
	want := printed(t, func() {
		s.run("// Sales\ntype Sale struct{ city string; units int } // one line of the file",
			`rate, err := strconv.Atoi("3")`,
			`func (s Sale) Cost() int { return s.units * rate }`,
			`func old(s Sale) int { unused := 1; return s.Cost() }`,
			`func (s Sale) Cost() int { return -1 }`,
			`other, err := strconv.Atoi("x"); fmt.Println(other, err, old(Sale{"a", 2}), Sale{}.Cost())`,
			"rdd := sc.MakeRDD([]Row{{\"a\", 1}, {\"b\", 2}}, 2)\n  .Map(func(k string, v int) (city string, units int) { return k, v })",
			`seen := map[int]int{}; rdd := rdd.SortBy(func(s Sale) int { seen[s.units]++; return s.units }, Desc)`,
			`fmt.Println(rdd.Columns(), rdd.Collect(), len(seen))`,
			`var early, late = later + 1, rate; var later = rate * 2; func init() { fmt.Println("init", early, late) }`,
			`rate++; var rate = rate * 10; fmt.Println(rate, max(1, 2))`, `max := 7`, `strings := []int{max}`, `fmt.Println(strings)`,
			`outer: for i, v := range strings { for { break outer } }`, `outer: for { idle: for { break outer } }`,
			`switch v := any(1).(type) { case int: fmt.Println("int") }`,
			`defer fmt.Println("last"); n := 1; fmt.Println("first")`, `n + 1`, `fmt.Println(res19)`, `strconv.Atoi("5")`,
			`import "math/rand/v2"`, `fmt.Println(rand.N(1))`, `import "math/rand"`, `fmt.Println(rand.Intn(1))`,
			`price := 1.5; price, count := 3, 4; fmt.Println(price/2, count)`, `price, count := 5, 6; fmt.Println(price/2, count)`,
			`first := rdd.First().(Row); func width() int { return len(first) }`,
			`type Sale int; func main() { fmt.Printf("%T %d\n", Sale(1), width()) }`)
	})
	program, err := s.Program(s.cells, func(expr string) string { return "_, _ = display.Show, " + expr })
	if err != nil {
		t.Fatal(err)
	}
	if formatted, _ := format.Source(program); string(formatted) != string(program) {
		t.Error("the program is not formatted")
	}
	for _, part := range []string{"// Sales\n", "} // one line of the file", `.Named("city", "units")`, "rdd.Serial(func"} {
		if !strings.Contains(string(program), part) {
			t.Errorf("the program lacks %q", part)
		}
	}
	if got := goRun(t, program); got != want || t.Failed() {
		t.Errorf("got\n%s\nwant\n%s\nfrom\n%s", got, want, program)
	}
}
