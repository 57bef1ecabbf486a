// Package logs reads access logs.
package logs

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

type origin struct{ Host string }

// Entry is one line.
type Entry struct {
	origin
	Path   string
	Status Status
	Bytes  int
}

// Status is that of HTTP.
type Status int

// OK reports whether the request was served.
func (s Status) OK() bool { return s < 400 }

// Sink takes entries.
type Sink interface{ Take(Entry) }

const (
	Third   = 1.0 / 3
	Turn    = 0.5 + 0.25i
	Missing = Status(404)
	Braces  = "a {{b}}"
)

// Scale multiplies the bytes of each line.
var Scale = 1

var prefix string

// SetPrefix puts some text before each path.
func SetPrefix(text string) { prefix = text }

// Parse reads a line such as "ann /cart 200 10".
func Parse(line string) (*Entry, error) {
	f := strings.Fields(line)
	if len(f) != 4 {
		return nil, fmt.Errorf("%d fields", len(f))
	}
	status, _ := strconv.Atoi(f[2])
	bytes, err := strconv.Atoi(f[3])
	return &Entry{origin{f[0]}, prefix + f[1], Status(status), bytes * Scale}, err
}

// Feed gives an entry to a sink.
func Feed(s Sink) { s.Take(Entry{Path: "/fed"}) }

// Greet prints.
func Greet() { fmt.Println("hello") }

// Twice gives more than the processor's registers hold.
func Twice(line string) ([2]Entry, error) {
	e, err := Parse(line)
	return [2]Entry{*e, *e}, err
}

// Split names its results.
func Split(line string) (host string, length int) { return line[:3], len(line) }

// Amount is a decimal.
type Amount struct{ digits, places int }

// NewAmount returns digits over ten to the power of places.
func NewAmount(digits, places int) Amount { return Amount{digits, places} }

func (a Amount) float() float64   { return float64(a.digits) / math.Pow10(a.places) }
func (a Amount) String() string   { return fmt.Sprint(a.float()) }
func (a Amount) Cmp(b Amount) int { return cmp.Compare(a.float(), b.float()) }
