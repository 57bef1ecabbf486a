package fn

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
)

// Where a missing value decides an expression, its function is not called. It meets any other as a flag beside
// a plain value, and not as a nil pointer. So it allocates nothing, and runs on whole columns as any simple function does.

// Formula is what the function of an expression takes and gives.
type Formula struct {
	Text string // as typed
	// Values go to the first parameters. Gaps has the indexes of those that it takes even
	// if they are missing, as zero. For each, one more parameter says whether it is.
	Values []column.Ref
	Gaps   []int
	// Flagged is true if a second result says that the first is missing.
	Flagged bool
}

// ValueOf returns the parameter that takes the value which parameter i takes or, if flag is true, reports missing.
func (f *Formula) ValueOf(i int) (value int, flag bool) {
	if f == nil || i < len(f.Values) {
		return i, false
	}
	return f.Gaps[i-len(f.Values)], true
}

// Sees reports whether the function takes a missing value of parameter i, with a flag.
func (f *Formula) Sees(i int) bool { return slices.Contains(f.Gaps, i) }

// IsWhole reports whether the function just takes each of so many columns in order, and gives a plain result.
func (f *Formula) IsWhole(columns int) bool {
	for i, ref := range f.Values {
		if !ref.IsColumn() || ref.Column != i || (batch.Field{Type: ref.Field.Type}).MayMiss() {
			return false
		}
	}
	return len(f.Values) == columns && len(f.Gaps) == 0 && !f.Flagged
}

func (f *Formula) bind(row batch.Schema, params []*batch.Type) (*Binding, error) {
	bind, err := bindRefs(row, params[:len(f.Values)], f.Values)
	if err != nil {
		return nil, err
	}
	bind.Required = nil
	for i, ref := range f.Values {
		if ref.Field.MayMiss() && !f.Sees(i) {
			bind.Required = append(bind.Required, ref)
		}
	}
	converters := bind.converters
	var none []bool // as many as a batch has had rows
	bind.apply = func(cols []batch.Vector, n int) ([]batch.Vector, *misfit) {
		args := make([]batch.Vector, len(params))
		for i, ref := range f.Values {
			col := ref.Read(cols)
			if gap := slices.Index(f.Gaps, i); gap >= 0 {
				args[len(f.Values)+gap], col.Missing = batch.Of(flagsOf(col, n, &none)), nil
			}
			var bad *misfit
			if args[i], bad = converters[i](col); bad != nil {
				return nil, bad
			}
		}
		return args, nil
	}
	return bind, nil
}

// flagsOf says which of n values are missing. None is reused for a column that cannot have any.
func flagsOf(col batch.Vector, n int, none *[]bool) []bool {
	if col.MayMiss() {
		return col.Marks()[:n]
	}
	if len(*none) < n {
		*none = make([]bool, n)
	}
	return (*none)[:n]
}

// returned describes what a call of f gives, which has the flag that Results leaves out.
func (f *Func) returned() batch.Schema {
	if f.Formula != nil && f.Formula.Flagged {
		return batch.Schema{f.Results[0], {Type: batch.Bool}}
	}
	return f.Results
}

// resultType returns that of result k of what is returned.
func (f *Func) resultType(k int) *batch.Type {
	if k == len(f.Results) {
		return batch.Bool
	}
	return f.Results[k].Type
}

// marked turns what f has returned into the columns of its Results.
func (f *Func) marked(returned []batch.Vector) []batch.Vector {
	if f.Formula == nil || !f.Formula.Flagged {
		return returned
	}
	result := returned[0]
	if flags := batch.Values[bool](returned[1]); slices.Contains(flags, true) {
		result.Missing = flags
	}
	return []batch.Vector{result}
}
