package shell

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gospark-shell/gospark/rdd"
)

var update = flag.Bool("update", false, "rewrite the stored Go of the samples")

// TestTranslations keeps the Go of each sample in sight, since learners read it.
func TestTranslations(t *testing.T) {
	t.Parallel()
	for _, path := range slices.Concat(samples(t, "scala"), samples(t, "java")) {
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		if _, err := os.Stat(stem + ".err"); err == nil {
			continue
		}
		sc, err := rdd.NewContext(rdd.Config{Master: "local[2]"})
		if err != nil {
			t.Fatal(err)
		}
		got, err := Translate(sc, path)
		if err != nil {
			t.Fatal(err)
		}
		stored := filepath.Join("testdata", "translations", filepath.Base(filepath.Dir(stem)), filepath.Base(stem)+".golden")
		if *update {
			if err := os.WriteFile(stored, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(stored)
		if diff := udiff.Unified(stored, "got", string(want), got); diff != "" {
			t.Errorf("if this Go is better, run the test with -update:\n%s", diff)
		}
	}
}

func samples(t testing.TB, language string) []string {
	paths, _ := filepath.Glob("../../../cmd/gospark-shell/testdata/conformance/" + language + "/*." + strings.Replace(language, "python", "py", 1))
	if len(paths) == 0 {
		t.Fatal("the samples have moved")
	}
	return paths
}
