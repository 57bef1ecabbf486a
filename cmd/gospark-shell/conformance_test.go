package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// mode is one way of running the conformance cases. All must give the same output.
type mode struct {
	name     string
	flags    []string
	env      string   // a variable to set, as NAME=VALUE
	jobsOnly bool     // the language cases run no job, so the flags cannot change them
	slow     bool     // left out under -short
	oneIn    int      // of how many cases it takes one; it takes all those about sharing
	only     string   // if not empty, the folder of the cases that it can change
	except   []string // cases whose right output is different in this mode
}

var everyCase = flag.Bool("every-case", false, "run every conformance case in the slow ways too, not a sample")

var spilling = []string{"--master", "local[2]", "--native", "off", "--memory", "1"}

var modes = []mode{
	{name: "interpreted", flags: []string{"--master", "local[2]", "--native", "off"}, oneIn: 1},
	// A sample's cache() is memory only. With no memory its rows are computed again, and keys that spill change their order, as in Spark.
	{name: "spilling", flags: spilling, jobsOnly: true, slow: true, oneIn: 2,
		except: []string{"scala/accumulator-blank-lines", "java/bad-lines-try-catch", "java/keys-and-equals", "java/order-of-keys", "python/accumulators"}},
	{name: "planned", flags: planned("always"), jobsOnly: true, slow: true, oneIn: 4, only: "columns/"},
	{name: "untyped", flags: []string{"--master", "local[2]", "--native", "off"}, env: "GOSPARK_INFERENCE=off", oneIn: 1, only: "python/"},
	{name: "typed", flags: []string{"--master", "local[2]", "--native", "off"}, env: "GOSPARK_INFERENCE=always", oneIn: 1, only: "python/"},
	{name: "native", flags: []string{"--master", "local[2]", "--native", "always"}, jobsOnly: true, slow: true, oneIn: 4},
}

func TestConformance(t *testing.T) {
	t.Parallel()
	for _, m := range modes {
		t.Run(m.name, m.run)
	}
}

// TestSpillingModeSpills runs a job as small as the cases' with nowhere to spill to.
func TestSpillingModeSpills(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "spill")
	code := []string{"--conf", "spark.local.dir=" + dir, "-e", "os.Remove(`" + dir + "`); sc.Range(0, 4, 1).Distinct().Count()"}
	if got := shell(t, ".", "", code...); got.stdout != "4\n" {
		t.Fatal(got)
	}
	if got := shell(t, ".", "", slices.Concat(spilling, code)...); got.status != 1 || !strings.Contains(got.stderr, dir) {
		t.Error(got)
	}
}

func (m mode) run(t *testing.T) {
	if m.slow && testing.Short() {
		t.Skip("this mode is slow")
	}
	for i, path := range cases(t, "*") {
		name := caseName(path)
		spared := m.slow && isSample(path) && i%12 != 0 || !strings.HasPrefix(name, "sharing/") && i%m.oneIn != 0 ||
			!strings.HasPrefix(name, m.only)
		if (!spared || *everyCase && (m.env == "" || strings.HasPrefix(name, m.only))) && !slices.Contains(m.except, name) && (!m.jobsOnly || !strings.HasPrefix(name, "language/")) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				runCase(t, path, m.flags, m.env)
			})
		}
	}
}

// cases returns the scripts in the folders of testdata/conformance that match a pattern.
func cases(t *testing.T, folders string) []string {
	return slices.DeleteFunc(glob(t, filepath.Join("testdata", "conformance", folders, "[^_]*.*")), func(path string) bool {
		return filepath.Ext(path) != ".gos" && !isSample(path)
	})
}

func stemOf(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// caseName returns folder/name.
func caseName(path string) string {
	return filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(stemOf(path))
}

var goStack = regexp.MustCompile(`goroutine \d+ \[`)

// runCase runs a script in its folder, after the folder's _prelude, and wants NAME.out:
// in any order if the script starts with "// unordered". With a NAME.err it must fail,
// and say each line of that file. A NAME.note is the same for a case that succeeds.
func runCase(t *testing.T, path string, flags []string, env ...string) {
	dir, stem := filepath.Dir(path), stemOf(path)
	prelude, _ := os.ReadFile(filepath.Join(dir, "_prelude"+filepath.Ext(path)))
	want, _ := os.ReadFile(stem + ".out")
	refusal, _ := os.ReadFile(stem + ".err")
	note, _ := os.ReadFile(stem + ".note")
	if why := cannotRun(t, path); why != "" {
		t.Skip(why)
	}
	source, script := string(prelude)+read(t, path), filepath.Join(t.TempDir(), "case"+filepath.Ext(path))
	write(t, script, source)

	got := shellWith(t, env, dir, "", append(slices.Clone(flags), script)...)
	if got.status != min(len(refusal), 1) || goStack.MatchString(got.stderr) {
		t.Fatal(got)
	}
	if diff := outputDiff(read(t, path), string(want), got.stdout); diff != "" {
		t.Error(diff)
	}
	// The message must say it, not merely quote a line that does.
	message, lines := got.stderr, strings.Split(source, "\n")
	slices.SortFunc(lines, func(a, b string) int { return len(b) - len(a) })
	for _, line := range lines {
		message = strings.ReplaceAll(message, strings.TrimSpace(line), "")
	}
	for words := range strings.Lines(string(refusal) + string(note)) {
		if !strings.Contains(strings.ToLower(message), strings.ToLower(strings.TrimSuffix(words, "\n"))) {
			t.Errorf("the message lacks %q:\n%s", words, got.stderr)
		}
	}
}

// cannotRun returns why a case is not for the system under test, or "".
func cannotRun(t *testing.T, path string) string {
	if strings.HasPrefix(*emulator, "qemu") && regexp.MustCompile(`\bshell\(|os\.Executable`).MatchString(read(t, path)) {
		return "under qemu-user the shell cannot start itself"
	}
	if !strings.HasPrefix(*system, "windows") {
		return ""
	}
	return map[string]string{
		"spark/pipe": "it runs tr, wc and cat",
		"defaults/overwrite-keeps-folder-private": "it looks at Unix's permissions",
		"python/what-exceptions-say":              "it prints Unix's errors",
		"scala/library-files":                     "it prints Unix's errors, and needs os.RemoveAll, which fails under Wine 8",
	}[caseName(path)]
}

// outputDiff compares what a script printed with what it should.
func outputDiff(script, want, got string) string {
	if isUnordered(script) {
		want, got = sortedLines(want), sortedLines(got)
	}
	return udiff.Unified("want", "got", want, got)
}

func isUnordered(script string) bool {
	return strings.HasPrefix(strings.TrimLeft(script, "/#"), " unordered")
}

func sortedLines(text string) string { return strings.Join(slices.Sorted(strings.Lines(text)), "") }
