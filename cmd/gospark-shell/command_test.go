package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

func TestCalls(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"args.gos":    "#!/usr/bin/env gospark-shell\nx := 20\nx\nfmt.Println(os.Args)\n",
		"windows.gos": "\ufeffs := `a\r\nb`\r\n:type s\r\nfmt.Println(len(s))\r\n",
		"mac.gos":     "// a comment\rfmt.Println(2)\r",
		"prose.md":    "No code.\n",
		"utf16.gos":   "\xff\xfe" + strings.Join(strings.Split(":type len(``)\r\n", ""), "\x00") + "\x00",
		"fails.gos":   "fmt.Println(1)\nnope()\nfmt.Println(2)\n",
		"self.gos":    ":load self.gos\n",
		"main.go":     "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(later()) }\n\nfunc later() int { return 3 }\n",
	} {
		write(t, filepath.Join(dir, name), text)
	}
	for _, c := range []struct {
		args, stdin string // args are separated by bars
		status      int
		stdout      string // all of it, or with a leading * a part
		stderr      string // a part
	}{
		{"-e|sc.Range(0, 4, 1).Count()", "", 0, "4\n", ""},
		{"-e|x := 1|-e|x + 1; x + 2", "", 0, "3\n", ""},
		{"-e|strconv.Atoi(`7`)", "", 0, "7\n", ""},
		{"-e|fmt.Println(`once`)", "", 0, "once\n", ""},
		{"-e|sc.Range(0, 1<<40, 1, 2)", "", 0, "*first 20 rows", ""},
		{"-e|fmt.Print(`a`); os.Exit(7)", "", 7, "a", ""},
		{"--conf|spark.default.parallelism=5|-e|sc.DefaultParallelism()", "", 0, "5\n", ""},
		{"args.gos|-v|b", "", 0, "[args.gos -v b]\n", ""},
		{"windows.gos", "", 0, "string\n3\n", ""},
		{"utf16.gos", "", 0, "int\n", ""},
		{"mac.gos", "", 0, "2\n", ""},
		{"prose.md", "", 1, "", "no go fence"},
		{"main.go", "", 0, "3\n", ""},
		{"fails.gos", "", 1, "1\n", "fails.gos:2"},
		{"self.gos", "", 1, "", "load itself"},
		{"-i|args.gos", "x + 1\n", 0, "[args.gos]\n21\n", ""},

		{"", "x := 5\nif x > 1 {\n\n\tx++\n}\nx\nres3 * 2", 0, "6\n12\n", "x: int = 5"},
		{"", "sc.Range(0, 3, 1)\n\t.Count()\n", 0, "3\n", ""},
		{"", "nope\n2\n", 1, "2\n", "In [1]"},
		{"", "1\n:quit\n2\n", 0, "1\n", ""},
		{"", "f(\n", 1, "", "In [1]"},
		{"", "n := 0\nn++\n:rerun 2\nn\n", 0, "2\n", ""},
		{"", "x := 1\n:reset\nx\n", 1, "", "undefined"},
		{"", "r := sc.Range(0, 9, 1).Cache()\nr.Count()\n:reset\n:cache\n", 0, "*Nothing is cached", ""},
		{"", ":set rows 2\n[]int{1, 2, 3}\n", 0, "*first 2 of 3 rows", ""},
		{"", ":set timing on\n1\n", 0, "1\n", "took"},
		{"", ":time 1 + 1\n", 0, "*2\ntook ", ""},
		{"", "words := []string{`a`}\n:vars\n", 0, "*│ words │ var  │ []string, length 1 │", ""},
		{"", "nope\n:history\n", 1, "In [1]: nope // failed\n", ""},
		{"", "r := sc.Range(0, 9, 1).Cache().SetName(`nine`)\nr.Count()\n:cache\n", 0, "*nine", ""},
		{"", ":help reduce_by_key\n", 0, "*ReduceByKey(", ""},
		{"", "sc, max := 1, 2\n:help AggregateByKey\n", 0, "*(a,3) (c,12)", ""},
		{"", ":help :glom\n", 0, "*each partition", ""},
		{"", ":help reduceByKy\n", 1, "", "did you mean ReduceByKey"},
		{"", ":linage r\n", 1, "", "did you mean :lineage"},
		{"", ":glom\n", 1, "", "usage: :glom X"},
		{"", ":glom 3\n", 1, "", "needs an RDD"},
		{"", ":set rows many\n", 1, "", "a number"},
		{"", ":rerun 9\n", 1, "", "no cell 9"},

		{"-e|r := sc.CSV(`-`); r.Count() + r.Count()", "a,b\n1,2\n", 0, "2\n", ""},
		{"", "sc.CSV(`-`)\n2\n", 1, "2\n", "carries the cells"},
		{"-e|sc.Range(0, 1, 1).SaveAsCSV(`a.xlsx`)", "", 1, "", "a.xlsx would be written as CSV"},

		{"--help", "", 0, "*--worker-binary", ""},
		{"--version", "", 0, "*gospark-shell ", ""},
		{"--nope", "", 2, "", "nope"},
		{"missing.gos", "", 2, "", "missing.gos"},
		{"--conf|novalue", "", 2, "", "KEY=VALUE"},
		{"--master|yarn", "", 2, "", "yarn"},
		{"--memory|lots", "", 2, "", "lots"},
		{"--native|maybe", "", 2, "", "maybe"},
		{"--check|args.gos", "", 2, "", "notebook"},
		{"-e|1|args.gos", "", 2, "", "not both"},
	} {
		t.Run(c.args+c.stdin, func(t *testing.T) {
			t.Parallel()
			got := shell(t, dir, c.stdin, strings.FieldsFunc(c.args, func(r rune) bool { return r == '|' })...)
			part, partial := strings.CutPrefix(c.stdout, "*")
			if got.status != c.status || !strings.Contains(got.stderr, c.stderr) || strings.Contains(got.stdout+got.stderr, "\x1b") ||
				got.stdout != c.stdout && (!partial || !strings.Contains(got.stdout, part)) {
				t.Errorf("want status %d, stdout %q and stderr with %q; got %v", c.status, c.stdout, c.stderr, got)
			}
		})
	}
}

func TestNotesCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	const trap = "sc.Range(0, 4, 1, 2).Coalesce(8).Count()\n"
	if got := shell(t, ".", trap); !strings.Contains(got.stderr, "note: ") || strings.Contains(got.stdout, "note: ") {
		t.Errorf("want a note on stderr; got %v", got)
	}
	if got := shell(t, ".", ":set notes off\n"+trap); strings.Contains(got.stderr, "note: ") {
		t.Errorf("want no note; got %v", got)
	}
}

func TestTokensStaySecret(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const url = "sc://127.0.0.1:1/;token=hunter2"
	got := shell(t, dir, "url := `"+url+"`\nurl\nnope(`"+url+"`)\n:history\n:vars\n:save a.md\n:save a.gos\n:save a.go\n")
	everything := strings.TrimPrefix(got.stdout, url) + got.stderr // the user did ask to see it once
	for _, name := range []string{"a.md", "a.gos", "a.go"} {
		everything += read(t, filepath.Join(dir, name))
	}
	everything += shell(t, dir, "", "--master", "spark://127.0.0.1:1/;token=hunter2").String()
	if strings.Contains(everything, "hunter2") {
		t.Errorf("the token is in\n%s", everything)
	}
}

func TestHelpRunsEveryOperatorsExample(t *testing.T) {
	t.Parallel()
	var operators []struct{ Name, Example string }
	if err := json.Unmarshal([]byte(read(t, root+"/repl/internal/manual/operators.json")), &operators); err != nil {
		t.Fatal(err)
	}
	var script strings.Builder
	want := 0
	for _, o := range operators {
		script.WriteString(":help " + o.Name + "\n")
		want += min(len(o.Example), 1)
	}
	got := shell(t, t.TempDir(), script.String()+":vars\n", "--master", "local[2]")
	if got.status != 0 || !strings.HasSuffix(got.stdout, "Nothing is defined yet.\n") {
		t.Errorf("exit status %d\n%s", got.status, got.stderr)
	}
	if examples := strings.Count(got.stdout, "\nExample\n"); examples < want {
		t.Errorf("%d examples for %d operators", examples, len(operators))
	}
}

// TestOurNotebooks checks the examples' outputs, which examples/README.md holds.
func TestEveryExampleIsInTheGallery(t *testing.T) {
	gallery := read(t, root+"/examples/README.md")
	for _, path := range glob(t, root+"/examples/*.gos") {
		if !strings.Contains(gallery, "\n:load examples/"+filepath.Base(path)+"\n") {
			t.Errorf("examples/README.md does not load %s", path)
		}
	}
}

func TestAnalysisSavesItsResult(t *testing.T) {
	t.Parallel()
	result := filepath.Join(t.TempDir(), "result.csv")
	if got := shell(t, root, "", "examples/analysis.gos", result); got.status != 0 || !strings.HasPrefix(read(t, result), "ship,mean\nMarten,17.8\n") {
		t.Error(got)
	}
}

func TestWhatIsAScript(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const code = "fmt.Println(`ran`)\n"
	var packed bytes.Buffer
	gz := gzip.NewWriter(&packed)
	if _, err := gz.Write([]byte(code)); err != nil || gz.Close() != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"job": code, ".job": code, "JOB.GOS": code, "job.txt": "#!/usr/bin/env gospark-shell\n" + code} {
		write(t, filepath.Join(dir, name), text)
		if got := shell(t, dir, "", name, "access.log"); got.stdout != "ran\n" {
			t.Errorf("%s: %v", name, got)
		}
	}
	logs := map[string]string{"access.log": code, "access.log.1": code, "access.log.2.gz": packed.String(), "notes.txt": code, "syslog": code}
	for name, text := range logs {
		write(t, filepath.Join(dir, name), text)
	}
	got := shell(t, dir, "[]int{data.Count(), data2.Count(), data3.Count(), data4.Count(), data5.Count()}[4]\ndata2.First()\n",
		"access.log.1", "access.log.2.gz", "notes.txt", "syslog", "access.log*")
	if got.stdout != "3\n"+code {
		t.Error(got)
	}
	if got := shell(t, dir, "", "acess.log"); got.status != 1 || !strings.Contains(got.stderr, "acess.log") {
		t.Error(got)
	}
}

// TestLoadRunsAFolderOfGo needs no toolchain, so it runs on every system.
func TestLoadRunsAFolderOfGo(t *testing.T) {
	t.Parallel()
	got := shell(t, "testdata/modules/shop", ":load plain\nShout(`a`)\nFail()\n")
	if stderr := strings.ReplaceAll(got.stderr, `\`, "/"); got.stdout != "A!\n" || !strings.Contains(stderr, "plain/b.go:5:20: panic: here\n    func Fail()") {
		t.Error(got)
	}
	if *emulator == "" {
		return
	}
	if got := shell(t, "testdata/modules/shop", "import `example.com/shop/logs`\n"); !strings.Contains(got.stderr, "built with cgo") {
		t.Error(got)
	}
}
