package secret

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Values is the values of the environment variables that are named like a secret.
type Values []string

// InEnvironment returns the Values as they now are, the longest first.
func InEnvironment() (values Values) {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		value = strings.TrimSpace(value)
		isSwitch := slices.Contains([]string{"", "0", "1", "true", "false", "yes", "no", "on", "off", "none"}, strings.ToLower(value))
		if !isSwitch && name != "PWD" && mayBeSecret(name) && isSecret(name) {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return values
}

// mayBeSecret spares most variables the patterns of isSecret, since every value that is shown asks.
func mayBeSecret(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"token", "secret", "pass", "key", "sig", "cred", "pw", "_pat", "jwt", "auth", "bearer"},
		func(part string) bool { return strings.Contains(name, part) })
}

// Hide replaces the values with *** in what the shell shows. It is not for code, which must stay as it was typed.
// A short value, or a number, may be part of other data by chance, so it is hidden only as a whole string.
func (values Values) Hide(text string) string {
	const shortest, shortestNumber = 6, 10
	for _, value := range values {
		quoted := strconv.Quote(value)
		isNumber := strings.Trim(value, "0123456789") == ""
		switch {
		case len(value) >= shortestNumber, len(value) >= shortest && !isNumber:
			text = hideStarts(text, value, quoted[1:len(quoted)-1])
		case text == value && !isNumber:
			return mask
		default:
			text = strings.ReplaceAll(text, quoted, `"`+mask+`"`)
		}
	}
	return text
}

// hideStarts hides a value, as it is or escaped. Long text is cut when it is shown, so a long start counts too.
func hideStarts(text, value, escaped string) string {
	const long = 16
	for _, start := range []string{value[:min(len(value), long)], escaped[:min(len(escaped), long)]} {
		var b strings.Builder
		for i := strings.Index(text, start); i >= 0; i = strings.Index(text, start) {
			b.WriteString(text[:i] + mask)
			text = text[i+max(shared(text[i:], value), shared(text[i:], escaped)):]
		}
		text = b.String() + text
	}
	return text
}

// shared returns the length of the start that two texts have in common.
func shared(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// HideShown is Hide, and then that of the environment's Values.
func HideShown(text string) string { return InEnvironment().Hide(Hide(text)) }
