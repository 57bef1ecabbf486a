package py

import (
	byteorder "encoding/binary"
	"maps"
	"math/big"
	"slices"
	"sync"
	"unsafe"
)

// Values leave the memory that they are in as bytes, as PySpark's do: rows for a shuffle or a cache, and functions for each task.

// Pickle is a copy of a value, from which any number of others can be made. It is plain data, so it can be sent to a cluster.
type Pickle struct {
	Data []byte
	Refs []any // what bytes cannot hold
	// Changeable says that two tasks could tell if they shared one copy. The others say that some function in it has that trait.
	Changeable, Assigns, Prints bool

	once   sync.Once `wire:"-"`
	shared Value     `wire:"-"`
}

// Copier is what the library keeps for an instance, if that can change. Anything else is shared by its copies.
type Copier interface{ Copy() any }

// Local is what the library keeps for an instance that cannot leave the driver. The result says why.
type Local interface{ Stays() *Exception }

// NewPickle copies a value, with its functions and classes, and the variables that they use as those are now.
func NewPickle(v Value) *Pickle {
	p := &Pickle{}
	e := encoder{whole: true, keep: p.keep}
	e.value(v, 0)
	p.Data, p.Changeable, p.Assigns, p.Prints = e.data, e.changeable || e.assigns, e.assigns, e.prints
	return p
}

func (p *Pickle) keep(ref any) int {
	p.Refs = append(p.Refs, ref)
	return len(p.Refs) - 1
}

// Load returns a new copy.
func (p *Pickle) Load() Value { return (&decoder{data: p.Data, refs: p.Refs}).value() }

// Shared returns the one copy that all tasks may have. It refuses to be changed.
func (p *Pickle) Shared() Value {
	p.once.Do(func() { p.shared = (&decoder{data: p.Data, refs: p.Refs, frozen: true}).value() })
	return p.shared
}

// Travelling returns what is sent across a cluster in its place.
func (c *Class) Travelling() any { return NewPickle(c.Value()) }

// Travelling returns what is sent across a cluster in its place.
func (f *Func) Travelling() any { return NewPickle(pointing(funcKind, f)) }

// DeepCopy returns a copy of a value that shares its functions and classes.
func DeepCopy(v Value) Value {
	p := &Pickle{}
	e := encoder{keep: p.keep}
	e.value(v, 0)
	p.Data = e.data
	return p.Load()
}

// The first byte of a value is its kind, or one of these.
const (
	asciiTag   = byte(namedKind) + 1 + iota
	seenTag    // the number of a value that came before
	keptTag    // a function or a class among the references
	libraryTag // a class or a function by its name
)

type encoder struct {
	data  []byte
	keep  func(ref any) int
	whole bool // functions and classes are copied too
	// What can change is written once, and then by its number. Most rows have few such parts.
	seen                        []unsafe.Pointer
	numbers                     map[unsafe.Pointer]int
	changeable, assigns, prints bool
}

func (e *encoder) number(n int) { e.data = byteorder.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) tag(tag byte) { e.data = append(e.data, tag) }

func (e *encoder) values(items []Value, depth int) {
	e.number(len(items))
	for _, item := range items {
		e.value(item, depth)
	}
}

func (e *encoder) value(v Value, depth int) {
	k := v.kind()
	if k == strKind && v.n&asciiBit != 0 {
		e.tag(asciiTag)
		e.text(v.text())
		return
	} else if k >= listKind {
		e.reference(v, deeper(depth))
		return
	}
	switch e.tag(byte(k)); k {
	case intKind:
		e.data = byteorder.AppendVarint(e.data, int64(v.int()))
	case floatKind:
		e.data = byteorder.LittleEndian.AppendUint64(e.data, v.n)
	case boolKind, noneKind:
		e.tag(byte(v.n))
	case bigKind:
		data, _ := v.Big().GobEncode()
		e.text(string(data))
	case strKind, bytesKind:
		e.text(v.text())
	case tupleKind:
		e.values(v.tuple(), deeper(depth))
	}
}

// again writes the number of a value that has been written, or else gives it one.
func (e *encoder) again(p unsafe.Pointer) bool {
	const few = 16
	at, found := e.numbers[p]
	if !found {
		at = slices.Index(e.seen[:min(len(e.seen), few)], p)
	}
	if at >= 0 {
		e.tag(seenTag)
		e.number(at)
		return true
	}
	if len(e.seen) >= few {
		if e.numbers == nil {
			e.numbers = map[unsafe.Pointer]int{}
		}
		e.numbers[p] = len(e.seen)
	}
	e.seen = append(e.seen, p)
	return false
}

func (e *encoder) reference(v Value, depth int) {
	k := v.kind()
	if (k == funcKind || k == classKind) && e.shared(v) || e.again(v.p) {
		return
	}
	e.changeable = e.changeable || k == listKind || k == dictKind || k == classKind || k == setKind && !v.set().immutable
	switch e.tag(byte(k)); k {
	case listKind:
		e.values(v.list().items, depth)
	case dictKind:
		e.number(v.dict().len())
		for key, value := range v.Entries() {
			e.value(key, depth)
			e.value(value, depth)
		}
	case setKind:
		e.value(Bool(v.set().immutable), depth)
		e.values(v.Items(), depth)
	case objectKind:
		e.object(v.object(), depth)
	case funcKind:
		e.function(v.function(), depth)
	case classKind:
		e.class(v.class(), depth)
	case methodKind:
		e.value(v.method().function, depth)
		e.value(v.method().self, depth)
	case cellKind:
		e.value(*(*Value)(v.p), depth)
	default:
		Raise(TypeError, "cannot pickle '%s' object", v.TypeName())
	}
}

// shared writes a function or a class that is not to be copied.
func (e *encoder) shared(v Value) bool {
	switch isClass := v.kind() == classKind; {
	case isClass && v.class().id == 0:
		e.tag(libraryTag)
		e.text(v.class().name)
		e.text("")
	case !isClass && v.function().owner != nil:
		e.tag(libraryTag)
		e.text(v.function().owner.name)
		e.text(v.function().name())
		e.prints = e.prints || e.whole && v.function().has(Prints)
	case e.whole:
		return false
	case isClass:
		e.tag(keptTag)
		e.number(e.keep(v.class()))
	default:
		e.tag(keptTag)
		e.number(e.keep(v.function()))
	}
	return true
}

func (e *encoder) object(o *object, depth int) {
	e.value(o.class.Value(), depth)
	switch native := o.native.(type) {
	case nil:
		e.number(0)
	case Local:
		panic(native.Stays())
	case Copier:
		e.number(1 + e.keep(native.Copy()))
		e.changeable = true
	default:
		e.number(1 + e.keep(native))
	}
	e.value(o.base, depth)
	e.number(len(o.attributes))
	for _, attribute := range o.attributes {
		e.text(attribute.name)
		e.value(attribute.value, depth)
	}
	e.changeable = e.changeable || len(o.attributes) > 0
}

func (e *encoder) function(f *Func, depth int) {
	e.assigns, e.prints = e.assigns || f.has(Assigns), e.prints || f.has(Prints)
	e.text(f.head)
	if e.number(len(f.cells)); f.cells == nil {
		e.number(e.keep(f.code))
	} else {
		e.number(e.keep(f.maker))
	}
	for _, cell := range f.cells {
		e.value(pointing(cellKind, cell), depth)
	}
	e.values(f.defaults, depth)
}

func (e *encoder) class(c *Class, depth int) {
	e.text(c.name)
	e.number(int(c.id))
	e.number(len(c.lineage) - 1)
	for _, base := range c.lineage[1:] {
		e.value(base.Value(), depth)
	}
	e.number(len(c.own))
	for _, name := range slices.Sorted(maps.Keys(c.own)) {
		e.text(name)
		e.value(c.own[name], depth)
	}
}

// decoder reads what an encoder wrote. Its strings point into the data.
type decoder struct {
	data   []byte
	at     int
	refs   []any
	seen   []Value
	spare  []Value // for short tuples to share an allocation, if there are many
	many   bool
	frozen bool
}

func (d *decoder) byte() byte {
	d.at++
	return d.data[d.at-1]
}

func (d *decoder) number() int {
	if d.data[d.at] < 0x80 {
		return int(d.byte())
	}
	n, size := byteorder.Uvarint(d.data[d.at:])
	d.at += size
	return int(n)
}

func (d *decoder) text() string {
	n := d.number()
	if d.at += n; n == 0 {
		return ""
	}
	return unsafe.String(&d.data[d.at-n], n)
}

func (d *decoder) values() (items []Value) {
	if n := d.number(); n > 8 || !d.many {
		items = make([]Value, n)
	} else {
		if n > len(d.spare) {
			d.spare = make([]Value, 128)
		}
		items, d.spare = d.spare[:n:n], d.spare[n:]
	}
	for i := range items {
		items[i] = d.value()
	}
	return items
}

func (d *decoder) value() Value {
	switch tag := d.byte(); tag {
	case asciiTag:
		return ascii(d.text())
	case byte(intKind):
		n := uint(d.number())
		return Int(int(n>>1) ^ -int(n&1))
	case byte(floatKind):
		d.at += 8
		return Value{Float(0).p, byteorder.LittleEndian.Uint64(d.data[d.at-8:])}
	case byte(tupleKind):
		return TupleOf(d.values())
	case byte(strKind), byte(bytesKind):
		v := Bytes(d.text())
		return Value{v.p, uint64(tag)<<kindShift | v.n&lengthMask}
	case byte(boolKind), byte(noneKind):
		return Value{n: uint64(tag)<<kindShift | uint64(d.byte())}
	case byte(bigKind):
		n := new(big.Int)
		_ = n.GobDecode([]byte(d.text())) // which GobEncode wrote
		return Big(n)
	case byte(unbound):
		return Value{}
	case seenTag:
		return d.seen[d.number()]
	case keptTag, libraryTag:
		return d.shared(tag)
	default:
		return d.reference(kind(tag))
	}
}

func (d *decoder) shared(tag byte) Value {
	if tag == keptTag {
		switch ref := d.refs[d.number()].(type) {
		case *Class:
			return ref.Value()
		case *Func:
			return pointing(funcKind, ref)
		case *Pickle:
			return ref.Shared()
		}
	}
	if c, name := library[d.text()], d.text(); name != "" {
		return c.find(name).Base()
	} else {
		return c.Value()
	}
}

// remember numbers a value before its parts are read, since they may lead back to it.
func (d *decoder) remember(v Value) Value {
	d.seen = append(d.seen, v)
	return v
}

func (d *decoder) reference(k kind) (v Value) {
	switch k {
	case listKind:
		v = d.remember(ListOf(nil))
		*v.list() = list{d.values(), d.frozen}
	case dictKind:
		n := d.number()
		for v = d.remember(pointing(dictKind, newDict(n))); n > 0; n-- {
			v.dict().put(d.value(), d.value())
		}
		v.dict().frozen = d.frozen
	case setKind:
		v = d.remember(newSet().value())
		v.set().immutable, v.set().frozen = d.value().Truth(), d.frozen
		v.set().update(TupleOf(d.values()))
	case objectKind:
		v = d.remember(ObjectClass.New(nil))
		d.object(v.object())
	case funcKind:
		v = d.remember(pointing(funcKind, new(Func)))
		d.function(v.function())
	case classKind:
		v = d.remember(new(Class).Value())
		d.class(v.class())
	case methodKind:
		v = d.remember(None.Bind(None))
		*v.method() = method{d.value(), d.value()}
	case cellKind:
		cell := new(Value)
		v = d.remember(pointing(cellKind, cell))
		*cell = d.value()
	}
	return v
}

func (d *decoder) object(o *object) {
	o.class, o.frozen = d.value().class(), d.frozen
	if at := d.number(); at > 0 {
		o.native = d.refs[at-1]
		if copier, ok := o.native.(Copier); ok {
			o.native = copier.Copy()
		}
	}
	o.base, o.attributes = d.value(), make([]field, d.number())
	for i := range o.attributes {
		o.attributes[i] = field{d.text(), d.value()}
	}
}

func (d *decoder) function(f *Func) {
	f.head = d.text()
	cells, code := d.number(), d.refs[d.number()]
	for range cells {
		f.cells = append(f.cells, (*Value)(d.value().p))
	}
	if f.code, f.defaults = code, d.values(); cells > 0 {
		f.maker, f.code = code, f.make(code)
	}
}

func (d *decoder) class(c *Class) {
	c.name, c.id, c.lineage, c.own, c.complete = d.text(), uint64(d.number()), []*Class{c}, map[string]Value{}, true
	for range d.number() {
		c.lineage = append(c.lineage, d.value().class())
	}
	for range d.number() {
		name := d.text()
		c.own[name] = d.value()
	}
}
