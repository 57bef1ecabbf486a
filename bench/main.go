// Command bench measures the shell beside its peers, in one run on one machine.
// docs/performance.md explains the figures. From the repository's root:
//
//	go run ./bench jobs [JOB…]         beside hand-written Go, Spark and DuckDB
//	go run ./bench interpreted [JOB…]  with no Go toolchain, beside hand-written Go
//	go run ./bench cold [JOB…]         with an empty Go build cache, beside --native off
//	go run ./bench plain [PROGRAM…]    Go outside any job, beside CPython
//	go run ./bench cluster [JOB…]      on a cluster, beside Scala on the same one
//	go run ./bench memory              100 million pairs under --memory 256m
//	go run ./bench startup             beside bare yaegi
//	go run ./bench imports             a job with an imported parser, beside the same as a compiled program
//	go run ./bench scala [JOB…]        pasted in Scala, beside the same typed in Go; it needs Linux
//	go run ./bench java [JOB…]         the same for Java
//	go run ./bench python [JOB…]       a script of PySpark's, beside PySpark in $PYSPARK_PYTHON
//
// Spark and DuckDB are timed if spark-shell and duckdb are on the PATH. The
// cluster needs SPARK_HOME too.
package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// work holds the binaries and 250 MB of generated data between runs.
var work = filepath.Join(os.TempDir(), "gospark-bench")

func main() {
	measures := map[string]func(args []string){
		"jobs": jobs, "interpreted": interpreted, "cold": cold, "plain": plain, "cluster": cluster, "memory": memory, "startup": startup,
		"scala": func(names []string) { translated("Scala", names) }, "java": func(names []string) { translated("Java", names) },
		"python": python, "imports": imports,
	}
	if len(os.Args) < 2 || measures[os.Args[1]] == nil {
		fail("usage: go run ./bench jobs|interpreted|cold|plain|cluster|memory|startup|scala|java|python|imports [JOB…]")
	}
	must(0, os.MkdirAll(work, 0o755))
	measures[os.Args[1]](os.Args[2:])
}

// cleanUp stops what a measure has started.
var cleanUp = func() {}

func fail(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	cleanUp()
	os.Exit(1)
}

func must[T any](value T, err error) T {
	if err != nil {
		fail("%v", err)
	}
	return value
}

// build compiles a package, and returns the path of its binary.
func build(pkg string) string {
	binary := filepath.Join(work, filepath.Base(pkg))
	run(exec.Command("go", "build", "-o", binary, pkg))
	return binary
}

// run returns a command's output, and how long it took.
func run(command *exec.Cmd) (output string, seconds float64) {
	var stderr strings.Builder
	command.Stderr = &stderr
	start := time.Now()
	stdout, err := command.Output()
	if err != nil {
		fail("%s: %v\n%s%s", command.Path, err, stdout, &stderr)
	}
	return string(stdout), time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func geometricMean(values []float64) float64 {
	logs := 0.0
	for _, v := range values {
		logs += math.Log(v)
	}
	return math.Exp(logs / float64(len(values)))
}

func startup([]string) {
	const runs = 41
	shell, yaegi := build("./cmd/gospark-shell"), build("github.com/traefik/yaegi/cmd/yaegi")
	var ours, bare []float64
	for range runs {
		_, seconds := run(exec.Command(shell, "-e", "sc.Range(0, 4, 1).Count()"))
		ours = append(ours, seconds)
		_, seconds = run(exec.Command(yaegi, "-e", "1+1"))
		bare = append(bare, seconds)
	}
	fmt.Printf("gospark-shell %.0f ms, yaegi %.0f ms: %.1f times\n", 1000*median(ours), 1000*median(bare), median(ours)/median(bare))
}
