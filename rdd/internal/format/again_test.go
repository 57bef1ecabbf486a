package format_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/csv"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

func TestOnlyWhatIsNotOnTheShelfIsParsed(t *testing.T) {
	t.Chdir(t.TempDir())
	reader, _, err := formattest.Open(format.WithFolders(csv.Open), formattest.Write(t, "a.csv", "a,b\n"+strings.Repeat("1,2\n", 20_000)), format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table, budget := reader.(format.Table), &store.Budget{Total: 1 << 20}
	for settled, tries := false, 0; !settled && tries < 500; tries++ {
		time.Sleep(10 * time.Millisecond)
		_, settled = table.FileOf(0).Identity()
	}
	ask := func(adds bool, want string, need ...bool) {
		t.Helper()
		parsed := "nothing"
		err := format.ReadAgain(format.WithShelf(context.Background(), budget.VisitShelf(), adds), table, 0, need, new(plan.Tally), func(need []bool, _ func(string), _ *plan.Tally, emit batch.Sink) error {
			parsed = fmt.Sprint(need)
			emit(batch.New(batch.Of([]int{1}), batch.Of([]int{2})).Only(need))
			return nil
		}, func(b *batch.Batch) {
			if c := slices.Index(need, true); b.Cols[c].Value(0) != c+1 {
				t.Errorf("the row is %v", b.Row(0))
			}
		})
		if err != nil || parsed != want {
			t.Errorf("parsed %s, not %s; %v", parsed, want, err)
		}
	}
	ask(false, "[true false]", true, false)
	ask(true, "[true false]", true, false)
	ask(false, "nothing", true, false)
	ask(true, "[false true]", true, true)
	ask(true, "nothing", true, true)
	budget.NewSpace().Put(batch.Block{Data: make([]byte, budget.Total*3/10)})
	ask(true, "[true true]", true, true)
	ask(true, "[true true]", true, true)
}
