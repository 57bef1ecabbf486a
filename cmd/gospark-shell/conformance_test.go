package main

import (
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
	name    string
	flags   []string
	folders []string // under testdata/conformance
	skip    []string // cases that cannot apply, as folder/name
	slow    bool     // left out under -short
}

// The language cases run no job, so the engine's flags cannot change them.
var withJobs = []string{"spark", "mistakes", "files"}

var spilling = []string{"--master", "local[2]", "--native", "off", "--memory", "1"}

var modes = []mode{
	{name: "interpreted", flags: []string{"--master", "local[2]", "--native", "off"}, folders: append([]string{"language"}, withJobs...)},
	{name: "spilling", flags: spilling, folders: withJobs, slow: true},
	{name: "native", flags: []string{"--master", "local[2]", "--native", "always"}, folders: withJobs, slow: true},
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
	for _, folder := range m.folders {
		for _, path := range glob(t, filepath.Join("testdata", "conformance", folder, "[^_]*.gos")) {
			stem := strings.TrimSuffix(path, ".gos")
			if name := folder + "/" + filepath.Base(stem); !slices.Contains(m.skip, name) {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					runCase(t, stem, m.flags)
				})
			}
		}
	}
}

var goStack = regexp.MustCompile(`goroutine \d+ \[`)

// runCase runs stem.gos in its folder, after the folder's _prelude.gos, and wants
// stem.out. With a stem.err it must fail, and say each line of that file.
func runCase(t *testing.T, stem string, flags []string) {
	dir := filepath.Dir(stem)
	prelude, _ := os.ReadFile(filepath.Join(dir, "_prelude.gos"))
	want, _ := os.ReadFile(stem + ".out")
	refusal, _ := os.ReadFile(stem + ".err")
	source, script := string(prelude)+read(t, stem+".gos"), filepath.Join(t.TempDir(), "case.gos")
	write(t, script, source)

	got := shell(t, dir, "", append(slices.Clone(flags), script)...)
	if got.status != min(len(refusal), 1) || goStack.MatchString(got.stderr) {
		t.Fatal(got)
	}
	if diff := udiff.Unified("want", "got", string(want), got.stdout); diff != "" {
		t.Error(diff)
	}
	// The message must say it, not merely quote a line that does.
	message, lines := got.stderr, strings.Split(source, "\n")
	slices.SortFunc(lines, func(a, b string) int { return len(b) - len(a) })
	for _, line := range lines {
		message = strings.ReplaceAll(message, strings.TrimSpace(line), "")
	}
	for words := range strings.Lines(string(refusal)) {
		if !strings.Contains(strings.ToLower(message), strings.ToLower(strings.TrimSuffix(words, "\n"))) {
			t.Errorf("the message lacks %q:\n%s", words, got.stderr)
		}
	}
}
