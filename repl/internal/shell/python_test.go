package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const twoPythonTables = `a = sc.parallelize([(1, "Ann"), (2, "Bob")], 2)
b = sc.parallelize([(1, 90.0), (3, 70.0)], 2)`

// TestPythonAtThePrompt gives cells in turn. The last must show the parts of some text in their order.
func TestPythonAtThePrompt(t *testing.T) {
	for name, cells := range map[string][]string{
		"the Go is shown":                {"r = sc.parallelize([1, 2])", `Python, run as…r := sc_.Method("parallelize", py.List(py.Int(1), py.Int(2)))…r: RDD, `},
		"a value is its repr":            {"x = 'it'", "x * 2, None, 1e16", "('itit', None, 1e+16)"},
		"a name changes its type":        {"x = [1]", "x = len(x) / 2", "x = str(x)", "x", "'0.5'"},
		"a function sees a later global": {"def f():\n  return later", "later = 3", "f()", "\n3"},
		"a transcript":                   {">>> x = 2\n>>> x + 1\n3\n>>> x * 5", "\n3\n…10"},
		"Python 2":                       {"print 'old', 1", "note: …Python 2…old 1"},
		"a command is not run":           {"!pip install pyspark\n%matplotlib inline\nprint(6 * 7)", "42"},
		"Go sees a list":                 {"xs = [1, 2]", "fmt.Sprintf(`%T`, xs)", "[]int"},
		"Go sees a later change":         {"xs = [1, 2]", "fmt.Println(xs)", "xs.append(3)", "fmt.Println(xs)", "[1 2 3]"},
		"Python sees Go's change":        {"xs = [1, 2]", "for i := range xs { xs[i] *= 5 }", "print(xs)", "[5, 10]"},
		"a loan changes nothing":         {"xs = [(1, 2)]; ys = xs", "fmt.Println(xs)", "print(xs is ys)", "True"},
		"Go sees rows":                   {twoPythonTables, "b.Map(func(k int, v float64) float64 { return v }).Sum()", "160"},
		"Scala sees a list":              {"xs = [1, 2]", "println(xs.map(_ * 2).toList)", "List(2, 4)"},
		"Python sees Go's rows":          {`r := sc.Parallelize([]Row{{"a", 1}})`, "r.map(lambda p: p[::-1]).collect()", "[(1, 'a')]"},
		"Go keeps its columns":           {`r := sc.Parallelize([]Row{{"a", 1}}).Named("name", "n")`, "r.map(lambda p: p).count()", "r.Select(name)", "name…a"},
		"Python calls Go":                {"func twice(n int) int { return 2 * n }", "[twice(n) for n in range(3)]", "[0, 2, 4]"},
		"a slip in Go":                   {"n := 1", "m = 2", "undefined: m"},
		"variables":                      {"def f(a, b=1): pass", "n = 3; s = 'a'", "fmt.Println(n)", "f(n)", ":vars", "def f(a, b=…)…str = 'a'"},
		"a type":                         {twoPythonTables, ":type a.count()", "int"},
		"help on an operator":            {":help reduceByKey", "In Python…RDD.reduceByKey(func, numPartitions=None"},
		"help on a method":               {":help str.rsplit", "In Python…str.rsplit("},
		"picture":                        {twoPythonTables, ":dag a.join(b).map(lambda p: p[1])", "parallelize…join…of a, b…(1, ('Ann', 9…map"},
		"trace":                          {"r = sc.parallelize([('a', 1), ('a', 3)], 1)", ":trace r.reduceByKey(lambda x, y: x + y)", "reduceByKey…lambda(1, 3)…('a', 4)"},
		"a chart":                        {twoPythonTables, ":plot a.map(lambda p: (p[1], p[0] * 7))", "Bob…14"},
		"a table":                        {twoPythonTables, "a.leftOuterJoin(b)", "('Bob', None)"},
		"no RDD":                         {twoPythonTables, ":glom a.count()", "needs an RDD, not int"},
		"an exception":                   {"x = {}\n\nx['k']", "In [1]:3: KeyError: 'k'"},
		"failed row":                     {twoPythonTables, "b.map(lambda p: 1 / (p[0] - 1)).collect()", "map (In [2]:1) failed in partition 0 on (1, 90.0): ZeroDivisionError"},
		"endless recursion":              {"def f(n): return f(n + 1)", "f(0)", "In [1]:1: stack overflow"},
		"keys of mixed types":            {"sc.parallelize([1, None, 2], 1).sortBy(lambda x: (x, 0)).collect()", "TypeError: '<' not supported"},
		"an endless mean":                {"import statistics\nstatistics.mean([1, float('inf')])", "\ninf"},
		"the error is Python's":          {"w = [1]", "w.take(3)", "AttributeError: 'list' object has no attribute 'take'"},
		"a reset":                        {"x = [1]", ":reset", "print(x, True)", "NameError"},
	} {
		t.Run(name, func(t *testing.T) {
			s, front := newShell(t)
			last := len(cells) - 2
			submit(t, s, cells[:last]...)
			front.take()
			s.Report(s.Submit(cells[last]))
			if text, _ := front.take(); !inOrder(text, cells[last+1]) {
				t.Errorf("want %q in\n%s", cells[last+1], text)
			}
		})
	}
}

func TestPythonIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"match x:\n  case 1: pass":             "2:1: match",
		"async def f(): pass":                  "2:1: async",
		"x = 2j":                               "2:5: …complex",
		"eval('1')":                            "2:1: eval is not supported",
		"import numpy\nnumpy.ones(2)":          "2:1: numpy is not supported",
		"sc.parallelize([1]).toDF().groupBy()": "2:28: groupBy: DataFrames",
		"print 7 / 2":                          "Python 2",
		"if True:\nprint(2)":                   "3:1: …indent",
	} {
		s, front := newShell(t)
		s.Report(s.Submit("print('be' + 'fore', None)\n" + source))
		if text, _ := front.take(); !inOrder(text, want) || strings.Contains(text, "before") {
			t.Errorf("%s: want %q, got %s", source, want, text)
		}
	}
}

func TestPythonWaitsForABlankLine(t *testing.T) {
	s, _ := newShell(t)
	for source, waits := range map[string]bool{"def f(x):": true, "def f(x):\n\treturn x": true, "def f(x):\n\treturn x\n": false,
		"def f():\n\t@g": true, "def f():\n\ttry:\n\t\tpass": true, "def f():\n\tif x:": true,
		"xs = [1,": true, `"""one`: true, "for x in 'ab': print(x)": false, "x = 1 + \\": true} {
		if s.Incomplete(source) != waits {
			t.Errorf("%q: want %v", source, waits)
		}
	}
	if !s.Waits("if True:\n  x = 1\n") || s.Waits("if True:\n  x = 1\n\n") {
		t.Error("piped input must wait for the blank line, and no longer")
	}
}

func TestFloorDivisionIsNoComment(t *testing.T) {
	s, _ := newShell(t)
	cells := []string{"b = a.map(lambda v: v // 2)", ":glom b.map(lambda v: {v: (v // 2) // 3})", "print(range(7 // 2))", ":vars",
		"if n > 0 {\n\tn++ // done :)\n}", "var (\n\tx = 1 // one)\n)", "f(1, // first)\n\t2)"}
	if got := s.Split(strings.Join(cells, "\n")); !slices.Equal(got, cells) || s.Incomplete(cells[1]) {
		t.Errorf("%q", got)
	}
}

func TestPythonIsCompleted(t *testing.T) {
	s, _ := newShell(t)
	submit(t, s, twoPythonTables, "import math\nname = 'x'")
	for before, want := range map[string]string{"a.join(b).mapVal": "mapValues", "name.startsw": "startswith", "math.sq": "sqrt", "print(a.keys().zipWithI": "zipWithIndex"} {
		if got := s.Complete(before).Candidates; len(got) != 1 || got[0].Text != want {
			t.Errorf("%s: want %s, got %v", before, want, got)
		}
	}
}

// TestPythonIsSaved runs a script, and notebooks, in which names have passed between Python and Go.
func TestPythonIsSaved(t *testing.T) {
	for _, name := range []string{"saved.gos", "saved.md", "saved.ipynb"} {
		s, _ := newShell(t)
		path := filepath.Join(t.TempDir(), name)
		submit(t, s, twoPythonTables, "xs = a.keys().collect()", "for i := range xs { xs[i]++ }", ":trace c = a.join(b)", ":glom c", ":type c.count()", "xs, c.first()", ":save "+path)
		again, front := newShell(t)
		submit(t, again, ":load "+path)
		if text, _ := front.take(); !strings.Contains(text, "([2, 3], (1, ('Ann', 90.0)))") {
			t.Errorf("%s gives\n%s", name, text)
		}
	}
}

func TestNotebookOfPySpark(t *testing.T) {
	cell := func(source string) string {
		return `{"cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [], "source": ["` + source + `"]}`
	}
	path := filepath.Join(t.TempDir(), "lab.ipynb")
	text := `{"nbformat": 4, "nbformat_minor": 2, "metadata": {"kernelspec": {"language": "python", "name": "python3"}}, "cells": [` + cell("7 / 2") + "]}"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, _ := newShell(t)
	submit(t, s, ":load "+path, "n := 9 / 2; n", ":save "+path)
	again, front := newShell(t)
	submit(t, again, ":load "+path)
	if text, _ := front.take(); !inOrder(text, "3.5…4") {
		t.Error(text)
	}
}

// FuzzPython parses, infers and writes, and checks the types of the Go. It runs nothing.
func FuzzPython(f *testing.F) {
	for _, path := range samples(f, "python") {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	s, _ := newShell(f)
	f.Fuzz(func(t *testing.T, source string) { wantGoOrRefusal(t, s, "python", source) })
}
