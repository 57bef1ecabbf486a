// Package random compares the shell with the Go compiler on random programs.
//
// A program depends on nothing that the specification leaves open, because of three rules.
// No expression panics, or changes what another can read; only statements do. No capacity
// that append has chosen can be seen. And what is done in a loop over a map has no order.
package random

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// program is random Go. Its top-level names end in its seed, so many can share a package.
type program struct {
	seed         int
	declarations []string
	statements   []string
	jobs         []string // statements that pass a function to an RDD
}

type generator struct {
	*rand.Rand
	program
	scope
	names      int
	depth      int  // of the expression that is being written
	room       int  // for more statements
	work       int  // about how many statements the function so far will run
	concurrent bool // the program may use channels, which the native tier refuses
}

// scope is what the code that is being written may use and do.
type scope struct {
	types     []*typ
	variables []variable
	functions []*callee
	growing   []variable // slices that nothing shares, so that append may reuse them
	loops     []*loop
	results   []*typ // of the function
	turns     int    // how often this code runs in one call of it

	inFunction bool
	recovers   bool // a panic here is recovered
	pure       bool // it is part of an expression, so it writes only its own variables
	leaf       bool // it can be called through a value, so to end for sure it calls nothing
	arithmetic bool // it keeps to what runs on whole columns, and shows nothing
	tangled    bool // it passes a few variables to and fro; see tangle
}

type variable struct {
	name string
	*typ
	writable bool
}

func generate(seed int) program {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), program: program{seed: seed}, scope: scope{turns: 1}}
	g.concurrent = g.oneIn(5)
	g.chooseTypes()
	for _, t := range []*typ{intType, stringType, g.typeThat(isScalar)} {
		g.declarations = append(g.declarations, fmt.Sprintf("var %s = %s", g.declare(g.globalName("g"), t), g.constant(t)))
	}
	g.declareAreas()
	for range g.IntN(3) {
		g.declareFunction()
	}
	g.jobs = []string{g.job(), g.job()}
	for _, t := range g.types {
		if g.room = 1; t == intType || t == stringType || !g.oneIn(3) {
			g.statements = append(g.statements, g.define([]*typ{t}, g.operand(t)))
		}
	}
	g.room = 14
	for g.room > 0 {
		g.statements = append(g.statements, g.statement())
	}
	for _, c := range filter(g.functions, g.canCall) {
		g.statements = append(g.statements, g.define(c.results, g.call(c)))
	}
	g.statements = append(g.statements, g.tangle(), g.show(g.variables))
	return g.program
}

// chooseTypes takes only a few, so that values of one type often meet.
func (g *generator) chooseTypes() {
	add := func(t *typ) {
		if !slices.ContainsFunc(g.types, func(known *typ) bool { return known.name == t.name }) {
			g.types = append(g.types, t)
		}
	}
	g.types = slices.Clone(usualTypes)
	for range 3 {
		add(pick(g, otherTypes...))
	}
	for range g.IntN(8) {
		add(g.newType())
	}
}

// enter starts a scope, and returns the function that ends it.
func (g *generator) enter() (leave func()) {
	outer := g.scope
	return func() { g.scope = outer }
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) globalName(prefix string) string { return fmt.Sprint(g.name(prefix), "_", g.seed) }

// declare adds a variable to the scope, and returns its name.
func (g *generator) declare(name string, t *typ) string {
	g.variables = append(g.variables, variable{name, t, true})
	return name
}

// declareFixed adds one that only its own statement changes, such as a loop's counter.
func (g *generator) declareFixed(name string, t *typ) string {
	g.variables = append(g.variables, variable{name, t, false})
	return name
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// pick returns the zero if there is no choice.
func pick[T any](g *generator, choices ...T) (choice T) {
	if len(choices) > 0 {
		choice = choices[g.IntN(len(choices))]
	}
	return choice
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

// oneOf tries ways at random, until one can be used here and so writes something.
func (g *generator) oneOf(ways ...func() string) string {
	for {
		if code := pick(g, ways...)(); code != "" {
			return code
		}
	}
}

// form is code with holes in it. It is written for a type T, and may use another, U.
//
//	$T $U $E         the name of T, of U, or of T's elements
//	$t $u $e $k      an expression of type T or U, or of T's elements or keys; never a constant
//	$tc $uc $ec      the same, or a constant
//	$c               a constant of type T
//	$same            an expression of type T, and the same each time
//	$place           something of type T that can be assigned
//	$int $string …   an expression of that type
//	$(+ - *)         one of the words
type form struct {
	code string
	with func(*typ) bool // which types can be U in an expression, or T in a statement
}

var hole = regexp.MustCompile(`\$\([^)]*\)|\$\w+`)

func (g *generator) fill(code string, t, u *typ) string {
	var same string
	return hole.ReplaceAllStringFunc(code, func(h string) string {
		switch name := h[1:]; name {
		case "T", "U", "E":
			return typeOfHole(name, t, u).name
		case "t", "u", "e", "k":
			return g.expression(typeOfHole(name, t, u))
		case "tc", "uc", "ec":
			return g.operand(typeOfHole(name, t, u))
		case "c":
			return g.constant(t)
		case "same":
			if same == "" {
				same = g.simple(t)
			}
			return same
		case "place":
			return g.place(t)
		case "int", "string", "bool", "float64":
			return g.expression(filter(usualTypes, func(t *typ) bool { return t.name == name })[0])
		}
		return pick(g, strings.Fields(strings.Trim(h, "$()"))...)
	})
}

func typeOfHole(name string, t, u *typ) *typ {
	switch name[0] {
	case 'U', 'u':
		return u
	case 'E', 'e':
		return t.elem
	case 'k':
		return t.key
	}
	return t
}
