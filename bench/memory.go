package main

import (
	"fmt"
	"os/exec"
)

func memory([]string) {
	shell := build("./cmd/gospark-shell")
	fmt.Print("| Job | Pairs | Time | Peak RSS |\n| --- | --- | --- | --- |\n")
	for _, job := range []string{"ReduceByKey", "SortByKey"} {
		var before float64
		for _, rows := range []int{10_000_000, 100_000_000} {
			output, _ := run(exec.Command(shell, "--master", local, "--memory", "256m", source("memory.gos"), job, fmt.Sprint(rows)))
			var seconds float64
			var peakKB int
			must(fmt.Sscan(output, &seconds, &peakKB))
			growth := ""
			if before > 0 {
				growth = fmt.Sprintf(", %.1f×", seconds/before)
			}
			fmt.Printf("| %s | %dM | %.1f s%s | %d MB |\n", job, rows/1e6, seconds, growth, peakKB/1000)
			before = seconds
		}
	}
}
