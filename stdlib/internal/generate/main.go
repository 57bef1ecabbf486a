// Command generate describes packages to the shell. In the current folder it
// writes api/, their declarations as Go text without bodies, and symbols.go,
// the compiled value of each.
//
//	generate [-check] PACKAGE IMPORT-PATH...
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "write nothing, and fail if a file is out of date")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("usage: generate [-check] PACKAGE IMPORT-PATH...")
	}
	files, err := generate(flag.Arg(0), flag.Args()[1:])
	if err == nil && *check {
		err = compare(files)
	} else if err == nil {
		err = write(files)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns the content of each file by its name.
func generate(name string, paths []string) (map[string][]byte, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		return nil, err
	}
	var roots []*types.Package
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, p.Errors[0]
		}
		roots = append(roots, p.Types)
	}
	files := map[string][]byte{}
	for path, text := range declarations(roots) {
		if isStandard(path) == isStandard(paths[0]) {
			files[filepath.Join("api", strings.ReplaceAll(path, "/", "_")+".txt")] = text
		}
	}
	files["symbols.go"], err = symbols(name, roots)
	return files, err
}

func isStandard(path string) bool { return !strings.Contains(path, ".") }

func write(files map[string][]byte) error {
	if err := os.RemoveAll("api"); err != nil {
		return err
	}
	if err := os.Mkdir("api", 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func compare(files map[string][]byte) error {
	for name, want := range files {
		if got, _ := os.ReadFile(name); !bytes.Equal(got, want) {
			return fmt.Errorf("%s is out of date: run go generate ./stdlib", name)
		}
	}
	return nil
}
