package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// root is the top of the repository.
const root = "../.."

// binary is the real program, built once for all the tests. Under `go test
// -race` it has the race detector too.
var binary string

var (
	system   = flag.String("system", runtime.GOOS+"/"+runtime.GOARCH, "the system and the processor to build the program for")
	given    = flag.String("binary", "", "the program to test, in place of building it")
	emulator = flag.String("emulator", "", "the command that runs a program for that system")
)

func TestMain(m *testing.M) {
	flag.Parse()
	dir, err := os.MkdirTemp("", "gospark-shell-test")
	if err == nil {
		err = build(dir)
	}
	status := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		status = m.Run()
	}
	os.RemoveAll(dir)
	os.Exit(status)
}

func build(dir string) error {
	binary = filepath.Join(dir, "gospark-shell")
	goos, goarch, _ := strings.Cut(*system, "/")
	if goos == "windows" {
		binary += ".exe"
	}
	args := []string{"build", "-ldflags=-w", "-o", binary} // without DWARF it is quicker to link, and to send to a cluster
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
		os.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
	}
	command := exec.Command("go", args...)
	if *given != "" {
		command = exec.Command("cp", *given, binary)
	}
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return os.Setenv("XDG_STATE_HOME", dir)
}

// outcome is what one run of the binary left.
type outcome struct {
	stdout, stderr string
	status         int
}

func (o outcome) String() string {
	return fmt.Sprintf("exit status %d\n--- stdout\n%s--- stderr\n%s", o.status, o.stdout, o.stderr)
}

// shell runs the binary in dir.
func shell(t *testing.T, dir, stdin string, args ...string) outcome {
	t.Helper()
	return shellWith(t, nil, dir, stdin, args...)
}

// shellWith is shell with some more of an environment.
func shellWith(t *testing.T, env []string, dir, stdin string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	line := slices.Concat(strings.Fields(*emulator), []string{binary}, args)
	process := exec.CommandContext(ctx, line[0], line[1:]...)
	process.Env = append(os.Environ(), env...)
	process.Dir, process.Stdin, process.Stdout, process.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	if err := process.Run(); process.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("gospark-shell %q: %v\n%s", args, err, &stderr)
	}
	return outcome{stdout.String(), stderr.String(), process.ProcessState.ExitCode()}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}
