// Package parse reads Python: scripts, cells of notebooks and transcripts. It reads what Python 2 has of its own
// as the same in Python 3.
package parse

import (
	"iter"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// Node is an expression or a statement. A kid that is left out is nil.
type Node struct {
	Kind Kind
	syntax.Pos
	Text  string
	Value any
	Kids  []*Node
}

// Kind says what a node is, and so what its text and its kids are.
type Kind int

// The kinds of expression.
const (
	Name          Kind = iota
	Constant           // its Value is nil, a bool, a *big.Int, a float64, a string or Bytes
	Formatted          // the constants and fields of an f-string
	Field              // a value, and perhaps a Formatted for its format; Text is the conversion
	Tuple              // the items
	List               // the items
	Set                // the items
	Dict               // Tuples of a key and a value, and Keywords **
	Comprehension      // Text is list, set, dict or generator; the item, and then a For of two or an If of one for each clause
	Attribute          // Text of a value
	Index              // a value and a key
	Slice              // start, stop and step
	Call               // the function, and then the arguments
	Keyword            // a value with a name, or with * or **
	Unary              // Text is the operator
	Binary             // Text is the operator
	Logical            // Text is and or or
	Compare            // the operands; Value has the operators
	Conditional        // the test, the value if it holds, and the other
	Walrus             // a name and a value
	Yield              // perhaps a value; Text may be from
	Function           // Text is its name; a Tuple of Parameters and a Block. A def is an Assign of one
	Parameter          // Text has its stars; perhaps a default
	Class              // a Tuple of bases and a Block. Its Value has the names with annotations
)

// The kinds of statement.
const (
	Block      Kind = iota + Class + 1
	Expression      // one
	Assign          // the targets, and then the value
	Update          // a target and a value; Text is the operator without its =
	Delete          // the targets
	Jump            // Text is break or continue
	Return          // perhaps a value
	Raise           // perhaps an exception
	Assert          // a test, and perhaps a message
	Outer           // Text is global or nonlocal; the names
	Import          // Text is a module. With Value true the Name is for the module itself, and else for the first of its path
	From            // Text is a module; Keywords of its names, each with the Name that it gets. One that is * has none
	If              // a test, a Block, and perhaps another
	While           // a test, a Block, and perhaps that of else
	For             // a target, a value, a Block, and perhaps that of else
	Try             // a Block, perhaps that of else, perhaps that of finally, and the Handlers
	Handler         // perhaps the classes, perhaps a Name, and a Block
	With            // a value, perhaps a target, and a Block
)

// Bytes is the value of a literal such as b'ab'.
type Bytes string

// File is what has been read.
type File struct {
	Body *Node // a Block
	// Old is the first thing in it that only Python 2 has, if any.
	Old string
	// Transcript says that it has prompts. Open says that it ends in an indented block.
	Transcript, Open bool
}

// All returns n and all that is under it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	more := yield(n)
	for _, kid := range n.Kids {
		more = more && kid.visit(yield)
	}
	return more
}

// Is reports whether n is of a kind, and has a text.
func (n *Node) Is(kind Kind, text string) bool { return n != nil && n.Kind == kind && n.Text == text }

// Last returns the last kid.
func (n *Node) Last() *Node { return n.Kids[len(n.Kids)-1] }
