package session

import (
	"go/types"
	"iter"
	"slices"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
)

// A cluster's worker, and the saving of a program, check the cells again in a session of their
// own. The function of an expression must find there the declarations that it was written with.

// reference names a declaration to another session that has checked the same cells.
type reference struct {
	Package   string // an import path, or else
	Cell, Nth int    // the number of a record, and the place among its declarations
}

func (s *Session) references(uses map[string]*check.Decl) map[string]reference {
	references := map[string]reference{}
	for name, d := range uses {
		if p, ok := d.Object.(*types.PkgName); ok {
			references[name] = reference{Package: p.Imported().Path()}
		} else {
			references[name] = reference{Cell: d.Cell, Nth: slices.Index(s.records[d.Cell].declared, d.Pos())}
		}
	}
	return references
}

// resolve is the other side of references. It leaves out what this session lacks.
func (s *Session) resolve(references map[string]reference, declaredBy func(cell int) []*check.Decl) map[string]*check.Decl {
	uses := map[string]*check.Decl{}
	for name, ref := range references {
		if ref.Package != "" {
			uses[name] = s.scope.Package(ref.Package)
		} else if declared := declaredBy(ref.Cell); ref.Nth >= 0 && ref.Nth < len(declared) {
			uses[name] = declared[ref.Nth]
		}
	}
	return uses
}

func declarations(units []*check.Unit) (all []*check.Decl) {
	for _, u := range units {
		all = append(all, u.Declared...)
	}
	return all
}

func (r *record) declarations() (all []*check.Decl) {
	for i := 0; r != nil && i < len(r.linked); i++ {
		all = append(all, r.linked[i].Declared...)
	}
	return all
}

// cellKey and siteKey find a cell and an expression again, though comments have been added.
type (
	cellKey struct {
		name string
		line int
	}
	siteKey struct {
		cellKey
		text string
		nth  int // among the cell's expressions with that text
	}
)

func keyOf(c Cell) cellKey { return cellKey{c.Name, c.Line} }

func expressions(c Cell, units []*check.Unit) iter.Seq2[*check.Expression, siteKey] {
	return func(yield func(*check.Expression, siteKey) bool) {
		seen := map[string]int{}
		for _, u := range units {
			for _, e := range u.Expressions {
				if seen[e.Text]++; !yield(e, siteKey{keyOf(c), e.Text, seen[e.Text]}) {
					return
				}
			}
		}
	}
}
