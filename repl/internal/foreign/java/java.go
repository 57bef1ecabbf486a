// Package java is what is particular to Java 17: how to recognise it, its rules and its tables. Package parse reads it.
//
// Spark's Java API wraps its Scala API, and so does this: the tables here stand over Scala's, which have the JVM's
// library, and both languages call package stdlib/scala.
package java

import (
	"embed"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/java/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/library"
	"github.com/gospark-shell/gospark/repl/internal/foreign/resolve"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scala"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

//go:embed tables
var tables embed.FS

// Language is Java, as package foreign needs it.
type Language struct{ jvm scala.Language }

// Name returns "Java".
func (Language) Name() string { return "Java" }

// Extensions returns that of a source file.
func (Language) Extensions() []string { return []string{".java"} }

// Parse reads classes, methods or statements.
func (Language) Parse(source string) ([]syntax.Stmt, *syntax.Error) { return parse.Source(source) }

// Closers returns the brackets that source leaves to be closed, and the ends of the statements in them.
func (Language) Closers(source string) string {
	return strings.ReplaceAll(scan.Closers(parse.Words(source)), "}", ";}")
}

// Checks returns Java's tables and rules.
func (l Language) Checks() resolve.Language {
	inner := l.jvm.Checks()
	return resolve.Language{Name: l.Name(), Runtime: inner.Runtime, Library: inner.Library.Wrap(library.Tables(tables)...), Rules: rules{inner.Rules},
		Boxes: true, Erases: true, RepeatsArrays: true, OneList: true, Values: true, SkipsUnused: true,
		Advice: map[resolve.Topic]string{
			resolve.Key:          "Give the class equals and hashCode, and use a List for an array.",
			resolve.Order:        "Pass a Comparator, or let the class implement Comparable.",
			resolve.Pairs:        "Make pairs with mapToPair or keyBy.",
			resolve.Parameter:    "Give it one, as in (Integer x) -> x + 1.",
			resolve.Interface:    "Paste the interface with its lambdas. If a class implements it too, or it has default methods, write an anonymous class.",
			resolve.Null:         "Declare the variable with the type of a box, in the same cell.",
			resolve.Assign:       "Declare it without final, or give the new value a name of its own.",
			resolve.Return:       "It must stand in a method or a lambda, and not in finally.",
			resolve.Serializable: "Let the class implement Serializable, or make the method static and use local variables.",
			resolve.Parents:      "A class can extend those of the program, an exception, Partitioner or AccumulatorV2, and implement Comparable, Comparator or a function.",
		}}
}

// Shown returns a value as the shell is to show it.
func (l Language) Shown(value any) any { return l.jvm.Shown(value) }

// Thrown returns the class and the message of an exception.
func (l Language) Thrown(recovered any) string { return l.jvm.Thrown(recovered) }
