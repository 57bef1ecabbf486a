package random

import (
	_ "embed"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/prelude.go
var prelude string

// plainJobs is what the jobs of a program mean, without an RDD.
const plainJobs = `
func mapped[T any](f func(int, Record) T) (results []T) {
	for i := range records {
		results = append(results, f(record(i)))
	}
	return results
}

func folded[T any](sum T, f func(T, int, Record) T) T {
	for i := range records {
		n, r := record(i)
		sum = f(sum, n, r)
	}
	return sum
}`

const imports = `package main

import ("fmt"; "math"; "slices"; "strconv"; "strings"; "unicode/utf8")

var _ = []any{fmt.Sprint, math.Abs, slices.Max[[]int], strconv.Itoa, strings.Index, utf8.RuneLen}
`

func (p program) main() string { return fmt.Sprint("main_", p.seed) }

// source returns the declarations, and a function that holds the statements.
func (p program) source() string {
	return fmt.Sprintf("%s\n\nfunc %s() {\n%s\n}\n", strings.Join(p.declarations, "\n\n"), p.main(), strings.Join(p.statements, "\n"))
}

func (p program) String() string {
	source := p.source() + "\nfunc jobs() {\n" + strings.Join(p.jobs, "\n") + "\n}\n"
	if tidy, err := format.Source([]byte(source)); err == nil {
		return string(tidy)
	}
	return source
}

var compilerCrash = regexp.MustCompile(`seed(\d+)\.go:.*internal compiler error.*`)

// compiledOutputs builds the programs together, and returns what each shows. It empties
// the rare one on which the compiler crashes.
func compiledOutputs(t *testing.T, programs []program) []string {
	const separator = "the end of a program\n"
	files, calls := map[string]string{"go.mod": "module main\ngo 1.26\n", "prelude.go": prelude + plainJobs}, ""
	for _, p := range programs {
		jobs := fmt.Sprint("jobs_", p.seed)
		files[fmt.Sprint("seed", p.seed, ".go")] = fmt.Sprintf("%s%sfunc %s() {\n%s\n}\n", imports, p.source(), jobs, strings.Join(p.jobs, "\n"))
		calls += fmt.Sprintf("%s()\n%s()\nfmt.Print(shown(), %q)\n", p.main(), jobs, separator)
	}
	files["main.go"] = imports + "func main() {\n" + calls + "}\n"
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// Unoptimised, it builds sooner.
	out, err := exec.Command("go", "run", "-C", dir, "-gcflags=-N -l", ".").CombinedOutput()
	outputs := strings.Split(string(out), separator)
	if crash := compilerCrash.FindSubmatch(out); crash != nil {
		t.Logf("left out, since the compiler fails on it: %s", crash[0])
		i := slices.IndexFunc(programs, func(p program) bool { return fmt.Sprint(p.seed) == string(crash[1]) })
		programs[i] = program{seed: programs[i].seed}
		return compiledOutputs(t, programs)
	}
	if err != nil {
		t.Fatalf("go run: %v\n%.3000s", err, outputs[len(outputs)-1])
	}
	return outputs
}
