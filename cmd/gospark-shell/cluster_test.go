//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gospark-shell/gospark/internal/loopback"
)

// TestCluster runs against the real Spark in SPARK_HOME. To save its start, set
// GOSPARK_TEST_MASTER to the URL that examples/cluster.sh printed.
func TestCluster(t *testing.T) {
	c := startCluster(t)
	t.Run("jobs", func(t *testing.T) {
		for _, folder := range []string{"spark", "columns", "expressions"} {
			t.Run(folder, func(t *testing.T) { c.conformance(t, folder) })
		}
		t.Run("as local", c.asLocal)
		t.Run("planned", c.planned)
		t.Run("samples", c.samples)
		t.Run("imports", c.imports)
		t.Run("refusals", c.refusals)
		t.Run("cut connection", c.cutConnection)
		t.Run("standard input", c.standardInput)
	})
	t.Run("S3", c.s3)
	t.Run("interrupt", c.interrupt)
	t.Run("lost executor", c.lostExecutor)
}

type cluster struct {
	master string
	store  loopback.S3 // that the executors have the keys of, if there is one
}

func startCluster(t *testing.T) (c cluster) {
	if testing.Short() {
		t.Skip("the cluster tests are slow")
	}
	if master := os.Getenv("GOSPARK_TEST_MASTER"); master != "" {
		return cluster{master: master}
	}
	if os.Getenv("SPARK_HOME") == "" {
		const skipped = "skipped the cluster tests: set SPARK_HOME to Spark 4.1 to run them"
		// go test hides what a passing package prints, but not what reaches the terminal.
		if tty, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			fmt.Fprintln(tty, skipped)
			tty.Close()
		}
		t.Skip(skipped)
	}
	const quickJava = "JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" // the jobs are tiny
	dir := t.TempDir()
	env := append(os.Environ(), "CLUSTER_DIR="+dir, "EXECUTOR_GB=1", quickJava)
	if loopback.HasS3() {
		c.store = loopback.StartS3(t)
		for name, value := range loopback.AWSEnv(c.store.Address) {
			env = append(env, name+"="+value)
		}
	}
	script := func(args ...string) string {
		var stderr bytes.Buffer
		command := exec.Command(filepath.Join(root, "examples", "cluster.sh"), args...)
		command.Env, command.Stderr = env, &stderr
		output, err := command.Output()
		if err != nil {
			t.Fatalf("cluster.sh %s: %v\n%s", args, err, &stderr)
		}
		return strings.TrimSpace(string(output))
	}
	t.Cleanup(func() { script("stop") })
	c.master = script("start", "0")
	return c
}

func (c cluster) flags(more ...string) []string {
	return append([]string{"--master", c.master, "--native", "off"}, more...)
}

// conformance runs many cases in each shell, since a session takes seconds to start.
func (c cluster) conformance(t *testing.T, folder string) {
	const casesInShell, separator = 6, "=== next case\n"
	dir := filepath.Join("testdata", "conformance", folder)
	var together []string
	for i, path := range glob(t, filepath.Join(dir, "[^_]*.gos")) {
		if i%12 != 0 && !*everyCase {
			continue
		}
		stem := strings.TrimSuffix(path, ".gos")
		if _, err := os.Stat(stem + ".err"); err != nil && !strings.Contains(read(t, path), "sc.Stop()") {
			together = append(together, stem)
			continue
		}
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			runCase(t, stem+".gos", c.flags())
		})
	}
	for stems := range slices.Chunk(together, casesInShell) {
		t.Run(filepath.Base(stems[0])+" and on", func(t *testing.T) {
			t.Parallel()
			var source strings.Builder
			for _, stem := range stems {
				fmt.Fprintf(&source, "%s%s\nfmt.Print(%q)\n:reset\n", read(t, filepath.Join(dir, "_prelude.gos")), read(t, stem+".gos"), separator)
			}
			script := filepath.Join(t.TempDir(), "cases.gos")
			write(t, script, source.String())
			got := shell(t, dir, "", c.flags(script)...)
			outputs := strings.Split(got.stdout, separator)
			for i, stem := range stems {
				if i == len(outputs)-1 {
					t.Fatalf("%s did not end:\n%s%s", stem, outputs[i], got.stderr)
				}
				if diff := outputDiff(read(t, stem+".gos"), read(t, stem+".out"), outputs[i]); diff != "" {
					t.Errorf("%s:\n%s", stem, diff)
				}
			}
		})
	}
}

func (c cluster) samples(t *testing.T) {
	for _, name := range []string{"scala/csv-header-case-class.scala", "scala/secondary-sort-ordered-key.scala", "scala/implicit-ordering.scala",
		"scala/collections-that-grow.scala", "java/combine-by-key-nested-class.java", "java/own-accumulator.java",
		"python/accumulators.py", "python/pagerank.py"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCase(t, filepath.Join("testdata", "conformance", name), c.flags(), "GOSPARK_INFERENCE=always")
		})
	}
}

// asLocal wants the same results and messages from a cluster as from this machine.
func (c cluster) asLocal(t *testing.T) {
	for _, path := range glob(t, filepath.Join("testdata", "cluster", "*.gos")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			native := "off"
			if strings.Contains(path, "native") {
				native = "always"
			}
			want := shell(t, ".", "", "--master", "local[2]", "--native", native, path, t.TempDir())
			got := shell(t, ".", "", c.flags("--native", native, path, t.TempDir())...)
			if diff := udiff.Unified("local", "cluster", want.String(), got.String()); diff != "" || want.status != 0 {
				t.Errorf("%s\n%s", diff, want.stderr)
			}
		})
	}
}

// planned wants a cluster to run what the planner gives as this machine runs what was written.
func (c cluster) planned(t *testing.T) {
	t.Parallel()
	dir, count := plannerFiles(t), 2
	if *everyCase {
		count = *plannerQuestions
	}
	script, questions := randomQuestions(t, dir, count)
	const parallelism = "spark.default.parallelism=2"
	want := shell(t, dir, "", planned("off", "--conf", parallelism, script)...)
	sameAnswers(t, questions, want, shell(t, dir, "", c.flags("--conf", "gospark.planner=always", "--conf", parallelism, script)...))
}

func (c cluster) refusals(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "gone.txt"), "a\n")
	cases := [][2]string{
		{`total := 0; sc.Range(0, 4, 1).Map(func(x int) int { total += x; return x }).Count()`, "writes total, and on a cluster"},
		{`ch := make(chan int); sc.Range(0, 4, 1).Map(func(x int) int { return len(ch) }).Count()`, "the variable ch holds a chan int"},
		{`other := sc.Range(0, 2, 1); other.Map(func(x int) int { return other.Count() }).Count()`, "cannot be used inside a function"},
		{`lines := sc.TextFile("gone.txt"); os.Remove("gone.txt"); lines.Count()`, "gone.txt: no such file or folder on the executor"},
		{`sc.Range(0, 1, 1, 1).Map(func(x int) int { self, _ := os.FindProcess(os.Getpid()); self.Kill(); return x }).Count()`, "a worker ended with status 137"},
	}
	input := "kept := 41\n"
	for _, each := range cases {
		input += each[0] + "\n"
	}
	got := shell(t, dir, input+"sc.Range(0, 1, 1).Map(func(int) int { return kept + 1 }).First()\n", c.flags()...)
	for _, each := range cases {
		if !strings.Contains(got.stderr, each[1]) {
			t.Errorf("%s did not say %q", each[0], each[1])
		}
	}
	if t.Failed() || !strings.HasSuffix(got.stdout, "42\n") {
		t.Error(got)
	}
}

// cutConnection breaks the connection while the binary goes up, and again and again while rows come down.
func (c cluster) cutConnection(t *testing.T) {
	t.Parallel()
	proxy := loopback.NewProxy(t, strings.TrimPrefix(c.master, "sc://"))
	proxy.CutUploadOnce(5 << 20)
	proxy.CutAfter(6 << 20) // half of a partition, which Spark makes one batch of
	const code = `calls := sc.LongAccumulator("calls")
rows := sc.Range(0, 40_000, 1, 4).Map(func(i int) (int, string) {
	calls.Add(1)
	noise := make([]byte, 1000)
	rand.New(rand.NewSource(int64(i))).Read(noise)
	return i, string(noise)
}).Collect()
inPlace := 0
for i, row := range rows {
	if row.(Row)[0] == i { inPlace++ }
}
fmt.Println(len(rows), inPlace, calls.Value())
`
	// The shell must also overrule these, which would change the form of the rows.
	got := shell(t, ".", `import "math/rand"`+"\n"+code, "--master", "sc://"+proxy.Address, "--native", "off",
		"--conf", "spark.sql.execution.arrow.useLargeVarTypes=true", "--conf", "spark.sql.execution.arrow.compression.codec=zstd")
	if !strings.HasSuffix(got.stdout, "40000 40000 40000\n") || proxy.Cuts.Load() < 8 {
		t.Errorf("after %d cuts: %s", proxy.Cuts.Load(), got)
	}
}

// standardInput has workers read what only the shell can.
func (c cluster) standardInput(t *testing.T) {
	t.Parallel()
	got := shell(t, ".", "k,n\na,1\nb,2\na,3\n", c.flags("-e", `sc.CSV("-").ReduceByKey(func(a, b int) int { return a + b }).SortByKey().SaveAsJSON("-")`)...)
	if got.stdout != `{"k":"a","n":4}`+"\n"+`{"k":"b","n":2}`+"\n" {
		t.Error(got)
	}
}

func (c cluster) s3(t *testing.T) {
	if c.store.Address == "" {
		t.Skip("this needs weed on the PATH, and a cluster that the test has started")
	}
	for name, value := range loopback.AWSEnv(c.store.Address) {
		t.Setenv(name, value)
	}
	const code = `sales := sc.Range(0, 6, 1, 3).Map(func(i int) (year, units int) { return 2023 + i%2, i })
sales.SaveAsParquet("s3://data/out/sales", rdd.PartitionedBy("year"))
sc.Read("s3://data/out/sales").SaveAsCSV("s3://data/out/sales.csv.gz")
sc.Read("s3://data/out/sales.csv.gz").SaveAsTextFile("s3://data/out/text")
fmt.Println(sc.TextFile("s3://data/out/text").Collect())`
	got := shell(t, ".", "", c.flags("-e", code)...)
	if got.stdout != "[(0,2023) (2,2023) (4,2023) (1,2024) (3,2024) (5,2024)]\n" {
		t.Error(got)
	}
	if left := c.store.Keys(t, "out/."); left != nil {
		t.Errorf("left %q", left)
	}
}

func eventually(t *testing.T, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (c cluster) interrupt(t *testing.T) {
	dir := t.TempDir()
	term := openTerminal(t, dir, 80, c.flags()...)
	term.await("In [1]:")
	term.send(fmt.Sprintf("dir := %q\r", dir), "In [2]:")
	term.send(`sc.Range(0, 8, 1, 8).Map(func(x int) int { os.Create(fmt.Sprint(dir, "/pid", os.Getpid())); for {} }).Distinct().Count()`+"\r", "")
	var workers []string
	eventually(t, time.Minute, "two workers run", func() bool {
		workers, _ = filepath.Glob(filepath.Join(dir, "pid*"))
		return len(workers) == 2
	})
	term.await("0/8 tasks")
	term.send("\x03", "In [3]:")
	for _, file := range workers {
		pid, _ := strconv.Atoi(strings.TrimPrefix(filepath.Base(file), "pid"))
		eventually(t, 30*time.Second, "the workers end", func() bool { return syscall.Kill(pid, 0) != nil })
	}
	term.send("sc.Range(0, 1233, 1).Count() + min(len(dir), 1)\r", "1234")
}

// lostExecutor has a task kill its own executor, once. That loses half of a
// shuffle and of a cache, which Spark computes again.
func (c cluster) lostExecutor(t *testing.T) {
	dir := t.TempDir()
	got := shell(t, ".", "", c.flags(filepath.Join("testdata", "lost-executor.gos"), dir)...)
	if want := "4999950000 100000\n4999950000 100000\n"; got.stdout != want {
		t.Errorf("want %q\n%s", want, got)
	}
	if again := len(glob(t, filepath.Join(dir, "mapped-*"))); again <= 6 {
		t.Errorf("6 partitions were computed %d times, so none was lost", again)
	}
}
