package java

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/java/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
)

// words is what Recognise looks through.
type words []scan.Token

func (w words) at(i int) scan.Token { return scan.TokenAt(w, i) }

func (w words) named(i int) bool { return w.at(i).Kind == scan.Name }

func (w words) capital(i int) bool { return w.named(i) && unicode.IsUpper([]rune(w[i].Text)[0]) }

// among reports whether word i is one of some, which have spaces between them.
func (w words) among(i int, texts string) bool {
	return w.at(i).Text != "" && strings.Contains(" "+texts+" ", " "+w[i].Text+" ")
}

// joins reports whether no space follows word i.
func (w words) joins(i int) bool { return int(w.at(i+1).Pos-w.at(i).Pos) == len(w.at(i).Text) }

// Recognise looks for what only Java has, and for what only Go, Scala and SQL have.
func (l Language) Recognise(source string) foreign.Look {
	w, sure := words(parse.Words(source)), false
	for i := range w {
		if w.isOther(i) {
			return foreign.Unlike
		}
		sure = sure || w.isJava(i)
	}
	switch look := l.jvm.Recognise(source); {
	case sure && look != foreign.Transcript:
		return foreign.Sure
	case look == foreign.Possible && strings.Contains(source, "System.out."):
		return foreign.Like
	default: // a call such as rdd.count() looks as much like one as the other
		return min(look, foreign.Like)
	}
}

func (w words) isOther(i int) bool {
	starts := i == 0 || w[i].Breaks > 0 || w.among(i-1, "; {")
	return w.joins(i) && w.among(i, ": = <") && slices.Contains([]string{":=", "=>"}, w[i].Text+w.at(i+1).Text) ||
		starts && w.among(i, "val def object func type") && w.named(i+1) || w[i].Text == "_" || i == 0 && strings.EqualFold(w[i].Text, "select")
}

func (w words) isJava(i int) bool {
	switch t := w[i]; {
	case w.at(i - 1).Is("."):
		return w.among(i, "mapToPair flatMapToPair parallelizePairs asList") && !w.among(i-3, ".")
	case w.among(i, "public static void implements instanceof"):
		return !w.among(i-1, "( , var") && w.at(i+1).Breaks == 0 && w.at(i+1).Text != "" && (scan.IsLetter(rune(w[i+1].Text[0])) || w[i+1].Is("<"))
	case t.Is("->"):
		return w.isLambda(i)
	case t.Is("::"):
		return w.joins(i-1) && w.joins(i) && (w.capital(i-1) || w.among(i-1, "out")) && !w.capital(i+1)
	case t.Is("new"):
		return w.at(i+2).Is("<") || parse.IsPrimitive(w.at(i+1).Text)
	case t.Is(";"): // of an import, which Scala seldom has
		return w.among(0, "import") && (!w.among(1, "scala") || strings.HasPrefix(w.at(i-1).Text, "Tuple"))
	case w.among(i, "enum interface record"):
		return w.capital(i+1) && w.among(i+2, "{ ( < extends implements")
	}
	return w.declares(i)
}

// isLambda tells the arrow of one from that of a pair in Scala. A lambda follows its parameters, at the start of the arguments of a method.
func (w words) isLambda(arrow int) bool {
	start := arrow - 1
	if w.at(start).Is(")") {
		for start--; w.named(start) || w.at(start).Is(","); {
			start--
		}
	}
	isUsed := slices.ContainsFunc(w[arrow:min(arrow+40, len(w))], func(t scan.Token) bool {
		return t.Kind == scan.Name && (t.Text == w.at(arrow-1).Text || t.Text == w.at(arrow-2).Text)
	})
	return isUsed && w.at(start-1).Is("(") && w.named(start-2) && !w.capital(start-2) && w.at(start-3).Is(".")
}

// declares reports whether word i is the name in Type name = or in (Type name : values).
func (w words) declares(i int) bool {
	switch {
	case !w.named(i) || w[i].Breaks > 0 || !w.among(i+1, "= : ;") || w.among(i-2, "var const case"):
		return false
	case w.at(i - 1).Is(">"):
		return !w.at(i+1).Is(";") && w.joins(i-2)
	case w.at(i-1).Is("]") && w.at(i-2).Is("["):
		i -= 2
	}
	return w.capital(i-1) && !w.among(i-2, "var const") || parse.IsPrimitive(w.at(i-1).Text)
}

// Continues reports whether next, which starts on a new line, belongs to the Java before it. The declarations of a program stay together.
func (l Language) Continues(before, next string) bool {
	if w := words(parse.Words(next)); w.among(0, "else catch finally throws extends implements { . + && || ? :") || w.isDefinition() && words(parse.Words(before)).isDefinition() {
		return true
	}
	_, err := l.Parse(before)
	return err != nil && err.Unfinished
}

// isDefinition reports whether some words start with an import, a class or a member of one.
func (w words) isDefinition() bool {
	return w.among(0, "package import @ public private protected static abstract class interface enum record void") || w.among(0, "final") && w.among(1, "class static")
}
