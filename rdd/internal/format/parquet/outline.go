package parquet

import (
	"context"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Outline implements format.Outlined. The schemas tell what structs and lists hold, but not
// the keys of maps, what JSON holds, or whether a list within a struct lacks an element.
func (p *Reader) Outline(column int) (known *batch.Shape, rest format.Reader) {
	known = new(batch.Shape)
	unknown := batch.Parts{}
	for i, groups := 0, p.Groups; i < len(p.Files); i++ {
		own := 0
		for own < len(groups) && groups[own].File == i {
			own++
		}
		switch f := p.field(&p.Files[i], column); {
		case f.node == nil || own == 0:
		case !f.direct || !outline(f.node, groups[:own], known, unknown, true):
			return new(batch.Shape), p
		}
		groups = groups[own:]
	}
	if len(unknown) == 0 {
		return known, nil
	}
	return known, &partly{p, column, unknown}
}

// outline adds what the values of a node hold to a shape, and to unknown the keys of which only
// the rows can tell. It returns false if that is so of the whole node.
func outline(n *node, groups []group, s *batch.Shape, unknown batch.Parts, isColumn bool) bool {
	s.Null = s.Null || n.Optional
	switch {
	case n.isFlat() && n.Kind != format.Mixed:
		if slices.ContainsFunc(groups, func(g group) bool { return !g.Chunks[n.Leaf].AllMissing }) {
			s.Add(n.Kind.Type())
		}
		return true
	case n.isStruct():
		s.Add(batch.ObjectType)
		for _, child := range n.Children {
			inner, listed := unknown[child.Name]
			if !listed {
				inner = batch.Parts{}
			}
			if inner == nil || !outline(child, groups, s.At(child.Name), inner, false) {
				unknown[child.Name] = nil
			} else if len(inner) > 0 {
				unknown[child.Name] = inner
			}
		}
		return true
	case n.Meaning == isList && !n.Repeated:
		element, inner := n.element(), batch.Parts{}
		// A path gives a typed slice only if no element is missing.
		if !isColumn && element.Leaf >= 0 && element.Optional {
			return false
		}
		s.Add(batch.ListType)
		return outline(element, groups, s.OfElements(), inner, false) && len(inner) == 0
	}
	return false
}

// partly is a Reader that gives only some parts of one column.
type partly struct {
	*Reader
	Column int
	Parts  batch.Parts
}

func (p *partly) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	scan.Parts, scan.Raw = make([]batch.Parts, len(p.Columns)), nil
	scan.Parts[p.Column] = p.Parts
	return p.Reader.Read(ctx, partition, scan, emit)
}
