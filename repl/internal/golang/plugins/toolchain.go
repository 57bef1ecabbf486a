package plugins

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// settings is how this program was built, in all that a plugin must match.
type settings struct {
	version    string // of Go, without experiments
	flags, env []string
	supported  bool
}

var own = sync.OnceValue(func() (s settings) {
	s.version, _, _ = strings.Cut(strings.ReplaceAll(runtime.Version(), "-X:", " "), " ")
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return s
	}
	for _, setting := range info.Settings {
		switch key := setting.Key; {
		case slices.Contains([]string{"-race", "-msan", "-asan", "-trimpath", "-tags", "-asmflags", "-gcflags"}, key):
			s.flags = append(s.flags, key+"="+setting.Value)
		case strings.HasPrefix(key, "GO") || key == "CGO_ENABLED":
			s.env = append(s.env, key+"="+setting.Value)
		}
	}
	s.supported = slices.Contains(s.env, "CGO_ENABLED=1") && slices.Contains([]string{"linux", "darwin", "freebsd"}, runtime.GOOS)
	return s
})

// Version returns the release of Go that built this program, such as "go1.26.8".
func Version() string { return own().version }

// Flags returns those of the go command with which it sees packages as this program has them.
func Flags() []string { return own().flags }

// BuildArgs returns the start of a command that builds a plugin for this program.
func BuildArgs() []string {
	return slices.Concat([]string{"build", "-buildmode=plugin", "-ldflags=-s -w -checklinkname=0"}, own().flags)
}

// Unavailable is the error that no plugin at all can be built or loaded.
type Unavailable struct {
	Reason string // a few words
	Remedy string // what would help, or empty
}

func (e *Unavailable) Error() string { return e.Reason }

var errUnsupported = &Unavailable{Reason: "no plugin support in this build"}

// toolchain is a go command of this program's version.
type toolchain struct {
	path string
	env  []string

	running *sync.Map // if not nil, it gets each *os.Process for as long as that runs
}

// findToolchain returns an *Unavailable if there is none.
func findToolchain() (*toolchain, error) {
	if !own().supported {
		return nil, errUnsupported
	}
	// An empty variable would give way to the user's go.env file, so each has a value.
	env := slices.Concat(os.Environ(), []string{"GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GOEXPERIMENT=,", "GOFIPS140=off", "GOROOT="}, own().env)
	install := "install Go " + strings.TrimPrefix(own().version, "go")
	failure := &Unavailable{"no Go toolchain", install}
	for name := range candidates {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		t := &toolchain{path: path, env: env}
		out, err := t.ask("GOVERSION", "CC")
		answers := strings.Fields(out)
		if err != nil || len(answers) < 2 {
			continue
		}
		// The runtime loads a plugin of a neighbouring version without a word.
		if version, _, _ := strings.Cut(answers[0], "-X:"); version != own().version {
			failure = &Unavailable{fmt.Sprintf("Go is %s, not %s", version, own().version), install + ", or build the shell again"}
			continue
		}
		compiler := strings.Fields(out[strings.IndexByte(out, '\n'):])
		if _, err := exec.LookPath(strings.Trim(compiler[0], `"'`)); err != nil {
			return nil, &Unavailable{"no C compiler", "install gcc or clang"}
		}
		return t, nil
	}
	return nil, failure
}

func candidates(try func(string) bool) {
	if !try("go") {
		return
	}
	// The go command keeps here a toolchain that it fetched to build this program.
	t := &toolchain{path: "go", env: append(os.Environ(), "GOTOOLCHAIN=local")}
	if modules, err := t.ask("GOMODCACHE"); err == nil {
		folder := fmt.Sprintf("toolchain@v0.0.1-%s.%s-%s", own().version, runtime.GOOS, runtime.GOARCH)
		try(filepath.Join(strings.TrimSpace(modules), "golang.org", folder, "bin", "go"))
	}
}

func (t *toolchain) ask(variables ...string) (string, error) {
	return t.run(context.Background(), Command{Dir: os.TempDir(), Env: []string{"GO111MODULE=off"}, Args: append([]string{"env"}, variables...)})
}

// Command is a call of the go command.
type Command struct {
	Dir       string
	Env, Args []string
	Watcher   io.Writer // if not nil, it gets the messages as they come
}

// Failed is the error of a go command, in its own words.
type Failed struct{ Messages string }

func (e *Failed) Error() string { return e.Messages }

// run returns the command's output, even with an error.
func (t *toolchain) run(ctx context.Context, c Command) (string, error) {
	var out, messages bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, c.Args...)
	cmd.Dir, cmd.Env, cmd.Stdout = c.Dir, slices.Concat(t.env, c.Env), &out
	cmd.Stderr = io.MultiWriter(&messages, cmp.Or(c.Watcher, io.Discard))
	detach(cmd)
	err := cmd.Start()
	if err == nil {
		if t.running != nil {
			t.running.Store(cmd.Process, nil)
			defer t.running.Delete(cmd.Process)
		}
		err = cmd.Wait()
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if err != nil && messages.Len() > 0 {
		err = &Failed{withoutBisect(messages.String())}
	}
	return out.String(), err
}

// withoutBisect drops the reports that variablemakehash makes the compiler print for
// the bisect tool.
func withoutBisect(messages string) string {
	lines := slices.DeleteFunc(strings.Split(messages, "\n"), func(line string) bool {
		return strings.Contains(line, "[bisect-match ") || strings.HasPrefix(line, "variablemake triggered ")
	})
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// build compiles source in dir, and returns the path of the plugin.
func (t *toolchain) build(ctx context.Context, dir string, source []byte) (string, error) {
	if err := os.WriteFile(filepath.Join(dir, "loops.go"), source, 0o600); err != nil {
		return "", err
	}
	// These apply to the loops alone. Without the second, a slice that starts on
	// the stack has another capacity than the interpreter gives it.
	const gcflags = "-gcflags=-d=checkptr=0,variablemakehash=n"
	// The job goes on meanwhile. With an empty build cache it may well end first, and so it keeps most of the processors.
	env := []string{"GO111MODULE=off", fmt.Sprint("GOMAXPROCS=", max(1, runtime.NumCPU()/2))}
	_, err := t.run(ctx, Command{Dir: dir, Env: env, Args: append(BuildArgs(), gcflags, "-o", "loops.so", "loops.go")})
	return filepath.Join(dir, "loops.so"), err
}
