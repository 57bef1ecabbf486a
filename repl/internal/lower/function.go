package lower

import (
	"fmt"
	"go/token"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/machine"
)

// function is a function that is being lowered.
type function struct {
	*Unit
	in       *ssa.Function
	out      *machine.Function
	assigned map[ssa.Value][]machine.Reg
	body     strings.Builder
	step     machine.Step // the operations since the last line of text
	here     token.Pos    // of the instruction, if it is the user's
	polled   bool         // the block has a step
}

func (u *Unit) lower(in *ssa.Function, out *machine.Function) {
	f := &function{Unit: u, in: in, out: out, assigned: map[ssa.Value][]machine.Reg{}}
	out.Wrapper = in.Synthetic != "" && in.Syntax() == nil
	out.Steps = []machine.Step{{}}
	for _, p := range in.Params {
		out.Params = append(out.Params, f.reg(p))
	}
	for _, v := range in.FreeVars {
		out.Captures = append(out.Captures, f.reg(v))
	}
	for t := range out.Type.Outs() {
		out.Results = append(out.Results, f.newReg(t))
	}
	if in.Recover != nil {
		f.line("if %s {\n%[1]s = false\ngoto b%d\n}", machine.Failed, in.Recover.Index)
	}
	for _, b := range in.Blocks {
		f.block(b)
	}
	out.Text = f.text()
}

func (f *function) block(b *ssa.BasicBlock) {
	if len(b.Preds) > 0 || b == f.in.Recover {
		f.line("b%d:", b.Index)
	}
	f.polled = false
	users := IsUsers(f.in) && !f.out.Wrapper
	for _, instr := range b.Instrs {
		if users && instr.Pos().IsValid() {
			f.here, f.pos = instr.Pos(), instr.Pos()
		}
		if !f.control(instr) && !f.scalar(instr) && !f.call(instr) && !f.data(instr) {
			f.refuse("the shell cannot run this (%T)", instr)
		}
	}
}

// op adds an operation to the step that is being gathered.
func (f *function) op(op machine.Op) {
	f.step.Ops, f.step.Pos = append(f.step.Ops, op), append(f.step.Pos, f.here)
	f.polled = true
}

// line adds a line of Go to the text, after the operations so far.
func (f *function) line(format string, args ...any) {
	if step := f.step; len(step.Ops) > 0 {
		f.step = machine.Step{}
		f.setStep(step)
		f.line("%s", machine.RunStep)
		if step.Calls {
			f.line("if %s {\n%s\n}", machine.Failed, leave)
		}
	}
	fmt.Fprintf(&f.body, format+"\n", args...)
}

func (f *function) setStep(step machine.Step) {
	f.line("%s = %d", machine.At, len(f.out.Steps)+min(len(f.step.Ops), 1))
	f.out.Steps = append(f.out.Steps, step)
}

func (f *function) text() string {
	var declarations, addresses strings.Builder
	for i, slot := range f.out.Slots {
		if slot.Shared {
			fmt.Fprintf(&declarations, "var r%d %s\n", i, slot.Type.Reflect().Kind())
			fmt.Fprintf(&addresses, ", &r%d", i)
		}
	}
	return fmt.Sprintf("%s%sreturn []interface{}{%s%s}, func() {\n%send:\n{\n}\n}\n}", machine.Prologue, &declarations, machine.Addresses, &addresses, &f.body)
}
