package batch

import "slices"

// Copier makes deep copies. Its zero value is ready for use.
type Copier struct {
	encoder Encoder
	decoder Decoder
}

// Copy returns a vector that is valid until the next call. What its values lead to stays valid.
func (c *Copier) Copy(v Vector) Vector {
	return c.decoder.Decode(c.encoder.Encode(New(v)).Clone()).Cols[0]
}

// Clone returns a deep copy of v. Values that point to one large value may still do so.
func (v Vector) Clone() Vector { return v.clone(new(Encoder)) }

func (v Vector) isMutable() bool {
	return v.Type != nil && v.Type.mutable && (v.Type.ops == nil || v.Type.ops.Changeable(v.data, v.len))
}

func (v Vector) clone(e *Encoder) Vector {
	if !v.isMutable() {
		var out Vector
		out.Append(v)
		return out
	}
	return new(Decoder).Decode(e.Encode(New(v))).Cols[0]
}

// Isolated returns b with deep copies of the columns that a function could
// change, so that changing a row leaves b and the other rows as they are.
func (b *Batch) Isolated() *Batch {
	out := b.With(slices.Clone(b.Cols)...)
	for c, col := range out.Cols {
		if col.isMutable() {
			out.Cols[c] = col.clone(&Encoder{apart: true})
		}
	}
	return out
}

// EmitCopies passes b to sink in pieces that are deep copies, as by Vector.Clone.
func (b *Batch) EmitCopies(sink Sink) {
	if !slices.ContainsFunc(b.Cols, Vector.isMutable) {
		b.Emit(sink)
		return
	}
	for from, linked := 0, false; from < b.N; {
		n := b.N - from
		if !linked { // else each piece would copy all that the rows share
			each := Glance(b.Cols, from, from+min(n, 2))/2 + 1
			n = min(n, Size, MostBytes/each+2)
		}
		piece := b.Slice(from, from+n)
		for c, col := range piece.Cols {
			if col.isMutable() {
				var e Encoder
				piece.Cols[c] = col.clone(&e)
				linked = linked || e.linked
			}
		}
		for start := 0; start < n; start += Size {
			sink(piece.Slice(start, min(start+Size, n)))
		}
		from += n
	}
}
