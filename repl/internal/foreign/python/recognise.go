package python

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// words is what Recognise looks through.
type words []scan.Token

func (w words) at(i int) scan.Token { return scan.TokenAt(w, i) }

// among reports whether word i is one of some, which have spaces between them.
func (w words) among(i int, texts string) bool {
	return w.at(i).Text != "" && w[i].Kind != scan.Literal && slices.Contains(strings.Fields(texts), w[i].Text)
}

func (w words) named(i int) bool { return w.at(i).Kind == scan.Name }

// starts reports whether word i is the first of its line. The tokens of layout have words for their text.
func (w words) starts(i int) bool {
	return i == 0 || w[i-1].Kind == scan.Reserved && strings.Contains(w[i-1].Text, " ")
}

// Recognise looks for what only Python has, and for what only Go, Scala and Java have.
func (Language) Recognise(source string) foreign.Look {
	if strings.Contains(source, ">>>") {
		if file, _ := parse.Source(source); file != nil && file.Transcript {
			return foreign.Transcript
		}
	}
	w, look := words(parse.Tokens(source)), foreign.Faint
	if first := strings.TrimSpace(source) + "  "; first[0] == '#' || first[0] == '%' && unicode.IsLetter(rune(first[1])) || strings.HasPrefix(first, "!pip") {
		look = foreign.Sure
	} else if strings.HasPrefix(first, `"""`) || strings.HasPrefix(first, "'''") || strings.HasSuffix(source, "\\") {
		look = foreign.Like
	}
	for i := range w {
		switch {
		case w.isOther(i) && (look < foreign.Sure || w.starts(i)):
			return foreign.Unlike
		case w.isPython(i):
			look = foreign.Sure
		case w.isLikely(i):
			look = max(look, foreign.Like)
		}
	}
	return look
}

func (w words) isOther(i int) bool {
	joined := w.at(i+1).Pos == w[i].Pos+1
	return w[i].Is("=") && w.at(i+1).Is(">") && joined || w[i].Is("&") && w.at(i+1).Is("&") || w[i].Is("{") && w.among(i-1, ") ]") ||
		w[i].Is(":=") && !w.among(i-2, "( if while") ||
		w.starts(i) && (w[i].Is("//") || w.among(i, "val var func package object public type const") && w.named(i+1))
}

func (w words) isPython(i int) bool {
	switch t := w[i]; {
	case t.Is("lambda"):
		return w.at(i+1).Is(":") || w.named(i+1) && w.among(i+2, ": , =") || w.at(i+1).Is("(") && w.among(i-1, "( =")
	case t.Is(":"):
		return parse.EndsLine(w.at(i+1)) && w.startsBlock(i)
	case t.Is("for"):
		return w.named(i+1) && w.among(i+2, "in") || w.named(i+1) && w.among(i+2, ",") && w.among(i+4, "in")
	case t.Kind == scan.Literal:
		text, _ := t.Value.(string)
		return t.Text[0] == '\'' && len([]rune(text)) > 1
	case !w.starts(i):
		return w.among(i, "parallelize") && w.among(i+1, "(") && (w.among(i+2, "range") || w.among(i+2, "[") && !w.among(i+3, "]"))
	case t.Is("import"):
		return w.named(i+1) && (py.Library(py.ModulePrefix+w[i+1].Text) != nil && (w[i+1].Text != "math" || !w.among(i+2, ".")) || reasonAgainst(w[i+1].Text) != "" || w.among(i+2, "as"))
	}
	return w[i].Is("from") && w.named(i+1) && w.among(i+2, ". import") || w.among(i, "print") && w.at(i+1).Kind == scan.Literal
}

// startsBlock reports whether the line that word i is in starts with a keyword that a colon ends.
func (w words) startsBlock(i int) bool {
	for !w.starts(i) {
		i--
	}
	return w.among(i, "def class if elif else for while with try except finally")
}

// isLikely looks for what Go lacks. An assignment to a new name alone may be a slip for :=.
func (w words) isLikely(i int) bool {
	assigns := w.starts(i) && w.named(i) && w.among(i+1, "=")
	return w.among(i, "None True False") && !w.among(i-1, ". case") && w[i].Text != "None" || w.starts(i) && w.among(i, "import") && w.named(i+1) && parse.EndsLine(w.at(i+2)) ||
		assigns && (w.among(i+2, "[ {") && !w.among(i+3, "]") || w.among(i+2, "sc spark") && w.among(i+3, ".") && w.named(i+4) && unicode.IsLower(rune(w[i+4].Text[0])))
}

// Continues reports whether next, which starts on a new line, belongs to the Python before it.
func (l Language) Continues(before, next string) bool {
	if words(parse.Tokens(next)).among(0, "else elif except finally") {
		return true
	}
	file, err := parse.Source(before)
	if err != nil {
		return err.Unfinished || strings.ContainsAny(next[:1], " \t") // so that the rest of a wrong block does not run
	}
	return file.Open && strings.ContainsAny(next[:1], " \t#")
}
