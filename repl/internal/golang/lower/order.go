package lower

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Go leaves open whether a variable is read before or after the calls in its
// statement. Package ssa reads it before and the compiler after, and programs
// rely on that: return v, json.Unmarshal(data, &v). This pass holds each read
// back until it is needed or its statement ends.

// reorder puts the instructions of f in the compiler's order. It removes the
// DebugRefs, which tell it where the reads are written.
func reorder(f *ssa.Function, syntax ast.Node) {
	o := orderer{statementAt: statements(syntax), statementOf: map[ssa.Value]ast.Node{}, stripped: map[ssa.Value]bool{}}
	for _, b := range f.Blocks {
		b.Instrs = slices.DeleteFunc(b.Instrs, o.noteDebugRef)
	}
	for _, b := range f.Blocks {
		o.out, o.isHeld, o.fills = nil, map[ssa.Instruction]bool{}, map[ssa.Value][]ssa.Instruction{}
		for _, instr := range b.Instrs {
			o.place(instr)
		}
		b.Instrs = o.out
	}
}

// statements returns the innermost statement of each expression, call and
// literal in a function, by the position that ssa gives it.
func statements(syntax ast.Node) map[token.Pos]ast.Node {
	found := map[token.Pos]ast.Node{}
	var walk func(statement ast.Node)
	walk = func(statement ast.Node) {
		ast.Inspect(statement, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit, *ast.FuncDecl:
				return n == syntax
			case ast.Stmt, *ast.ValueSpec:
				if n != statement {
					walk(n)
				}
				return n == statement
			case *ast.CallExpr:
				found[n.Lparen] = statement
			case *ast.CompositeLit:
				found[n.Lbrace] = statement
			}
			if n != nil {
				found[n.Pos()] = statement
			}
			return true
		})
	}
	if syntax != nil {
		walk(syntax)
	}
	delete(found, token.NoPos)
	return found
}

type orderer struct {
	statementAt map[token.Pos]ast.Node
	statementOf map[ssa.Value]ast.Node
	stripped    map[ssa.Value]bool // of the DebugRefs among its referrers

	out, held []ssa.Instruction
	isHeld    map[ssa.Instruction]bool
	fills     map[ssa.Value][]ssa.Instruction // the held stores into each composite literal
	statement ast.Node                        // of what is held
}

func (o *orderer) noteDebugRef(instr ssa.Instruction) bool {
	ref, ok := instr.(*ssa.DebugRef)
	if !ok {
		return false
	}
	if made, ok := ref.X.(ssa.Instruction); ok && made.Block() == ref.Block() && o.statementOf[ref.X] == nil {
		o.statementOf[ref.X] = o.statementAt[ref.Expr.Pos()]
	}
	if !o.stripped[ref.X] {
		o.stripped[ref.X] = true
		if uses := ref.X.Referrers(); uses != nil {
			*uses = slices.DeleteFunc(*uses, func(use ssa.Instruction) bool { _, ok := use.(*ssa.DebugRef); return ok })
		}
	}
	return true
}

func (o *orderer) place(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			o.enter(o.statementAt[v.Pos()])
		} else if v.Op != token.MUL || o.enter(o.statementOfLoad(v)) {
			o.hold(v, v.Op == token.MUL || o.waits(v))
			return
		}
	case *ssa.Lookup:
		o.hold(v, o.enter(o.statementOf[v]))
		return
	case *ssa.BinOp, *ssa.Convert, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.Field, *ssa.Index:
		o.hold(v, o.waits(v))
		return
	case *ssa.FieldAddr, *ssa.IndexAddr:
		if _, variable := (*v.Operands(nil)[0]).(*ssa.Alloc); variable && !slices.ContainsFunc(v.Operands(nil), o.isHeldValue) {
			o.out = append(o.out, v) // it does not wait for the stores into a literal
		} else {
			o.hold(v, o.waits(v))
		}
		return
	case *ssa.Store:
		if literal := o.literal(v.Addr); literal != nil {
			if o.hold(v, o.waits(v)); o.isHeld[v] {
				o.fills[literal] = append(o.fills[literal], v)
			}
			return
		}
		o.enter(nil)
	case *ssa.Call:
		o.enter(o.statementAt[v.Pos()])
	case *ssa.Slice:
		o.hold(v, o.fills[wholeOf(v.X)] != nil)
		return
	case *ssa.Alloc, *ssa.Extract, *ssa.TypeAssert, *ssa.MakeClosure, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
	default:
		o.enter(nil)
	}
	o.emit(instr)
}

func (o *orderer) statementOfLoad(load *ssa.UnOp) ast.Node {
	if uses := *load.Referrers(); o.statementOf[load] == nil && len(uses) == 1 {
		if call, ok := uses[0].(*ssa.Call); ok { // the *p that p.Method() implies
			return o.statementAt[call.Pos()]
		}
	}
	return o.statementOf[load]
}

// enter lets go of what other statements hold, and reports whether this one is known.
func (o *orderer) enter(statement ast.Node) bool {
	if statement == nil || statement != o.statement {
		for _, instr := range o.held {
			o.release(instr)
		}
		o.held, o.statement = nil, statement
	}
	return statement != nil
}

// literal returns the composite literal, or the arguments of a variadic call,
// that the statement is filling in at address.
func (o *orderer) literal(address ssa.Value) ssa.Value {
	if v, ok := wholeOf(address).(*ssa.Alloc); ok {
		written := v.Comment == "complit" || v.Comment == "slicelit"
		if v.Comment == "varargs" || written && o.statement != nil && o.statementAt[v.Pos()] == o.statement {
			return v
		}
	}
	return nil
}

// wholeOf returns the p of &p.a[i].b and the like, and any other value as it is.
func wholeOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return wholeOf(v.X)
	case *ssa.IndexAddr:
		return wholeOf(v.X)
	}
	return v
}

func (o *orderer) isHeldValue(operand *ssa.Value) bool {
	instr, _ := (*operand).(ssa.Instruction)
	return o.isHeld[instr]
}

// waits reports whether an operand of instr is held.
func (o *orderer) waits(instr ssa.Instruction) bool {
	return slices.ContainsFunc(instr.Operands(nil), func(v *ssa.Value) bool { return o.isHeldValue(v) || o.fills[*v] != nil })
}

func (o *orderer) hold(instr ssa.Instruction, hold bool) {
	if hold {
		o.held, o.isHeld[instr] = append(o.held, instr), true
	} else {
		o.emit(instr)
	}
}

func (o *orderer) release(instr ssa.Instruction) {
	if o.isHeld[instr] {
		delete(o.isHeld, instr)
		o.emit(instr)
	}
}

func (o *orderer) emit(instr ssa.Instruction) {
	for _, operand := range instr.Operands(nil) {
		if needed, ok := (*operand).(ssa.Instruction); ok {
			o.release(needed)
		}
		if literal := wholeOf(*operand); mayRead(instr, operand) {
			fills := o.fills[literal]
			delete(o.fills, literal)
			for _, store := range fills {
				o.release(store)
			}
		}
	}
	o.out = append(o.out, instr)
}

// mayRead reports whether instr may read, or let others read, what an operand points to.
func mayRead(instr ssa.Instruction, operand *ssa.Value) bool {
	switch instr := instr.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return false
	case *ssa.Store:
		return operand != &instr.Addr
	}
	return true
}
