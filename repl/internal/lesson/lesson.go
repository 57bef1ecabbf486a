package lesson

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
	"github.com/gospark-shell/gospark/repl/internal/shell"
)

// Learner is whoever takes a lesson, as a front end reaches them.
type Learner interface {
	// Present reports whether anybody can answer. If not, a lesson is shown whole.
	Present() bool
	// HowToLeave says in a sentence how a lesson is left early.
	HowToLeave() string
	// Ask reads a cell for the shell s, and returns io.EOF if the learner leaves. A
	// transient prompt may be erased if it gets no answer.
	Ask(s *shell.Shell, prompt string, transient bool) (string, error)
}

// Command returns :learn for a front end.
func Command(learner Learner) shell.Command {
	return shell.Command{
		Name: "learn", Arguments: "[LESSON]", Does: "list the lessons, or take one",
		More: "A lesson is a number, a name, or a notebook of your own: `:learn 1`, `:learn fold`, `:learn mine.md`. " +
			"It has names of its own, so it leaves yours as they are.",
		Complete: completeName, RunsCells: true,
		Run: func(s *shell.Shell, r shell.Request) error {
			if r.Argument == "" {
				s.Show(list())
				return nil
			}
			return learn(s, learner, r.Path())
		},
	}
}

// otherLesson ends a lesson in which the learner asked for another.
type otherLesson string

func (l otherLesson) Error() string { return "the learner asked for lesson " + string(l) }

func learn(s *shell.Shell, learner Learner, name string) error {
	l, err := find(name)
	if err != nil {
		return err
	}
	err = teach(s, learner, l)
	if other, ok := errors.AsType[otherLesson](err); ok {
		return learn(s, learner, string(other))
	}
	if errors.Is(err, io.EOF) {
		s.Tell(event.Quiet, "You have left the lesson.")
		return nil
	}
	if err == nil && l.builtIn && learner.Present() {
		if err := l.finish(); err != nil {
			s.Tell(event.Warning, "The shell cannot remember that you finished: "+err.Error())
		}
	}
	if err == nil && l.next != "" {
		s.Tell(event.Quiet, "\nThe next lesson is :learn "+l.next)
	}
	return err
}

// class is one lesson being taken, in a shell of its own.
type class struct {
	*shell.Shell
	learner Learner
	replay  *shell.Replay
	// past is the cells that bring a new shell to where this one is.
	past []string
}

func teach(s *shell.Shell, learner Learner, l lesson) error {
	n, err := notebook.Parse(l.name, l.text)
	if err != nil {
		return err
	}
	apart, err := s.Apart()
	if err != nil {
		return err
	}
	defer apart.Close()
	apart.Record()
	c := &class{Shell: apart, learner: learner, replay: apart.NewReplay()}
	if learner.Present() {
		c.Tell(event.Quiet, "Enter goes on. At any step you can type a line of your own, in Go, Scala, Java or Python. "+learner.HowToLeave())
	}
	for _, cell := range n.Cells {
		if err := c.step(cell); err != nil {
			return err
		}
	}
	c.showProse(notebook.Cell{Prose: n.Epilogue})
	return nil
}

func (c *class) step(cell notebook.Cell) (err error) {
	c.showProse(cell)
	switch {
	case !c.learner.Present():
		return c.run(cell, true)
	case cell.Mark == notebook.Predict:
		err = c.predict(cell)
	case cell.Mark == notebook.Exercise:
		err = c.exercise(cell)
	default:
		err = c.run(cell, true)
	}
	if err != nil {
		return err
	}
	return c.pause()
}

func (c *class) showProse(cell notebook.Cell) {
	if prose := cell.Directions().Prose; prose != "" {
		c.Send(event.Paragraph{})
		c.Send(event.Prose{Markdown: prose})
	}
}

// run runs a cell of the lesson.
func (c *class) run(cell notebook.Cell, echo bool) error {
	_, err := c.replay.Run(cell, echo)
	if !cell.Directions().Fails {
		c.past = append(c.past, cell.Source)
	}
	return err
}

// ask returns what the learner types, which is "" for Enter alone.
func (c *class) ask(prompt string, transient bool) (string, error) {
	text, err := c.learner.Ask(c.Shell, prompt, transient)
	switch command, argument := c.Called(text); command {
	case "quit":
		return "", io.EOF
	case "learn":
		if _, err := find(argument); err == nil {
			return "", otherLesson(argument)
		}
	}
	return strings.TrimSpace(text), err
}

// try runs the learner's own code, and reports whether it succeeded.
func (c *class) try(source string) bool {
	err := c.Submit(source)
	c.Report(shell.Survived(err))
	return err == nil
}

func (c *class) pause() error {
	for {
		source, err := c.ask("(Enter) ", true)
		if source == "" {
			return err
		}
		if c.try(source) && c.Outcome().Declares {
			c.past = append(c.past, source)
		}
	}
}

// hinter gives a cell's hints one at a time.
type hinter struct {
	*class
	left []string
}

func (h *hinter) offer(what string) {
	if len(h.left) > 0 {
		what += " :hint gives a hint."
	}
	if what != "" {
		h.Tell(event.Quiet, strings.TrimSpace(what))
	}
}

func (h *hinter) give() {
	if len(h.left) > 0 {
		h.Tell(event.Quiet, "Hint: "+h.left[0])
		h.left = h.left[1:]
	}
}

// ask is class.ask, which also answers :hint.
func (h *hinter) ask(prompt string) (string, error) {
	for {
		text, err := h.class.ask(prompt, false)
		if !strings.EqualFold(strings.TrimPrefix(text, ":"), "hint") {
			return text, err
		}
		if len(h.left) == 0 {
			h.Tell(event.Quiet, "There is no further hint. Enter alone shows the answer.")
		}
		h.give()
	}
}

func (c *class) predict(cell notebook.Cell) error {
	hints := hinter{c, cell.Directions().Hints}
	c.Echo(c.Next(), cell.Source)
	hints.offer("")
	guess, err := hints.ask("Your guess: ")
	if err != nil {
		return err
	}
	check := c.checker(cell)
	if err := c.run(cell, false); err != nil || guess == "" {
		return err
	}
	right, err := check.guess(guess)
	switch {
	case err != nil:
		return err
	case right:
		c.Tell(event.Success, "Right.")
	default:
		c.Tell(event.Warning, "Not quite: you guessed "+guess+".")
	}
	return nil
}

func (c *class) exercise(cell notebook.Cell) error {
	steps, solved, err := c.attempt(cell)
	if err != nil {
		return err
	}
	c.past = append(c.past, steps...)
	if solved {
		return c.catchUp(cell)
	}
	return c.run(cell, true)
}

// attempt takes the learner's lines until one solves the exercise, or they give up.
// Steps are those of the lines that later ones may depend on.
func (c *class) attempt(cell notebook.Cell) (steps []string, solved bool, err error) {
	check, hints := c.checker(cell), hinter{c, cell.Directions().Hints}
	hints.offer("Enter alone shows an answer.")
	for !solved {
		source, err := hints.ask("Your line: ")
		if err != nil || source == "" {
			return steps, false, err
		}
		if !c.try(source) {
			continue
		}
		outcome := c.Outcome()
		if outcome.Answers() {
			if solved, err = hints.judge(check, append(slices.Clip(steps), source)); err != nil {
				return nil, false, fmt.Errorf("the exercise at line %d cannot be checked: %w", cell.Line, err)
			}
		} else if outcome.Declares {
			c.Tell(event.Quiet, "Go on. Your answer is checked when a line gives a value.")
		}
		if outcome.Declares || !outcome.Answers() && !strings.HasPrefix(source, ":") {
			steps = append(steps, source)
		}
	}
	return steps, true, nil
}

// judge tells the learner whether their cells are right. An interrupted check says nothing.
func (h *hinter) judge(check checker, cells []string) (right bool, err error) {
	fault, err := check.answer(cells)
	switch {
	case errors.Is(err, context.Canceled):
		return false, nil
	case err != nil:
		return false, err
	case fault != "":
		h.Tell(event.Warning, fault)
		h.offer("")
		return false, nil
	}
	h.Tell(event.Success, "Right.")
	return true, nil
}

// catchUp declares the names of the lesson's own answer, which later cells may use.
func (c *class) catchUp(cell notebook.Cell) error {
	c.past = append(c.past, cell.Source)
	return c.Declare(cell.Source)
}
