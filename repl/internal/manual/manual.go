// Package manual holds the help on each operator. It is generated, together with
// docs/operators.md, from the doc comments and Example tests of package rdd.
package manual

import (
	_ "embed"
	"encoding/json"
	"sync"
)

//go:generate go test -run TestUpToDate -update

// Operator is the help on one operator. Any of the last four fields may be empty.
type Operator struct {
	Name      string
	Group     string
	Signature string
	Doc       string

	Dependency  string // narrow or shuffle
	Partitioner string // what becomes of it
	Scala       string
	// Example is Go statements. The last may be a bare expression to show.
	Example string
}

//go:embed operators.json
var operators []byte

// Operators returns every operator, group by group.
var Operators = sync.OnceValue(func() (all []Operator) {
	if err := json.Unmarshal(operators, &all); err != nil {
		panic(err)
	}
	return all
})
