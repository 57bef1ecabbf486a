package planner

import (
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/regex"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// A shuffle keeps its rows, so the RDDs after it do not see a later change to a variable. One that
// kept only some must keep that promise too. So it notes what its functions' variables held. If they
// have changed when a job wants more of it, it is written once more, whole, with their old values.

// snapshot is the variables that some functions read, and copies of what they held.
type snapshot struct {
	variables, copies []reflect.Value
	partial           bool // some could not be copied
}

// snapshot notes the variables by which a job computes n, or writes it if it is a shuffle.
func (f *facts) snapshot(n *plan.Node) (s snapshot) {
	plan.Walk(n, func(above *plan.Node) bool { return above == n || above.Layout != plan.Shuffled }, func(above *plan.Node) {
		for _, of := range above.Funcs() {
			for i := 0; f.info(of) != nil && i < len(f.info(of).Variables); i++ {
				if variable := f.info(of).Variables[i]; canCopy(variable) {
					s.variables, s.copies = append(s.variables, variable), append(s.copies, copyOf(variable))
				} else {
					s.partial = true
				}
			}
		}
	})
	return s
}

// isCurrent reports whether the variables that made what was kept are known to be as they were.
func (p *pass) isCurrent(k *keeping) bool {
	if k.action == p.Action {
		return true
	}
	for i, variable := range k.variables {
		if variable.Kind() == reflect.Func {
			if goruntime.Data(variable.Interface()) != goruntime.Data(k.copies[i].Interface()) {
				return false
			}
		} else if !reflect.DeepEqual(variable.Interface(), k.copies[i].Interface()) {
			return false
		}
	}
	return !k.partial
}

// asThen runs a job with the variables as a snapshot has them.
func (p *pass) asThen(s snapshot, run func(*facts)) {
	for i, variable := range s.variables {
		now := reflect.New(variable.Type()).Elem()
		now.Set(variable)
		defer variable.Set(now)
		variable.Set(s.copies[i])
	}
	run(newFacts(p.Host, p.job))
}

// canCopy reports whether a variable holds what cannot change, or a modest slice or map of such.
func canCopy(v reflect.Value) bool {
	const mostElements = 1 << 16
	switch t := v.Type(); t.Kind() {
	case reflect.Slice:
		return v.Len() <= mostElements && isFixed(t.Elem())
	case reflect.Map:
		return v.Len() <= mostElements && isFixed(t.Key()) && isFixed(t.Elem())
	default:
		return t.Kind() == reflect.Func || isFixed(t) // a function's own variables are listed too
	}
}

func isFixed(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[time.Time](), reflect.TypeFor[*time.Location](), reflect.TypeFor[*regexp.Regexp](), reflect.TypeFor[*regex.Pattern]():
		return true
	}
	if t.Kind() == reflect.Struct {
		return every(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return isFixed(f.Type) })
	}
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
}

func copyOf(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	switch {
	case v.Kind() == reflect.Slice && !v.IsNil():
		own.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
	case v.Kind() == reflect.Map && !v.IsNil():
		own.Set(reflect.MakeMapWithSize(v.Type(), v.Len()))
		for key, element := range v.Seq2() {
			own.SetMapIndex(key, element)
		}
	default:
		own.Set(v)
	}
	return own
}
