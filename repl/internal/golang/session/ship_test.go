package session

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

func TestFunctionsReachAWorker(t *testing.T) {
	s := newShell(t)
	s.run(`import str "strings"`, `unit := "m"`, `secret := "unused"`, `type Length struct{ n int }`,
		`func (l Length) String() string { return fmt.Sprint(l.n, str.ToUpper(unit)) }`, `unit := 5`,
		`func scaled(k int) func(string) string { return func(s string) string { return fmt.Sprint(Length{k * len(s)}, unit) } }`,
		`func (l Length) Label(s string) string { return s + l.String() }`)
	s.failure(`var kept func(string) string; type Lost int; panic(1)`)
	for source, want := range map[string]string{"scaled(3)": "6M 5", "Length{4}.Label": "ab4M", "strings.ToUpper": "AB"} {
		packer := s.Host().Shipping.Pack()
		name, variables, err := packer.Func(reflect.ValueOf(s.run(source)))
		if err != nil {
			t.Fatal(err)
		}
		typeName, _ := packer.TypeName(reflect.TypeOf(s.run("Length{}")))
		program, err := packer.Program(nil)
		if err != nil {
			t.Fatal(err)
		}
		worker, err := newShell(t).Host().Shipping.Unpack(program, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range worker.(unpacker).records {
			if strings.Contains(r.Source, "secret") {
				t.Error("a cell that is not needed was sent")
			}
		}
		f, theirs, err := worker.Func(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range theirs {
			goruntime.Of(v.Value.Type()).Move(goruntime.Address(v.Value), goruntime.Address(variables[i].Value))
		}
		if got := f.Interface().(func(string) string)("ab"); got != want {
			t.Errorf("%s gave %s, want %s", source, got, want)
		}
		if typ, globals, err := worker.Type(typeName); err != nil || fmt.Sprint(typ, len(globals)) != "main.Length 1" {
			t.Errorf("got %v, %v, %v", typ, globals, err)
		}
	}
}
