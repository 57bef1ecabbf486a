// Package logs is the parser that bench imports times.
package logs

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// Entry is a line of an access log.
type Entry struct {
	Host, Path    string
	When          time.Time
	Status, Bytes int
}

var errShort = errors.New("a line has five fields")

// Parse reads a line.
func Parse(line string) (e Entry, err error) {
	fields := strings.Fields(line)
	if len(fields) != 5 {
		return e, errShort
	}
	var errs [3]error
	e.Host, e.Path = fields[0], fields[2]
	e.When, errs[0] = time.Parse(time.RFC3339, fields[1])
	e.Status, errs[1] = strconv.Atoi(fields[3])
	e.Bytes, errs[2] = strconv.Atoi(fields[4])
	return e, errors.Join(errs[:]...)
}
