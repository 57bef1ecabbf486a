package faults

import "flag"

func OwnFlags(args ...string) int {
	set := flag.NewFlagSet("own", flag.ExitOnError)
	n := set.Int("n", 0, "a number")
	set.Parse(args)
	return *n
}

func Flags() { flag.Parse() }
