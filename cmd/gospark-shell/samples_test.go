package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var sampleFiles = flag.String("samples", filepath.Join("testdata", "conformance", "*", "*"), "a pattern for the samples to translate and to type")

// isSample reports whether a case is in another language than Go.
func isSample(path string) bool {
	return slices.Contains([]string{".scala", ".java", ".py"}, filepath.Ext(path))
}

// samples returns those that run.
func samples(t *testing.T) []string {
	return slices.DeleteFunc(glob(t, *sampleFiles), func(path string) bool {
		_, err := os.Stat(stemOf(path) + ".err")
		return err == nil || !isSample(path)
	})
}

// asCompared returns output as it is compared for a case.
func asCompared(t *testing.T, path, output string) string {
	if isUnordered(read(t, path)) {
		return sortedLines(output)
	}
	return output
}

func TestTranslatedPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	t.Parallel()
	// A compiled program has no shell to tell the engine what a sample calls its operators, or what its functions do.
	needShell := []string{"scala/cartesian-computes-again", "scala/describing-objects"}
	var paths []string
	for i, path := range samples(t) {
		if (i%8 == 0 || *everyCase) && !slices.Contains(needShell, caseName(path)) {
			paths = append(paths, path)
		}
	}
	program := buildTranslations(t, paths)
	for i, path := range paths {
		process := exec.Command(program, fmt.Sprint("p", i))
		process.Dir = filepath.Dir(path)
		got, err := process.Output()
		want := asCompared(t, path, read(t, stemOf(path)+".out"))
		if diff := udiff.Unified("want", "got", want, asCompared(t, path, string(got))); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", path, err, diff)
		}
	}
}

// buildTranslations links the translations into one program, since linking is what takes the time.
// Its argument, p0, p1 and so on, says which to run.
func buildTranslations(t *testing.T, paths []string) (program string) {
	dir, overlay := t.TempDir(), map[string]string{}
	add := func(pkg, source string) {
		overlay[filepath.Join("translated", pkg, "main.go")] = filepath.Join(dir, pkg+"main.go")
		write(t, filepath.Join(dir, pkg+"main.go"), source)
	}
	var imports, mains string
	for i, path := range paths {
		got, pkg := shell(t, ".", "", "--master", "local[2]", "--translate", path), fmt.Sprint("p", i)
		if got.status != 0 {
			t.Fatal(got)
		}
		add(pkg, strings.Replace(got.stdout, "\npackage main\n", "\npackage "+pkg+"\n", 1)+"\nvar Run = main\n")
		imports += fmt.Sprintf("import %q\n", "github.com/gospark-shell/gospark/cmd/gospark-shell/translated/"+pkg)
		mains += fmt.Sprintf("%q: %s.Run,", pkg, pkg)
	}
	add("", "package main\nimport \"os\"\n"+imports+"func main() { run := map[string]func(){"+mains+"}[os.Args[1]]; os.Args = os.Args[:1]; run() }\n")
	listing, _ := json.Marshal(map[string]map[string]string{"Replace": overlay})
	write(t, filepath.Join(dir, "overlay.json"), string(listing))
	program = filepath.Join(dir, "translated.exe")
	if output, err := exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", program, "./translated").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

var wholeProgram = regexp.MustCompile(`def main|extends App|__main__|sys\.argv`)

// TestSamplesALineAtATime wants what a script prints among the values that the shell shows for its lines.
func TestSamplesALineAtATime(t *testing.T) {
	t.Parallel()
	for _, path := range samples(t) {
		source := read(t, path)
		if wholeProgram.MatchString(source) || caseName(path) == "python/accumulators" { // which counts the rows that are shown too
			continue
		}
		got := shell(t, filepath.Dir(path), source, "--master", "local[2]", "--native", "off")
		rest := asCompared(t, path, got.stdout)
		for line := range strings.Lines(asCompared(t, path, read(t, stemOf(path)+".out"))) {
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found || got.status != 0 {
				t.Errorf("%s lacks %q: %s", path, line, got)
				break
			}
		}
	}
}
