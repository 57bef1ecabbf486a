package secret

import (
	"slices"
	"strings"
)

var (
	camel = compiled(`([a-z0-9])([A-Z])`)
	// A word that ends so names a secret wherever it stands, as in PGPASSWORD.
	secretWord = compiled(`(token|secret|password|passwd|passphrase|signature|credentials?|(api|access|secret|private|app|auth)key)\d*$|` +
		`^(key|keyid|sig|pwd|pw|pass|pat|jwt|auth|authorization|bearer)\d*$`)
	// These words show that it is a key or a token of another kind, or that the value only leads to a secret.
	otherKind = compiled(`^(sort|order|group|partition|primary|foreign|join|row|cache|filter|public|page|next|continuation)$`)
	pointer   = compiled(`^(file|path|dir|sock|url|uri|name|type|mode|method|version|user|username|limit|count|length|column|field)$`)
)

// isSecret reports whether the name of a parameter or of an environment variable is that of a secret.
func isSecret(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(camel().ReplaceAllString(name, "${1}_$2")), func(r rune) bool { return strings.ContainsRune("_-.", r) })
	if len(words) == 0 || pointer().MatchString(words[len(words)-1]) {
		return false
	}
	i := slices.IndexFunc(words, secretWord().MatchString)
	return i == 0 || i > 0 && (!otherKind().MatchString(words[i-1]) || slices.ContainsFunc(words[i+1:], secretWord().MatchString))
}
