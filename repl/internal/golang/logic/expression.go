package logic

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
)

// mostElements bounds the arrays that are followed, and the lists and maps that become a OneOf.
const mostElements = 4096

func constantOf(x any) value { return value{constant: reflect.ValueOf(x)} }

func (f *frame) value(v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value == nil {
			return value{constant: reflect.Zero(f.unit.Type(v.Type()))}
		}
		return value{constant: lower.ConstantValue(v, f.unit.Type(v.Type()))}
	case *ssa.Global:
		return variable(f.unit.Global(v))
	}
	return f.values[v]
}

func (f *frame) each(values []ssa.Value) (known []value) {
	for _, v := range values {
		known = append(known, f.value(v))
	}
	return known
}

// expression returns what is known of an instruction's value, and whether it is sure not to panic.
func (f *frame) expression(v ssa.Value) (result value, safe bool) {
	switch v := v.(type) {
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.Alloc:
		return allocate(v.Type().Underlying().(*types.Pointer).Elem())
	case *ssa.Field:
		return f.field(f.value(v.X), v), true
	case *ssa.FieldAddr:
		if whole := f.value(v.X).cell; whole != nil {
			whole.readOnly = true // the field's own cell would not follow a change
			return value{cell: &cell{holds: f.field(whole.holds, v), readOnly: true}}, true
		}
	case *ssa.IndexAddr:
		if array, i := f.value(v.X).cell, f.value(v.Index).constant; array != nil && i.CanInt() && uint64(i.Int()) < uint64(len(array.elements)) {
			return value{cell: array.elements[i.Int()]}, true
		}
	case *ssa.Slice:
		array := f.value(v.X)
		return array, array.cell != nil && array.cell.elements != nil && v.Low == nil && v.High == nil && v.Max == nil
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Extract:
		if parts := f.value(v.Tuple).parts; parts != nil {
			result = parts[v.Index]
		}
		return result, true
	case *ssa.Convert:
		if x, to := f.value(v.X).constant, f.unit.Type(v.Type()); x.CanInt() && to.Kind() != reflect.String {
			result.constant = x.Convert(to)
		}
		return result, true
	case *ssa.ChangeType:
		return value{}, true
	case *ssa.MakeInterface:
		return value{}, isPlain(v.X.Type()) // the library calls no method of the user's on it
	}
	return value{}, false
}

func isPlain(t types.Type) bool {
	_, basic := types.Unalias(t).(*types.Basic)
	return basic || t.String() == "time.Time"
}

func allocate(t types.Type) (value, bool) {
	made := new(cell)
	if array, ok := t.Underlying().(*types.Array); ok {
		if array.Len() > mostElements {
			return value{}, false
		}
		made.elements = make([]*cell, array.Len())
		for i := range made.elements {
			made.elements[i] = new(cell)
		}
	}
	return value{cell: made}, true
}

// field returns what a Field or a FieldAddr takes of a struct.
func (f *frame) field(whole value, v ssa.Value) value {
	index, t := 0, v.Type()
	switch v := v.(type) {
	case *ssa.Field:
		index = v.Field
	case *ssa.FieldAddr:
		index, t = v.Field, t.Underlying().(*types.Pointer).Elem()
	}
	switch _, pointer := t.Underlying().(*types.Pointer); {
	case whole.input != nil && whole.input.Field < 0:
		return value{input: &input{Input: host.Input{Param: whole.input.Param, Field: index}, pointer: pointer}}
	case whole.constant.Kind() == reflect.Struct && whole.constant.Field(index).CanInterface():
		return value{constant: whole.constant.Field(index)}
	}
	return value{}
}

func (f *frame) unary(v *ssa.UnOp) (result value, safe bool) {
	switch x := f.value(v.X); {
	case v.Op == token.NOT:
		if test, known := f.condition(x); known {
			return tested(test.Opposite()), true
		}
	case v.Op == token.SUB && x.constant.CanInt():
		return arithmetic(v.Op, reflect.Zero(x.constant.Type()), x.constant), true
	case v.Op == token.MUL && x.cell != nil:
		return x.cell.holds, true
	case v.Op == token.MUL && x.input != nil && x.input.pointer && slices.Contains(f.present, x.input.Input):
		return value{input: &input{Input: x.input.Input}}, true
	case v.Op == token.MUL || v.Op == token.ARROW:
		return value{}, false
	}
	return value{}, true
}

func (f *frame) binary(v *ssa.BinOp) (result value, safe bool) {
	x, y := f.value(v.X), f.value(v.Y)
	basic, isBasic := v.X.Type().Underlying().(*types.Basic)
	switch v.Op {
	case token.EQL, token.NEQ:
		if other, ok := v.Y.(*ssa.Const); ok && other.IsNil() && x.input != nil && x.input.pointer {
			result = tested(host.Condition{Op: host.Missing, Input: f.number(x.input.Input)})
		} else if isBasic {
			result = f.compare(host.Equal, x, y)
		} else {
			return value{}, isPlain(v.X.Type()) || ok && other.IsNil() // interfaces may hold what cannot be compared
		}
		if result.test != nil && v.Op == token.NEQ {
			result = tested(result.test.Opposite())
		}
		return result, true
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		op := map[token.Token]host.Op{token.LSS: host.Less, token.LEQ: host.LessOrEqual, token.GTR: host.Greater, token.GEQ: host.GreaterOrEqual}[v.Op]
		return f.compare(op, x, y), true
	case token.QUO, token.REM:
		return value{}, basic.Info()&types.IsInteger == 0 || y.constant.IsValid() && !y.constant.IsZero()
	case token.SHL, token.SHR:
		return value{}, y.constant.CanUint() || y.constant.CanInt() && y.constant.Int() >= 0
	}
	return arithmetic(v.Op, x.constant, y.constant), true
}

// arithmetic works out the sums and products of integers, such as durations, that bounds are often made of.
func arithmetic(op token.Token, x, y reflect.Value) value {
	if !x.CanInt() || !y.CanInt() {
		return value{}
	}
	n, known := map[token.Token]int64{token.ADD: x.Int() + y.Int(), token.SUB: x.Int() - y.Int(), token.MUL: x.Int() * y.Int()}[op]
	if !known {
		return value{}
	}
	return value{constant: reflect.ValueOf(n).Convert(x.Type())}
}

func (f *frame) lookup(v *ssa.Lookup) (result value, safe bool) {
	t, isMap := v.X.Type().Underlying().(*types.Map)
	if !isMap || !isPlain(t.Key()) {
		return value{}, false
	}
	held := f.value(v.X).constant
	if !held.IsValid() || held.Len() > mostElements {
		return value{}, true
	}
	var keys, trueKeys []value
	for key, element := range held.Seq2() {
		if keys = append(keys, value{constant: key}); element.Kind() == reflect.Bool && element.Bool() {
			trueKeys = append(trueKeys, value{constant: key})
		}
	}
	if held.Type().Elem().Kind() == reflect.Bool {
		result = f.oneOf(f.value(v.Index), trueKeys)
	}
	if v.CommaOk {
		result = value{parts: []value{result, f.oneOf(f.value(v.Index), keys)}}
	}
	return result, true
}
