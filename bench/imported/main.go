// Command imported runs jobs that call a parser, and prints each one's answer and seconds. It is
// timed both compiled and in the shell.
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/gospark-shell/gospark/bench/imported/logs"
	"github.com/gospark-shell/gospark/rdd"
)

func main() {
	sc := rdd.MustContext(rdd.Config{Master: "local[2]"})
	defer sc.Stop()
	lines := sc.TextFile(os.Args[1])
	add := func(a, b int) int { return a + b }
	inFunction := func(line string) (string, int, error) {
		e, err := logs.Parse(line)
		return e.Path, e.Bytes, err
	}
	for _, job := range []struct {
		name string
		run  func() any
	}{
		{"given to Map", func() any { return lines.Map(logs.Parse).Agg("Status", rdd.Sum("Bytes")).OrderBy("Status").Collect() }},
		{"called in a function", func() any { return lines.Map(inFunction).ReduceByKey(add).Values().Max() }},
	} {
		for range 4 {
			start := time.Now()
			fmt.Printf("%s\t%v\t", job.name, job.run())
			fmt.Println(time.Since(start).Seconds())
		}
	}
}
