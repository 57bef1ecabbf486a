package session

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/gospark-shell/gospark/internal/chart"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// explain words a panic that has ended a cell.
func (s *Session) explain(p *machine.Panic) error {
	if failure, ok := p.Value.(*rdd.Error); ok && failure.Operator != "" && failure.Site == "" {
		failure.Site = s.files.Site(s.machine.Site()) // an operator without a context cannot ask for it
	}
	if err := ownError(p.Value); err != nil {
		return err
	}
	return s.files.Errorf(p.Pos, "%s", s.panicText(p))
}

// explainInJob words a panic of a function in a job, to follow the operator and the row.
func (s *Session) explainInJob(p *machine.Panic) error {
	if err := ownError(p.Value); err != nil {
		return err
	}
	if site := s.files.Site(p.Pos); site != "" {
		return fmt.Errorf("%s (%s)", s.panicText(p), site)
	}
	return errors.New(s.panicText(p))
}

// ownError returns the value of a panic that needs no words of ours: an
// interrupt, an exit or an operator's error. Else it returns nil.
func ownError(value any) error {
	if value == any(machine.ErrInterrupted) {
		return machine.ErrInterrupted.Err
	}
	if fatal, ok := value.(*machine.Fatal); ok {
		if exit, ok := errors.AsType[*machine.Exit](fatal); ok {
			return &ExitError{exit.Code}
		}
	}
	if exit, ok := value.(interface{ ExitStatus() (int, bool) }); ok { // as sys.exit raises
		if code, exits := exit.ExitStatus(); exits {
			return &ExitError{code}
		}
	}
	if err, ok := value.(*rdd.Error); ok {
		if mistake, ok := errors.AsType[*syntax.Error](err.Err); ok { // in an expression, which it shows
			return mistake
		}
		return err
	}
	if err, ok := value.(chart.Refusal); ok {
		return err
	}
	return nil
}

func (s *Session) panicText(p *machine.Panic) string {
	if d := s.files.Spoken(cmp.Or(p.Pos, s.machine.Site())).Dialect; d != nil && d.Thrown(p.Value) != "" {
		return d.Thrown(p.Value)
	}
	text := fmt.Sprint("panic: ", p.Value)
	switch value := p.Value.(type) {
	case *machine.Fatal:
		return value.Error()
	case interface{ ImportedExit() int }:
		return fmt.Sprintf("%s exits with status %d, which ends only the cell; have it return an error", cmp.Or(p.Within, "imported code"), value.ImportedExit())
	case runtime.Error:
		text = "panic: " + strings.TrimPrefix(value.Error(), "runtime error: ")
	}
	if p.Within != "" {
		text += ", in " + p.Within
	}
	return text
}
