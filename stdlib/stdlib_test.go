package stdlib

import (
	"go/constant"
	"go/types"
	"math"
	"os"
	"os/exec"
	"testing"
)

func TestOwnPackagesAreCurrent(t *testing.T) {
	const module = "github.com/gospark-shell/gospark/"
	out, err := exec.Command("go", "run", "./internal/generate", "-check", "stdlib", module+"rdd", module+"display",
		module+"stdlib/scala", module+"stdlib/expr", module+"stdlib/py", module+"stdlib/py/lib", module+"stdlib/py/pyspark", module+"stdlib/internal/value").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestEveryDeclarationHasItsSymbol(t *testing.T) {
	l := New()
	for _, path := range Paths() {
		p, err := l.Import(path)
		if err != nil {
			t.Error(err)
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			obj := p.Types.Scope().Lookup(name)
			if generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams().Len() > 0 {
				continue
			}
			switch obj := obj.(type) {
			case *types.Func, *types.Var:
				if !l.Symbol(path, name).IsValid() {
					t.Errorf("%s.%s has no symbol", path, name)
				}
			case *types.TypeName:
				if i, ok := obj.Type().Underlying().(*types.Interface); ok && !i.IsMethodSet() || obj.IsAlias() {
					continue
				}
				if got := l.Type(p.Types, name); got == nil || got.Name() != name {
					t.Errorf("Type(%s, %s) = %v", path, name, got)
				}
			}
		}
	}
}

func TestConstantsAreExact(t *testing.T) {
	for _, c := range []struct {
		path, name, kind string
		want             float64
	}{
		{"math", "Pi", "untyped float", math.Pi},
		{"math", "MaxFloat64", "untyped float", math.MaxFloat64},
		{"math", "SmallestNonzeroFloat64", "untyped float", math.SmallestNonzeroFloat64},
		{"unicode", "MaxRune", "untyped rune", 0x10FFFF},
		{"os", "O_CREATE", "int", float64(os.O_CREATE)},
		{"os", "PathSeparator", "untyped rune", os.PathSeparator},
		{"time", "Hour", "time.Duration", 3600e9},
	} {
		p, err := New().Import(c.path)
		if err != nil {
			t.Fatal(err)
		}
		obj := p.Types.Scope().Lookup(c.name).(*types.Const)
		if got, _ := constant.Float64Val(obj.Val()); got != c.want || obj.Type().String() != c.kind {
			t.Errorf("%s.%s is the %s %v, want the %s %v", c.path, c.name, obj.Type(), got, c.kind, c.want)
		}
	}
}
