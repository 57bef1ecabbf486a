package lib

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// A timedelta holds its microseconds.
func deltaOf(v py.Value) int { return py.Must[int](v, deltaClass) }

func newDelta(micros py.Value) py.Value {
	return deltaClass.New(py.Builtin("round").Call(micros).Int())
}

func deltaParts(v py.Value) (days, seconds, micros int) {
	days = moment{micros: deltaOf(v)}.day().micros / microsPerDay
	rest := deltaOf(v) - days*microsPerDay
	return days, rest / microsPerSecond, rest % microsPerSecond
}

func deltaMembers() py.Members {
	parts := func(self py.Value) py.Value {
		days, seconds, micros := deltaParts(self)
		return py.Tuple(py.Int(days), py.Int(seconds), py.Int(micros))
	}
	names := []string{"days", "seconds", "microseconds"}
	members := ordered(deltaOf).And(py.Members{
		"__new__(cls, days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0) datetime.timedelta": func(args []py.Value) py.Value {
			total := py.Int(0)
			for i, unit := range []int{microsPerDay, microsPerSecond, 1, 1000, 60 * microsPerSecond, 3600 * microsPerSecond, 7 * microsPerDay} {
				total = py.Add(total, py.Mul(args[i+1], py.Int(unit)))
			}
			return newDelta(total)
		},
		"total_seconds(self) float": func(self py.Value) py.Value { return py.Float(float64(deltaOf(self)) / microsPerSecond) },
		"__hash__(self)":            func(self py.Value) py.Value { return py.Int(py.Hash(parts(self))) },
		"__bool__(self)":            func(self py.Value) py.Value { return py.Bool(deltaOf(self) != 0) },
		"__neg__(self)":             func(self py.Value) py.Value { return deltaClass.New(-deltaOf(self)) },
		"__abs__(self)":             func(self py.Value) py.Value { return deltaClass.New(max(deltaOf(self), -deltaOf(self))) },
		"__str__(self)":             deltaText,
		"__repr__(self)": func(self py.Value) py.Value {
			var shown []string
			for i, n := range parts(self).Items() {
				if n.Truth() {
					shown = append(shown, names[i]+"="+n.String())
				}
			}
			if shown == nil {
				shown = []string{"0"}
			}
			return py.Str("datetime.timedelta(" + strings.Join(shown, ", ") + ")")
		},
	})
	for i, name := range names {
		members[name+" int"] = func(self py.Value) py.Value { return parts(self).At(i) }
	}
	return members.And(deltaOperators())
}

func deltaOperators() py.Members {
	members := py.Members{}
	for name, f := range map[string]func(a, b py.Value) py.Value{"add": py.Add, "sub": py.Sub, "mod": py.Mod, "mul": py.Mul, "rmul": py.Mul, "truediv": py.Div, "floordiv": py.FloorDiv} {
		divides, scales := strings.HasSuffix(name, "div"), strings.HasSuffix(name, "mul")
		members["__"+name+"__(self, other)"] = func(self, other py.Value) py.Value {
			switch own := py.Int(deltaOf(self)); {
			case other.Class() == deltaClass && divides:
				return f(own, py.Int(deltaOf(other)))
			case other.Class() == deltaClass && !scales:
				return newDelta(f(own, py.Int(deltaOf(other))))
			case (other.IsInt() || other.IsFloat()) && (divides || scales):
				return newDelta(f(own, other))
			}
			return py.NotImplemented
		}
	}
	return members
}

func deltaText(self py.Value) py.Value {
	days, seconds, micros := deltaParts(self)
	text := fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	if micros != 0 {
		text += fmt.Sprintf(".%06d", micros)
	}
	if days == 1 || days == -1 {
		text = fmt.Sprintf("%d day, %s", days, text)
	} else if days != 0 {
		text = fmt.Sprintf("%d days, %s", days, text)
	}
	return py.Str(text)
}
