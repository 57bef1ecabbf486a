package session

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/stdlib"
)

// Code reaches a cluster as source. A worker checks and lowers, without running
// them, the cells that made types or hold the functions wanted, and the cells
// that those need. It then has the same types and functions in the same order,
// so numbers can name them.

func (s *Session) shipping() *host.Shipping {
	return &host.Shipping{Unpack: s.unpack, Pack: func() host.Packer { return &packer{typeNames{s}, map[int]bool{}} }}
}

// shipped is a cell as it travels.
type shipped struct {
	Number             int
	Name, Keep         string
	Source             []byte
	Line, UnitsThatRan int
	Uses               map[string]reference // see record
}

func hostVariables(variables []effect.Variable) (list []host.Variable) {
	for _, v := range variables {
		list = append(list, host.Variable(v))
	}
	return list
}

type typeNames struct{ s *Session }

func (n typeNames) TypeName(t reflect.Type) (string, []host.Variable) {
	n.s.mu.Lock()
	defer n.s.mu.Unlock()
	if i := slices.Index(n.s.linker.Types, t); i >= 0 {
		return strconv.Itoa(i), n.globals(t)
	}
	return "", nil
}

func (n typeNames) Type(name string) (reflect.Type, []host.Variable, error) {
	n.s.mu.Lock()
	defer n.s.mu.Unlock()
	i, err := strconv.Atoi(name)
	if err != nil || i < 0 || i >= len(n.s.linker.Types) {
		return nil, nil, fmt.Errorf("there is no type %q", name)
	}
	return n.s.linker.Types[i], n.globals(n.s.linker.Types[i]), nil
}

func (n typeNames) globals(t reflect.Type) []host.Variable {
	return hostVariables(effect.Globals(effect.Methods(n.s.linker.Methods(reflect.PointerTo(t)))...))
}

func variablesOf(c *machine.Closure) []host.Variable {
	return hostVariables(append(effect.Captured(c), effect.Globals(c.Function)...))
}

type packer struct {
	typeNames
	wanted map[int]bool // the numbers of the cells that hold the functions named
}

func (p *packer) Func(f reflect.Value) (string, []host.Variable, error) {
	c := machine.ClosureOf(f)
	if c == nil {
		if obj := lower.LibraryFunc(f); obj != nil {
			return obj.Pkg().Path() + " " + obj.Name(), nil, nil
		}
		return "", nil, nil
	}
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	for number, r := range p.s.records {
		if i := r.unitOf(c.Function); i >= 0 {
			p.wanted[number] = true
			return fmt.Sprintf("%d.%d.%d", number, i, c.Function.Origin.Number), variablesOf(c), nil
		}
	}
	return "", nil, fmt.Errorf("the function was made before :reset")
}

func (p *packer) TypesWithVariables() []reflect.Type {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.s.linker.Types), func(t reflect.Type) bool { return len(p.globals(t)) == 0 })
}

func (p *packer) Program() ([]byte, error) {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	wanted := maps.Clone(p.wanted)
	var cells []shipped
	for number, r := range slices.Backward(p.s.records) {
		if wanted[number] || r.shared {
			cells = append(cells, shipped{number, r.Name, r.Keep, []byte(r.Source), r.Line, r.ran, r.uses})
			for _, needed := range r.needs {
				wanted[needed] = true
			}
		}
	}
	slices.Reverse(cells)
	return json.Marshal(cells)
}

type unpacker struct {
	typeNames
	records map[int]*record
}

func (s *Session) unpack(program []byte) (host.Unpacker, error) {
	var cells []shipped
	if err := json.Unmarshal(program, &cells); err != nil {
		return nil, err
	}
	u := unpacker{typeNames{s}, map[int]*record{}}
	for _, c := range cells {
		cell := Cell{Name: c.Name, Line: c.Line, Source: string(c.Source), Keep: c.Keep}
		if c.Uses != nil {
			r, err := s.enterWritten(cell, s.resolve(c.Uses, func(number int) []*check.Decl { return u.records[number].declarations() }))
			if u.records[c.Number] = r; err != nil {
				return nil, err
			}
			continue
		}
		r, err := s.prepare(cell)
		if err != nil && c.UnitsThatRan > 0 {
			return nil, err
		} else if err == nil {
			s.finish(r, c.UnitsThatRan)
			u.records[c.Number] = r
		}
	}
	return u, nil
}

func (u unpacker) Func(name string) (reflect.Value, []host.Variable, error) {
	if path, member, ok := strings.Cut(name, " "); ok {
		if f := stdlib.Symbol(path, member); f.IsValid() {
			return f, nil, nil
		}
	}
	var number, unit, index int
	_, err := fmt.Sscanf(name, "%d.%d.%d", &number, &unit, &index)
	r := u.records[number]
	if err != nil || r == nil || uint(unit) >= uint(len(r.linked)) || uint(index) >= uint(len(r.linked[unit].Functions)) {
		return reflect.Value{}, nil, fmt.Errorf("there is no function %q", name)
	}
	c := &machine.Closure{Function: r.linked[unit].Functions[index]}
	for _, capture := range c.Function.Captures {
		binding := capture.Type.New()
		if c.Function.Origin.SSA.Parent() != nil {
			*(*unsafe.Pointer)(binding) = reflect.New(capture.Type.Reflect().Elem()).UnsafePointer()
		}
		c.Captured = append(c.Captured, binding)
	}
	return c.Value(), variablesOf(c), nil
}
