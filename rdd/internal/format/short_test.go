package format

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestShortNumbersAreThoseThatParseGives(t *testing.T) {
	const signs = "0001234567899..,-e :/\xff\xba"
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	b := [2]Buffer{{Column: Column{Kind: Int}}, {Column: Column{Kind: Float}}}
	b[0].allocate(2)
	b[1].allocate(2)
	for range 300_000 {
		text := make([]byte, 20)
		for i := range text {
			text[i] = signs[random.IntN(len(signs)-8*min(random.IntN(8), 1))]
		}
		to, buf := 1+random.IntN(11), &b[random.IntN(2)]
		buf.Mark, buf.Guessed = ".,"[random.IntN(4)/3], random.IntN(2) == 0
		if !buf.ParseShort(0, string(text), 1, to) {
			continue
		}
		taken++
		if !buf.Parse(1, string(text[1:to])) || buf.Kind == Int && buf.Ints[0] != buf.Ints[1] ||
			buf.Kind == Float && math.Float64bits(buf.Floats[0]) != math.Float64bits(buf.Floats[1]) {
			t.Fatalf("%q as %+v: %v %v", text[1:to], buf.Column, buf.Ints, buf.Floats)
		}
	}
	if taken < 50_000 {
		t.Errorf("only %d were short", taken)
	}
}

func TestISOTimesAreThoseOfPackageTime(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(3, 4)), 0
	for range 100_000 {
		layout := []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05Z"}[random.IntN(3)]
		text := []byte(time.Unix(random.Int64N(3e11)-6e10, 0).UTC().Format(layout))
		if random.IntN(2) == 0 {
			text[random.IntN(len(text))] = "0123456789-:/\xff"[random.IntN(14)]
		}
		got, ok := parseISO(string(text))
		if want, err := time.Parse(layout, string(text)); ok && (err != nil || got != want) {
			t.Fatalf("%q is %v, not %v, %v", text, got, want, err)
		} else if ok {
			taken++
		}
	}
	if taken < 50_000 {
		t.Errorf("only %d were read", taken)
	}
}
