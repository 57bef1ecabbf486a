package parquet

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// statistics is what a writer says of a chunk or a page.
type statistics struct {
	// Least and Greatest are bounds in the plain encoding. They need not be values that occur.
	Least, Greatest string
	// Bounded is set if it gave both, and Signed if it did so in the deprecated fields.
	Bounded, Signed                bool
	NoneMissing, AllMissing, NoNaN bool
}

// decodeStatistics also returns the count of missing values, which is -1 if it is not given.
func decodeStatistics(r *compact) (s statistics, nulls int64) {
	var ends [7][]byte
	nulls = -1
	for id := range r.fields() {
		switch id {
		case 1, 2, 5, 6:
			ends[id] = r.bytes()
		case 3:
			nulls = r.int()
		case 9:
			s.NoNaN = r.int() == 0
		}
	}
	if s.bound(ends[6], ends[5]); !s.Bounded {
		s.Signed = true
		s.bound(ends[2], ends[1])
	}
	return s, nulls
}

func (s *statistics) bound(least, greatest []byte) {
	const longest = 1 << 10 // since those of every chunk are held
	if least != nil && greatest != nil && len(least)+len(greatest) <= longest {
		both := string(least) + string(greatest)
		s.Least, s.Greatest, s.Bounded = both[:len(least)], both[len(least):], true
	}
}

// dropDoubtfulBounds forgets the bounds that may not be in the order of their leaf's values.
func (f *footer) dropDoubtfulBounds(leaves []*node) {
	const typeDefined, totalOrder = 1, 2
	careless := f.isBefore("parquet-mr", 1, 10) || f.isBefore("parquet-cpp", 1, 3) // they compared everything as signed
	for i, n := range leaves {
		// Signed comparison, which is all that early writers had, is right for these.
		signed := n.isInt() && n.Meaning != isUnsigned || n.Physical == meta.Float || n.Physical == meta.Double || n.Physical == meta.Boolean
		ordered := signed && f.orders == nil
		if len(f.orders) == len(leaves) {
			ordered = (f.orders[i] == typeDefined || f.orders[i] == totalOrder && n.isFloat()) && (signed || !careless)
		}
		if n.Physical == meta.Int96 || n.Meaning == isDecimal && !n.isInt() && (n.Physical == meta.ByteArray || f.isBefore("parquet-cpp", 2, 0) || f.isBefore("parquet-cpp-arrow", 4, 0)) {
			ordered = false
		}
		for _, g := range f.groups {
			if c := &g.Chunks[i]; !ordered || c.Signed && !signed {
				c.Least, c.Greatest, c.Bounded = "", "", false
			}
			if !ordered {
				g.Chunks[i].ColumnIndex = span{}
			}
			if c := &g.Chunks[i]; c.Bounded && strings.HasPrefix(f.writer, ourName+" ") {
				c.NoNaN = true // we give no bounds otherwise
			}
		}
	}
}

// isBefore reports whether the file is by a version of a writer before the given one, or by one that does not say.
func (f *footer) isBefore(writer string, major, minor int) bool {
	name, version, _ := strings.Cut(f.writer, " version ")
	if name != writer {
		return false
	}
	var theirs [2]int
	_, _ = fmt.Sscanf(version, "%d.%d", &theirs[0], &theirs[1])
	return slices.Compare(theirs[:], []int{major, minor}) < 0
}

func (n *node) isFloat() bool {
	return n.Physical == meta.Float || n.Physical == meta.Double || n.Meaning == isHalf
}

// ends returns the two bounds as a page would give them.
func (s *statistics) ends(leaf *node) (_ values, ok bool) {
	width := leaf.width()
	switch {
	case !s.Bounded, leaf.Physical != meta.ByteArray && (len(s.Least) != width || len(s.Greatest) != width):
		return values{}, false
	case leaf.Physical == meta.ByteArray:
		return values{texts: []string{s.Least, s.Greatest}}, true
	case leaf.Physical == meta.Boolean:
		return values{bools: []bool{s.Least[0] != 0, s.Greatest[0] != 0}}, true
	}
	both := plainValues{leaf: leaf, data: []byte(s.Least + s.Greatest)}
	return both.read(2, nil, new(valueBuffers)), true
}

// bounds returns the bounds of a leaf as Go values, or the zero Vector.
func (c calendar) bounds(leaf *node, s *statistics) (pair batch.Vector) {
	ends, ok := s.ends(leaf)
	if !ok || leaf.Meaning == isClock || leaf.Meaning == isNull || leaf.Meaning == isDate && leaf.Physical != meta.Int32 {
		return batch.Vector{}
	}
	convert := reading{rounded: func(string) {}}.scalarOf(leaf)
	if convert.kind() >= format.Bytes {
		return batch.Vector{}
	}
	pair = batch.Make(convert.kind().Type(), 2)
	err := guarded(func() error {
		convert.fill(pair, &ends)
		return nil
	})
	if err != nil || c.moves(leaf) && (pair.Type != batch.Time || batch.Values[time.Time](pair)[0].Year() < 1900) {
		return batch.Vector{}
	}
	return format.Bounds(pair)
}

// isSure reports whether each value of a node in a row group can be read, without so much as a note.
func (r reading) isSure(n *node, g *group) bool {
	if n.Leaf < 0 {
		return n.Meaning != isVariant && !slices.ContainsFunc(n.Children, func(child *node) bool { return !r.isSure(child, g) })
	}
	switch s := &g.Chunks[n.Leaf].statistics; {
	case s.AllMissing:
		return true
	case n.Meaning == isDecimal:
		return n.Scale >= -mostScale && n.Scale <= mostScale && (r.allExact || n.Precision > 0 && n.Precision <= safeDigits || r.hasShortDecimals(n, s))
	case n.Meaning == isUnsigned && n.Physical == meta.Int64 && !r.allExact, n.Meaning == isDuration && n.Unit != time.Nanosecond,
		r.calendar.moves(n) && r.calendar.Zone != "":
		return r.calendar.bounds(n, s).Type != nil
	}
	return n.Meaning != isJSON
}

func (r reading) hasShortDecimals(leaf *node, s *statistics) bool {
	pair := r.calendar.bounds(leaf, s)
	if pair.Type != batch.Float {
		return pair.Type != nil
	}
	ends := batch.Values[float64](pair)
	return max(-ends[0], ends[1]) < math.Pow10(safeDigits-leaf.Scale)
}

// field is one column of one file.
type field struct {
	node    *node // nil if the file has no value in it
	as      *format.Column
	reading reading
	direct  bool // the values are of the column's kind as they come
	nulls   []string
}

func (p *Reader) field(f *file, column int) field {
	n, as := f.Nodes[column], &p.Columns[column]
	if n == nil || f.Empty[column] && n.Kind != as.Kind {
		return field{as: as}
	}
	exact := as.Forced && as.Kind != n.Kind && as.Kind != format.Mixed
	return field{node: n, as: as, nulls: p.Nulls, direct: n.Kind == as.Kind && p.Nulls == nil,
		reading: reading{calendar: f.Calendar, exact: exact, allExact: exact && as.Kind == format.String}}
}

// widens reports whether the file has ints where the table has floats.
func (f *field) widens() bool {
	return f.node.isFlat() && f.node.Kind == format.Int && f.as.Kind == format.Float
}

// isSure reports whether no row of a group can fail, so that leaving some unread hides nothing.
func (f *field) isSure(g *group) bool {
	switch {
	case f.node == nil:
		return true
	case !f.reading.isSure(f.node, g):
		return false
	case f.widens():
		pair := f.reading.calendar.bounds(f.node, &g.Chunks[f.node.Leaf].statistics)
		return pair.Type != nil && batch.Values[int](pair)[0] > -1<<53 && batch.Values[int](pair)[1] < 1<<53
	}
	return f.node.Kind == f.as.Kind || f.as.Kind == format.String || f.as.Kind == format.Mixed
}

// extent returns what is known of the column in a row group.
func (f *field) extent(g *group) batch.Extent {
	if f.node == nil || !f.node.isFlat() {
		return f.extentBy(&statistics{AllMissing: f.node == nil})
	}
	return f.extentBy(&g.Chunks[f.node.Leaf].statistics)
}

func (f *field) extentBy(s *statistics) batch.Extent {
	if s.AllMissing {
		return batch.Extent{AllMissing: true, NoNaN: true}
	}
	n, same := f.node, f.node.Kind == f.as.Kind
	if n.Kind == format.Mixed || !same && !f.widens() && f.as.Kind != format.String {
		return batch.Extent{} // a null of JSON's, or a text that is parsed, may turn out missing
	}
	e := batch.Extent{NoneMissing: f.nulls == nil && (!n.Optional || s.NoneMissing), NoNaN: s.NoNaN || !n.isFloat()}
	if same || f.widens() {
		e.Bounds = f.reading.calendar.bounds(n, s)
	}
	if !same && e.Bounds.Type != nil {
		ends := batch.Values[int](e.Bounds)
		e.Bounds = format.Bounds(batch.Of([]float64{float64(ends[0]), float64(ends[1])}))
	}
	return e
}

// Extent implements format.Table.
func (p *Reader) Extent(column int) batch.Extent {
	return format.Union(len(p.Groups), func(i int) batch.Extent {
		g := &p.Groups[i]
		if g.Rows == 0 {
			return batch.Extent{NoneMissing: true, AllMissing: true}
		}
		f := p.field(&p.Files[g.File], column)
		return f.extent(g)
	})
}

// Skippable implements format.Table.
func (p *Reader) Skippable(partition int, need []bool) (rows int64, ok bool) {
	g := &p.Groups[partition]
	for column := range p.Columns {
		if need == nil || need[column] {
			if f := p.field(&p.Files[g.File], column); !f.isSure(g) {
				return g.Rows, false
			}
		}
	}
	return g.Rows, true
}
