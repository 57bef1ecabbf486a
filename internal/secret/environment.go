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
			text = hideStarts(hideStarts(text, quoted[1:len(quoted)-1]), value)
		case text == value && !isNumber:
			return mask
		default:
			text = strings.ReplaceAll(text, quoted, `"`+mask+`"`)
		}
	}
	return text
}

// hideStarts hides a value and, since long text is cut when it is shown, any long start of it.
func hideStarts(text, value string) string {
	const long = 16
	pieces := strings.Split(text, value[:min(len(value), long)])
	rest := value[min(len(value), long):]
	for i := 1; i < len(pieces); i++ {
		n := 0
		for n < len(rest) && n < len(pieces[i]) && rest[n] == pieces[i][n] {
			n++
		}
		pieces[i] = pieces[i][n:]
	}
	return strings.Join(pieces, mask)
}

// HideShown is Hide, and then that of the environment's Values.
func HideShown(text string) string { return InEnvironment().Hide(Hide(text)) }
