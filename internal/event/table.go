package event

import (
	"regexp"
	"sync"
	"time"
)

// Table is columns of cells that have become text. Title and Footer may be empty
// or have several lines.
type Table struct {
	result
	Title   string
	Columns []Column
	Footer  string

	// Name is the variable that holds the value shown. Took, if not 0, is the time
	// of its cell, which a notebook leaves out so as to stay the same from run to run.
	Name string
	// Unkept marks a cell's result that no variable holds.
	Unkept bool
	Took   time.Duration

	// Continues is true if no column may be left out. Those that do not fit go on
	// in further tables, each of which starts with the first column.
	Continues bool
	// Narrower lists other layouts of the same facts, for ever narrower windows.
	Narrower [][]Table
}

// Rows returns the number of rows.
func (t Table) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return len(t.Columns[0].Cells)
}

// Column is one column of a Table. Type may be empty.
type Column struct {
	Name, Type string
	Cells      []Cell
}

// Cell is one cell of a Column.
type Cell struct {
	Text    string
	Number  bool
	Missing bool
	List    *List // in place of Text
}

// List is the first items of a longer list, such as the rows of a partition. It is
// drawn with as many as there is room for.
type List struct {
	First []string
	Total int
}

// figure matches text that was formatted from a number, such as "~1,200" or "3.5 ms".
var figure = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[~≈<>≥]? ?[-+]?\d[\d,]*(\.\d+)?(e[-+]\d+)? ?(%|×|[nµm]?s|[kKMGT]?i?B|[kKMG])?$`)
})

// Numeric reports whether the column holds numbers, which align to the right.
func (c Column) Numeric() bool {
	numbers := 0
	for _, cell := range c.Cells {
		switch {
		case cell.Missing || cell.Text == "":
		case cell.Number || c.Type == "" && figure().MatchString(cell.Text):
			numbers++
		default:
			return false
		}
	}
	return numbers > 0 || c.Type == "int" || c.Type == "float64"
}

// Trace is the steps of some jobs. A table with a title starts a step.
type Trace struct {
	result
	Tables []Table
}

// Stage is the progress of one stage of a job.
type Stage struct {
	Name        string
	Done, Tasks int
	Unit        string // what those count, if not tasks
	Rows        int64  // -1 on a cluster, which counts them only at the end
	Elapsed     time.Duration
}
