package batch

import (
	"hash/maphash"
	"math"
	"time"
	"unsafe"
)

// These are the forms in which a block has its columns of integers, of times, and of texts
// that repeat. Fresh memory costs more than making them small does.

type narrower interface{ uint8 | uint16 | uint32 }

// words writes integers as steps above the least, in as few bytes each as all of those fit in.
// That number of bytes comes first.
func (e *Encoder) words(values []int64) {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, x := range values {
		least, most = min(least, x), max(most, x)
	}
	switch span := uint64(most - least); {
	case span <= math.MaxUint8:
		narrow[uint8](e, values, least)
	case span <= math.MaxUint16:
		narrow[uint16](e, values, least)
	case span <= math.MaxUint32:
		narrow[uint32](e, values, least)
	default:
		e.number(8)
		e.align()
		e.bytes(unsafe.Pointer(&values[0]), 8*uintptr(len(values)))
	}
}

func narrow[T narrower](e *Encoder, values []int64, least int64) {
	size := int(unsafe.Sizeof(T(0)))
	e.number(size)
	e.number(int(least))
	e.align()
	out := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(e.room(size*len(values))))), len(values))
	for i, x := range values {
		out[i] = T(x - least)
	}
}

func (d *Decoder) words(own *Vector, t *Type, n int) Vector {
	size := d.number()
	if size == 8 {
		return d.plain(own, t, n)
	}
	least := int64(d.number())
	d.at += -d.at & 7
	own.Reset(t, n)
	switch out := Values[int64](*own); size {
	case 1:
		widen[uint8](d, out, least)
	case 2:
		widen[uint16](d, out, least)
	default:
		widen[uint32](d, out, least)
	}
	return *own
}

func widen[T narrower](d *Decoder, out []int64, least int64) {
	data := d.bytes(len(out) * int(unsafe.Sizeof(T(0))))
	for i, x := range unsafe.Slice((*T)(data), len(out)) {
		out[i] = least + int64(x)
	}
}

// The first number of a column of times.
const (
	zonedTimes   = iota // each as it is
	wholeSeconds        // in UTC
	withNanoseconds
)

func (e *Encoder) times(v Vector) {
	e.scratch = Sized(e.scratch, 2*v.len)
	seconds, nanoseconds, form := e.scratch[:v.len], e.scratch[v.len:], wholeSeconds
	for i, t := range Values[time.Time](v) {
		if t != t.UTC() {
			e.number(zonedTimes)
			e.each(v)
			return
		}
		if seconds[i], nanoseconds[i] = t.Unix(), int64(t.Nanosecond()); nanoseconds[i] != 0 {
			form = withNanoseconds
		}
	}
	e.number(form)
	if e.words(seconds); form == withNanoseconds {
		e.words(nanoseconds)
	}
}

func (d *Decoder) times(into Vector) {
	form, out := d.number(), Values[time.Time](into)
	if form == zonedTimes {
		d.each(into)
		return
	}
	for i, seconds := range Values[int64](d.words(&d.scratch, Int, len(out))) {
		out[i] = time.Unix(seconds, 0).UTC()
	}
	if form == withNanoseconds {
		for i, nanoseconds := range Values[int64](d.words(&d.scratch, Int, len(out))) {
			out[i] = time.Unix(out[i].Unix(), nanoseconds).UTC()
		}
	}
}

// mostCoded is how many different texts a byte can stand for, with 0 left for none.
const mostCoded = 255

// coded writes a byte for each text, and then each different one. It reports false, and
// has written nothing, if they are too many.
func (e *Encoder) coded(values []string) bool {
	var slots [4 * (mostCoded + 1)]uint8
	distinct, start, seed := make([]string, 1, mostCoded+1), len(e.data), maphash.MakeSeed()
	e.number(codedTexts)
	codes := e.room(len(values))
	for i, s := range values {
		at := maphash.String(seed, s) % uint64(len(slots))
		for slots[at] != 0 && distinct[slots[at]] != s {
			at = (at + 1) % uint64(len(slots))
		}
		if slots[at] == 0 {
			if len(distinct) > mostCoded {
				e.data = e.data[:start]
				return false
			}
			slots[at], distinct = uint8(len(distinct)), append(distinct, s)
		}
		codes[i] = slots[at]
	}
	e.number(len(distinct))
	e.texts(distinct)
	return true
}

func (d *Decoder) coded(out []string) {
	var distinct [mostCoded + 1]string
	codes := d.block.Data[d.at:][:len(out)]
	d.at += len(out)
	d.texts(distinct[:d.number()])
	for i, code := range codes {
		out[i] = distinct[code]
	}
}
