package session

import (
	"path/filepath"
	"strings"
	"testing"
)

// FuzzCells splits, checks and lowers any text. Nothing is run, since it could do anything.
func FuzzCells(f *testing.F) {
	paths, _ := filepath.Glob("testdata/differential/*.go")
	for _, path := range paths {
		f.Add(string(read(f, path)))
	}
	for _, seed := range []string{
		"x := 1\nx, y := 2, x\nvar x = []int{x}\nx[0]++\nx",
		"type T[K any] struct{ *T[K]; k K }\nfunc (t T[K]) M() K { return t.k }\nv := T[int]{}\ntype T int\nv.M",
		"r := sc.Range(0, 1, 1)\n  .Map(func(x int) (n int) { return })\n:glom r\nl: for i := range 3 { break l }",
		"import s \"strings\"\nconst (a = iota; b)\nfunc init() {}\nfunc main() { defer recover() }\nswitch x := any(a).(type) {}",
		"type I interface{ ~int; M() }\ntype A = struct{ I2 }\ntype I2 interface{ m(A) I2 }\nvar _, c = 1, make(chan A)\nselect { case <-c: }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		s := newShell(t)
		for _, c := range Split("fuzz.gos", script) {
			Incomplete(c.Source)
			s.Members(c.Source)
			c.Keep = "res"
			parsed, err := s.parse(c)
			if err != nil {
				continue
			}
			r, err := s.prepare(c, parsed)
			if err != nil {
				if strings.Contains(err.Error(), "the shell cannot run this") {
					t.Fatal(err)
				}
				continue
			}
			s.finish(r, len(r.linked))
			for _, u := range r.linked {
				for _, fn := range u.Functions {
					if err := fn.Load(); err != nil {
						t.Fatalf("%v\n%s", err, fn.Origin.SSA)
					}
				}
			}
		}
	})
}
