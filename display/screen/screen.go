// Package screen is the seam between package display and the shell that embeds
// it: where output goes, how wide it may be, and how text is made safe for it.
// It is not part of the compatibility promise. It is exported only because
// package repl cannot import the internal packages of display.
package screen

import (
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/term"
)

// Style is what a drawing may assume about the place it is shown.
type Style struct {
	Width  int  // columns available
	Fit    bool // lines must not be wider than Width, even if columns are left out
	Colour bool
}

// Plain is the style of pipes, files and notebooks. It is the same everywhere.
var Plain = Style{Width: 100}

// StyleOf returns the style for writing to f as it is now.
func StyleOf(f *os.File) Style {
	fd := int(f.Fd())
	if !term.IsTerminal(fd) {
		return Plain
	}
	width, _, err := term.GetSize(fd)
	if err != nil || width <= 0 {
		width = 80
	}
	return Style{Width: width, Fit: true, Colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Sink takes the drawings meant for one file. The shell installs one when it
// replaces os.Stdout with a pipe, to keep a plain copy of what a terminal shows.
type Sink struct {
	File  *os.File
	Style func() Style
	Draw  func(render func(Style) string)
}

var sink atomic.Pointer[Sink]

// Install makes s take the drawings for as long as os.Stdout is s.File. Nil removes it.
func Install(s *Sink) { sink.Store(s) }

func activeSink() *Sink {
	if s := sink.Load(); s != nil && s.File == os.Stdout {
		return s
	}
	return nil
}

// Current returns the style of os.Stdout.
func Current() Style {
	if s := activeSink(); s != nil {
		return s.Style()
	}
	return StyleOf(os.Stdout)
}

// Draw writes a drawing to os.Stdout. It may render it more than once, in
// different styles.
func Draw(render func(Style) string) {
	if s := activeSink(); s != nil {
		s.Draw(render)
		return
	}
	_, _ = io.WriteString(os.Stdout, render(StyleOf(os.Stdout))) // as fmt.Print does
}

// DefaultRows is the number of rows shown until SetRows is called.
const DefaultRows = 20

var rows atomic.Int64

// Rows returns the number of rows that a preview shows.
func Rows() int {
	if n := rows.Load(); n > 0 {
		return int(n)
	}
	return DefaultRows
}

// SetRows changes Rows.
func SetRows(n int) { rows.Store(int64(n)) }

// Colour is a graphic rendition of ECMA-48.
type Colour string

// The colours in use. They are among the first eight, which follow the user's theme.
const (
	Bold    Colour = "1"
	Dim     Colour = "2"
	Reverse Colour = "7"
	Red     Colour = "31"
	Green   Colour = "32"
	Yellow  Colour = "33"
	Blue    Colour = "34"
	Magenta Colour = "35"
	Cyan    Colour = "36"
)

// Paint returns text in colour c, if the style has colour.
func (s Style) Paint(c Colour, text string) string {
	if !s.Colour || c == "" || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
