package foreign

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// A program of several files is one cell, in which a comment starts each file. So a notebook or
// the journal holds it as it holds any other.
const fileMark = "// gospark-shell file "

// Join returns files as the source of one cell.
func Join(names, texts []string) string {
	var out strings.Builder
	for i, name := range names {
		out.WriteString(fileMark + strconv.Quote(name) + "\n" + strings.TrimSuffix(texts[i], "\n") + "\n")
	}
	return out.String()
}

// parse reads a cell. If it has several files, it also returns where the first ends.
func (f *staticFront) parse(where *Source) (all []syntax.Stmt, firstEnds syntax.Pos, err *syntax.Error) {
	source := where.Text
	if len(where.origin.Files) == 0 || len(source) > syntax.MaxSize {
		all, err = f.Parse(source)
		return all, 0, err
	}
	end := len(source)
	for _, file := range slices.Backward(where.origin.Files) {
		start := where.starts[file.After-where.first]
		stmts, err := f.Parse(strings.Repeat(" ", start) + source[start:end])
		if err != nil {
			return nil, 0, err
		}
		all, firstEnds, end = append(withOwnImports(stmts), all...), syntax.Pos(end), start
	}
	return all, firstEnds, nil
}

// withOwnImports moves the imports of a file of classes into those, so that the other files do not see them.
func withOwnImports(stmts []syntax.Stmt) (classes []syntax.Stmt) {
	var imports []syntax.Stmt
	for _, stmt := range stmts {
		switch n := stmt.Node.(type) {
		case *syntax.Import:
			imports = append(imports, syntax.Stmt{Node: n})
		case *syntax.Class:
			class := *n
			class.Body, stmt.Node = slices.Concat(imports, n.Body), &class
			classes = append(classes, stmt)
		case *syntax.Entry:
			classes = append(classes, stmt)
		default:
			return stmts
		}
	}
	return classes
}
