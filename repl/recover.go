package repl

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
	"github.com/gospark-shell/gospark/repl/internal/store"
)

func (s *shell) journalled(write func(*store.Journal) error) {
	if s.journal == nil {
		return
	}
	if err := write(s.journal); err != nil {
		s.journal = nil
		s.tell(screen.Yellow, "Cells are no longer being journalled: "+err.Error())
	}
}

func (s *shell) dropJournal() {
	if s.journal != nil {
		_ = s.journal.Remove() // at worst the next start offers its cells
	}
}

// latestOrphan prefers a shell that ran in this folder, where its paths still hold.
func latestOrphan(dir string) (store.Orphan, bool) {
	orphans := store.Orphans(dir)
	if len(orphans) == 0 {
		return store.Orphan{}, false
	}
	here, _ := os.Getwd()
	return orphans[max(slices.IndexFunc(orphans, func(o store.Orphan) bool { return o.Dir == here }), 0)], true
}

func (s *shell) offerRecovery(dir string) {
	if o, ok := latestOrphan(dir); ok {
		s.tell(screen.Yellow, fmt.Sprintf("A shell in %s was cut off on %s, after %s. :recover runs them again, "+
			":recover list shows them, and :recover drop forgets them.", o.Dir, o.Time.Format("2 Jan at 15:04"), plural(len(o.Cells), "cell")))
	}
}

func (s *shell) recoverCells(r request) error {
	dir, err := store.Dir()
	if err != nil {
		return err
	}
	o, ok := latestOrphan(dir)
	switch {
	case !ok:
		return errors.New("there is nothing to recover")
	case r.argument == "drop":
		return o.Remove()
	case r.argument == "list":
		table := display.Table{Columns: []display.Column{{Name: "In"}, {Name: "code"}, {Name: "state"}}}
		for _, c := range o.Cells {
			table.Rows = append(table.Rows, cellRows(c.Number, c.Source, string(c.State))...)
		}
		table.Print()
		return nil
	case r.argument != "":
		return errors.New("usage: :recover [list|drop]")
	}
	if err := s.rerunOrphan(o); err != nil {
		return err
	}
	if s.journal == nil {
		return nil // the cells are in no other journal
	}
	return o.Remove()
}

func (s *shell) rerunOrphan(o store.Orphan) error {
	replay, failures := s.newReplay(), 0
	for _, c := range o.Cells {
		switch c.State {
		case store.Running:
			s.remember(c.Source)
			s.tell(screen.Yellow, "\nThis cell was running when the shell was cut off, so it has not been run. Up recalls it.")
			s.say("", c.Source)
		case store.Done:
			cell := notebook.Cell{Number: c.Number, From: notebook.Origin{File: c.File, Line: c.Line}, Source: c.Source}
			_, err := replay.run(cell, s.atPrompt)
			if status(err) > signalStatus || exits(err) {
				return err
			} else if err != nil {
				s.report(err)
				failures++
			}
		}
	}
	if failures > 0 {
		return fmt.Errorf("%s failed this time, so the journal is kept; :recover drop forgets it", plural(failures, "cell"))
	}
	return nil
}
