package foreign

import (
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/seam"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
)

// dialect is a type in a language, or with none just the language. It is a host.Dialect.
type dialect struct {
	*staticFront
	typ *typed.Type
}

func (f *staticFront) Dialect(goType string) host.Dialect {
	if goType == "" {
		return dialect{f, nil}
	}
	return dialect{f, f.resolver().FromGo(goType)}
}

func (d dialect) Type() string {
	if !d.typ.Known() {
		return ""
	}
	return d.checks.Spell(d.typ)
}

func (d dialect) row() *typed.Type {
	if d.typ.Is(kind.RDD) {
		return d.typ.Args[0]
	}
	return d.typ
}

func (d dialect) Column(i int) host.Dialect {
	if d.typ = d.row(); d.typ.Is(kind.Tuple) && i < len(d.typ.Args) {
		d.typ = d.typ.Args[i]
	}
	return d
}

func (d dialect) Text(v any) string { return d.Static.Text(v, d.row()) }

func (dialect) Reword(text string) string {
	engine, _ := seam.Open[interface{ Reword(string) string }]((*rdd.Context)(nil))
	return engine.Reword(text)
}

// spoken returns what the calls in some Go stand for.
func (f *staticFront) spoken(code write.Go) map[int]host.Spoken {
	calls := map[int]host.Spoken{}
	for _, call := range code.Operators {
		calls[call.Offset] = host.Spoken{Name: call.Name, Added: !call.Gives, Dialect: dialect{f, call.RDD}}
	}
	return calls
}
