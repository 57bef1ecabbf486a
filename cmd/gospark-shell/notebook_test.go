package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestOurNotebooks checks the examples, the lessons, the README, and each page of docs that
// starts with a notebook's first line.
func TestOurNotebooks(t *testing.T) {
	t.Parallel()
	paths := append(glob(t, root+"/examples/lessons/*.md"), glob(t, root+"/examples/*.md")...)
	pages, _ := filepath.Glob(filepath.Join(root, "*.md"))
	for _, page := range append(pages, glob(t, filepath.Join(root, "docs", "*.md"))...) {
		if text := read(t, page); strings.HasPrefix(text, "<!-- gospark-shell notebook") ||
			filepath.Base(page) == "README.md" && strings.Contains(text, "\n```go\n") {
			paths = append(paths, page)
		}
	}
	for _, path := range paths {
		relative, _ := filepath.Rel(root, path)
		t.Run(relative, func(t *testing.T) {
			t.Parallel()
			if got := shell(t, root, "", "--master", "local[2]", "--check", relative); got.status != 0 {
				t.Error(got)
			}
		})
	}
}

// afternoon has what makes saving hard: prose, a failed cell that shifts the
// numbers, a resN, a name declared twice, result names, commands and backticks.
const afternoon = `// # Ships
// Some *prose*.
n := sc.Range(0, 6, 1, 2)
mistake
n.Count() // six
n := n.Map(func(x int) (half, whole int) { return x / 2, x + res4 })
n
:glom n
total := 0; n.Foreach(func(a, b int) { total += b }); total
strconv.Atoi("7")
strings.Cut("a b", " ")
fmt.Println("` + "```" + `\nstill output")
`

func saveAfternoon(t *testing.T, dir string, names ...string) (printed string) {
	t.Helper()
	got := shell(t, dir, afternoon+":save "+strings.Join(names, "\n:save ")+"\n")
	if strings.Count(got.stderr, "saved 10 cells") != len(names) {
		t.Fatal(got)
	}
	return got.stdout
}

func TestNotebookRoundTrip(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	saveAfternoon(t, dir, "notes.md")
	path := filepath.Join(dir, "notes.md")
	saved := read(t, path)
	if !strings.Contains(saved, "\n# Ships\nSome *prose*.\n") || strings.Contains(saved, "mistake") {
		t.Errorf("want the prose and not the failed cell in\n%s", saved)
	}
	if got := shell(t, dir, "", "notes.md", "--check"); got.status != 0 || got.stdout != "" {
		t.Fatalf("%v\n%s", got, saved)
	}

	write(t, path, strings.Replace(saved, "\n51\n", "\n52\n", 1))
	if got := shell(t, dir, "", "--check", "notes.md"); got.status != 1 || !strings.Contains(got.stdout, "-52\n+51\n") {
		t.Errorf("want a diff; got %v", got)
	}
	if got := shell(t, dir, "", "--update", "notes.md"); got.status != 0 || read(t, path) != saved {
		t.Errorf("%v\n%s", got, read(t, path))
	}

	if got := shell(t, dir, ":load notes.md\ntotal + 1\n:save notes.md\n"); got.status != 0 || !strings.HasPrefix(read(t, path), saved) {
		t.Errorf("%v\n%s", got, read(t, path))
	}
	// Loaded after other cells, the notebook's resN must not be taken for theirs.
	if got := shell(t, dir, "1\n2\n3\n4\n5\n:load notes.md\nres4\n"); !strings.HasSuffix(got.stdout, "\n52\n4\n") {
		t.Error(got)
	}
}

func TestCheckShowsTheDiffsBeforeAFailedCell(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.md"), "```go\n1+1\n```\n```output\n3\n```\n```go\npanic(`late`)\n```\n")
	got := shell(t, dir, "", "--check", "a.md")
	if got.status != 1 || !strings.Contains(got.stdout, "-3\n+2\n") || !strings.Contains(got.stderr, "late") {
		t.Error(got)
	}
}

func TestSaveWarnsOfWhatAFailedCellChanged(t *testing.T) {
	t.Parallel()
	for failing, warned := range map[string]bool{
		"xs = append(xs, 2); xs[9] = 0":             true,
		"for i := range 3 { xs[i]++ }":              true,
		"clear(xs); panic(0)":                       true,
		"xs = xs[:9]":                               false,
		"panic(0); xs = nil":                        false,
		"xs := []int{2}; xs[0]++; panic(0)":         false,
		"unused++; panic(0)":                        false,
		"xs = nil; this does not even start to run": false,
	} {
		got := shell(t, t.TempDir(), "xs, unused := []int{1}, 0\n"+failing+"\nlen(xs)\n:save a.md\n")
		if strings.Contains(got.stderr, "In [2] failed and is left out, but it may have changed xs first") != warned {
			t.Errorf("%s: %v", failing, got)
		}
	}
}

func TestSavedScriptAndProgramPrintTheSame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	want := saveAfternoon(t, dir, "a.gos", "a.go")
	if got := shell(t, dir, "", "a.gos"); got.status != 0 || got.stdout != want {
		t.Errorf("want\n%s\ngot %v\nfrom\n%s", want, got, read(t, filepath.Join(dir, "a.gos")))
	}
	program := filepath.Join(dir, "a.go")
	if unformatted, err := exec.Command("gofmt", "-l", program).CombinedOutput(); err != nil || len(unformatted) > 0 {
		t.Errorf("gofmt: %v %s", err, unformatted)
	}
	var stderr strings.Builder
	process := exec.Command("go", "run", program)
	process.Stderr = &stderr
	if got, err := process.Output(); err != nil || string(got) != want {
		t.Errorf("want\n%s\ngot %v\n%s%s\nfrom\n%s", want, err, got, &stderr, read(t, program))
	}
}

func TestSaveNeverOverwritesOthersWork(t *testing.T) {
	t.Parallel()
	const broken = "```go\n1\n```\n```go\nnope\n```\n```go\n3\n```\n"
	for _, c := range []struct{ before, input, after, message string }{
		{"mine", "1\n:save a.md\n", "mine", "not saved or loaded"},
		{broken, ":load a.md\n:save a.md\n", broken, "a.md:5"},
		{"```go\n1\n```\n", ":load a.md\nos.WriteFile(`a.md`, []byte(`edited`), 0o600)\n:save a.md\n", "edited", "has changed"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "a.md"), c.before)
		got := shell(t, dir, c.input)
		if left, _ := os.ReadDir(dir); got.status != 1 || !strings.Contains(got.stderr, c.message) || len(left) != 1 || read(t, filepath.Join(dir, "a.md")) != c.after {
			t.Errorf("%q: %v", c.input, got)
		}
	}
}

func TestWhateverWasRunSavesAsANotebookThatChecks(t *testing.T) {
	t.Parallel()
	const script = "r := sc.Range(0, 3, 1, 1)\nr.Cache()\n:time res2.Glom()\n:lineage r\n"
	for _, c := range []struct{ args, stdin string }{
		{"saves.gos", ""},
		{"-i quiet.gos", "r\nres1.Map(strconv.Itoa)\n:lineage res2\n:save a.md\n"},
		{"", "1\n:load quiet.gos\nr\n:lineage res2\n:save a.md\n"},
		{"", ":load mixed.md\nr\n:lineage res3\n:save a.md\n"},
		{"", ":set rows 2\nx := 1\n:reset\n[]int{1, 2, 3}\n:save a.md\n"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "saves.gos"), script+":save a.md\n")
		write(t, filepath.Join(dir, "quiet.gos"), strings.ReplaceAll(script, "res2", "r"))
		write(t, filepath.Join(dir, "mixed.md"), "```go\nr := sc.Range(0, 3, 1, 1)\n:glom r\nr\n```\n```go\nres1\n```\n")
		if got := shell(t, dir, c.stdin, strings.Fields(c.args)...); got.status != 0 {
			t.Fatalf("%v: %v", c, got)
		}
		if got := shell(t, dir, "", "--check", "a.md"); got.status != 0 {
			t.Errorf("%v: %v\n%s", c, got, read(t, filepath.Join(dir, "a.md")))
		}
	}
}

func TestAStoredCellMayEndWithDefer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.md"), "```go\ndefer fmt.Println(1)\n```\n")
	if got := shell(t, dir, "", "a.md"); got.status != 0 || got.stdout != "1\n" {
		t.Error(got)
	}
}
