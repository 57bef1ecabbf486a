package lineedit

import (
	"regexp"
	"slices"
	"strings"
)

// text is a cell being edited. Its methods return a changed copy.
type text struct {
	runes  []rune
	cursor int
}

func (t text) String() string { return string(t.runes) }

func (t text) before() string { return string(t.runes[:t.cursor]) }

// replace leaves the cursor after the new text.
func (t text) replace(from, to int, with string) text {
	added := []rune(with)
	return text{slices.Concat(t.runes[:from], added, t.runes[to:]), from + len(added)}
}

func (t text) insert(s string) text { return t.replace(t.cursor, t.cursor, s) }

func (t text) lineStart(i int) int {
	for i > 0 && t.runes[i-1] != '\n' {
		i--
	}
	return i
}

func (t text) lineEnd(i int) int {
	for i < len(t.runes) && t.runes[i] != '\n' {
		i++
	}
	return i
}

// moveToLine keeps the cursor's column, on the line that holds index i.
func (t text) moveToLine(i int) text {
	column := t.cursor - t.lineStart(t.cursor)
	return text{t.runes, min(t.lineStart(i)+column, t.lineEnd(i))}
}

// inIndent reports whether only blanks precede the cursor on its line.
func (t text) inIndent() bool {
	return strings.Trim(string(t.runes[t.lineStart(t.cursor):t.cursor]), " \t") == ""
}

// breakLine starts a new line, indented as gofmt would, or as a block of Python is.
func (t text) breakLine() text {
	shape := outline(t.before())
	if shape.inText {
		return t.insert("\n")
	}
	from := t.cursor
	if t.inIndent() {
		from = t.lineStart(t.cursor)
	}
	return t.replace(from, t.cursor, "\n"+shape.next)
}

// space types one. In a block, it takes the place of the tabs that a new line was given, so typing the indentation does no harm.
func (t text) space() text {
	if start := t.lineStart(t.cursor); t.cursor > start && t.runes[start] == '\t' && t.inIndent() && outline(t.before()).inBlock {
		return t.replace(start, t.cursor, " ")
	}
	return t.insert(" ")
}

// closeBracket types a bracket, lining it up with its opener if it starts a line.
func (t text) closeBracket(bracket rune) text {
	if shape := outline(t.before()); t.inIndent() && !shape.inText {
		return t.replace(t.lineStart(t.cursor), t.cursor, shape.opener+string(bracket))
	}
	return t.insert(string(bracket))
}

var (
	firstPrompt = regexp.MustCompile(`^\s*In \[(\d+| )\]:( |$)`)
	laterPrompt = regexp.MustCompile(`^ *\.\.\.:( |$)`)
	shownResult = regexp.MustCompile(`^([┌│├└]|\w+: \S)`)
)

// stripPrompts turns a copy of the screen back into code: it removes the
// prompts, and the results between them. Other pastes are left alone.
func stripPrompts(pasted string) string {
	lines := strings.Split(pasted, "\n")
	isPrompt := func(line string) bool { return firstPrompt.MatchString(line) || laterPrompt.MatchString(line) }
	// A selection often starts just after the first prompt.
	start := slices.IndexFunc(lines, isPrompt)
	if start < 0 || outline(strings.Join(lines[:start], "\n")).inText {
		return pasted
	}
	end := len(lines)
	for !isPrompt(lines[end-1]) {
		end--
	}
	kept := slices.Clone(lines[:start])
	for i := start; i < len(lines); i++ {
		switch line := lines[i]; {
		case firstPrompt.MatchString(line):
			kept = append(kept, firstPrompt.ReplaceAllString(line, ""))
		case laterPrompt.MatchString(line):
			kept = append(kept, laterPrompt.ReplaceAllString(line, ""))
		case i >= end && !shownResult.MatchString(line):
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}
