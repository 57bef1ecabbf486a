package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func TestPathsIntoTextAreThoseIntoMaps(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	item := func() string {
		return oneOf(`{"n":1,"s":"a"}`, `{ "s" : "\u00e9\"", "n" : 2 }`, `{"l":[1,2]}`, `{}`, `null`)
	}
	putFile(t, "a.json", repeatRows(3000, func(i int) string {
		return fmt.Sprintf(`{"id":%d,"o":%s,"l":[%s],"v":%s}`, i%5,
			oneOf(`null`, `{"x":1,"t":true}`, `{"k":["a","b"],"\u0078":2.5,"in":`+item()+`,"items":[`+item()+`,`+item()+`]}`, `{"k":[],"m":"1"}`, `{"m":1,"in":{"n":-3}}`),
			oneOf("", item(), item()+" , "+item()), oneOf(`1`, `"a"`, `{"n":1}`, `[{"n":2}]`))
	}))
	even := rdd.Using(func(id int) bool { return id%2 == 0 }, "id")
	text, maps := sc.Read("a.json", 2), sc.Read("a.json", 2).Cache()
	for i, ask := range []func(*rdd.RDD) *rdd.RDD{
		func(r *rdd.RDD) *rdd.RDD {
			return r.Select("o.x", "o.t", "o.k", "o.k.1", "o.m", "o.in", "o.in.s", "l.0", "l.1.n", "v.n", "v.0")
		},
		func(r *rdd.RDD) *rdd.RDD { return r.Select("o", "o.items.1.l") },
		func(r *rdd.RDD) *rdd.RDD {
			return r.Filter(even).DropNulls("o.in").Agg("o.in.s", rdd.Sum("o.x")).OrderBy("s")
		},
		func(r *rdd.RDD) *rdd.RDD { return r.Select("id", "o.in").Filter(even).Select("in.n") },
		func(r *rdd.RDD) *rdd.RDD { return r.Explode("o.items").Select("id", "items.n", "items.l", "o.x") },
		func(r *rdd.RDD) *rdd.RDD { return r.Explode("l").Explode("l.l").Agg(rdd.Count()) },
		func(r *rdd.RDD) *rdd.RDD { return r.Explode("l").Select("l") },
		func(r *rdd.RDD) *rdd.RDD { return r.Explode("o.k").Select("k") },
		func(r *rdd.RDD) *rdd.RDD { return r.Union(maps).Coalesce(1).Filter(even).Select("o.x") },
		func(r *rdd.RDD) *rdd.RDD { return r.OrderBy("id").Select("o.in.n") },
		func(r *rdd.RDD) *rdd.RDD {
			return r.DropNulls("o.in").Map(rdd.Using(func(in map[string]any) int { return len(in) }, "o.in"))
		},
	} {
		if got, want := fmt.Sprintf("%#v", ask(text).Collect()), fmt.Sprintf("%#v", ask(maps).Collect()); got != want {
			t.Errorf("question %d gives %.300s, not %.300s", i, got, want)
		}
	}
}

func TestPathsOfALargeFile(t *testing.T) {
	t.Chdir(t.TempDir())
	formattest.Set(t, &format.QuickBytes, 2000)
	usual := strings.Repeat(`{"o":{"n":1,"Key":1,"none":null,"k":[1],"l":[{"n":1}],"in":{"n":1}}}`+"\n", 150)
	putFile(t, "a.json", usual+`{"o":{"n":1.5,"key":7,"none":7,"new":7,"k":[null],"l":[{"n":"x","new":7}],"in":7}}`+"\n"+usual+usual[:690])
	for _, path := range []string{"o.key", "o.none", "o.new", "o.l.0.new"} {
		wantRows(t, sc.Read("a.json").Agg(rdd.Sum(path)), "[7]")
	}
	wantRows(t, sc.Read("a.json").Explode("o.l").Agg(rdd.Sum("l.new")), "[7]")
	wantRows(t, sc.Read("a.json").Agg(rdd.Sum("o.Key")), "[310]")
	for path, want := range map[string]string{"o.n": "1.5", "o.k": "[<nil>]", "o.l.0.n": "x", "o.in.n": "<nil>"} {
		message := wantFailure(t, "a.json:151: ", func() { sc.Read("a.json").Select(path).Collect() })
		if !strings.Contains(message, `rdd.ColumnType("o", map[string]any{})`) {
			t.Errorf("%s names no way out", message)
		}
		wantRows(t, sc.Read("a.json", rdd.ColumnType("o", map[string]any{})).Select(path).Offset(150).Limit(1), "["+want+"]")
	}
}
