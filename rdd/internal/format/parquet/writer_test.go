package parquet

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// written returns the file that a save makes, with a part for each batch.
func written(t *testing.T, schema batch.Schema, batches ...*batch.Batch) []byte {
	var parts []filesys.File
	var all format.Summary
	for _, b := range batches {
		spool := filesys.NewSet(filesys.Config{SpillDir: t.TempDir()}).NewSpool()
		e := Writer{}.NewEncoder(schema, spool)
		b.Emit(func(some *batch.Batch) { must(e.Write(some)) })
		summary, err := e.Close()
		must(err)
		all.Add(summary)
		parts = append(parts, spool.File("part"))
	}
	var file bytes.Buffer
	_, err := Writer{}.Join(t.Context(), schema, parts, all, &file)
	must(err)
	return file.Bytes()
}

// The library's reader shares no code with the way we lay out pages and chunks.
func TestTheLibraryReadsWhatWeWrite(t *testing.T) {
	type row struct {
		N     int            `parquet:"n,optional"`
		Text  *string        `parquet:"text,optional"`
		Odd   bool           `parquet:"odd,optional"`
		List  []int          `parquet:"list,optional,list"`
		Table map[string]int `parquet:"table,optional"`
	}
	const rows = 50_000 // enough for several pages
	var want []row
	ns, texts, odds, lists, tables := make([]int, rows), make([]*string, rows), make([]bool, rows), make([][]int, rows), make([]map[string]int, rows)
	for i := range rows {
		ns[i], odds[i], lists[i], tables[i] = i-9, i%2 == 1, []int{i, -i, 7}[:i%4], map[string]int{fmt.Sprint("k", i%3): i}
		if i%5 > 0 {
			texts[i] = new(strings.Repeat("é", i%9))
		}
		want = append(want, row{ns[i], texts[i], odds[i], lists[i], tables[i]})
	}
	all := batch.New(batch.Of(ns), batch.Of(texts), batch.Of(odds), batch.Of(lists), batch.Of(tables))
	var schema batch.Schema
	for c, name := range []string{"n", "text", "odd", "list", "table"} {
		schema = append(schema, batch.Field{Name: name, Type: all.Cols[c].Type})
	}
	file := bytes.NewReader(written(t, schema, all.Slice(0, 3), all.Slice(3, 3), all.Slice(3, rows)))
	got, err := parquet.Read[row](file, file.Size())
	if err != nil || len(got) != rows {
		t.Fatalf("read %d rows: %v", len(got), err)
	}
	for i := range got {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("row %d is %+v, want %+v", i, got[i], want[i])
		}
	}
}

// Other readers skip chunks by their bounds, so a wrong one would lose rows.
func TestBoundsHoldEveryValueOrAreLeftOut(t *testing.T) {
	for _, c := range []struct {
		values batch.Vector
		want   string
	}{
		{batch.Of([]int{3, -4, 9}), "-4 to 9"},
		{batch.Of([]float64{0.5, -2}), "-2 to 0.5"},
		{batch.Of([]string{"z", "é", "a"}), "a to é"},
		{batch.Of([]float64{0, 0}), "-0 to 0"},
		{batch.Of([]float64{1, math.NaN()}), ""},
		{batch.Of([]uint64{1, math.MaxUint64}), ""},
		{batch.Of([]string{"a", strings.Repeat("z", longestBound+1)}), ""},
	} {
		data := bytes.NewReader(written(t, batch.Schema{{Name: "x", Type: c.values.Type}}, batch.New(c.values)))
		file, err := parquet.OpenFile(data, data.Size())
		must(err)
		got := ""
		if least, greatest, ok := file.RowGroups()[0].ColumnChunks()[0].(*parquet.FileColumnChunk).Bounds(); ok {
			got = fmt.Sprint(least, " to ", greatest)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.values.Type, got, c.want)
		}
	}
}

func BenchmarkWideFile(b *testing.B) {
	schema, rows := make(batch.Schema, 20_000), &batch.Batch{N: 25}
	for c := range schema {
		schema[c] = batch.Field{Name: fmt.Sprint("c", c), Type: batch.Int}
		rows.Cols = append(rows.Cols, batch.Of(make([]int, rows.N)))
	}
	for b.Loop() {
		spool := filesys.NewSet(filesys.Config{SpillDir: os.TempDir()}).NewSpool()
		e := Writer{}.NewEncoder(schema, spool)
		must(e.Write(rows))
		summary, err := e.Close()
		must(err)
		_, err = Writer{}.Join(b.Context(), schema, []filesys.File{spool.File("a"), spool.File("b")}, summary, io.Discard)
		must(err)
	}
}

// Each column starts with few values and may go on with many, so that its dictionary stops at any point.
func TestDictionariesAndPageIndexes(t *testing.T) {
	type row struct {
		N    *int64   `parquet:"n"`
		X    *float64 `parquet:"x"`
		Text *string  `parquet:"text"`
	}
	skipped := map[format.Unit]int64{}
	for seed := range uint64(*files / 4) {
		random := rand.New(rand.NewPCG(seed, 3))
		rows := 10_000 + random.IntN(20_000)
		turn, few, gaps := random.IntN(2*rows), 1<<random.IntN(12), random.IntN(3)
		want := make([]row, rows)
		all := batch.New(batch.Make(batch.Int, rows), batch.Make(batch.Float, rows), batch.Make(batch.String, rows))
		for i := range want {
			n := i/3000*few + random.IntN(few) - 500
			if i > turn {
				n = i * i
			}
			want[i] = row{new(int64(n)), new(math.Copysign(float64(n/3), float64(n))), new(fmt.Sprint(n, strings.Repeat("é", 20)))}
			batch.Values[int](all.Cols[0])[i], batch.Values[float64](all.Cols[1])[i], batch.Values[string](all.Cols[2])[i] = n, *want[i].X, *want[i].Text
			for c := 0; c < 3 && (gaps == 1 && i%7 == 0 || gaps == 2 && i < 9000); c++ {
				want[i] = row{}
				all.Cols[c].SetMissing(i)
			}
		}
		schema := batch.Schema{{Name: "n", Type: batch.Int}, {Name: "x", Type: batch.Float}, {Name: "text", Type: batch.String}}
		data := written(t, schema, all.Slice(0, 50), all.Slice(50, rows))
		got, err := parquet.Read[row](bytes.NewReader(data), int64(len(data)))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the library read other rows: %v", seed, err)
		}
		r, err := openBytes(t, data, format.Options{})
		must(err)
		checkSieves(t, seed, random, r, skipped)
	}
	if skipped[format.Page] == 0 {
		t.Error("no page was skipped")
	}
}
