package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gospark-shell/gospark/internal/loopback"
	"github.com/gospark-shell/gospark/rdd"
)

func wantFailure(t *testing.T, want string, call func()) (message string) {
	t.Helper()
	message = fmt.Sprint(rdd.Try(call))
	if !strings.Contains(message, want) {
		t.Errorf("got %s, want %q", message, want)
	}
	return message
}

func wantRows(t *testing.T, r *rdd.RDD, want string) {
	t.Helper()
	if got := fmt.Sprint(r.Collect()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// wideTable has 40 columns, c0 to c39, of numbers that do not compress. The first counts the rows.
func wideTable(rows int) *rdd.RDD {
	random, names, table := rand.New(rand.NewPCG(1, 2)), make([]string, 40), make([]rdd.Row, rows)
	for c := range names {
		names[c] = fmt.Sprint("c", c)
		for i := range table {
			table[i] = append(table[i], []int{i, random.Int()}[min(c, 1)])
		}
	}
	return sc.Parallelize(table, 2).Named(names...)
}

func numberedLines(n int) string {
	text := []byte("n,text\n")
	for i := range n {
		text = fmt.Appendf(text, "%d,\"line\n%d\"\n", i, i)
	}
	return string(text)
}

func wantSum(t *testing.T, r *rdd.RDD, column string, rows int) {
	t.Helper()
	if got, want := r.Select(column).Sum(), float64(rows*(rows-1)/2); got != want {
		t.Errorf("the sum is %v, want %v", got, want)
	}
}

// site serves one file at every path, and counts the requests.
type site struct {
	*loopback.Proxy
	file     atomic.Pointer[string]
	requests atomic.Int64
}

func serveFile(t *testing.T, text string, ranges bool) *site {
	s := new(site)
	s.file.Store(&text)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text := *s.file.Load()
		switch _, password, _ := r.BasicAuth(); {
		case s.requests.Add(1) == 1 && strings.Contains(r.URL.Path, "busy"):
			w.WriteHeader(http.StatusServiceUnavailable)
		case strings.Contains(r.URL.Path, "private") && (password != "hunter2" || r.URL.RawQuery != "ids=1,2&sig=s3cret"):
			w.WriteHeader(http.StatusForbidden)
		case ranges:
			w.Header().Set("ETag", fmt.Sprintf(`"%x"`, text[:min(len(text), 8)]))
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(text))
		default:
			_, _ = w.Write([]byte(text)) // the client may have gone
		}
	}))
	t.Cleanup(server.Close)
	s.Proxy = loopback.NewProxy(t, server.Listener.Addr().String())
	return s
}

func TestAServerWithRangesSendsOnlyTheColumnsUsed(t *testing.T) {
	t.Chdir(t.TempDir())
	wideTable(10_000).SaveAsParquet("wide.parquet")
	file := fileText(t, "wide.parquet")
	s := serveFile(t, file, true)
	wantSum(t, sc.Read("http://"+s.Address+"/wide.parquet?v=1").Select("c0", "c7"), "c0", 10_000)
	if got := s.Received.Load(); got > int64(len(file))/10 {
		t.Errorf("fetched %d of %d bytes", got, len(file))
	}
}

func TestAServerWithoutRangesIsAskedOnceForEachOpening(t *testing.T) {
	s := serveFile(t, numberedLines(300_000), false) // too large to be kept in memory
	table := sc.Read("http://" + s.Address + "/a.csv")
	s.file.Store(new(numberedLines(5)))
	for range 2 {
		wantSum(t, table, "n", 300_000)
	}
	wantSum(t, sc.Read("http://"+s.Address+"/a.csv"), "n", 5)
	if got := s.requests.Load(); got != 2 {
		t.Errorf("made %d requests", got)
	}
}

func TestAWebFileOutlastsFailures(t *testing.T) {
	s := serveFile(t, numberedLines(60_000), true)
	s.CutAfter(150_000)
	table := sc.CSV("http://"+s.Address+"/busy.csv", 3)
	wantSum(t, table, "n", 60_000)
	if s.Cuts.Load() == 0 {
		t.Error("no connection was cut")
	}
	s.CutAfter(0)
	other := "N" + (*s.file.Load())[1:]
	s.file.Store(&other)
	wantFailure(t, "has changed", func() { table.Count() })

	whole := serveFile(t, numberedLines(60_000), false)
	whole.CutAfter(150_000)
	wantFailure(t, "the connection broke", func() { sc.TextFile("http://" + whole.Address + "/a") })
}

func TestSecretsReachTheServerAndNoMessage(t *testing.T) {
	s := serveFile(t, "a,b\n1,2\n3,4,5\n6,7\n", true)
	url := "http://ann:hunter2@" + s.Address + "/private.csv?ids=1,2&sig=s3cret"
	wantRows(t, sc.WholeTextFiles(url).Keys(), "[http://ann:***@"+s.Address+"/private.csv?ids=1,2&sig=***]")
	text := fmt.Sprint(
		wantFailure(t, "has 3 cells", func() { sc.Read(url) }),
		wantFailure(t, "403 Forbidden", func() { sc.Read(url + "x") }),
		wantFailure(t, "not a Parquet file", func() { sc.Parquet(url) }),
		wantFailure(t, "not written", func() { sc.Range(0, 1, 1).SaveAsCSV(url) }))
	if strings.Contains(text, "hunter2") || strings.Contains(text, "s3cret") {
		t.Error(text)
	}
}

func TestS3(t *testing.T) {
	server := loopback.StartS3(t)
	for name, test := range map[string]func(*testing.T, loopback.S3, *loopback.Proxy){
		"formats": s3Formats, "folders": s3Folders, "long listing": s3LongListing, "delta": s3Delta, "columns": s3Columns,
		"cut connection": s3CutConnection, "changed object": s3ChangedObject, "refusals": s3Refusals, "failed save": s3FailedSave,
	} {
		t.Run(name, func(t *testing.T) {
			proxy := loopback.NewProxy(t, server.Address)
			for name, value := range loopback.AWSEnv(proxy.Address) {
				t.Setenv(name, value)
			}
			test(t, server, proxy)
		})
	}
}

func put(t *testing.T, server loopback.S3, key, text string) {
	if err := server.Put(t.Context(), key, text); err != nil {
		t.Fatal(err)
	}
}

func s3Formats(t *testing.T, _ loopback.S3, _ *loopback.Proxy) {
	table := sc.Parallelize([]rdd.Row{{"a", 1}, {"b", nil}}, 2).Named("k", "n")
	table.SaveAsCSV("s3://data/formats/a b+ü.csv.gz")
	table.SaveAsJSON("s3a://data/formats/a.json")
	table.SaveAsParquet("s3://data/formats/a.parquet")
	table.SaveAsExcel("s3://data/formats/a.xlsx")
	for _, name := range []string{"a b+ü.csv.gz", "a.json", "*.parquet", "a.{xlsx,xls}"} {
		wantRows(t, sc.Read("s3://data/formats/"+name), "[(a,1) (b,null)]")
	}
	wantFailure(t, `would lose "Sheet1"`, func() { table.SaveAsExcel("s3://data/formats/a.xlsx", rdd.Overwrite, rdd.Sheet("2024")) })
	table.SaveAsExcel("s3://data/formats/a.xlsx", rdd.Overwrite)
	wantFailure(t, "pass rdd.Overwrite", func() { table.SaveAsJSON("s3://data/formats/a.json") })
	sc.JSON("s3://data/formats/a.json").DropNulls().SaveAsJSON("s3://data/formats/a.json", rdd.Overwrite)
	wantRows(t, sc.JSON("s3://data/formats/a.json"), "[(a,1)]")

	// This is large enough to go up in parts.
	line := strings.Repeat("x", 1<<20)
	sc.Range(0, 20, 1, 2).Map(func(int) string { return line }).SaveAsCSV("s3://data/formats/large.csv")
	if got := sc.TextFile("s3://data/formats/large.csv").Filter(func(s string) bool { return s == line }).Count(); got != 20 {
		t.Errorf("read %d lines back", got)
	}
}

func s3Folders(t *testing.T, server loopback.S3, _ *loopback.Proxy) {
	sc.Range(0, 3, 1, 2).SaveAsTextFile("s3://data/lines")
	if got := fmt.Sprint(server.Keys(t, "lines/")); got != "[lines/_SUCCESS lines/part-00000 lines/part-00001]" {
		t.Error(got)
	}
	wantRows(t, sc.TextFile("s3://data/lines/"), "[0 1 2]")
	wantRows(t, sc.TextFile("s3://data/lin?s"), "[0 1 2]")
	wantFailure(t, "already exists", func() { sc.Range(0, 1, 1).SaveAsTextFile("s3://data/lines") })

	sales := sc.Parallelize([]rdd.Row{{2023, "a/b", 1}, {2024, "c", 2}}, 2).Named("year", "tag", "n")
	sales.SaveAsParquet("s3://data/sales", rdd.PartitionedBy("year", "tag"))
	put(t, server, "sales/_temporary/0/x.parquet", "not data")
	wantRows(t, sc.Read("s3://data/sales"), "[(1,2023,a/b) (2,2024,c)]")
	wantRows(t, sc.Parquet("s3://data/sales/**/*"), "[1 2]")
	wantRows(t, sc.Parquet("s3://data/sales/*/tag=c"), "[2]")
	later := sc.Read("s3://data/sales").Filter(func(_, year int, _ string) bool { return year > 2023 })
	wantFailure(t, "holds _temporary/0/x.parquet", func() { later.SaveAsParquet("s3://data/sales", rdd.PartitionedBy("year"), rdd.Overwrite) })
	sales.SaveAsParquet("s3://data/again", rdd.PartitionedBy("year", "tag"))
	later.SaveAsParquet("s3://data/again", rdd.PartitionedBy("year"), rdd.Overwrite)
	wantRows(t, sc.Read("s3://data/again"), "[(2,c,2024)]")
}

func s3Delta(t *testing.T, server loopback.S3, _ *loopback.Proxy) {
	for i, name := range []string{"old", "new"} {
		sc.Range(i, i+1, 1).Named("id").SaveAsParquet("s3://data/delta/" + name + ".parquet")
	}
	put(t, server, "delta/_delta_log/00000000000000000000.json", deltaTable("id long")+`{"add": {"path": "new.parquet"}}`)
	wantRows(t, sc.Read("s3://data/delta"), "[1]")
	wantRows(t, sc.Read("s3://data/delta/*.parquet"), "[1]")
}

func s3LongListing(t *testing.T, server loopback.S3, _ *loopback.Proxy) {
	const objects = 1100
	var puts errgroup.Group
	puts.SetLimit(2)
	for i := range objects {
		puts.Go(func() error {
			return server.Put(t.Context(), fmt.Sprintf("many/%04d.csv", i), fmt.Sprintf("n\n%d\n", i))
		})
	}
	if err := puts.Wait(); err != nil {
		t.Fatal(err)
	}
	wantSum(t, sc.Read("s3://data/many"), "n", objects)
	if got := sc.TextFile("s3://data/many/*9.csv").GetNumPartitions(); got != objects/10 {
		t.Errorf("the glob found %d objects", got)
	}
}

func s3Columns(t *testing.T, server loopback.S3, proxy *loopback.Proxy) {
	path := t.TempDir() + "/wide.parquet"
	wideTable(10_000).SaveAsParquet(path)
	file := fileText(t, path)
	put(t, server, "wide.parquet", file)
	if got := len(sc.Parquet("s3://data/wide.parquet").Select("c0", "c20").Collect()); got != 10_000 {
		t.Errorf("read %d rows", got)
	}
	t.Logf("two of 40 columns took %d of %d bytes", proxy.Received.Load(), len(file))
	if proxy.Received.Load() > int64(len(file))/10 {
		t.Fail()
	}
}

func s3CutConnection(t *testing.T, server loopback.S3, proxy *loopback.Proxy) {
	put(t, server, "cut.csv", numberedLines(60_000))
	proxy.CutAfter(200_000)
	wantSum(t, sc.CSV("s3://data/cut.csv", 2), "n", 60_000)
	if proxy.Cuts.Load() == 0 {
		t.Error("no connection was cut")
	}
}

func s3ChangedObject(t *testing.T, server loopback.S3, _ *loopback.Proxy) {
	put(t, server, "changing.csv", "n\n1\n")
	table, lines := sc.CSV("s3://data/changing.csv"), sc.TextFile("s3://data/changing.csv")
	put(t, server, "changing.csv", "n\n2\n")
	wantFailure(t, "changing.csv: it has changed", func() { table.Collect() })
	wantFailure(t, "changing.csv: it has changed", func() { lines.Collect() })
	wantRows(t, sc.CSV("s3://data/changing.csv"), "[2]")
}

func s3Refusals(t *testing.T, _ loopback.S3, _ *loopback.Proxy) {
	wantFailure(t, "s3://data/absent.csv: no such file", func() { sc.CSV("s3://data/absent.csv") })
	wantFailure(t, "no file matches s3://data/absent*", func() { sc.CSV("s3://data/absent*") })
	wantFailure(t, "s3a://id:***@data/a: write it as", func() { sc.CSV("s3a://id:s3cret@data/a") })
	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	wantFailure(t, "s3://data/ready: S3 refused access", func() { sc.TextFile("s3://data/ready") })
	wantFailure(t, "check the AWS credentials", func() { sc.Range(0, 1, 1).SaveAsCSV("s3://data/new.csv") })
	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	wantFailure(t, "no AWS credentials", func() { sc.TextFile("s3://data/ready") })
}

func s3FailedSave(t *testing.T, server loopback.S3, _ *loopback.Proxy) {
	failing := sc.Range(0, 6, 1, 6).Map(func(x int) (int, int, error) { return x, x, map[int]error{5: os.ErrInvalid}[x] })
	wantFailure(t, "invalid", func() { failing.SaveAsTextFile("s3://data/failed/text") })
	wantFailure(t, "invalid", func() { failing.SaveAsCSV("s3://data/failed/a.csv") })
	wantFailure(t, "invalid", func() { failing.SaveAsJSON("s3://data/failed/b", rdd.PartitionedBy("key")) })
	if left := server.Keys(t, "failed/"); left != nil {
		t.Errorf("left %q", left)
	}
}
