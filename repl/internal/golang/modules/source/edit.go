package source

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
)

// Edit replaces the text from one position to another.
type Edit struct {
	From, To token.Pos
	With     string
}

// Edited returns some text of a package, with edits that lie within it and do not overlap.
func (l *Loader) Edited(p *Package, from, to token.Pos, edits []Edit) string {
	file := l.Set.File(from)
	text := p.texts[strings.TrimLeft(strings.TrimPrefix(file.Name(), p.Dir), `/\`)]
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	var out strings.Builder
	for _, e := range edits {
		out.Write(text[file.Offset(from):file.Offset(e.From)])
		out.WriteString(e.With)
		from = e.To
	}
	out.Write(text[file.Offset(from):file.Offset(to)])
	return out.String()
}
