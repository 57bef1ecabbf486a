package repl

import (
	"regexp"
	"strings"

	"github.com/gospark-shell/gospark/display/screen"
)

// proseWidth is the widest that a paragraph is set, however wide the terminal.
const proseWidth = 80

var (
	heading  = regexp.MustCompile(`^#+ +`)
	listItem = regexp.MustCompile(`^ *([-*]|\d+\.) +`)
	verbatim = regexp.MustCompile("^(\t|    |\\||```|~~~)")
)

// renderProse sets the little Markdown that lessons and doc comments use:
// headings, paragraphs, lists and `code`. Anything else is shown as written.
func renderProse(markdown string, style screen.Style) string {
	width := min(style.Width, proseWidth)
	var blocks []string
	for block := range strings.SplitSeq(screen.EscapeLines(strings.Trim(markdown, "\n")), "\n\n") {
		switch block = strings.Trim(block, "\n"); {
		case verbatim.MatchString(block):
			block = strings.ReplaceAll(block, "\t", "    ")
		case heading.MatchString(block):
			block = style.Paint(screen.Bold, screen.Wrap(heading.ReplaceAllString(block, ""), width))
		default:
			block = reflow(emphasise(block, style), width)
		}
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// reflow wraps a paragraph, or each item of a list with a hanging indent.
func reflow(block string, width int) string {
	var items []string
	for line := range strings.SplitSeq(block, "\n") {
		if len(items) == 0 || listItem.MatchString(line) {
			items = append(items, line)
		} else {
			items[len(items)-1] += " " + strings.TrimSpace(line)
		}
	}
	for i, item := range items {
		bullet := listItem.FindString(item)
		items[i] = bullet + screen.Wrap(strings.Repeat(" ", len(bullet))+item[len(bullet):], width)[len(bullet):]
	}
	return strings.Join(items, "\n")
}

// printText prints a command's result in words.
func printText(text string) {
	screen.Draw(func(style screen.Style) string {
		return screen.Wrap(screen.EscapeLines(text), min(style.Width, proseWidth)) + "\n"
	})
}

// term is a word and what it means.
type term struct{ word, meaning string }

// printTerms lines the meanings up in a column. Unlike a table, it cuts none of them.
func printTerms(title string, terms []term) {
	widest := 0
	for _, t := range terms {
		widest = max(widest, screen.Width(t.word))
	}
	indent := strings.Repeat(" ", widest+4)
	screen.Draw(func(style screen.Style) string {
		var b strings.Builder
		if title != "" {
			b.WriteString(style.Paint(screen.Bold, title) + "\n")
		}
		for _, t := range terms {
			b.WriteString("  " + style.Paint(screen.Cyan, t.word))
			b.WriteString(screen.Wrap(indent+t.meaning, min(style.Width, 100))[2+screen.Width(t.word):] + "\n")
		}
		return b.String()
	})
}

func printProse(markdown string) {
	screen.Draw(func(style screen.Style) string { return renderProse(markdown, style) })
}

var inline = regexp.MustCompile("`[^`]+`|\\*\\*[^*]+\\*\\*")

func emphasise(text string, style screen.Style) string {
	if !style.Colour {
		return text
	}
	return inline.ReplaceAllStringFunc(text, func(span string) string {
		if span[0] == '`' {
			return style.Paint(screen.Cyan, strings.Trim(span, "`"))
		}
		return style.Paint(screen.Bold, strings.Trim(span, "*"))
	})
}
