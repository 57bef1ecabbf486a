// Package secret hides credentials in text that is shown or stored.
package secret

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

const mask = "***"

// ErrHidden is the reason to refuse a stored cell for which Holds is true.
var ErrHidden = errors.New("a password, token or key in this cell was stored as " + mask + ": put it back, or read it with os.Getenv")

func compiled(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// A URL ends at a space or a quote. Its scheme may be so misspelt that it was refused.
	urls = compiled("[A-Za-z0-9]*://[^\\s\"'`]+")
	// Each of these has three groups: what stands before a value, the value's name within that, and the value.
	parameter = compiled(`([?&;#]([\w.-]+)=)([^&;#]+)`)
	// Only a semicolon ends a parameter of a master URL.
	masterParameter = compiled(`([?&;]([\w.-]+)=)([^;]+)`)
	setenv          = compiled(`(\bSetenv\(\s*["` + "`" + `](\w+)["` + "`" + `],\s*)(` + literal + `(?:\s*\+\s*` + literal + `)*)`)
	// A placeholder stands for a credential that the cell gets from elsewhere.
	placeholder = compiled(`^(%[sv]|\$[A-Z_]+|\$\{\w+\})$`)
	hostAndPort = compiled(`^([\w-]+(\.[\w-]+)+|localhost)(:\d{1,5})?$|^[\w-]+:\d{1,5}$`)
)

const literal = `(?:"(?:[^"\\\n]|\\.)*"|` + "`[^`]*`)"

// Hide replaces with *** the credentials that code or a message spells out: those before the host of
// a URL, and the values of its parameters, or of an os.Setenv, that are named like a secret.
func Hide(text string) string {
	if strings.Contains(text, "Setenv(") {
		text = hideNamed(setenv(), text, func(value string) string {
			if len(value) == len(`""`) {
				return value
			}
			return `"` + mask + `"`
		})
	}
	if !strings.Contains(text, "://") {
		return text
	}
	return urls().ReplaceAllStringFunc(text, func(found string) string {
		url := strings.TrimRight(found, `:,.)\`) // the punctuation of a message around it
		parameters := parameter()
		if strings.HasPrefix(url, "sc:") {
			parameters = masterParameter()
		}
		return hideNamed(parameters, hideLogin(url), masked) + found[len(url):]
	})
}

// Holds reports whether Hide has taken a credential out of a text.
func Holds(text string) bool {
	if !strings.Contains(text, mask) {
		return false
	}
	const mark = "hidden0credential" // Hide takes it out again where it stands for one
	return strings.Count(Hide(strings.ReplaceAll(text, mask, mark)), mark) < strings.Count(text, mask)
}

func masked(credential string) string {
	if credential == "" || placeholder().MatchString(credential) {
		return credential
	}
	return mask
}

// hideNamed passes the values that a pattern finds through hide, if they are named like a secret.
func hideNamed(pattern *regexp.Regexp, text string, hide func(value string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := pattern.FindStringSubmatch(match)
		if !isSecret(groups[2]) {
			return match
		}
		return groups[1] + hide(groups[3])
	})
}

// hideLogin hides the password of a URL, or on the web a lone user, which is how tokens are sent.
func hideLogin(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	at := endOfLogin(rest)
	if at < 0 {
		return url
	}
	user, password, _ := strings.Cut(rest[:at], ":")
	isWeb := strings.HasPrefix(strings.ToLower(scheme), "http")
	switch login := rest[:at]; {
	case isWeb && (password == "" || password == "x-oauth-basic"):
		return scheme + "://" + masked(user) + login[len(user):] + rest[at:]
	case password != "":
		return scheme + "://" + user + ":" + masked(password) + rest[at:]
	}
	return url
}

// endOfLogin returns the index of the @ before the host, or -1. People paste passwords
// unescaped, so a /, ? or # ends the search only where a host and its port stand before it.
func endOfLogin(rest string) int {
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	at, last := strings.LastIndexByte(authority, '@'), strings.LastIndexByte(rest, '@')
	host := authority[at+1:]
	if last == at || !strings.Contains(authority, ":") || strings.HasPrefix(host, "[") {
		return at
	}
	// me:123/x@example.com may be a login, but host:8080/a@b and example.com:80/a@example.com are not.
	after, _, _ := strings.Cut(rest[last+1:], "/")
	if hostAndPort().MatchString(host) && (at >= 0 || strings.Contains(host, ".") || strings.HasPrefix(host, "localhost:") || !strings.Contains(after, ".")) {
		return at
	}
	return last
}
