package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// cluster runs the jobs on the two executors of examples/cluster.sh, first from
// the shell and then from Scala.
func cluster(names []string) {
	c := newContest(names)
	dir := filepath.Join(work, "cluster")
	script := func(args ...string) *exec.Cmd {
		command := exec.Command(filepath.Join("examples", "cluster.sh"), args...)
		command.Env = append(os.Environ(), "CLUSTER_DIR="+dir, "EXECUTOR_GB=3")
		return command
	}
	cleanUp = func() { _ = script("stop").Run() }
	defer cleanUp()
	url, _ := run(script("start", "0"))
	c.shell("gospark-shell", strings.TrimSpace(url))

	// The Connect server holds both cores for as long as it runs.
	text := func(name string) string {
		return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, name)))))
	}
	must(0, must(os.FindProcess(must(strconv.Atoi(text("server.pid"))))).Kill())
	c.scala("--master", text("master.url"), "--driver-memory", "2g", "--executor-cores", "1", "--executor-memory", "3g", "--conf", "spark.locality.wait=0")

	ours, scala, logs := c.entries[1], c.entries[2], 0.0
	fmt.Print("| Job | Scala | gospark-shell | Ratio |\n| --- | --- | --- | --- |\n")
	for _, job := range c.jobs {
		ratio := ours.warm(job) / scala.warm(job)
		logs += math.Log(ratio)
		fmt.Printf("| %s | %.1f s | %.1f s | %.2f× |\n", job, scala.warm(job), ours.warm(job), ratio)
	}
	fmt.Printf("| **Geometric mean** | | | **%.2f×** |\n", math.Exp(logs/float64(len(c.jobs))))
}
