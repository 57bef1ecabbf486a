package session

import (
	"context"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var documentedPackages = strings.Fields(`bufio bytes cmp container/heap container/list encoding/base64 encoding/csv
	encoding/hex encoding/json errors fmt io maps math math/big math/bits net/url path regexp slices sort strconv
	strings text/tabwriter time unicode unicode/utf8`)

// TestLibraryExamples runs the examples that come with Go, as whole programs.
func TestLibraryExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("there are hundreds")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	passed, total := 0, 0
	for _, pkg := range documentedPackages {
		files, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", pkg, "example*_test.go"))
		for _, path := range files {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, path, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			for _, example := range doc.Examples(file) {
				if example.Play == nil || example.Output == "" {
					continue
				}
				if total++; runExample(t, pkg, fset, example) {
					passed++
				}
			}
		}
	}
	t.Logf("%d of %d pass", passed, total)
	if total < 500 || passed*100 < total*98 {
		t.Error("that is too few")
	}
}

func runExample(t *testing.T, pkg string, fset *token.FileSet, example *doc.Example) bool {
	var source strings.Builder
	err := format.Node(&source, fset, example.Play)
	if err != nil {
		t.Fatal(err)
	}
	s, _ := New(nil)
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	out := printed(t, func() { _, err = s.Run(ctx, Cell{Name: "example.go", Source: source.String()}) })
	lines := func(text string) []string {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		if example.Unordered {
			slices.Sort(lines)
		}
		return lines
	}
	if err != nil || !slices.Equal(lines(out), lines(example.Output)) {
		t.Logf("%s Example%s: %v\ngot\n%s\nwant\n%s", pkg, example.Name, err, out, example.Output)
		return false
	}
	return true
}
