package column

import (
	"slices"
	"strings"
)

// IsMadeUp reports whether a name is one that a column gets when nobody names it: key, value, value_2 and so on.
func IsMadeUp(name string) bool {
	base, _, _ := strings.Cut(name, "_")
	return (base == "key" || base == "value") && strings.Trim(name[len(base):], "_0123456789") == ""
}

// Clash is a name that stands at one place, and is the name of the column at another.
type Clash struct{ Place, Column int }

// Align compares names with as many columns, to which they might be matched by position.
// It returns nil for both if nothing speaks against that. If the names are the columns'
// in another order, it returns the column of each. If only some are, it returns a clash.
func Align(names, columns []string) (order []int, clash *Clash) {
	if slices.Equal(names, columns) {
		return nil, nil
	}
	exact, folded := make(map[string]int, len(columns)), make(map[string]bool, len(columns))
	for c, name := range columns {
		exact[name], folded[bare(name)] = c, true
	}
	taken := make([]bool, len(columns))
	for i, name := range names {
		c, found := exact[name]
		if !found && folded[bare(name)] {
			loose, err := Loose(columns, name)
			c, found = loose, err == nil
		}
		if found && !taken[c] {
			order, taken[c] = append(order, c), true
		}
		if found && c != i && clash == nil && !IsMadeUp(columns[c]) {
			clash = &Clash{i, c}
		}
	}
	switch {
	case clash == nil:
		return nil, nil
	case len(order) == len(columns):
		return order, nil
	}
	return nil, clash
}

// Unite adds to names those of a row that are new. It returns the column of the row that has each name, or -1.
// A column without its exact name there takes a free one that differs just in case, spaces and underscores.
func Unite(names, row []string) (united []string, columns []int) {
	columns, exact, free := slices.Repeat([]int{-1}, len(names)), map[string]int{}, map[string]int{}
	for c, name := range row {
		exact[name] = c
	}
	for i, name := range slices.Backward(names) {
		if c, found := exact[name]; found {
			columns[i] = c
			delete(exact, name)
		} else {
			free[Fold(name)] = i
		}
	}
	for c, name := range row {
		_, isLeft := exact[name]
		if i, found := free[Fold(name)]; isLeft && found && columns[i] < 0 {
			columns[i] = c
		} else if isLeft {
			names, columns = append(names, name), append(columns, c)
		}
	}
	return names, columns
}
