package lineedit

import (
	"bytes"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// key is one key press or one paste. Its code is a character, one of readline's
// Char and Meta constants, or one of those below.
type key struct {
	code rune
	text string // of a paste
}

// The keys that readline has no code for.
const (
	keyNone rune = -100 - iota
	keyPaste
	keyDelete // unlike Ctrl-D, it never ends the input
	keyNewline
	keyBackTab
	KeyPageUp
	KeyPageDown
)

// sequences holds what follows Escape in the terminals in common use.
var sequences = map[string]rune{
	"[A": readline.CharPrev, "OA": readline.CharPrev, "[B": readline.CharNext, "OB": readline.CharNext,
	"[C": readline.CharForward, "OC": readline.CharForward, "[D": readline.CharBackward, "OD": readline.CharBackward,
	"[H": readline.CharLineStart, "OH": readline.CharLineStart, "[1~": readline.CharLineStart, "[7~": readline.CharLineStart,
	"[F": readline.CharLineEnd, "OF": readline.CharLineEnd, "[4~": readline.CharLineEnd, "[8~": readline.CharLineEnd,
	"b": readline.MetaBackward, "[1;5D": readline.MetaBackward, "[1;3D": readline.MetaBackward,
	"f": readline.MetaForward, "[1;5C": readline.MetaForward, "[1;3C": readline.MetaForward,
	"d": readline.MetaDelete, "\x7f": readline.MetaBackspace,
	"[5~": KeyPageUp, "[6~": KeyPageDown, "[3~": keyDelete, "[Z": keyBackTab, "\r": keyNewline,
}

var aliases = map[rune]rune{
	readline.CharCtrlJ: readline.CharEnter, readline.CharCtrlH: readline.CharBackspace, 'O' - '@': keyNewline,
}

const (
	pasteStart = "[200~"
	pasteEnd   = "\x1b[201~"

	// Nobody types two keys within keyGap, so bytes closer than that were sent together.
	keyGap = 10 * time.Millisecond
	// A terminal sends a long paste in pieces, and may pause between them.
	pasteGap     = 50 * time.Millisecond
	longPasteGap = 300 * time.Millisecond
	longPaste    = 1000 // bytes
	// More bytes than this at once are inserted whole, not key by key.
	typedRun = 200
)

// input is a source of bytes that can tell whether more are on their way.
type input interface {
	io.Reader
	ready(within time.Duration) bool
}

// keyReader turns a terminal's bytes into keys and pastes.
type keyReader struct {
	source  input
	pending []byte
	typed   int // how many of the pending bytes are known to be no paste
}

func (r *keyReader) buffered() bool { return len(r.pending) > 0 }

func (r *keyReader) fill() error {
	var chunk [4096]byte
	n, err := r.source.Read(chunk[:])
	r.pending = append(r.pending, chunk[:n]...)
	return err
}

func (r *keyReader) fillWithin(d time.Duration) bool { return r.source.ready(d) && r.fill() == nil }

func (r *keyReader) take(n int) string {
	taken := string(r.pending[:n])
	r.pending, r.typed = r.pending[n:], max(r.typed-n, 0)
	return taken
}

func (r *keyReader) next() (key, error) {
	for !utf8.FullRune(r.pending) {
		if err := r.fill(); err != nil {
			return key{}, err
		}
	}
	if r.pending[0] == readline.CharEsc {
		return r.escape()
	}
	if n := r.unmarkedPaste(); n > 0 {
		return paste(r.take(n)), nil
	}
	code, size := utf8.DecodeRune(r.pending)
	if bytes.HasPrefix(r.pending, []byte("\r\n")) {
		size = 2
	}
	r.take(size)
	if alias, ok := aliases[code]; ok {
		code = alias
	}
	return key{code: code}, nil
}

func paste(text string) key {
	return key{keyPaste, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)}
}

// unmarkedPaste returns the length of a paste from a terminal that does not
// bracket them, or 0. Such a paste is text that came all at once with a tab or a
// newline inside it. Its last newline is left to act as Enter.
func (r *keyReader) unmarkedPaste() int {
	if r.typed > 0 {
		return 0
	}
	run, gap := 0, keyGap
	for {
		for run < len(r.pending) && isText(r.pending[run]) {
			run++
		}
		if run >= longPaste {
			gap = longPasteGap
		} else if bytes.ContainsAny(r.pending[:max(run-1, 0)], "\t\r\n") {
			gap = pasteGap
		}
		if run < len(r.pending) || !r.fillWithin(gap) {
			break
		}
	}
	text := bytes.TrimSuffix(bytes.TrimSuffix(r.pending[:run], []byte("\n")), []byte("\r"))
	blank := len(bytes.Trim(text, "\t\r\n")) == 0 // Enter or Tab, pressed repeatedly
	if !blank && (len(text) > typedRun || bytes.ContainsAny(bytes.TrimRight(text, "\t"), "\t\r\n") || firstPrompt.Match(text)) {
		return len(text)
	}
	r.typed = run // or each of these keys would wait for more again
	return 0
}

func isText(b byte) bool { return b >= ' ' && b != 0x7f || b == '\t' || b == '\r' || b == '\n' }

func (r *keyReader) escape() (key, error) {
	r.take(1)
	n := sequenceLength(r.pending)
	for n == 0 && r.fillWithin(pasteGap) {
		n = sequenceLength(r.pending)
	}
	if n == 0 || r.pending[0] == readline.CharEsc {
		return key{code: readline.CharEsc}, nil
	}
	sequence := r.take(n)
	if sequence == pasteStart {
		return r.bracketedPaste()
	}
	if code, ok := sequences[sequence]; ok {
		return key{code: code}, nil
	}
	return key{code: keyNone}, nil
}

// sequenceLength returns the length of what follows an Escape, or 0 if it is not all there.
func sequenceLength(b []byte) int {
	if !utf8.FullRune(b) {
		return 0
	}
	if b[0] != '[' && b[0] != 'O' {
		_, size := utf8.DecodeRune(b)
		return size
	}
	for i := 1; i < len(b); i++ {
		if b[i] >= '@' {
			return i + 1
		}
	}
	return 0
}

func (r *keyReader) bracketedPaste() (key, error) {
	for searched := 0; ; {
		if i := bytes.Index(r.pending[searched:], []byte(pasteEnd)); i >= 0 {
			text := r.take(searched + i)
			r.take(len(pasteEnd))
			return paste(text), nil
		}
		searched = max(len(r.pending)-len(pasteEnd), 0)
		if err := r.fill(); err != nil {
			return key{}, err
		}
	}
}
