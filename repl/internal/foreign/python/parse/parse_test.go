package parse

import (
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("@d(1)\nclass A(B):\n\tdef f(self, a, /, b=1, *c, d: int = 2, **e) -> None:\n\t\tyield from (x for x in c if (y := x))\n")
	f.Add("try:\n  a[1:, ::2], *b = 0x1f, 1_0.5e-3, rb'\\x', f'{x!r:>{w}} {{' \"\"\"\n\"\"\"\nexcept (E, F) as e: raise G from e\nelse: pass\nfinally: del a.b")
	f.Add(">>> for i in {1: 2, **d}:\n...     print i, lambda (a, b): -a ** b if not a is None else [*b]\n1\nIn [2]: %time x\n!pip install y")
	f.Add("with a as b, c:\n  while 1 < x <= 2: x //= \\\n 3; break\nfrom . import (g as h,)\nimport i.j; assert k, '\\N{DASH}\\u00e9'")
	f.Fuzz(func(t *testing.T, source string) {
		Tokens(source)
		if _, err := Source(source); err != nil && (err.Pos < 0 || int(err.Pos) > len(source) || err.Message == "") {
			t.Errorf("%q is refused with %+v", source, err)
		}
	})
}

func TestLimitsOfNesting(t *testing.T) {
	const n = 100_000
	for _, source := range []string{strings.Repeat("(", n), strings.Repeat("-", n) + "1", "1" + strings.Repeat("+1", n), "x" + strings.Repeat(".y", n),
		strings.Repeat("lambda: ", n) + "1", strings.Repeat("not ", n) + "x", strings.Repeat("1 if x else ", n/2) + "2", "if x: pass\n" + strings.Repeat("elif x: pass\n", n/2)} {
		if _, err := Source(source); err == nil || !strings.Contains(err.Message, "500") {
			t.Errorf("%.30s…: %v", source, err)
		}
	}
}
