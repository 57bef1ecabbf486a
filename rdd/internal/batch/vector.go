package batch

import (
	"reflect"
	"slices"
	"unsafe"
)

// Vector is one column of a batch: an array of one Go type. The zero Vector
// stands for a column that the job does not use; copying from it does nothing.
type Vector struct {
	Type *Type
	// Missing is nil, or marks the rows that have no value. Those rows hold the
	// zero value.
	Missing []bool

	data     unsafe.Pointer
	len, cap int
	coding   *Coding
}

// Coding is a hint that a vector's values come from a dictionary, so that work on each
// distinct value can be done once. The vector is whole without it.
type Coding struct {
	// Dictionary never changes, so what is learnt of it can be kept by its address. It has
	// no marks, and may have a value twice, or one that no row has.
	Dictionary *Vector
	// Codes has the place in Dictionary of each row's value. For a missing one, that is a place of the zero value.
	Codes []int32
}

// Coded returns v with a hint, which is dropped when v is changed.
func (v Vector) Coded(c *Coding) Vector {
	v.coding = c
	return v
}

// Coding returns v's hint, or nil.
func (v Vector) Coding() *Coding { return v.coding }

// Make returns a vector of n zero values.
func Make(t *Type, n int) Vector { return Vector{Type: t, data: t.alloc(n), len: n, cap: n} }

// Absent returns a vector of n missing values.
func Absent(t *Type, n int) Vector {
	v := Make(t, n)
	v.Missing = slices.Repeat([]bool{true}, n)
	return v
}

// Of returns a vector that shares its memory with values.
func Of[T any](values []T) Vector {
	return View(For[T](), unsafe.Pointer(unsafe.SliceData(values)), len(values))
}

// OfSlice is Of for a slice whose type is known only at run time.
func OfSlice(slice reflect.Value) Vector {
	return View(TypeOf(slice.Type().Elem()), slice.UnsafePointer(), slice.Len())
}

// View returns a vector over the n values at data.
func View(t *Type, data unsafe.Pointer, n int) Vector {
	return Vector{Type: t, data: data, len: n, cap: n}
}

// Values returns v's memory as a slice. T must have the layout of v's type.
func Values[T any](v Vector) []T { return unsafe.Slice((*T)(v.data), v.len) }

// Len returns the number of values.
func (v Vector) Len() int { return v.len }

// Data returns the address of the first value.
func (v Vector) Data() unsafe.Pointer { return v.data }

// At returns the address of value i.
func (v Vector) At(i int) unsafe.Pointer { return v.Type.at(v.data, i) }

// Slot returns value i, settable.
func (v Vector) Slot(i int) reflect.Value { return v.Type.value(v.At(i)) }

// Value returns value i boxed, or nil if it is marked missing.
func (v Vector) Value(i int) any {
	switch {
	case v.Type == nil || v.marked(i):
		return nil
	case v.Type == Int:
		return Values[int](v)[i]
	case v.Type == String:
		return Values[string](v)[i]
	default:
		return v.Slot(i).Interface()
	}
}

func (v Vector) marked(i int) bool { return v.Missing != nil && v.Missing[i] }

// IsMissing reports whether value i is marked missing, or is a nil pointer or
// nil interface.
func (v Vector) IsMissing(i int) bool {
	if kind := v.Type.kind; kind == reflect.Pointer || kind == reflect.Interface {
		return *(*unsafe.Pointer)(v.At(i)) == nil
	}
	return v.marked(i)
}

// MayMiss reports whether IsMissing can be true for some row.
func (v Vector) MayMiss() bool {
	return v.Missing != nil || v.Type.kind == reflect.Pointer || v.Type.kind == reflect.Interface
}

// SetMissing marks value i as missing, and zeroes it.
func (v *Vector) SetMissing(i int) {
	if v.Missing == nil {
		v.Missing = make([]bool, v.len, v.cap)
	}
	v.Missing[i], v.coding = true, nil
	v.Type.zero(v.At(i))
}

// Slice returns a view of values i to j.
func (v Vector) Slice(i, j int) Vector {
	if v.Type == nil || i == j {
		return Vector{Type: v.Type}
	}
	view := View(v.Type, v.At(i), j-i)
	if v.Missing != nil {
		view.Missing = v.Missing[i:j:j]
	}
	if v.coding != nil {
		view.coding = &Coding{v.coding.Dictionary, v.coding.Codes[i:j]}
	}
	return view
}

// Reset makes v hold n values of type t, none missing, reusing its memory if it
// can. The caller must write every value.
func (v *Vector) Reset(t *Type, n int) {
	if v.Type != t || v.cap < n {
		capacity := n
		if v.Type == t {
			capacity = max(n, v.cap+v.cap/2)
		}
		*v = Make(t, capacity)
	}
	v.len, v.Missing, v.coding = n, nil, nil
}

// Reserve makes room for n values in all.
func (v *Vector) Reserve(n int) {
	if n <= v.cap {
		return
	}
	data := v.Type.alloc(n)
	v.Type.copyAll(data, v.data, v.len)
	v.data, v.cap = data, n
}

// Extend adds n values, which the caller must write, and returns the index of
// the first.
func (v *Vector) Extend(n int) int {
	from := v.len
	if from+n > v.cap {
		v.Reserve(max(from+n, 2*v.cap))
	}
	v.len, v.coding = v.len+n, nil
	if v.Missing != nil {
		v.Missing = append(v.Missing, make([]bool, n)...)
	}
	return from
}

// Append adds all of src's values.
func (v *Vector) Append(src Vector) {
	if src.Type == nil {
		return
	}
	v.Type = src.Type
	if src.len == 0 {
		return
	}
	from := v.Extend(src.len)
	v.Type.copyAll(v.At(from), src.data, src.len)
	if src.Missing != nil {
		copy(v.marks()[from:], src.Missing)
	}
}

// AppendRows adds the given rows of src.
func (v *Vector) AppendRows(src Vector, rows []int32) {
	if src.Type == nil {
		return
	}
	v.Type = src.Type
	if len(rows) == 0 {
		return
	}
	from := v.Extend(len(rows))
	v.Type.gather(v.At(from), src.data, rows)
	if src.Missing != nil {
		marks := v.marks()[from:]
		for i, row := range rows {
			marks[i] = src.Missing[row]
		}
	}
}

// Pick writes the given rows of src over v's first values, and leaves the marks alone.
// Src may be v itself, if the rows ascend.
func (v Vector) Pick(src Vector, rows []int32) { v.Type.gather(v.data, src.data, rows) }

// AppendRowsOrMissing is AppendRows for a column of type t, where a negative
// row stands for a missing value.
func (v *Vector) AppendRowsOrMissing(t *Type, src Vector, rows []int32) {
	if src.len == 0 {
		src = Make(t, 1)
	}
	v.Type = t
	var present [Size]int32
	for some := range slices.Chunk(rows, Size) {
		signs := int32(0)
		for i, row := range some {
			present[i], signs = max(row, 0), signs|row
		}
		from := v.len
		v.AppendRows(src, present[:len(some)])
		for i := 0; signs < 0 && i < len(some); i++ {
			if some[i] < 0 {
				v.SetMissing(from + i)
			}
		}
	}
}

// Put copies value j of src, of the same type, over value i.
func (v *Vector) Put(i int, src Vector, j int) {
	v.coding = nil
	v.Type.copyAll(v.At(i), src.At(j), 1)
	if v.Missing != nil || src.marked(j) {
		v.marks()[i] = src.marked(j)
	}
}

func (v *Vector) marks() []bool {
	if v.Missing == nil {
		v.Missing = make([]bool, v.len, v.cap)
	}
	return v.Missing
}

// Clear empties v and keeps its memory.
func (v *Vector) Clear() { v.len, v.Missing, v.coding = 0, nil, nil }

// Bytes returns the size of v's array, without what its values point to.
func (v Vector) Bytes() int64 {
	if v.Type == nil {
		return 0
	}
	return int64(v.cap)*int64(v.Type.size) + int64(cap(v.Missing))
}

// Own gives the strings of the values from index from on memory of their own.
// A reader's strings point into large blocks, which a few kept rows would pin.
func (v Vector) Own(from int) {
	if v.Type == nil {
		return
	} else if v.Type.ops != nil && from < v.len {
		v.Type.ops.Own(v.At(from), v.len-from)
	}
	for _, offset := range v.Type.strings {
		text := func(i int) *string { return (*string)(unsafe.Add(v.At(i), offset)) }
		total := 0
		for i := from; i < v.len; i++ {
			total += len(*text(i))
		}
		arena := make([]byte, 0, total)
		for i := from; i < v.len; i++ {
			s := text(i)
			if *s == "" {
				*s = ""
				continue
			}
			start := len(arena)
			arena = append(arena, *s...)
			*s = unsafe.String(&arena[start], len(*s))
		}
	}
}

// Element returns the slice that is value i as a vector.
func (v Vector) Element(i int) Vector {
	header := (*sliceHeader)(v.At(i))
	return View(v.Type.elem, header.data, header.len)
}

// SetElement makes value i a slice over the memory of elements. The slice has
// no spare capacity, so that appending to it cannot touch a neighbour.
func (v Vector) SetElement(i int, elements Vector) {
	if elements.len == 0 {
		elements.data = unsafe.Pointer(&noElements)
	}
	*(*sliceHeader)(v.At(i)) = sliceHeader{elements.data, elements.len, elements.len}
}

var noElements uint64

// SetField copies src into the field at the given offset of each struct of v.
func (v Vector) SetField(offset uintptr, src Vector) {
	if v.len > 0 {
		src.Type.copyStrided(unsafe.Add(v.data, offset), v.Type.size, src.data, src.Type.size, v.len)
	}
}

// GetField fills v from the field at the given offset of each struct of src.
func (v Vector) GetField(offset uintptr, src Vector) {
	if v.len > 0 {
		v.Type.copyStrided(v.data, v.Type.size, unsafe.Add(src.data, offset), src.Type.size, v.len)
	}
}

// HasMissing reports whether IsMissing is true for some row.
func (v Vector) HasMissing() bool {
	for i := range v.len {
		if v.IsMissing(i) {
			return true
		}
	}
	return false
}

// Marks returns IsMissing for each row, perhaps in v's own memory. It is nil unless v.MayMiss.
func (v Vector) Marks() []bool {
	if !v.Unmarked().MayMiss() {
		return v.Missing
	}
	marks := make([]bool, v.len)
	for i := range marks {
		marks[i] = v.IsMissing(i)
	}
	return marks
}

// Unmarked returns v without its marks, so that its missing values are zeros.
func (v Vector) Unmarked() Vector {
	v.Missing = nil
	return v
}

// Present returns those of n rows in which no column is missing, in buffer's
// memory. If that is all of them, it says so instead.
func Present(buffer []int32, cols []Vector, n int) (rows []int32, all bool) {
	rows, all = buffer[:0], true
	for _, col := range cols {
		missing := col.Marks()
		if !slices.Contains(missing, true) {
			continue
		}
		if all {
			rows, all = Sized(buffer, n), false
			for row := range rows {
				rows[row] = int32(row)
			}
		}
		kept, marks := 0, Values[uint8](Of(missing))
		for _, row := range rows {
			rows[kept] = row
			kept += 1 - int(marks[row]) // no branch, since the processor could not predict it
		}
		rows = rows[:kept]
	}
	return rows, all
}
