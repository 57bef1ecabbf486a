package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// jupyter returns a function that runs Jupyter's own Python, with the kernel installed.
func jupyter(t *testing.T) func(dir string, args ...string) {
	t.Helper()
	program, err := exec.LookPath("jupyter-nbconvert")
	if err != nil || testing.Short() {
		t.Skip("needs nbconvert and jupyter_kernel_test on the PATH")
	}
	prefix := t.TempDir()
	if got := shell(t, ".", "", "--install-kernel", "--prefix", prefix, "--master", "local[2]", "--native", "off"); got.status != 0 {
		t.Fatal(got)
	}
	return func(dir string, args ...string) {
		t.Helper()
		process := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(program), "python"), args...)
		process.Dir = dir
		process.Env = append(os.Environ(), "JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"), "JUPYTER_DATA_DIR="+prefix, "PYTHONDONTWRITEBYTECODE=1")
		if output, err := process.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
}

func TestJupyterDrivesTheKernel(t *testing.T) {
	t.Parallel()
	jupyter(t)(filepath.Join("testdata", "jupyter"), "-m", "unittest", "kernel")
}

func TestLessonsRunInJupyter(t *testing.T) {
	t.Parallel()
	python, dir := jupyter(t), t.TempDir()
	var names []string
	for _, lesson := range glob(t, root+"/examples/lessons/*.md") {
		name := strings.TrimSuffix(filepath.Base(lesson), ".md") + ".ipynb"
		if got := shell(t, ".", ":load "+lesson+"\n:save "+filepath.Join(dir, name)+"\n", "--master", "local[2]"); got.status != 0 {
			t.Fatal(got)
		}
		names = append(names, name)
	}
	const validate = "import nbformat, sys, warnings\nwarnings.simplefilter('error')\nfor path in sys.argv[1:]: nbformat.validate(nbformat.read(path, 4))"
	python(dir, append([]string{"-c", validate}, names...)...)
	python(dir, append([]string{"-m", "nbconvert", "--execute", "--to", "notebook", "--inplace"}, names...)...)
	for _, name := range names {
		if got := shell(t, dir, "", "--master", "local[2]", "--check", name); got.status != 0 {
			t.Errorf("as Jupyter saved it: %s", got)
		}
	}
}

// foreign has what the shell does not understand, and cells that were run out of order.
const foreign = `{
 "cells": [
  {"attachments": {"a.png": {"image/png": "AAAA"}}, "cell_type": "markdown", "id": "m", "metadata": {}, "source": "# Title"},
  {"cell_type": "raw", "id": "r", "metadata": {"format": "text/latex"}, "source": ["\\x"]},
  {
   "cell_type": "code",
   "execution_count": 7,
   "id": "a",
   "metadata": {"nbgrader": {"points": 1.50}},
   "outputs": [{"name": "stderr", "output_type": "stream", "text": "note"}, {"name": "stdout", "output_type": "stream", "text": ["STALE\n"]}],
   "source": ["fmt.Println(\"é\")\n", "[]int{1}"]
  },
  {"cell_type": "code", "execution_count": 3, "id": "b", "metadata": {}, "source": "panic(1)",
   "outputs": [{"ename": "Error", "evalue": "In [3]:1:6: panic: 1\n    panic(1)\n         ^", "output_type": "error", "traceback": []}]},
  {"cell_type": "code", "execution_count": null, "id": "c", "metadata": {}, "outputs": [], "source": []}
 ],
 "metadata": {"course": {"week": 3}, "kernelspec": {"display_name": "x", "language": "go", "name": "gospark"}},
 "nbformat": 4,
 "nbformat_minor": 5
}
`

// withoutOutputs returns a notebook but for what running it changes.
func withoutOutputs(t *testing.T, text string) map[string]any {
	var notebook map[string]any
	if err := json.Unmarshal([]byte(text), &notebook); err != nil {
		t.Fatal(err)
	}
	for _, cell := range notebook["cells"].([]any) {
		for _, name := range []string{"outputs", "execution_count", "source"} {
			delete(cell.(map[string]any), name)
		}
	}
	return notebook
}

func TestJupyterNotebooksKeepWhatIsNotOurs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "n.ipynb")
	write(t, path, foreign)
	if got := shell(t, dir, "", "--check", "n.ipynb"); got.status != 1 || !strings.Contains(got.stdout, "-STALE") || !strings.Contains(got.stderr, "1 output changed") {
		t.Error(got)
	}
	if got := shell(t, dir, "", "--update", "n.ipynb"); got.status != 0 {
		t.Fatal(got)
	}
	before, rest, _ := strings.Cut(foreign, `[{"name": "stderr"`)
	_, after, _ := strings.Cut(rest, `["STALE\n"]}]`)
	if updated := read(t, path); !strings.HasPrefix(updated, before) || !strings.HasSuffix(updated, after) || !strings.Contains(updated, "res7") {
		t.Errorf("--update gave\n%s", updated)
	}
	for _, args := range [][]string{{"--check", "n.ipynb"}, {"-e", ":load n.ipynb", "-e", ":save n.ipynb"}} {
		if got := shell(t, dir, "", args...); got.status != 0 {
			t.Fatal(got)
		}
	}
	if saved := read(t, path); !reflect.DeepEqual(withoutOutputs(t, saved), withoutOutputs(t, foreign)) {
		t.Errorf(":save gave\n%s", saved)
	}
}

func TestBadJupyterFilesAreNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, c := range []struct{ flag, text, want string }{
		{"--check", "{\n\"cells\": [,", "bad.ipynb:2: this is not a notebook's JSON"},
		{"--check", "[]", "not a notebook"},
		{"--check", `{"nbformat": 3, "worksheets": []}`, "nbformat 4"},
		{"--check", `{"nbformat": 4, "cells": [7]}`, "not as Jupyter writes"},
		{"--check", strings.Replace(foreign, `"language": "go"`, `"language": "R"`, 1), "is in R"},
		{"--kernel", "{", "connection file bad.ipynb is not as Jupyter writes it"},
		{"--kernel", `{"shell_port": 1}`, "control_port is missing"},
		{"--kernel", `{"key": "k", "signature_scheme": "hmac-md5"}`, "hmac-sha256"},
	} {
		write(t, filepath.Join(dir, "bad.ipynb"), c.text)
		if got := shell(t, dir, "", c.flag, "bad.ipynb"); got.status != 1 || !strings.Contains(got.stderr, c.want) {
			t.Errorf("want %q: %s", c.want, got)
		}
	}
}
