package rdd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
)

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func deltaSchema(columns string) string {
	var fields []string
	for column := range strings.SplitSeq(columns, ", ") {
		name, kind, _ := strings.Cut(column, " ")
		fields = append(fields, fmt.Sprintf(`{"name": %q, "type": %q}`, name, kind))
	}
	return `{"type": "struct", "fields": [` + strings.Join(fields, ", ") + `]}`
}

// deltaTable returns the line of a log that declares columns, such as "id long, city string".
func deltaTable(columns string, keys ...string) string {
	return fmt.Sprintf(`{"metaData": {"schemaString": %q, "partitionColumns": %q}}`+"\n", deltaSchema(columns), keys)
}

func commit(t *testing.T, version int, actions ...string) {
	putFile(t, fmt.Sprintf("t/_delta_log/%020d.json", version), strings.Join(actions, "\n"))
}

func TestADeltaTableGivesItsCurrentVersion(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, path := range []string{"zip=01/a", "zip=01/b", "zip=a%2Fb/c", "zip=__HIVE_DEFAULT_PARTITION__/d"} {
		sc.Range(i, i+1, 1).Named("id").SaveAsParquet("t/" + path + ".parquet")
	}
	sc.Parallelize([]rdd.Row{{9, 0.5}}).Named("id", "x").SaveAsParquet("t/zip=02/e.parquet")
	add := func(path, zip string) string {
		return fmt.Sprintf(`{"add": {"path": "%s.parquet", "partitionValues": {"zip": %s}}}`, path, zip)
	}
	commit(t, 0, deltaTable("zip string, id long", "zip"), add("zip=01/a", `"01"`), add("zip=a%252Fb/c", `"a/b"`))
	commit(t, 1, add("zip=01/b", `"01"`), `{"remove": {"path": "zip=01/a.parquet"}}`, add("zip=__HIVE_DEFAULT_PARTITION__/d", "null"))
	commit(t, 2, deltaTable("zip string, id long, x double", "zip"), add("zip=02/e", `"02"`))
	wantRows(t, sc.Read("t").OrderBy("id"), "[(01,1,null) (a/b,2,null) (null,3,null) (02,9,0.5)]")
	wantRows(t, sc.Read("t").OrderBy("id").Select("id"), "[1 2 3 9]")
	wantRows(t, sc.Read("t/zip=01").Select("id"), "[1]")
	wantRows(t, sc.Parquet("t/**/*.parquet").Select("id").OrderBy("id"), "[1 2 3 9]")
	wantRows(t, sc.Read("t/zip=01/a.parquet"), "[0]")

	commit(t, 4)
	wantFailure(t, "lacks version 3", func() { sc.Read("t") })
	commit(t, 3, add("zip=03/gone", `"03"`))
	wantFailure(t, "zip=03/gone.parquet is not in its folder", func() { sc.Read("t") })
}

func TestADeltaCheckpointStandsForTheCommitsBeforeIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 3 {
		sc.Range(i, i+1, 1).Named("id").SaveAsParquet(fmt.Sprintf("t/%d.parquet", i))
	}
	type add struct{ path string }
	type metaData struct{ schemaString string }
	type action struct {
		add      *add
		metaData *metaData
	}
	for i, a := range []action{{metaData: &metaData{deltaSchema("id long")}}, {add: &add{"1.parquet"}}} {
		sc.Parallelize([]action{a}).SaveAsParquet(fmt.Sprintf("t/_delta_log/%020d.checkpoint.%010d.%010d.parquet", 10, i+1, 2))
	}
	putFile(t, fmt.Sprintf("t/_delta_log/%020d.checkpoint.%010d.%010d.parquet", 11, 1, 2), "half of a checkpoint")
	commit(t, 11, `{"add": {"path": "2.parquet"}}`)
	wantRows(t, sc.Read("t"), "[1 2]")
	commit(t, 12, `{"remove": {"path": "1.parquet"}}`, `{"remove": {"path": "2.parquet"}}`)
	if empty := sc.Read("t"); empty.Count() != 0 || fmt.Sprint(empty.Columns()) != "[id]" {
		t.Error(empty)
	}
}

func TestTablesThatAreNotUnderstoodAreRefused(t *testing.T) {
	const log = "t/_delta_log/00000000000000000000.json"
	table := deltaTable("id long")
	for _, c := range []struct{ data, log, text, path, want string }{
		{"t/a.parquet", log, table + `{"add": {"path": "a.parquet", "deletionVector": {"cardinality": 1}}}`, "t", "deletion vectors"},
		{"t/xy/a.parquet", log, strings.Replace(table, "}}\n", `, "configuration": {"delta.columnMapping.mode": "name"}}}`, 1), "t", "column mapping"},
		{"t/a.parquet", log, table + `{"protocol": {"minReaderVersion": 3, "readerFeatures": ["v2Checkpoint"]}}`, "t", "v2Checkpoint"},
		{"t/a.parquet", log, table + `{"add": `, "t", "damaged"},
		{"t/y=1/a.parquet", "t/.hoodie/hoodie.properties", "", "t", "Hudi"},
		{"t/2024/a.parquet", "t/.hoodie/hoodie.properties", "", "t", "Hudi"},
		{"t/2024/a.parquet", "t/2024/.hoodie_partition_metadata", "", "t/*/*.parquet", "Hudi"},
		{"t/data/a.parquet", "t/metadata/v1.metadata.json", "{}", "t", "Iceberg"},
		{"t/data/y=1/a.parquet", "t/metadata/v1.metadata.json", "{}", "t/data", "Iceberg"},
	} {
		t.Chdir(t.TempDir())
		sc.Range(0, 1, 1).Named("id").SaveAsParquet(c.data)
		putFile(t, c.log, c.text)
		if c.log == log {
			putFile(t, "t/deletion_vector_1.bin", "\x01")
		}
		wantFailure(t, c.want, func() { sc.Read(c.path) })
	}
}
