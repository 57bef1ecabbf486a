package format

import (
	"context"
	"fmt"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// People ask one file many questions. So what opening a local file has found, and the columns
// that a job has parsed, go on the budget's shelf. They are kept under the file's Identity,
// which no changed file has.

// leastKept is the least text that is worth keeping anything of.
const leastKept = 64 << 10

type shelfKey struct{}

type shelfUse struct {
	*store.Shelf
	adds bool
}

// WithShelf returns a context in which readers use what is on a shelf and, with adds, put more there.
func WithShelf(ctx context.Context, shelf *store.Shelf, adds bool) context.Context {
	return context.WithValue(ctx, shelfKey{}, shelfUse{shelf, adds})
}

// Remembered returns an opener that gives the same table again for the same files and options.
func Remembered[T Table](open func(*Input) (T, error)) func(*Input) (T, error) {
	type opened struct {
		table T
		notes []string
	}
	type name string // apart for each T
	return func(in *Input) (T, error) {
		shelf, ok := in.Context.Value(shelfKey{}).(shelfUse)
		key := name(in.fingerprint())
		if !ok || key == "" {
			return open(in)
		}
		if known, ok := shelf.Get(key).(opened); ok {
			in.Notes = append(in.Notes, known.notes...)
			return known.table, nil
		}
		before := len(in.Notes)
		table, err := open(in)
		if err != nil || name(in.fingerprint()) != key {
			return table, err
		}
		const each = 1 << 10 // about, for each file and column
		if bytes := int64(len(key) + each*(len(in.Files)+len(table.Schema()))); shelf.Reserve(bytes) {
			shelf.Put(key, opened{table, slices.Clone(in.Notes[before:])}, bytes)
		}
		return table, nil
	}
}

// fingerprint spells all that opening depends on, or is empty if that cannot be known.
func (in *Input) fingerprint() string {
	text, size := fmt.Appendf(nil, "%q %#v", in.Paths, in.Options), int64(0)
	for _, f := range in.Files {
		id, ok := f.Identity()
		if !ok {
			return ""
		}
		text, size = fmt.Appendf(text, " %q %q %q %s %v", f.Path, f.Name, f.Keys, f.Version, id), size+f.Size
	}
	if size < leastKept {
		return ""
	}
	return string(text)
}

// Parse gives the needed columns of a partition, passes its notes to note, and counts its bad
// lines. Its batches end at the same rows for any columns, so long as BatchRows is the same for them.
type Parse func(need []bool, note func(string), bad *plan.Tally, emit batch.Sink) error

// partKey is the key of a partition's outline, and with a column that of its blocks.
type partKey struct {
	table             Table
	file              filesys.Identity
	partition, column int
}

// outline is what a partition has shown, beside its columns.
type outline struct {
	rows  []int // of each batch
	notes []string
	bad   plan.Tally
	whole bool // a job has taken every column, which a reader may hold to more
}

// ReadAgain gives the needed columns of a partition, and parses only those that are not on the shelf.
func ReadAgain(ctx context.Context, table Table, partition int, need []bool, bad *plan.Tally, parse Parse, emit batch.Sink) error {
	r := &rereading{parse: parse, emit: emit, host: host.From(ctx), key: partKey{table: table, partition: partition, column: -1}}
	width, file := len(table.Schema()), table.FileOf(partition)
	for c := range width {
		if need == nil || need[c] {
			r.columns = append(r.columns, keptColumn{index: c})
		}
	}
	r.shelf, _ = ctx.Value(shelfKey{}).(shelfUse)
	usable := r.shelf.Shelf != nil && BatchRows(len(r.columns)) == batch.Size && table.Bytes() >= leastKept
	if usable {
		r.key.file, usable = file.Identity()
	}
	if !usable {
		err := parse(need, r.tell, bad, emit)
		bad.Whole = err == nil
		return err
	}
	r.out.Cols, r.missing = make([]batch.Vector, width), make([]bool, width)
	for i := range r.columns {
		c := &r.columns[i]
		c.blocks, c.kept = r.shelf.Get(r.keyOf(c)).([]batch.Block)
		r.missing[c.index] = !c.kept
	}
	known, ok := r.shelf.Get(r.key).(outline)
	whole := len(r.columns) == width
	if ok && !slices.Contains(r.missing, true) && (known.whole || !whole) {
		*bad = known.bad
		r.replay(known)
		return nil
	}
	r.found.whole = known.whole || whole
	defer r.giveUp()
	err := parse(r.missing, r.note, bad, r.add)
	bad.Whole = err == nil
	r.found.bad = *bad
	if now, _ := file.Identity(); err == nil && now == r.key.file {
		r.shelve()
	}
	return err
}

// rereading is the work of ReadAgain.
type rereading struct {
	shelf   shelfUse
	key     partKey
	parse   Parse
	emit    batch.Sink
	host    *host.Host
	columns []keptColumn // the needed ones
	missing []bool       // by column of the table

	found   outline
	encoder batch.Encoder
	out     batch.Batch
}

type keptColumn struct {
	index   int
	kept    bool
	blocks  []batch.Block // one for each batch
	bytes   int64         // reserved for blocks that are not yet on the shelf
	decoder batch.Decoder
}

func (r *rereading) keyOf(c *keptColumn) partKey {
	key := r.key
	key.column = c.index
	return key
}

func (r *rereading) tell(note string) { r.host.Warn("%s", note) }

func (r *rereading) note(note string) {
	if r.tell(note); !slices.Contains(r.found.notes, note) {
		r.found.notes = append(r.found.notes, note)
	}
}

func (r *rereading) replay(known outline) {
	for _, note := range known.notes {
		r.tell(note)
	}
	for number, rows := range known.rows {
		r.out.N, r.out.Origin = rows, func(row int) string { return r.origin(number, row) }
		r.pass(number)
	}
}

// pass emits a batch, with the kept columns put in.
func (r *rereading) pass(number int) {
	for i := range r.columns {
		if c := &r.columns[i]; c.kept {
			if c.blocks[number].Rows != r.out.N {
				panic("the batches of a file have moved")
			}
			r.out.Cols[c.index] = c.decoder.Decode(c.blocks[number]).Cols[0]
		}
	}
	r.emit(&r.out)
}

// origin parses the partition again, since only a failure asks where a row is.
func (r *rereading) origin(number, row int) (place string) {
	_ = r.parse(make([]bool, len(r.missing)), func(string) {}, new(plan.Tally), func(b *batch.Batch) { // the failure stands without its place
		if number--; number == -1 {
			place = b.Origin(row)
		}
	})
	return place
}

// add takes a batch of the missing columns.
func (r *rereading) add(b *batch.Batch) {
	const overhead = 128
	r.encoder.Tight = true
	for i := 0; i < len(r.columns) && r.shelf.adds; i++ {
		c := &r.columns[i]
		if c.kept {
			continue
		}
		block := r.encoder.Encode(batch.New(b.Cols[c.index])).Clone()
		if bytes := int64(cap(block.Data) + overhead); r.shelf.Reserve(bytes) {
			c.blocks, c.bytes = append(c.blocks, block), c.bytes+bytes
		} else {
			r.giveUp()
		}
	}
	r.found.rows = append(r.found.rows, b.N)
	r.out.N, r.out.Origin = b.N, b.Origin
	copy(r.out.Cols, b.Cols)
	r.pass(len(r.found.rows) - 1)
}

// giveUp lets go of the blocks that are not on the shelf, and makes no more.
func (r *rereading) giveUp() {
	r.shelf.adds = false
	for i := range r.columns {
		if c := &r.columns[i]; !c.kept {
			r.shelf.Release(c.bytes)
			c.blocks, c.bytes = nil, 0
		}
	}
}

func (r *rereading) shelve() {
	bytes := int64(256 + 8*cap(r.found.rows))
	if !r.shelf.adds || !r.shelf.Reserve(bytes) {
		return
	}
	for i := range r.columns {
		if c := &r.columns[i]; !c.kept {
			r.shelf.Put(r.keyOf(c), c.blocks, c.bytes)
			c.kept = true
		}
	}
	r.shelf.Put(r.key, r.found, bytes)
}
