package session

import (
	"go/token"
	"go/types"
	"os"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/native"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
	"github.com/gospark-shell/gospark/repl/internal/golang/program"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// Session holds what the cells so far have declared. Its methods must be called
// one at a time, except that the function given to Do may call Run.
type Session struct {
	sc       any
	host     *host.Host
	engine   Engine
	ownForm  func(name string) any
	library  *stdlib.Library
	files    *syntax.Files
	machine  *machine.Machine
	native   *native.Compiler
	running  atomic.Pointer[running]
	imports  imports
	wrappers sync.Map // of a *types.Func, what wrap has given

	mu       sync.Mutex // guards what follows against a cell that was left behind
	scope    *check.Scope
	linker   *lower.Linker
	records  []*record
	inferred map[token.Pos]program.Inferred // for each operator call that has any
	sites    map[token.Pos]*site            // of the expressions
}

// New returns a session in which sc, an *rdd.Context or nil, is preloaded.
// Its cells print to the process's standard streams.
func New(sc any) (*Session, error) { return NewWith(sc, nil) }

// NewWith is New for a shell that has its own forms of some library functions and
// variables. OwnForm returns one, given a full name such as "fmt.Println", or else nil.
func NewWith(sc any, ownForm func(name string) any) (*Session, error) {
	return newSession(sc, ownForm, stdlib.New())
}

func newSession(sc any, ownForm func(name string) any, library *stdlib.Library) (*Session, error) {
	s := &Session{sc: sc, ownForm: ownForm, library: library, files: syntax.NewFiles(), imports: imports{cache: plugins.NewCache(), streams: map[**os.File]*os.File{}, changed: map[string]bool{}}}
	s.native = native.New(s.imports.cache)
	s.machine = machine.New(machine.Hooks{Crashed: s.crashed, OperatorCalled: s.operatorCalled, Own: s.own, Stderr: s.stderr, Within: s.withinImported})
	s.embedEngine()
	return s, s.start()
}

func (s *Session) start() error {
	s.scope, s.linker = check.NewScope(s.files, s.library), lower.NewLinker(s.files, s.machine, s.library)
	s.records, s.inferred, s.sites = nil, map[token.Pos]program.Inferred{}, map[token.Pos]*site{}
	s.scope.OnExpression(s.ask)
	s.startImports()
	s.wrappers.Clear()
	if s.sc == nil {
		return nil
	}
	engine, err := s.library.Import(known.RDD)
	if err != nil {
		return err
	}
	members := engine.Types.Scope()
	sc := s.scope.Preload("sc", types.NewVar(0, nil, "sc", types.NewPointer(members.Lookup("Context").Type())))
	sc.Storage = reflect.New(reflect.TypeOf(s.sc))
	sc.Storage.Elem().Set(reflect.ValueOf(s.sc))
	for _, name := range []string{"Row", "Asc", "Desc"} {
		s.scope.Preload(name, members.Lookup(name))
	}
	s.preloadAggregates(members)
	return nil
}

// Reset forgets every declaration, and stops the goroutines that cells started.
func (s *Session) Reset() {
	s.machine.Interrupt()
	s.machine.Resume()
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.start() // it has succeeded before
}
