// Package parquet reads and writes Parquet. Opening reads each file's footer once
// (footer.go, schema.go). A task then fetches only the chunks of the columns that its
// job uses (fetch.go), decodes their pages (pages.go), and makes Go values of them
// (scalar.go for a leaf, shape.go for lists, maps and structs). Writing starts in writer.go.
package parquet

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// opened is what one file's footer says.
type opened struct {
	file
	columns format.Columns
	groups  []group
	bytes   int64
}

// Open reads the files' footers, and merges their columns.
func Open(in *format.Input) (*Reader, error) {
	if len(in.Files) == 0 {
		return nil, in.Empty()
	}
	return OpenAs(in, nil)
}

// OpenAs is Open for the files of a table that declares its columns, if it does. Those that a file lacks are missing.
func OpenAs(in *format.Input, declared format.Columns) (*Reader, error) {
	p := &Reader{Columns: declared, Paths: in.Paths, Nulls: in.Nulls}
	typedBy := slices.Repeat([]int{-1}, len(declared)) // for each column, the first file in which it has values, or -1
	for turn := range slices.Chunk(in.Files, 8*in.AtOnce()) {
		all, err := format.ScanAll(turn, in.AtOnce(), func(f filesys.File) (opened, error) { return openPacked(in, f) })
		if err != nil {
			return nil, err
		}
		for _, o := range all {
			if declared != nil {
				o.conform(declared)
			} else if p.Files == nil {
				p.Columns, typedBy = o.columns, slices.Repeat([]int{-1}, len(o.columns))
			}
			if err := p.add(o, typedBy, in.Options); err != nil {
				return nil, err
			}
		}
	}
	for i := range p.Columns {
		c := &p.Columns[i]
		c.Mark, c.Dates.Layout = '.', in.DateLayout
		if in.AsText {
			c.Kind, c.Forced = format.String, true
		}
	}
	err := in.Force(p.Columns)
	for i, c := range p.Columns {
		p.Columns[i].Nullable = c.Nullable || len(in.Nulls) > 0 || c.Forced && c.Kind != format.String
	}
	return p, err
}

// openPacked also opens a file that has been compressed as a whole.
func openPacked(in *format.Input, f filesys.File) (opened, error) {
	o, err := openFile(f)
	if !errors.Is(err, errNotParquet) {
		return o, err
	}
	unpacked, failure := in.Unpacked(f)
	if failure != nil || unpacked.System == f.System {
		return o, cmp.Or(failure, err)
	}
	return openFile(unpacked)
}

func openFile(f filesys.File) (opened, error) {
	about, err := readFooter(f)
	if err != nil {
		return opened{}, err
	}
	nodes, leaves, err := parseSchema(about)
	if err == nil && len(nodes) == 0 {
		err = errors.New("it has no columns")
	}
	o := opened{file: file{File: f, Calendar: calendarOf(about)}}
	var hasValues []bool
	if err == nil {
		hasValues, err = o.addGroups(about, len(leaves))
	}
	if err != nil {
		return opened{}, filesys.Named(f.Name, err)
	}
	for _, n := range nodes {
		allNull := n.Leaf >= 0 && n.Optional && (n.Meaning == isNull || !hasValues[n.Leaf]) || o.groups == nil
		o.Nodes, o.Empty = append(o.Nodes, n), append(o.Empty, allNull)
		o.columns = append(o.columns, format.Column{Name: n.Name, Kind: kindOf(n), Nullable: n.Optional, Days: n.Meaning == isDate})
	}
	return o, nil
}

// conform gives a file just the declared columns. One that it lacks has no node.
func (o *opened) conform(declared format.Columns) {
	nodes, empty, columns := make([]*node, len(declared)), slices.Repeat([]bool{true}, len(declared)), slices.Clone(declared)
	for i, c := range declared {
		if place := slices.IndexFunc(o.columns, func(own format.Column) bool { return strings.EqualFold(own.Name, c.Name) }); place >= 0 {
			nodes[i], empty[i], columns[i] = o.Nodes[place], o.Empty[place], o.columns[place]
		}
	}
	o.Nodes, o.Empty, o.columns = nodes, empty, columns
}

// addGroups lists the row groups, and says of each leaf whether it may have a value in some row.
func (o *opened) addGroups(about *footer, leaves int) (hasValues []bool, err error) {
	hasValues = make([]bool, leaves)
	var rows int64
	for _, g := range about.Groups {
		if len(g.Columns) != leaves || g.Rows < 0 {
			return nil, errors.New("its Parquet footer is damaged")
		}
		chunks := make([]chunk, leaves)
		for i, entry := range g.Columns {
			c := entry.chunk()
			switch {
			case entry.Elsewhere != "":
				return nil, fmt.Errorf("it only describes other files, such as %s: read those", core.Quoted(entry.Elsewhere))
			case c.Offset < 0 || c.Size < 0 || c.Offset > o.Size-c.Size && g.Rows > 0:
				return nil, errNotParquet
			}
			chunks[i], hasValues[i] = c, hasValues[i] || entry.About.Statistics.Nulls < c.Values
			o.bytes += max(entry.About.Unpacked, 16*c.Values)
		}
		o.groups, rows = append(o.groups, group{FirstRow: rows, Rows: g.Rows, Chunks: chunks}), rows+g.Rows
	}
	return hasValues, nil
}

// add matches a file's columns to those of the files before it.
func (p *Reader) add(o opened, typedBy []int, options format.Options) error {
	index := len(p.Files)
	at := format.MatchNames(p.Schema().Names(), o.columns.Schema().Names())
	if at == nil {
		return fmt.Errorf("%s has the columns (%s), but %s has (%s)", o.Name, o.columns.Schema(), p.Files[0].Name, p.Schema())
	}
	f := o.file
	f.Nodes, f.Empty = make([]*node, len(at)), make([]bool, len(at))
	for i, place := range at {
		c, theirs := &p.Columns[i], o.columns[place]
		f.Nodes[i], f.Empty[i], c.Nullable = o.Nodes[place], o.Empty[place], c.Nullable || theirs.Nullable
		_, forced := options.KindFor(c.Name)
		switch {
		case f.Empty[i]: // a column of nulls fits any type
		case typedBy[i] < 0:
			c.Kind, c.Days, typedBy[i] = theirs.Kind, theirs.Days, index
		case c.Kind == theirs.Kind, forced, options.AsText:
			c.Days = c.Days && theirs.Days
		case isNumber(c.Kind) && isNumber(theirs.Kind):
			c.Kind = format.Float
		default:
			return fmt.Errorf("column %s is %s in %s, but %s in %s: read them apart, or with sc.Read(path, rdd.ColumnType(%q, \"\"))",
				core.Quoted(c.Name), theirs.Kind, o.Name, c.Kind, p.Files[typedBy[i]].Name, c.Name)
		}
	}
	if index > 0 && reflect.DeepEqual(f.Nodes, p.Files[index-1].Nodes) {
		f.Nodes = p.Files[index-1].Nodes // so that a thousand files hold one schema
	}
	for _, g := range o.groups {
		g.File = index
		p.Groups = append(p.Groups, g)
	}
	p.Files, p.Size = append(p.Files, f), p.Size+o.bytes
	return nil
}

func isNumber(k format.Kind) bool { return k == format.Int || k == format.Float }
