package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// pythonSuites lists the jobs of pyspark_jobs.py: chains of short lambdas, and then the rest.
var pythonSuites = [][]string{
	{"wordcount", "arithmetic", "averages", "join", "records", "pagerank"},
	{"regex", "documents", "dates", "namedtuples", "tolerant", "tallies", "primes", "pi"},
}

// python runs one script in PySpark and in the shell, with nothing compiled.
func python(names []string) {
	writeData()
	shell, peer := build("./cmd/gospark-shell"), cmp.Or(os.Getenv("PYSPARK_PYTHON"), "python3")
	for _, suite := range pythonSuites {
		c := &contest{answers: map[string]string{}}
		c.jobs = slices.DeleteFunc(slices.Clone(suite), func(job string) bool { return len(names) > 0 && !slices.Contains(names, job) })
		if len(c.jobs) == 0 {
			continue
		}
		args := append([]string{source("pyspark_jobs.py"), work}, c.jobs...)
		spark := exec.Command(peer, args...)
		spark.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1")
		theirs, ours := c.time("PySpark", spark), c.time("gospark-shell", exec.Command(shell, append([]string{"--native", "off"}, args...)...))
		var ratios []float64
		fmt.Print("| Job | PySpark | gospark-shell |\n| --- | --- | --- |\n")
		for _, job := range c.jobs {
			ratios = append(ratios, ours.warm(job)/theirs.warm(job))
			fmt.Printf("| %s | %.2f s | %.2f× |\n", job, theirs.warm(job), ratios[len(ratios)-1])
		}
		fmt.Printf("| **Geometric mean** | | **%.2f×** |\n\n", geometricMean(ratios))
	}
}
