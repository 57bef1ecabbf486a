//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// project is a copy of testdata/modules/shop, with the environment in which the modules beside that can be downloaded.
type project struct {
	dir string
	env []string
}

// proxyEnv publishes the test modules once. Its module cache is not the one that the shell was built from.
var proxyEnv = sync.OnceValues(func() ([]string, error) {
	dir := filepath.Dir(binary)
	out, err := exec.Command("go", "env", "GOMODCACHE", "GOCACHE").Output()
	if err != nil {
		return nil, err
	}
	caches := strings.Split(string(out), "\n")
	const published = "testdata/modules/published/"
	for _, pattern := range []string{"*/*@*", "*/*/*@*"} {
		sources, _ := filepath.Glob(published + pattern)
		for _, source := range sources {
			path, version, _ := strings.Cut(strings.TrimPrefix(source, published), "@")
			if err := publish(filepath.Join(dir, "proxy", path, "@v"), module.Version{Path: path, Version: version}, source); err != nil {
				return nil, err
			}
		}
	}
	return []string{"GOPROXY=file://" + dir + "/proxy,file://" + caches[0] + "/cache/download", "GOSUMDB=off", "GOFLAGS=-modcacherw",
		"GOMODCACHE=" + dir + "/modules", "GOCACHE=" + caches[1], "XDG_CACHE_HOME=" + dir + "/cache"}, nil
})

func publish(dir string, m module.Version, source string) error {
	var archive bytes.Buffer
	mod, err := os.ReadFile(filepath.Join(source, "go.mod"))
	list, _ := os.ReadFile(filepath.Join(dir, "list"))
	err = errors.Join(err, zip.CreateFromDir(&archive, m, source), os.MkdirAll(dir, 0o700))
	for name, data := range map[string][]byte{m.Version + ".zip": archive.Bytes(), m.Version + ".mod": mod,
		m.Version + ".info": fmt.Appendf(nil, `{"Version": %q}`, m.Version), "list": fmt.Appendln(list, m.Version)} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return err
}

// newProject also makes the test parallel.
func newProject(t *testing.T) project {
	t.Helper()
	if testing.Short() {
		t.Skip("an import is compiled")
	}
	t.Parallel()
	env, err := proxyEnv()
	dir := t.TempDir()
	if err = errors.Join(err, os.CopyFS(dir, os.DirFS("testdata/modules/shop"))); err != nil {
		t.Fatal(err)
	}
	return project{dir, env}
}

func (p project) with(env ...string) project { return project{p.dir, slices.Concat(p.env, env)} }

// elsewhere returns p in a folder that has no go.mod.
func (p project) elsewhere(t *testing.T) project { return project{t.TempDir(), p.env} }

func (p project) run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	return shellWith(t, p.env, p.dir, stdin, append([]string{"--master", "local[2]"}, args...)...)
}

// want pipes some cells, and wants all of their standard output, and some words on standard error in order.
func (p project) want(t *testing.T, cells, stdout string, messages ...string) {
	t.Helper()
	got := p.run(t, cells)
	rest, found := got.stderr, true
	for i := 0; found && i < len(messages); i++ {
		if _, rest, found = strings.Cut(rest, messages[i]); !found {
			t.Errorf("no message has %q", messages[i])
		}
	}
	if got.stdout != stdout || !found || goStack.MatchString(got.stderr) {
		t.Errorf("want the output\n%s\n%s", stdout, got)
	}
}

func (p project) wantJobs(t *testing.T, flags ...string) {
	t.Helper()
	script := filepath.Join(p.dir, "jobs.gos")
	write(t, script, strings.ReplaceAll(read(t, "testdata/modules/jobs.gos"), "access.log", filepath.Join(p.dir, "access.log")))
	if got := p.run(t, "", append(flags, script)...); got.stdout != read(t, "testdata/modules/jobs.out") || got.status != 0 || strings.Contains(got.stderr, "one at a time") {
		t.Errorf("%q: %s", slices.Concat(flags, p.env[len(p.env)-1:]), got)
	}
}

func TestImportedCodeInEveryTier(t *testing.T) {
	p := newProject(t)
	before := read(t, p.dir+"/go.mod")
	for _, tier := range []string{"yaegi", "closures", "columns"} {
		p.with("GOSPARK_TIER="+tier).wantJobs(t, "--native", "off")
	}
	p.wantJobs(t, "--native", "always")
	p.wantJobs(t, "--memory", "1")
	p.with("CC=false").wantJobs(t, "--native", "off") // so the build has been kept
	p.elsewhere(t).want(t, ":load "+p.dir+"/jobs.gos\n:save "+p.dir+"/jobs.md\n:save jobs.go", read(t, "testdata/modules/jobs.out"), "cells to jobs.go")
	if got := p.elsewhere(t).run(t, "", "--check", p.dir+"/jobs.md"); got.status != 0 {
		t.Error(got)
	}
	if _, err := os.Stat(p.dir + "/go.sum"); err == nil || read(t, p.dir+"/go.mod") != before {
		t.Error("the user's module has been changed")
	}
}

func (c cluster) imports(t *testing.T) {
	p := newProject(t)
	p.wantJobs(t, c.flags()...)
	p.wantJobs(t, c.flags("--native", "always")...)
	got := p.run(t, "", c.flags("-e", `import "example.com/shop/count"`, "-e", "sc.Range(0, 9, 1).Map(count.Add).Count()")...)
	if got.status != 1 || !strings.Contains(got.stderr, "writes count.total") {
		t.Error(got)
	}
}

func TestImportedDeclarations(t *testing.T) {
	newProject(t).want(t, `import ("example.com/shop/generic"; "example.com/shop/internal/secret"; "example.com/shop/logs")
fmt.Println(logs.Third*3 == 1, logs.Turn, logs.Missing.OK(), logs.Braces, secret.Ten())
type sink struct{}
func (sink) Take(e logs.Entry) { fmt.Println(e.Path) }
logs.Feed(sink{})
type sale struct{ n int }
var s generic.Stack[sale]
s.Push(generic.Counted(sale{1}))
fmt.Println(s.Len(), generic.Swaps(), generic.Colour(1), generic.Swap(generic.One()), generic.Size(int16(1)), generic.Bytes("a"))
func (sale) All() iter.Seq[int] { return slices.Values([]int{1, 2}) }
generic.Sum(sale{})
:help logs.Status.OK
`, "true (0.5+0.25i) false a {{b}} 10\n/fed\n1 11 red {1 a} 2 [97]\n3\nfunc (logs.Status).OK() bool\n\nOK reports whether the request was served.\n")
}

func TestImportedCountersAreExact(t *testing.T) {
	newProject(t).want(t, `import "example.com/shop/count"
rows := sc.Range(0, 4_000_000, 1, 8)
rows.Map(count.Add).Count() + rows.Map(func(x int) int { return count.Add(x) }).Count() + rows.Map(count.Add(value)).Count()
count.Total()
c, next := new(count.Counter), count.Serial()
rows.Filter(func(int) bool { c.Add(); return false }).Count() + c.Get()
rows.Filter(func(int) bool { count.Shared.Add(); return false }).Count() + count.Shared.Get()
rows.Map(next).Max()
rows.Map(func(x int) int { return next(x) }).Max()
rows.Filter(func(int) bool { count.Default().Add(); return false }).Count() + count.Shared.Get()
rows.Filter(func(int) bool { count.Seen()[0]++; return false }).Count() + count.Seen()[0]
`, "12000000\n12000000\n4000000\n4000000\n4000000\n8000000\n8000000\n4000000\n",
		"writes count.total", "writes c,", "writes count.Shared", "count.Serial", "writes next", "writes count.Shared", "writes count.seen")
}

func TestImportedCodeThatCallsACellsCode(t *testing.T) {
	newProject(t).want(t, `import "example.com/shop/count"
rows, n := sc.Range(0, 1_000_000, 1, 8), 0
type busy struct{ n int }
func (b *busy) Take() { b.n++ }
b := new(busy)
harmless, first, second := count.NewRunner(func() {}, count.Idle{}), count.NewRunner(func() { n++ }, count.Idle{}), count.NewRunner(func() {}, b)
rows.Filter(func(int) bool { return harmless.Run() }).Count()
rows.Filter(func(int) bool { return first.Run() }).Count() + n
rows.Filter(func(int) bool { return second.Run() }).Count() + b.n
count.SetHook(func() { n++ })
rows.Map(count.RunHook).Count() + n
`, "1000000\n2000000\n2000000\n3000000\n", "*count.Runner\nnote: Filter (In [7]:1) writes n,", "writes second,", "writes n,")
}

func TestImportedCodeRunsSeriallyOnlyIfItWrites(t *testing.T) {
	p := newProject(t)
	names := regexp.MustCompile(`(Serial|Parallel)\w+`).FindAllString(read(t, p.dir+"/effects/effects.go"), -1)
	cells := `import "example.com/shop/effects"` + "\n"
	for _, name := range names {
		cells += "sc.Range(0, 4, 1, 2).Map(effects." + name + ").Count()\n"
	}
	got := p.run(t, cells)
	if got.stdout != strings.Repeat("4\n", len(names)) {
		t.Fatal(got)
	}
	for i, name := range names {
		if serial := strings.Contains(got.stderr, fmt.Sprintf("(In [%d]:1) writes", i+2)); serial != strings.HasPrefix(name, "Serial") {
			t.Errorf("%s runs serially: %v", name, serial)
		}
	}
}

func TestImportedCodeEndsOnlyTheCell(t *testing.T) {
	newProject(t).want(t, `import "example.com/shop/faults"
faults.Index(2)
faults.Exit(0)
sc.Range(0, 1, 1).Map(faults.Exit).Count()
faults.Fatal()
faults.OwnFatal()
faults.Apart(2)
faults.Apart(0)
faults.Literal()
"alive"
`, "3\nalive\n", "index out of range [2] with length 1, in faults.Index at faults.go:10", "faults.Exit at faults.go:11 exits with status 3",
		"Map (In [4]:1) failed", "exits with status 3", "gave up after 2", "exits with status 1", "own: gave up", "in a goroutine: panic: integer divide by zero", "far away")
}

func TestImportedFlagsEndOnlyTheCell(t *testing.T) {
	newProject(t).want(t, `import "example.com/shop/faults"
faults.OwnFlags("-n", "4")
faults.OwnFlags("-m")
faults.OwnFlags("-h")
os.Args = []string{"shop", "-unknown"}
faults.Flags()
"alive"
`, "4\nalive\n", "not defined: -m", "exits with status 2", "a number", "exits with status 0", "exits with status 2")
}

func TestImportingAgainGivesTheNewCode(t *testing.T) {
	const again = `import "example.com/shop/logs"` + "\n"
	edit := func(code string) string {
		return fmt.Sprintf("_ = os.WriteFile(`logs/more.go`, []byte(%q), 0o600)\n", "package logs\nimport `example.com/shop/count`\n"+code) + again
	}
	newProject(t).want(t, `import "example.com/shop/count"
_ = count.Add(0)
`+again+"old := logs.Missing\n"+
		edit("func Now() int { return count.Total() }")+"logs.Now()\n"+
		edit("func Now() int { return count.Nothing }")+
		edit("func init() { panic(count.Total()) }")+
		edit("func init() { count.Add(0); go func() {}() }\nfunc Now() int { return count.Total() }")+"logs.Now()\nold.OK()\n"+
		"sc.TextFile(`access.log`).Map(logs.Parse).Filter(Status == logs.Missing).Count()\n",
		"1\n2\nfalse\n1\n", "does not compile", "logs/more.go:3:31: undefined: count.Nothing", "example.com/shop/logs stopped as it started: 1")
}

func TestImportingAgainNamesWhatIsOutdated(t *testing.T) {
	newProject(t).want(t, `import ("example.com/shop/generic"; "example.com/shop/internal/secret")
old := generic.One()
_ = os.WriteFile("internal/secret/more.go", []byte("package secret"), 0o600)
import "example.com/shop/internal/secret"
1
import "example.com/shop/generic"
var now generic.Pair[string, int] = old
`, "1\n", "generic still has the old code and variables of example.com/shop/internal/secret", "imported again since")
}

func TestImportAfterGet(t *testing.T) {
	p := newProject(t).elsewhere(t)
	p.want(t, `import "example.com/words"
:get example.com/words@v9.9.9
:get example.com/nothing
:get example.com/words@v1.0.0
import "example.com/words"
words.Version
:reset
:get example.com/words/logs example.com/driver.v2
import ("database/sql"; _ "example.com/driver.v2"; "example.com/words"; "example.com/words/logs")
db, _ := sql.Open("answer", "")
var n sql.Null[int]
_ = db.QueryRow("").Scan(&n)
fmt.Println(words.Version(), logs.Name(), n.V)
:save notes.md
:save saved.go
`, "1\n2 theirs 42\n", "type :get example.com/words", "words@v9.9.9", "v1.0.0, v1.1.0", "cannot get", "example.com/nothing")
	if notes := read(t, p.dir+"/notes.md"); !strings.Contains(notes, ":get example.com/words@v1.1.0 example.com/driver.v2@v1.0.0\n") {
		t.Error(notes)
	}
	if got := p.run(t, "", "--check", "notes.md"); got.status != 0 {
		t.Error(got)
	}
	write(t, p.dir+"/go.mod", "module saved\ngo 1.22\nrequire (\nexample.com/words v1.1.0\nexample.com/driver.v2 v1.0.0\n)\n")
	program := exec.Command("go", "run", "-mod=mod", "saved.go")
	program.Dir, program.Env = p.dir, append(os.Environ(), p.env...)
	if out, err := program.CombinedOutput(); string(out) != "2 theirs 42\n" {
		t.Errorf("%v: %s\n%s", err, out, read(t, p.dir+"/saved.go"))
	}
}

func TestImportOfTwoPackagesOfOneName(t *testing.T) {
	newProject(t).want(t, `:get example.com/words@v1.1.0
import ("example.com/shop/logs"; theirs "example.com/words/logs")
logs.Greet(); fmt.Println(theirs.Name())
`, "hello\ntheirs\n")
}

func TestImportOfModulesThatTheShellLinks(t *testing.T) {
	newProject(t).elsewhere(t).want(t, `:get example.com/ids@v1.0.0
import "example.com/ids"
ids.Last().String()[:4]
:get github.com/google/uuid@v1.99.0
:get example.com/ids@v1.1.0
import "example.com/ids"
`, "ffff\n", "uuid v1.99.0, but the shell has v1.", "uuid v1.99.0, but the shell has v1.", "install the shell again")
}

func TestImportFromAWorkspaceAndFromVendor(t *testing.T) {
	p := newProject(t)
	work := p.elsewhere(t)
	if err := os.CopyFS(work.dir+"/fork", os.DirFS("testdata/modules/published/example.com/words@v1.1.0")); err != nil {
		t.Fatal(err)
	}
	write(t, work.dir+"/go.work", "go 1.22\nuse "+p.dir+"\nreplace example.com/words => ./fork\n")
	work.want(t, "import (`example.com/shop/logs`; `example.com/words`)\nlogs.Greet(); words.Version()", "hello\n2\n")

	write(t, p.dir+"/use.go", "package shop\nimport _ `example.com/words`\n")
	vendor := exec.Command("sh", "-c", "go mod tidy && go mod vendor")
	vendor.Dir, vendor.Env = p.dir, append(os.Environ(), p.env...)
	if out, err := vendor.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	p.with("GOPROXY=off", "GOMODCACHE="+t.TempDir()).want(t, "import `example.com/words`\nwords.Section(`/a`)", "A\n")
}

func TestImportedCodePrintsIntoANotebook(t *testing.T) {
	p := newProject(t)
	p.want(t, "import `example.com/shop/logs`\nlogs.Greet()\n:save notes.md\n", "hello\n")
	if notes := read(t, p.dir+"/notes.md"); !strings.Contains(notes, "```output\nhello\n") {
		t.Error(notes)
	}
}

func TestImportWithoutAToolchain(t *testing.T) {
	newProject(t).with("PATH=").want(t, `import "example.com/shop/logs"
_ = 0
import _ "time/tzdata"; fmt.Println("on")
`, "on\n", "no Go toolchain", "install Go 1.", ":load FOLDER")
}

func TestImportStopsAtAnInterrupt(t *testing.T) {
	p := newProject(t)
	started, compiler := p.dir+"/started", p.dir+"/cc"
	if err := os.WriteFile(compiler, []byte("#!/bin/sh\necho $$ >"+started+"\nexec sleep 100\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	term := openTerminalWith(t, p.with("CC="+compiler).env, p.dir, 100)
	term.await("In [1]:")
	term.send("import `example.com/shop/logs`\r", " packages, ")
	var pid int
	for deadline := time.Now().Add(time.Minute); pid == 0 && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		text, _ := os.ReadFile(started)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
	}
	term.send("\x03", "interrupted")
	term.await("In [2]:")
	term.send("6 * 7\r", "42")
	if state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output(); pid == 0 || strings.ContainsAny(string(state), "RS") {
		t.Errorf("the C compiler, process %d, is in the state %s", pid, state)
	}
}

func TestImportedNamesAreCompleted(t *testing.T) {
	p := newProject(t)
	term := openTerminalWith(t, p.env, p.dir, 100)
	term.await("In [1]:")
	term.send("import `example.com/shop/logs`\r", "In [2]:")
	term.send("logs.Miss\t", "logs.Missing")
	term.send(".O\t", "logs.Missing.OK")
}

func TestImportedGenericsKeepTheirVersionOfGo(t *testing.T) {
	newProject(t).want(t, ":get example.com/words@v1.1.0\nimport `example.com/words`\nwords.Each(1, 2)[0]()\nwords.EachNow(1, 2)[0]()", "2\n1\n")
}

// The shell has of crypto/x509 only the types that net/http mentions.
func TestImportAddsToWhatIsBuiltIn(t *testing.T) {
	newProject(t).want(t, `client := &http.Transport{}
import ("crypto/tls"; "crypto/x509")
client.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
tls.VersionName(client.TLSClientConfig.MinVersion)
`, "TLS 1.2\n")
}

func TestImportOfAPackageWithCAndEmbeddedFiles(t *testing.T) {
	newProject(t).want(t, `import "example.com/shop/withc"
sc.Range(0, 200_000, 1, 4).Map(withc.Next).Max()
_ = os.WriteFile("withc/name.txt", []byte("second"), 0o600)
import "example.com/shop/withc"
fmt.Println(withc.Name, withc.Next(0))
`, "200000\nsecond 1\n", "writes withc.*")
}

func TestImportOfAssemblyThatUsesR15(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the package is for amd64")
	}
	newProject(t).want(t, "import `example.com/shop/assembly`\nassembly.AddSeven(1)", "8\n")
}

func TestImportOfAnotherVersion(t *testing.T) {
	const cells = ":get gopkg.in/old.v1@v1.%d.0\nimport `gopkg.in/old.v1`\nold.Minor()\n"
	newProject(t).want(t, fmt.Sprintf(cells+cells, 0, 1), "0\n1\n")
}

func TestImportOfWhatDoesNotCompile(t *testing.T) {
	p := newProject(t)
	var cells string
	var messages []string
	for _, c := range []struct{ name, source, message string }{
		{"syntax", "func F( int {", "syntax/a.go:2:13: syntax error"},
		{"types", "func F() Gone { return 1 }", "types/a.go:2:10: undefined: Gone"},
		{"user", "import `example.com/shop/types`\nfunc G() { for range types.F().x {} }", "types/a.go:2:10: undefined: Gone"},
		{"lacking", "import _ `example.com/gone`", "type :get example.com/gone"},
		{"itself", "import _ `example.com/shop/itself`", "import one another"},
		{"exits", "import `os`\nfunc init() { os.Exit(2) }", "stopped as it started: exit status 2"},
	} {
		if err := os.Mkdir(filepath.Join(p.dir, c.name), 0o700); err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(p.dir, c.name, "a.go"), "package "+c.name+"\n"+c.source+"\n")
		cells, messages = cells+"import `example.com/shop/"+c.name+"`\n0\n", append(messages, c.message)
	}
	p.want(t, cells, strings.Repeat("0\n", len(messages)), messages...)
}
