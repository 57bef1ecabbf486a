package format

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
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

func TestValuesAreSpeltAsTheStandardLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		n := (random.Int() >> random.IntN(64)) * (1 - 2*random.IntN(2))
		x, seconds := float64(n%1e14)/math.Pow10(random.IntN(6)), n%4e11
		seconds -= seconds % secondsInDay * random.IntN(2)
		at := time.Unix(int64(seconds), int64(n%1e9*random.IntN(2))).In(time.FixedZone("", 3600))
		want := strconv.FormatFloat(x, 'f', -1, 64)
		if !strings.Contains(want, ".") {
			want += ".0"
		}
		want = fmt.Sprint(n, " ", want, " ", at.UTC().Format(time.RFC3339Nano), " ", strings.TrimSuffix(at.UTC().Format("2006-01-02 15:04:05.999999999"), " 00:00:00"))
		if got := fmt.Sprintf("%s %s %s %s", AppendInt(nil, n), AppendFloat(nil, x, 64), AppendInstant(nil, at), AppendTime(nil, at)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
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
