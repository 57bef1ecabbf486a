package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// imports times the program in bench/imported, compiled and in the shell, and then the import alone in a new shell.
func imports([]string) {
	shell, compiled, home, data := build("./cmd/gospark-shell"), build("./bench/imported"), importedModule(), writeAccessLog()
	inShell := func(args ...string) *exec.Cmd {
		command := exec.Command(shell, args...)
		command.Dir = home
		return command
	}
	seconds, answers := [2]map[string][]float64{{}, {}}, map[string]string{}
	for range 3 {
		for i, command := range []*exec.Cmd{exec.Command(compiled, data), inShell("main.go", data)} {
			output, _ := run(command)
			for line := range strings.Lines(output) {
				fields := strings.Split(strings.TrimSpace(line), "\t")
				if answers[fields[0]] = cmp.Or(answers[fields[0]], fields[1]); answers[fields[0]] != fields[1] {
					fail("%s gave %s and %s", fields[0], answers[fields[0]], fields[1])
				}
				seconds[i][fields[0]] = append(seconds[i][fields[0]], must(strconv.ParseFloat(fields[2], 64)))
			}
		}
	}
	fmt.Print("| The parser is | Compiled | gospark-shell |\n| --- | --- | --- |\n")
	for _, job := range slices.Sorted(maps.Keys(answers)) {
		theirs, ours := median(seconds[0][job]), median(seconds[1][job])
		fmt.Printf("| %s | %.2f s | %.2f s, %.2f× |\n", job, theirs, ours, ours/theirs)
	}
	var again []float64
	for range 9 {
		_, took := run(inShell("-e", `import "bench/logs"`))
		again = append(again, took)
	}
	fmt.Printf("A second shell has imported it after %.2f s.\n", median(again))
}

// importedModule copies bench/imported into a module of its own, as a user would have it.
func importedModule() string {
	home := filepath.Join(work, "module")
	must(0, os.RemoveAll(home))
	must(0, os.CopyFS(home, os.DirFS(source("imported"))))
	program := strings.Replace(string(must(os.ReadFile(source("imported/main.go")))), "github.com/gospark-shell/gospark/bench/imported", "bench", 1)
	must(0, os.WriteFile(filepath.Join(home, "main.go"), []byte(program), 0o644))
	must(0, os.WriteFile(filepath.Join(home, "go.mod"), []byte("module bench\ngo 1.26\n"), 0o644))
	return home
}

func writeAccessLog() string {
	const lines = 4_000_000
	var text []byte
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range lines {
		text = fmt.Appendf(text, "10.0.%d.%d %s /page/%d %d %d\n", random.IntN(256), random.IntN(256),
			start.Add(time.Duration(i)*time.Second).Format(time.RFC3339), random.IntN(5000), 200+100*random.IntN(4), random.IntN(1e5))
	}
	path := filepath.Join(work, "access.log")
	must(0, os.WriteFile(path, text, 0o644))
	return path
}
