package regex

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func randomPattern(random *rand.Rand, depth int) (pattern string) {
	atoms := strings.Fields(`a b ab k é 世 \x{FFFD} \x{D800} . (?s:.) \d \S \s \w \W [^a] [^é] [a-cé] \pL (?i:k) (?i:É) ^ $ (?m:^) (?m:$) \b \B \n`)
	repeats := []string{"", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0}", "{1,3}", "{2,}?"}
	for range random.IntN(5) {
		switch kind := random.IntN(8); {
		case depth > 0 && kind < 2:
			pattern += "(" + randomPattern(random, depth-1) + ")"
		case depth > 0 && kind == 2:
			pattern += "(?:" + randomPattern(random, depth-1) + "|" + randomPattern(random, depth-1) + ")"
		default:
			pattern += atoms[random.IntN(len(atoms))]
		}
		pattern += repeats[random.IntN(len(repeats))]
	}
	return pattern
}

func compare(t *testing.T, pattern string, texts ...string) {
	m, err := NewMatcher(pattern)
	if err != nil {
		return
	}
	oracle := regexp.MustCompile(pattern)
	for _, text := range texts {
		if got, want := m.Find(text), oracle.FindStringSubmatchIndex(text); !slices.Equal(got, want) {
			t.Fatalf("%#q in %.80q: got %v, want %v", pattern, text, got, want)
		}
	}
}

func TestRandomPatternsMatchAsInRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "a", "b", "ab", "K", "\u212a", "é", "É", "世", "1", " ", "\n", "\xff", "\xe4\xb8", "\x96", "\uFFFD"}
	for range 2000 {
		texts := make([]string, 12)
		for i := range texts {
			for range random.IntN(12) {
				texts[i] += pieces[random.IntN(len(pieces))]
			}
		}
		compare(t, randomPattern(random, 2), texts...)
	}
}

func FuzzFind(f *testing.F) {
	f.Add(`^(\S+) \[(.*?)\] "(GET|POST) (.*)" (\d{3})(?: (\d+))?$`, `10.0.0.1 [05/Mar/2024] "GET /café" 200`)
	f.Add(`(a*)*(b)`, strings.Repeat("a", 100))      // plain backtracking would never end
	f.Add(`^(?:(a)|b)*$`, strings.Repeat("ab", 1e4)) // nor would its stack be enough for a long line
	f.Add(`(a{600})(b{600})`, strings.Repeat("a", 601)+strings.Repeat("b", 600))
	f.Fuzz(func(t *testing.T, pattern, text string) { compare(t, pattern, text) })
}
