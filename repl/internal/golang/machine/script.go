package machine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// scriptWriter writes the text that yaegi gets. No constant appears in it, since
// yaegi would fold it by rules of its own.
type scriptWriter struct {
	body   strings.Builder
	steps  []*step
	kinds  []reflect.Kind // of the variables v0, v1…
	labels map[*Block]int

	open     bool     // the last step is not in the text yet, and can take more instrs
	assigned []copied // by the lines since that step
}

// toEnd stands for return. yaegi loops for ever on a bare return that can be reached in two ways.
const toEnd = "goto end\n"

func writeScript(fn *Function) *scriptWriter {
	w := &scriptWriter{labels: map[*Block]int{}}
	for i, b := range fn.Blocks {
		w.labels[b] = i
	}
	if fn.Recover != nil {
		fmt.Fprintf(&w.body, "if leave {\nleave = false\ngoto b%d\n}\n", w.labels[fn.Recover])
	}
	for i, b := range fn.Blocks {
		if i > 0 {
			fmt.Fprintf(&w.body, "b%d:\n", i)
		}
		w.block(b)
	}
	return w
}

func (w *scriptWriter) text() string {
	var declarations, addresses strings.Builder
	declare := func(name, typ string) {
		fmt.Fprintf(&declarations, "var %s %s\n", name, typ)
		fmt.Fprintf(&addresses, "&%s, ", name)
	}
	declare("leave", "bool")
	for i, kind := range w.kinds {
		declare(fmt.Sprint("v", i), kind.String())
	}
	for i := range w.steps {
		declare(fmt.Sprint("s", i), "machine.Site")
	}
	return fmt.Sprintf("package lowered\nimport \"machine\"\nfunc Build() ([]interface{}, func()) {\n%sreturn []interface{}{%s}, func() {\n%send:\n{\n}\n}\n}\n",
		&declarations, &addresses, &w.body)
}

func (w *scriptWriter) block(b *Block) {
	if first := w.step(); b.Loops {
		first.loop = b
	}
	for _, instr := range b.Instrs {
		if instr.Line == nil {
			w.add(instr)
			continue
		}
		if instr.Line.Check != nil {
			w.add(Instr{Do: instr.Line.Check, Pos: instr.Pos})
		}
		w.assign(instr.Line)
	}
	if b.Ending == Return {
		w.step().returns = b
		w.close()
		w.body.WriteString(toEnd)
		return
	}
	condition := w.condition(b.End)
	if len(w.assigned) > 0 {
		w.step()
	}
	w.close()
	if b.Ending == Jump {
		fmt.Fprintf(&w.body, "goto b%d\n", w.labels[b.Then])
	} else {
		fmt.Fprintf(&w.body, "if %s {\ngoto b%d\n}\ngoto b%d\n", condition, w.labels[b.Then], w.labels[b.Else])
	}
}

func (w *scriptWriter) condition(e End) string {
	switch e.Ending {
	case IfTrue:
		return w.expression("%s", e.X)
	case IfLess:
		return w.expression("%s < %s", e.X, e.Y)
	case IfEqual:
		return w.expression("%s == %s", e.X, e.Y)
	}
	return ""
}

// step returns the open step, which it starts if there is none.
func (w *scriptWriter) step() *step {
	if !w.open {
		w.steps = append(w.steps, &step{save: w.assigned})
		w.open, w.assigned = true, nil
	}
	return w.steps[len(w.steps)-1]
}

func (w *scriptWriter) add(instr Instr) {
	s := w.step()
	s.instrs = append(s.instrs, instr)
}

// close writes the open step.
func (w *scriptWriter) close() {
	if !w.open {
		return
	}
	w.open = false
	last := len(w.steps) - 1
	fmt.Fprintf(&w.body, "machine.Step(s%d)\n", last)
	if s := w.steps[last]; s.returns == nil && (s.instrs != nil || s.loop != nil) {
		w.body.WriteString("if leave {\n" + toEnd + "}\n")
	}
}

func (w *scriptWriter) assign(line *Line) {
	value, to := w.expression(line.Format, line.From...), w.variable(line.To)
	w.close()
	w.assigned = append(w.assigned, to)
	fmt.Fprintf(&w.body, "v%d = %s\n", to.variable, value)
}

// expression fills a format with the variables of some registers.
func (w *scriptWriter) expression(format string, operands ...Reg) string {
	if len(w.assigned) == longestRun || slices.ContainsFunc(operands, w.isStale) {
		w.step()
	}
	var names []any
	for _, r := range operands {
		names = append(names, fmt.Sprint("v", w.operand(r)))
	}
	return fmt.Sprintf(format, names...)
}

// longestRun is the most lines between two steps. Each line searches those before it.
const longestRun = 64

// isStale reports whether a line has changed r without giving it a variable, as
// s = a + b does to len(s). Then r can be had only from the frame, after a step.
func (w *scriptWriter) isStale(r Reg) bool {
	return slices.ContainsFunc(w.assigned, func(c copied) bool { return c.Overlaps(r) && !c.holds(r) })
}

// operand returns the variable of a register, which the last step fetches if it has to.
func (w *scriptWriter) operand(r Reg) int {
	last := w.steps[len(w.steps)-1]
	for _, c := range slices.Backward(slices.Concat(last.fetch, w.assigned)) {
		if c.holds(r) {
			return c.variable
		}
	}
	c := w.variable(r)
	last.fetch = append(last.fetch, c)
	return c.variable
}

func (c copied) holds(r Reg) bool {
	return c.Offset == r.Offset && c.Type.Reflect().Kind() == r.Type.Reflect().Kind()
}

func (w *scriptWriter) variable(r Reg) copied {
	if BasicType(r.Type.Reflect().Kind()) == nil { // a pointer that is only compared
		r.Type = goruntime.Of(reflect.TypeFor[uintptr]())
	}
	w.kinds = append(w.kinds, r.Type.Reflect().Kind())
	return copied{r, len(w.kinds) - 1}
}
