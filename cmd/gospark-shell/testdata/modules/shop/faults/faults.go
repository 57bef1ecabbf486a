// Package faults would end a program.
package faults

import (
	"log"
	"os"
	"sync"
)

func Index(i int) int { return []int{1}[i] }
func Exit(int) int    { os.Exit(3); return 0 }
func Fatal()          { log.Fatalf("gave up after %d", 2) }
func OwnFatal()       { log.New(os.Stderr, "own: ", 0).Fatal("gave up") }

func divide(to chan<- int, by uint) { to <- 6 / int(by) }

func Apart(by uint) int {
	c := make(chan int)
	go divide(c, 1*by)
	by = 0
	return <-c
}

func Literal() {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { panic("far away") }()
	wg.Wait()
}
