package known

import (
	"go/types"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/stdlib"
)

// addFunctions adds a key for each function of p, and of what it imports, in each scope that has it.
func addFunctions(p *types.Package, keys map[key]bool) {
	if keys[key{p.Path(), all}] {
		return
	}
	keys[key{p.Path(), all}], keys[key{p.Path() + ".*", all}] = true, true
	for _, name := range p.Scope().Names() {
		keys[key{p.Path(), name}], keys[key{"std", name}], keys[key{p.Path() + "." + name, all}] = true, true, true
		t := p.Scope().Lookup(name).Type()
		if !types.IsInterface(t) {
			t = types.NewPointer(t)
		}
		for m := range types.NewMethodSet(t).Methods() {
			for _, scope := range []string{p.Path() + "." + name, p.Path() + ".*", "std.*"} {
				keys[key{scope, m.Obj().Name()}] = true
			}
		}
	}
	for _, imported := range p.Imports() {
		addFunctions(imported, keys)
	}
}

func TestEveryNameInTheTableExists(t *testing.T) {
	keys := map[key]bool{{".error", all}: true}
	keys[key{"database/sql.DB", all}], keys[key{"database/sql.Stmt", all}] = true, true // which are not built in
	library := stdlib.New()
	for _, path := range stdlib.Paths() {
		p, err := library.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		addFunctions(p.Types, keys)
	}
	for _, row := range table() {
		scopes, names := map[string]bool{}, map[string]bool{}
		for scope := range strings.FieldsSeq(row.scopes) {
			for name := range strings.FieldsSeq(row.names) {
				scopes[scope], names[name] = scopes[scope] || keys[key{scope, name}], names[name] || keys[key{scope, name}]
			}
		}
		for _, words := range []map[string]bool{scopes, names} {
			for word, found := range words {
				if !found {
					t.Errorf("%s matches nothing in the row for %s", word, row.scopes)
				}
			}
		}
	}
}

func TestNothingIsKnownOfOtherPackages(t *testing.T) {
	for _, path := range []string{"github.com/someone/strings", "example.org/stdlib/scala", module + "stdlib/other"} {
		p := types.NewPackage(path, "p")
		receiver := types.NewParam(0, p, "", types.NewNamed(types.NewTypeName(0, p, "T", nil), types.NewStruct(nil, nil), nil))
		for _, name := range []string{"String", "Get", "Clone", "Split"} {
			for _, r := range []*types.Var{nil, receiver} {
				f := types.NewFunc(0, p, name, types.NewSignatureType(r, nil, nil, nil, nil, false))
				if facts := Of(f); facts != 0 {
					t.Errorf("%s has the facts %b", f.FullName(), facts)
				}
			}
		}
	}
}
