package parquet

import "github.com/gospark-shell/gospark/rdd/internal/format"

// cursor reads a leaf one entry at a time, for the values that are assembled from several.
type cursor struct {
	*pages
	nextRow int64 // its column keeps it up to date

	// The present piece of a page has count entries, of which at have been read, and next of those were values.
	count, at, next          int
	repetitions, definitions []int32 // the second is nil if no value is missing
	codes                    []int32 // nil unless the values are those of the dictionary
	values                   values

	levelBuffer, codeBuffer []int32
	buffers                 valueBuffers
	boxes                   []any // of the values of the dictionary, once they have been made
	weight                  int   // about how many bytes the values that have been read take
}

// more reports whether there is another entry.
func (c *cursor) more() bool { return c.at < c.count || c.load() }

func (c *cursor) load() bool {
	const longestPiece = 512
	if !c.pages.more(0) {
		return false
	}
	atStart := c.row == 0
	c.count, c.at, c.next = min(c.left, longestPiece), 0, 0
	if c.leaf.Repetition > 0 {
		if c.pages.repetitions.read(sized(&c.repetitions, c.count)); atStart && c.repetitions[0] != 0 {
			panic(errDamaged) // the chunk starts in the middle of a row
		}
	}
	var present int
	if c.definitions, present = c.levels(c.count, &c.levelBuffer); c.coded {
		c.codes = sized(&c.codeBuffer, present)
		c.readCodes(c.codes)
	} else {
		c.codes, c.values = nil, c.plain.read(present, nil, &c.buffers)
	}
	return true
}

// seek goes forward to the start of a row.
func (c *cursor) seek(row int64) {
	switch {
	case row == c.nextRow:
		return
	case c.leaf.Repetition == 0 && row >= c.row:
		c.pages.seek(row)
		c.at, c.nextRow = c.count, row
		return
	case c.leaf.Repetition > 0 && c.jump(row):
		c.at, c.nextRow = c.count, c.row
	}
	for c.more() {
		if c.leaf.Repetition == 0 || c.repetitions[c.at] == 0 {
			if c.nextRow == row {
				return
			}
			c.nextRow++
		}
		if c.definition() >= c.leaf.Definition {
			c.next++
		}
		c.at++
	}
}

// definition returns the level of the next entry.
func (c *cursor) definition() byte {
	switch {
	case !c.more():
		panic(errFewValues)
	case c.definitions == nil:
		return c.leaf.Definition
	}
	return byte(c.definitions[c.at])
}

// repeats reports whether the next entry continues a list at the given level.
func (c *cursor) repeats(level byte) bool { return c.more() && c.repetitions[c.at] == int32(level) }

// skip moves past a missing value.
func (c *cursor) skip() {
	if c.definition() >= c.leaf.Definition {
		panic(errDamaged)
	}
	c.at++
}

// take reads a value that is present.
func (c *cursor) take(s scalar) any {
	if c.definition() != c.leaf.Definition {
		panic(errDamaged)
	}
	from, i := &c.values, c.next
	if c.at, c.next, c.weight = c.at+1, c.next+1, c.weight+16; c.codes != nil {
		from, i = &c.dictionary.values, int(c.codes[i])
	}
	if from.texts != nil {
		c.weight += len(from.texts[i])
	}
	if c.codes == nil || s.kind() >= format.Bytes { // which a function could change
		return s.boxed(from, i)
	}
	if c.boxes == nil {
		c.boxes = make([]any, c.dictionary.size)
	}
	if c.boxes[i] == nil {
		c.boxes[i] = s.boxed(from, i)
	}
	return c.boxes[i]
}
