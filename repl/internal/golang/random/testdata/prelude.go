package main

import (
	"fmt"
	"strings"
)

// What every random program can use.

var transcript strings.Builder

func show(values ...any) { fmt.Fprintln(&transcript, values...) }

// shown returns what has been shown since it was last called.
func shown() string {
	defer transcript.Reset()
	return transcript.String()
}

// see shows when an operand is evaluated.
func see[T any](x T) T {
	show("saw", x)
	return x
}

// same makes a constant a variable, so that it may overflow.
func same[T any](x T) T { return x }

func swap[A, B any](a A, b B) (B, A) { return b, a }

func head[S ~string](s S) S { return s[:min(len(s), 4)] }

func first[E any](s []E) []E { return s[:min(len(s), 3)] }

// tame returns a number that every integer type can hold.
func tame(x float64) float64 {
	if x >= 0 && x < 127 {
		return x
	}
	return 7.5
}

func each[E any](values ...E) func(func(int, E) bool) {
	return func(yield func(int, E) bool) {
		for i, v := range values {
			if !yield(i, v) {
				return
			}
		}
	}
}

type Shape interface{ Area(scale int) int }

type Cents int32

func (c Cents) Area(scale int) int { return int(c) * scale }
func (c Cents) String() string     { return fmt.Sprint(int32(c), "¢") }

type Word string

type Box[T any] struct{ Value T }

func (b Box[T]) Get() T { return b.Value }

// Record is a row of the RDD that functions are mapped over.
type Record struct {
	Small int8
	Name  string
	Price float64
	Count uint16
	Sold  bool
	Total int
}

const records = 40

func record(i int) (int, Record) {
	n := i * 0x1e3779b97f4a7c15 >> (i * 7 % 64)
	return i - 3, Record{int8(n), "Ada Lovelace"[i%5 : 4+i%9], float64(n%1000) / 8, uint16(n >> 3), i%3 == 0, n}
}
