package session

import (
	"context"
	"errors"

	"github.com/gospark-shell/gospark/rdd/host"
)

// Session holds what the cells so far have declared.
type Session struct{}

// New returns a session in which sc is preloaded.
func New(sc any) (*Session, error) { return &Session{}, nil }

// Hooks returns what the engine can ask of the session.
func (s *Session) Hooks() host.Hooks { return host.Hooks{} }

// Run runs one cell.
func (s *Session) Run(ctx context.Context, c Cell) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Bindings returns what the user has declared.
func (s *Session) Bindings() []Binding { return nil }

// TypeOf returns the type of an expression.
func (s *Session) TypeOf(expr string) (string, error) { return "", errors.ErrUnsupported }

// Members returns what can follow expr and a dot.
func (s *Session) Members(expr string) []Binding { return nil }

// Reset forgets every declaration.
func (s *Session) Reset() {}

// Program returns cells as a Go program.
func (s *Session) Program(cells []Cell, show func(expr string) string) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
