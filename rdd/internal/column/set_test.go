package column

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

func rowOf(names ...string) (row batch.Schema) {
	for _, name := range names {
		row = append(row, batch.Field{Name: name, Type: batch.Int})
	}
	return row
}

func TestMembers(t *testing.T) {
	f := Finder{Row: rowOf("wk2", "Wk 9", "wk1", "km/h", "ok?", "oks", "Mass [kg]", "Cost Total $", "x_y", "xyz")}
	cols := func(globs ...string) string { return Matching(globs) }
	for set, want := range map[string]string{
		cols("wk1", "wk*"):               "[wk2 wk1]",
		cols("WK*"):                      "[wk2 Wk 9 wk1]",
		cols("wk_?"):                     "[Wk 9]",
		cols("X *"):                      "[x_y]",
		cols("wk[0-1]"):                  "[wk1]",
		cols("wk[!1]"):                   "[wk2]",
		cols("k*h"):                      "[km/h]",
		cols("OK?", "mass[kg]"):          "[ok? Mass [kg]]",
		cols("ok*"):                      "[ok? oks]",
		cols(`*\[kg]`, `*\?`):            "[ok? Mass [kg]]",
		cols("*[[]*"):                    "[Mass [kg]]",
		cols("cost_total"):               "[Cost Total $]",
		Others([]string{cols("*[ks]*")}): "[x_y xyz]",
		cols():                           "Cols() leaves no column",
		Others([]string{"*"}):            `Except("*") leaves no column`,
		Others([]string{"xyy"}):          `in Except("xyy"), there is no column "xyy"; did you mean`,
		cols("wk*", "week*"):             `in Cols("wk*", "week*"), no column matches "week*" among ["wk2" `,
		cols("[z-a]"):                    `in Cols("[z-a]"), "[z-a]" is no glob`,
	} {
		names, err := f.Members(set)
		got := fmt.Sprint(names)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", Quoted(set), got, want)
		}
	}
}

func FuzzEveryNameIsReachable(f *testing.F) {
	for _, name := range []string{"a*", "[", `\`, `", "`, "[^]", "\xff(", "é?\n"} {
		f.Add(name, "*"+name)
	}
	f.Fuzz(func(t *testing.T, name, glob string) {
		finder := Finder{Row: rowOf(name, name+"x")}
		_, _ = finder.Members(Others([]string{glob}))
		if got, err := finder.Members(Matching([]string{name})); !IsSet(name) && !slices.Equal(got, []string{name}) {
			t.Errorf("Cols(%q) gives %q, %v", name, got, err)
		}
	})
}
