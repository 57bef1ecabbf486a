// Package column finds the column, or the value nested in one, that a name means.
package column

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/internal/spelling"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Unknown is the error of a name that matches nothing.
type Unknown struct {
	Name  string
	Among []string
	// In is the path whose keys or fields were searched, or empty for a row's columns.
	In string
}

func (e *Unknown) Error() string {
	text := fmt.Sprintf("there is no column %q", e.Name)
	if e.In != "" {
		text = fmt.Sprintf("%s has no %q", e.In, e.Name)
	}
	if nearest := e.nearest(); nearest != "" {
		return fmt.Sprintf("%s; did you mean %q?", text, nearest)
	}
	return text + among(e.Among)
}

// among ends a message with the names that there are.
func among(names []string) string {
	const most = 20
	text := fmt.Sprintf(" among %q", names[:min(len(names), most)])
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}

func (e *Unknown) nearest() (nearest string) {
	least := len(e.Name)/3 + 1
	for _, other := range e.Among {
		distance := spelling.Distance(Fold(e.Name), Fold(other))
		if distance <= least && distance < len(e.Name) && !otherStatistic(e.Name, other) {
			nearest, least = other, distance-1
		}
	}
	return nearest
}

// otherStatistic reports whether two names start with different aggregates, as
// median_x and mean_x do. One is then no slip for the other.
func otherStatistic(a, b string) bool {
	statistics := []string{"count", "sum", "mean", "median", "min", "max", "first", "last", "list", "lag", "lead", "rank", "share", "stdev"}
	a, _, _ = strings.Cut(strings.ToLower(a), "_")
	b, _, _ = strings.Cut(strings.ToLower(b), "_")
	return a != b && slices.Contains(statistics, a) && slices.Contains(statistics, b)
}

// IsUnknown reports whether err says that a name matches no column.
func IsUnknown(err error) bool {
	unknown, ok := errors.AsType[*Unknown](err)
	return ok && unknown.In == ""
}

// Close returns the index of name among names: an exact match, or else the only
// one that differs just in letter case, spaces and underscores.
func Close(names []string, name string) (int, error) {
	if exact := slices.Index(names, name); exact >= 0 {
		return exact, nil
	}
	return match(names, name, Fold)
}

// Loose is Close, but if that finds nothing, a name of just letters and digits ignores all else.
// One with symbols ignores only punctuation, since $ is not €, nor C# C++.
func Loose(names []string, name string) (int, error) {
	i, err := Close(names, name)
	switch {
	case !IsUnknown(err) || bare(name) == "":
		return i, err
	case bare(name) == Fold(name):
		return match(names, name, bare)
	}
	return match(names, name, unpunctuated)
}

// unpunctuated is Fold without brackets, or the hyphens and dots that join words.
func unpunctuated(name string) string {
	letters := []rune(Fold(name))
	var kept []rune
	for i, r := range letters {
		joins := (r == '-' || r == '.') && i > 0 && i+1 < len(letters) && unicode.IsLetter(letters[i-1]) && unicode.IsLetter(letters[i+1])
		if !joins && !strings.ContainsRune("()[]", r) {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

func match(names []string, name string, simplify func(string) string) (int, error) {
	var matches []string
	found, wanted := 0, simplify(name)
	for i, other := range names {
		if simplify(other) == wanted {
			found, matches = i, append(matches, fmt.Sprintf("%q", other))
		}
	}
	switch len(matches) {
	case 0:
		return 0, &Unknown{Name: name, Among: names}
	case 1:
		return found, nil
	default:
		return 0, fmt.Errorf("%q could be column %s", name, strings.Join(matches, " or "))
	}
}

// Fold drops a name's letter case, spaces and underscores.
func Fold(name string) string { return keep(name, func(r rune) bool { return !isGap(r) }) }

func isGap(r rune) bool { return r == '_' || unicode.IsSpace(r) }

// SameFolded reports whether Fold makes two names one. It allocates nothing.
func SameFolded(a, b string) bool {
	for {
		a, b = strings.TrimLeftFunc(a, isGap), strings.TrimLeftFunc(b, isGap)
		if a == "" || b == "" {
			return a == b
		}
		x, xSize := utf8.DecodeRuneInString(a)
		y, ySize := utf8.DecodeRuneInString(b)
		if unicode.ToLower(x) != unicode.ToLower(y) {
			return false
		}
		a, b = a[xSize:], b[ySize:]
	}
}

func bare(name string) string {
	return keep(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func keep(name string, wanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if !wanted(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// OfField returns the name of the column that a struct's field stands for, or "" if it is a protobuf message's own business.
func OfField(field reflect.StructField) string {
	if batch.IsBookkeeping(field) || field.Name == "unknownFields" && field.PkgPath != "main" {
		return ""
	}
	if tag := field.Tag.Get("col"); tag != "" {
		return tag
	}
	return field.Name
}
