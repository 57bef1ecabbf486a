package modules

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
)

// Imported code is compiled with small changes, all within their lines. An exit becomes a panic, and a
// goroutine recovers its own, so that either ends only the cell. An import names the present edition.

const (
	hookPath = "gospark-shell.invalid/hook"
	hookName = "_gosparkHook"
)

//go:embed hook.go.txt
var hookSource string

// mayEndProcess matches the files that are worth checking for such calls.
const mayEndProcess = `\b(Exit|Fatal[fln]*|AfterFunc)\b|"flag"|\.Go\(|(^|[\s{;:])go\s+[\pL_(]`

// rewritten returns the files of Go that a package is to be compiled from, by name, unless they are those on the disk.
func rewritten(loader *source.Loader, p *source.Package) (map[string]string, error) {
	files := map[string]string{}
	if !p.IsLocal() && p.Linked == p.ImportPath && (p.Shared || !matchesAny(p, regexp.MustCompile(mayEndProcess))) {
		return files, nil
	}
	if err := loader.Load(p); err != nil {
		return nil, err
	}
	for i, name := range p.Sources() {
		file := p.Files[i]
		if !file.Package.IsValid() || file.Name == nil || file.Name.Name != p.Name {
			continue // the compiler will say what is wrong
		}
		edits := guards(p, file)
		if len(edits) > 0 {
			edits = append(edits, insert(file.Name.End(), fmt.Sprintf("; import %s %q", hookName, hookPath)))
		}
		for _, spec := range file.Imports {
			if imported := loader.Imported(p, spec); imported != nil && imported.Linked != imported.ImportPath {
				edits = append(edits, source.Edit{From: spec.Path.Pos(), To: spec.Path.End(), With: strconv.Quote(imported.Linked)})
			}
		}
		text := loader.Edited(p, file.FileStart, file.FileEnd, edits)
		files[name] = "//line " + filepath.Join(p.Dir, name) + ":1:1\n" + strings.TrimPrefix(text, "\ufeff")
	}
	return files, nil
}

func matchesAny(p *source.Package, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(p.Sources(), func(name string) bool {
		text, err := p.Text(name)
		return err != nil || pattern.Match(text)
	})
}

func insert(at token.Pos, text string) source.Edit { return source.Edit{From: at, To: at, With: text} }

// guards returns the edits that keep a file from ending the process.
func guards(p *source.Package, file *ast.File) (edits []source.Edit) {
	if p.Shared {
		return nil
	}
	guard := func(f ast.Expr) bool {
		literal, ok := ast.Unparen(f).(*ast.FuncLit)
		if ok {
			edits = append(edits, insert(literal.Body.Lbrace+1, "defer "+hookName+".Guard(); "))
		}
		return ok
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.GoStmt:
			if !guard(n.Call.Fun) {
				edits = append(edits, source.Edit{From: n.Go, To: n.Go + 2, With: hookName + ".Go(func(_evaluated func()) { defer"}, insert(n.End(), "; _evaluated() })"))
			}
		case *ast.CallExpr:
			switch fullName(p.Info, n.Fun) {
			case "(*sync.WaitGroup).Go", "(*golang.org/x/sync/errgroup.Group).Go", "time.AfterFunc", "context.AfterFunc":
				guard(n.Args[len(n.Args)-1])
			}
		case *ast.SelectorExpr:
			switch name := fullName(p.Info, n); {
			case name == "os.Exit" || name == "syscall.Exit":
				edits = append(edits, insert(n.Pos(), hookName+".Exit("), insert(n.End(), ")"))
			case name == "flag.Parse":
				edits = append(edits, insert(n.Pos(), hookName+".Parse("), insert(n.End(), ")"))
			case name == "(*flag.FlagSet).Parse" && isFlagSet(p.Info.Types[n.X]):
				edits = append(edits, insert(n.Pos(), hookName+".Flags("), insert(n.X.End(), ")"))
			case (strings.HasPrefix(name, "log.Fatal") || strings.HasPrefix(name, "(*log.Logger).Fatal")) && hasOutput(p, n.X):
				edits = append(edits, insert(n.Pos(), hookName+".Log("), insert(n.X.End(), ".Output)"))
			}
		}
	}
	return edits
}

// fullName returns that of the function that a selector names, or "".
func fullName(info *types.Info, e ast.Expr) string {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		if f, ok := info.Uses[selector.Sel].(*types.Func); ok {
			return f.FullName()
		}
	}
	return ""
}

func isFlagSet(x types.TypeAndValue) bool {
	return x.IsValue() && types.Unalias(x.Type).String() == "*flag.FlagSet"
}

// hasOutput reports whether x.Output is that of package log. A type that embeds a logger may have its own.
func hasOutput(p *source.Package, x ast.Expr) bool {
	of, isValue := p.Info.Types[x]
	if !isValue {
		return true
	}
	obj, _, _ := types.LookupFieldOrMethod(of.Type, true, p.Types, "Output")
	return !of.IsType() && obj != nil && obj.Pkg().Path() == "log"
}

// keepR15 adds to files the assembly of p that uses R15. In a plugin on amd64, an instruction reaches a global by way of that
// register, so each such saves it first, just below the stack. Nothing else writes there while assembly runs.
func keepR15(p *source.Package, files map[string]string) error {
	if runtime.GOARCH != "amd64" {
		return nil
	}
	for _, name := range p.SFiles {
		text, err := p.Text(name)
		if err != nil {
			return err
		}
		if !bytes.Contains(text, []byte("R15")) {
			continue
		}
		files[name] = regexp.MustCompile(`\b[A-Z][A-Z0-9_.]*[ \t][^;\n\\/]*[^>;\n\\/]\(SB\)[^;\n\\/]*`).ReplaceAllStringFunc(string(text), func(instruction string) string {
			if slices.Contains([]string{"TEXT", "DATA", "GLOBL", "CALL", "JMP", "LEAQ", "FUNCDATA"}, strings.Fields(instruction)[0]) ||
				strings.Contains(instruction, "R15") || strings.Contains(instruction, "<>") {
				return instruction
			}
			return "MOVQ R15, -8(SP); " + instruction + "; MOVQ -8(SP), R15"
		})
	}
	return nil
}
