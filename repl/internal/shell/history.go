package shell

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"github.com/gospark-shell/gospark/internal/event"
)

// List shows a cell whole and as it was typed, so that it can be pasted back.
func (s *Shell) List(number int, source, remark string) {
	if remark != "" {
		source += " // " + remark
	}
	s.Send(event.Code{Prompt: Prompt(number), Source: source})
}

func (s *Shell) listHistory(r Request) error {
	listed := false
	for _, e := range s.entries {
		if e.number == 0 || e == r.entry {
			continue
		}
		remark := ""
		if e.failed {
			remark = "failed"
		}
		s.List(e.number, e.Source, remark)
		listed = true
	}
	if !listed {
		s.answer("No cell has been run yet.")
	}
	return nil
}

// HasWork reports whether some numbered cell would be saved.
func (s *Shell) HasWork() bool {
	return slices.ContainsFunc(s.entries, func(e *entry) bool { return e.number > 0 && e.savable })
}

// Source returns the code of the cell with the given number or, for "", of the last
// cell that has any.
func (s *Shell) Source(argument string) (string, error) {
	if argument == "" {
		return s.lastCode(), nil
	}
	number, err := strconv.Atoi(argument)
	for _, e := range slices.Backward(s.entries) {
		if err == nil && number > 0 && e.number == number {
			return e.Source, nil
		}
	}
	return "", fmt.Errorf("there is no cell %s; :history lists the cells by number", argument)
}

func (s *Shell) lastCode() string {
	for _, e := range slices.Backward(s.entries) {
		if c, _, _ := s.findCommand(e.Source); e.number > 0 && (!isCommand(e.Source) || c.takesCode()) {
			return e.Source
		}
	}
	return ""
}

func (s *Shell) rerun(r Request) error {
	source, err := s.Source(r.Argument)
	if err != nil {
		return err
	}
	return s.RunAgain(r, source)
}

// RunAgain runs source as a new cell, for a command.
func (s *Shell) RunAgain(r Request, source string) error {
	if s.config.Attended {
		s.Echo(s.next, source)
	}
	return s.nested(func() error { return s.submit(source, r.entry.voice) })
}

func (s *Shell) reset(Request) error {
	s.session.Reset()
	s.languages, s.loans = newLanguages(s.session), ""
	s.session.Engine().Reset(s.sc)
	runtime.GC() // frees the shuffles of the RDDs that were named
	for _, e := range s.entries {
		c, _, _ := s.findCommand(e.Source)
		e.savable = e.savable && c.Name == "set" // the settings stay
		e.changed = nil
	}
	// A file saved before now holds work that a second save would drop.
	clear(s.files)
	if s.journal != nil {
		s.journal.Clear()
	}
	s.Tell(event.Quiet, "Every name is forgotten. :history and :rerun still have the cells.")
	return nil
}
