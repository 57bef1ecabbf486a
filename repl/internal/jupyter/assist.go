package jupyter

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/internal/draw/ashtml"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// atCursor returns the code of a request in two parts. Jupyter counts in characters.
func atCursor(r request) (before, after string, err error) {
	var asked struct {
		Code   string
		Cursor *int `json:"cursor_pos"`
	}
	err = r.read(&asked)
	code := []rune(asked.Code)
	cursor := len(code)
	if asked.Cursor != nil {
		cursor = min(max(*asked.Cursor, 0), cursor)
	}
	return string(code[:cursor]), string(code[cursor:]), err
}

func (k *kernel) complete(r request) (content, error) {
	before, after, err := atCursor(r)
	if err != nil {
		return nil, err
	}
	list, end := k.shell.Complete(before), utf8.RuneCountInString(before)
	start := end - utf8.RuneCountInString(list.Typed)
	matches, details := []string{}, []content{}
	for _, c := range list.Candidates {
		text := c.Text + c.Closing(after)
		if strings.HasPrefix(after, `"`) {
			text = strings.TrimSuffix(text, `"`) // the editor has closed the string
		}
		matches = append(matches, text)
		details = append(details, content{"start": start, "end": end, "text": text, "type": kindOf(c), "signature": c.Detail})
	}
	return content{"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": content{"_jupyter_types_experimental": details}}, nil
}

// kindOf returns the one word by which Jupyter chooses a candidate's icon.
func kindOf(c completion.Candidate) string {
	switch {
	case strings.HasPrefix(c.Text, ":"):
		return "magic"
	case c.Kind == "":
		return "text"
	case c.Kind == "package":
		return "module"
	case c.Kind == "type":
		return "class"
	case c.Kind == "func", c.Kind == "method":
		return "function"
	}
	return "instance"
}

func (k *kernel) inspect(r request) (content, error) {
	before, after, err := atCursor(r)
	if err != nil {
		return nil, err
	}
	data := content{}
	if about := k.shell.Inspect(before, after); len(about) > 0 {
		data = content{"text/plain": notebook.Plain(about), "text/html": ashtml.Fragment(about...)}
	}
	return content{"found": len(data) > 0, "data": data, "metadata": content{}}, nil
}

func (k *kernel) isComplete(r request) (content, error) {
	var asked struct{ Code string }
	if err := r.read(&asked); err != nil {
		return nil, err
	}
	if k.shell.Incomplete(asked.Code) {
		return content{"status": "incomplete", "indent": "\t"}, nil
	}
	return content{"status": "complete"}, nil
}

// pastCell is an entry of the history that Jupyter asks for.
type pastCell struct {
	number         int
	source, result string
}

// recall answers from this kernel's own cells, as session 1.
func (k *kernel) recall(r request) (content, error) {
	var asked struct {
		Access                  string `json:"hist_access_type"`
		Output, Unique          bool
		Session, Start, Stop, N int
		Pattern                 string
	}
	if err := r.read(&asked); err != nil {
		return nil, err
	}
	glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(cmp.Or(asked.Pattern, "*")))
	pattern, err := regexp.Compile("(?s)^" + glob + "$")
	if err != nil {
		return nil, err
	}
	found, seen := [][]any{}, map[string]bool{}
	for _, c := range slices.Backward(k.history) {
		inRange := (asked.Session == 0 || asked.Session == 1) && c.number >= asked.Start && (asked.Stop == 0 || c.number < asked.Stop)
		switch {
		case asked.Access == "range" && !inRange:
		case asked.Access != "range" && asked.N > 0 && len(found) == asked.N:
		case !pattern.MatchString(c.source) || asked.Unique && seen[c.source]:
		case asked.Output:
			found = append(found, []any{1, c.number, []string{c.source, c.result}})
		default:
			found = append(found, []any{1, c.number, c.source})
		}
		seen[c.source] = true
	}
	slices.Reverse(found)
	return content{"history": found}, nil
}
