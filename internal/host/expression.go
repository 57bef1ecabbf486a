package host

import (
	"reflect"
	"time"
)

// Expression stands in a call for what the user typed there, such as qty > 5. Given the
// columns that the operator has, it writes a function and returns it as an rdd.Expression.
type Expression func(Columns) (any, error)

// Columns is what an Expression may ask of the rows that it is for.
type Columns struct {
	// Names has the columns, or the fields of a lone struct.
	Names []string
	// Find returns the column or path that a name means. With an error, unknown tells
	// whether the name's first step matches no column.
	Find func(name string) (c Column, unknown bool, err error)
	// Date reads a text as a file's dates are read.
	Date func(text string) (t time.Time, ok bool)
}

// Column is a column or a path, as an expression sees it.
type Column struct {
	Path    string
	Type    reflect.Type
	MayMiss bool
	// Element, if not nil, is the type of the elements of a []any, but for missing ones. A function may take it as a slice of those, or of pointers to them.
	Element reflect.Type
	// Blank marks a file's column that has shown no value. A function may take it as any type.
	Blank   bool
	WhyText string // if not empty, why a file's numbers or dates have stayed text
}
