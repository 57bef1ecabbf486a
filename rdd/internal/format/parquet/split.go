package parquet

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// A struct of which a task wants only some plain values is read as a batch.Split of flat columns.

// isStruct reports whether each row has at most one value of each of a node's children.
func (n *node) isStruct() bool { return n.Leaf < 0 && n.Meaning == plain && !n.Repeated }

// canSplit reports whether the wanted parts of a node are all plain values, and the others can be left unread.
func (t *task) canSplit(n *node, r reading, parts batch.Parts) bool {
	if !n.isStruct() || parts == nil {
		return n.isFlat() && n.Kind < format.Bytes
	}
	return !slices.ContainsFunc(n.Children, func(child *node) bool {
		if inner, wanted := parts[child.Name]; wanted {
			return !t.canSplit(child, r, inner)
		}
		return !r.isSure(child, t.group)
	})
}

// split gives a column a part for each wanted child of its node.
func (t *task) split(c *column, parts batch.Parts) {
	c.split = new(batch.Split)
	for _, child := range slices.Backward(c.node.Children) { // of two of a name, the last counts
		inner, wanted := parts[child.Name]
		if !wanted {
			continue
		}
		part := &column{field: field{node: child, as: &format.Column{Kind: child.Kind}, reading: c.reading, direct: true}}
		if child.isStruct() {
			t.split(part, inner)
		} else {
			t.start(part, nil)
		}
		c.split.Keys, c.split.Values = append(c.split.Keys, child.Name), append(c.split.Values, batch.Vector{})
		c.parts, c.leaves, c.rowBytes = append(c.parts, part), append(c.leaves, part.leaves...), c.rowBytes+part.rowBytes
	}
	c.shares = !slices.ContainsFunc(c.parts, func(part *column) bool { return !part.shares })
}

// members returns the rows that a column with parts holds.
func (c *column) members() batch.Vector {
	for i, part := range c.parts {
		c.split.Values[i] = part.vector()
	}
	for len(c.memberRows) < c.n {
		c.memberRows = append(c.memberRows, batch.Member{Of: c.split, Row: int32(len(c.memberRows))})
	}
	return batch.Of(c.memberRows[:c.n])
}
