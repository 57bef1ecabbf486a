package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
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
	"github.com/gospark-shell/gospark/repl/internal/golang/modules"
)

// Code reaches a cluster as source. A worker checks and lowers, without running
// them, the cells that made types or hold the functions wanted, and the cells
// that those need. It then has the same types and functions in the same order,
// so numbers can name them.

func (s *Session) shipping() *host.Shipping {
	return &host.Shipping{Unpack: s.unpack, Pack: func() host.Packer { return &packer{typeNames{s}, map[int]bool{}} }}
}

// cargo is what a worker is sent.
type cargo struct {
	Cells   []shipped
	Plugins []importedAt // by the names that they were sent under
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
		if obj := lower.LibraryFunc(p.s.library, f); obj != nil {
			effects, _ := effect.OfImported(p.s.currentLinker(), f)
			return p.withImported(obj.Pkg().Path()+" "+obj.Name(), nil, effects)
		}
		return "", nil, nil
	}
	var effects effect.Effects
	if p.s.library.HasBundles() {
		effects = effect.Of(c)
	}
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	for number, r := range p.s.records {
		if i := r.unitOf(c.Function); i >= 0 {
			p.wanted[number] = true
			return p.withImported(fmt.Sprintf("%d.%d.%d", number, i, c.Function.Origin.Number), variablesOf(c), effects)
		}
	}
	return "", nil, fmt.Errorf("the function was made before :reset")
}

// withImported adds to a function's name and variables those of imported packages that it reads, and that a cell has changed.
// One that the function changes too, such as a cache, is left to each worker.
func (p *packer) withImported(name string, variables []host.Variable, effects effect.Effects) (string, []host.Variable, error) {
	var full []string
	for _, each := range slices.Sorted(maps.Keys(effects.Imported.Reads)) {
		if p.s.imports.hasChanged(each) && !effects.Imported.Changes[each] {
			full = append(full, each)
		}
	}
	imported, err := p.importedVariables(full)
	return strings.Join(append([]string{name}, full...), ","), append(variables, imported...), err
}

func (n typeNames) importedVariables(fullNames []string) (variables []host.Variable, err error) {
	for _, name := range fullNames {
		pointer := n.s.linker.Variable(name)
		if !pointer.IsValid() {
			return nil, fmt.Errorf("a cell has changed %s, which cannot be sent to a cluster", name)
		}
		variables = append(variables, host.Variable{Name: effect.ShortName(name), Value: pointer.Elem()})
	}
	return variables, nil
}

func (p *packer) TypesWithVariables() []reflect.Type {
	p.s.mu.Lock()
	defer p.s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.s.linker.Types), func(t reflect.Type) bool { return len(p.globals(t)) == 0 })
}

func (p *packer) Program(send func(plugin string) (name string, err error)) (_ []byte, err error) {
	plugins := p.s.imports.all()
	for i := range plugins {
		if plugins[i].File, err = send(plugins[i].File); err != nil {
			return nil, err
		}
	}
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
	return json.Marshal(cargo{cells, plugins})
}

type unpacker struct {
	typeNames
	records map[int]*record
}

func (s *Session) unpack(program []byte, folder string) (_ host.Unpacker, err error) {
	var sent cargo
	if err := json.Unmarshal(program, &sent); err != nil {
		return nil, err
	}
	u := unpacker{typeNames{s}, map[int]*record{}}
	for _, c := range sent.Cells {
		if sent.Plugins, err = s.openUpTo(c.Number, sent.Plugins, folder); err != nil {
			return nil, err
		}
		cell := Cell{Name: c.Name, Line: c.Line, Source: string(c.Source), Keep: c.Keep}
		if c.Uses != nil {
			r, err := s.enterWritten(cell, s.resolve(c.Uses, func(number int) []*check.Decl { return u.records[number].declarations() }))
			if u.records[c.Number] = r; err != nil {
				return nil, err
			}
			continue
		}
		parsed, err := s.parse(cell)
		if err != nil {
			return nil, err
		}
		r, err := s.prepare(cell, parsed)
		if err != nil && c.UnitsThatRan > 0 {
			return nil, err
		} else if err == nil {
			s.finish(r, c.UnitsThatRan)
			u.records[c.Number] = r
		}
	}
	_, err = s.openUpTo(math.MaxInt, sent.Plugins, folder)
	return u, err
}

// openUpTo loads the plugins that came before a cell, and returns the rest.
func (s *Session) openUpTo(cell int, plugins []importedAt, folder string) ([]importedAt, error) {
	for ; len(plugins) > 0 && plugins[0].Cell <= cell; plugins = plugins[1:] {
		loaded, err := modules.Open(filepath.Join(folder, plugins[0].File))
		if err != nil {
			return nil, fmt.Errorf("a worker cannot load the imported packages: %w", err)
		}
		loaded.OnCrash(func(recovered any) { panic(recovered) }) // so that the task fails
		s.library.Add(loaded.Bundle)
	}
	return plugins, nil
}

func (u unpacker) Func(name string) (reflect.Value, []host.Variable, error) {
	names := strings.Split(name, ",")
	f, variables, err := u.function(names[0])
	imported, failure := u.importedVariables(names[1:])
	return f, append(variables, imported...), cmp.Or(err, failure)
}

func (u unpacker) function(name string) (reflect.Value, []host.Variable, error) {
	if path, member, ok := strings.Cut(name, " "); ok {
		if f := u.s.library.Symbol(path, member); f.IsValid() {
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
