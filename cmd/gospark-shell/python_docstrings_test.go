package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// listDocstrings prints the examples of the installed PySpark's RDDs, but for those that its own tests skip.
const listDocstrings = `
import doctest, json, pyspark.core.rdd
print(json.dumps({test.name.removeprefix("pyspark.core.rdd."): [
    {"Source": e.source, "Want": e.want, "Raises": e.exc_msg is not None} for e in test.examples if not e.options.get(doctest.SKIP)
] for test in doctest.DocTestFinder().find(pyspark.core.rdd) if test.examples}))
`

// docstringNames has what PySpark's own tests of them start with.
const docstringNames = `>>> import heapq, operator, os, random, sys, tempfile
>>> from pyspark import RDD, StorageLevel
>>> from pyspark.rdd import portable_hash
>>> sc.setCheckpointDir("checkpoints")
`

type docExample struct {
	Source, Want string
	Raises       bool
}

// transcriptOf returns a docstring's examples, and a pattern for what they print. An example that must raise says that it has.
func transcriptOf(examples []docExample) (transcript string, want *regexp.Regexp) {
	var pattern string
	for _, e := range examples {
		if e.Raises {
			e.Source, e.Want = "try:\n  "+strings.ReplaceAll(strings.TrimSpace(e.Source), "\n", "\n  ")+"\nexcept Exception: print('raised')", "raised\n"
		}
		transcript += ">>> " + strings.ReplaceAll(strings.TrimSpace(e.Source), "\n", "\n... ") + "\n"
		pattern += strings.ReplaceAll(regexp.QuoteMeta(strings.ReplaceAll(e.Want, "<BLANKLINE>", "")), `\.\.\.`, ".*")
	}
	return docstringNames + transcript, regexp.MustCompile("(?s)^" + pattern + "$")
}

// differing print more or other text here: what tasks print, which PySpark loses, and the shell's own lineage.
var differing = []string{"RDD.foreach", "RDD.foreachPartition", "RDD.toDebugString"}

var refusal = regexp.MustCompile(`^case.py:\d+:\d+: `)

// TestDocstrings wants each of PySpark's to print what it says, or to be refused.
func TestDocstrings(t *testing.T) {
	t.Parallel()
	var docstrings map[string][]docExample
	if err := json.Unmarshal([]byte(realPython(t, listDocstrings)), &docstrings); err != nil {
		t.Fatal(err)
	}
	var passed int
	var refused []string
	for name, examples := range docstrings {
		if len(examples) == 0 || slices.Contains(differing, name) {
			continue
		}
		dir := t.TempDir()
		transcript, want := transcriptOf(examples)
		write(t, filepath.Join(dir, "case.py"), transcript)
		switch got := shell(t, dir, "", "--master", "local[4]", "--native", "off", "case.py"); {
		case got.status == 0 && want.MatchString(got.stdout):
			passed++
		case got.status == 1 && (got.stdout == "" && refusal.MatchString(got.stderr) || strings.Contains(got.stderr, "not supported")):
			refused = append(refused, name)
		default:
			t.Errorf("%s:\n%swant %s\n%s", name, transcript, want, got)
		}
	}
	if t.Logf("%d of %d pass; refused: %v", passed, len(docstrings), slices.Sorted(slices.Values(refused))); passed < 85 {
		t.Fail()
	}
}
