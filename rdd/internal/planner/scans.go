package planner

import (
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/sieve"
)

// Rule: the tests that reach a file, and the paths that are wanted of its objects, go to its reader.
// That skips what its statistics exclude, and decodes the other columns only for the rows that pass.

func (p *pass) scan(n *plan.Node, d demand) *plan.Node {
	k, after := sieve.Scan{Reader: tableOf(n)}, d.tests
	if wanted := d.columns.reading(d.tests); p.applies(n) && wanted.hasParts() {
		for _, u := range wanted {
			k.Parts = append(k.Parts, u.parts)
		}
	}
	for _, t := range cheapestFirst(d.tests) {
		if isColumnar(n) {
			k.Tests, after = append(k.Tests, t), nil
		} else if !t.Where.Always() { // its folders may be skipped
			k.Tests = append(k.Tests, sieve.Test{Inputs: t.Inputs, Where: t.Where})
		}
	}
	if k.Reader != nil && (k.Tests != nil || k.Parts != nil) {
		n = n.Rescanned(k)
	}
	return sifted(n, after)
}

// isColumnar reports whether n reads files whose columns can be decoded one after another.
func isColumnar(n *plan.Node) bool { return tableOf(n) != nil && !n.Keeps() && tableOf(n).IsColumnar() }

// tableOf returns the files that a node reads as a table, or nil.
func tableOf(n *plan.Node) format.Table {
	read, _ := n.Routine.(format.Read)
	table, _ := read.Reader.(format.Table)
	return table
}
