package main

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestCodeChecksForOtherSystems type-checks from source, which takes seconds where
// a cross build takes minutes. .ci/full does the builds.
func TestCodeChecksForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("this reads the source of every dependency")
	}
	t.Parallel()
	for system, arch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.LoadAllSyntax,
			Dir:  root,
			Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"),
		}, "./...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: loaded %d packages: %v", system, len(loaded), err)
		}
		for p := range packages.Postorder(loaded) {
			for _, problem := range p.Errors {
				t.Errorf("%s: %v", system, problem)
			}
		}
	}
}
