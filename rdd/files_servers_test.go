package rdd_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/internal/loopback"
	"github.com/gospark-shell/gospark/rdd"
)

// quirk is how a server answers request number n for a range, or false to answer as it should.
type quirk func(w http.ResponseWriter, body string, from, to int, n int64) bool

func partial(w http.ResponseWriter, status int, body string, from, to int, total any) bool {
	w.Header().Set("Content-Range", fmt.Sprintf("bytes %d-%d/%v", from, to, total))
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body[from:to+1]) // the client may have gone
	return true
}

func quirks() map[string]quirk {
	whole := func(w http.ResponseWriter, body string) bool {
		_, _ = io.WriteString(w, body)
		return true
	}
	return map[string]quirk{
		"ignores ranges after a while": func(w http.ResponseWriter, body string, _, _ int, n int64) bool { return n > 2 && whole(w, body) },
		"ignores every other range":    func(w http.ResponseWriter, body string, _, _ int, n int64) bool { return n%2 == 0 && whole(w, body) },
		"refuses ranges after a while": func(w http.ResponseWriter, _ string, _, _ int, n int64) bool {
			if n > 2 {
				w.WriteHeader(http.StatusRequestedRangeNotSatisfiable)
			}
			return n > 2
		},
		"sends a range as 200": func(w http.ResponseWriter, body string, from, to int, _ int64) bool {
			return partial(w, http.StatusOK, body, from, to, len(body))
		},
		"sends less": func(w http.ResponseWriter, body string, from, to int, _ int64) bool {
			return partial(w, http.StatusPartialContent, body, from, min(to, from+50_000), len(body))
		},
		"sends another range": func(w http.ResponseWriter, body string, from, to int, _ int64) bool {
			return partial(w, http.StatusPartialContent, body, from/2, to, len(body))
		},
		"does not know the size": func(w http.ResponseWriter, body string, from, to int, _ int64) bool {
			return partial(w, http.StatusPartialContent, body, from, to, "*")
		},
		"has a second mirror": func(w http.ResponseWriter, body string, from, to int, n int64) bool {
			if n > 3 {
				w.Header().Set("ETag", `"other"`)
			}
			return partial(w, http.StatusPartialContent, body, from, to, len(body))
		},
	}
}

func useS3At(t *testing.T, server *httptest.Server) {
	t.Cleanup(server.Close)
	for name, value := range loopback.AWSEnv(server.Listener.Addr().String()) {
		t.Setenv(name, value)
	}
}

func TestQuirkyServersGiveTheRightRows(t *testing.T) {
	const rows = 40_000
	body := numberedLines(rows)
	for name, answer := range quirks() {
		t.Run(name, func(t *testing.T) {
			var ranges, downloads atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("ETag", `"first"`)
				var from, to int
				if _, err := fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &from, &to); err != nil && r.Method == http.MethodGet {
					downloads.Add(1)
				} else if err == nil && answer(w, body, from, min(to, len(body)-1), ranges.Add(1)) {
					return
				}
				http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
			}))
			useS3At(t, server)
			for _, url := range []string{server.URL + "/a.csv", "s3://b/a.csv"} {
				ranges.Store(0)
				downloads.Store(0)
				wantSum(t, sc.CSV(url, 4), "n", rows)
				if downloads.Load() > 1 {
					t.Errorf("%s was downloaded %d times", url, downloads.Load())
				}
			}
		})
	}
}

func TestAListingThatCannotBeFinishedDeletesNothing(t *testing.T) {
	var changes atomic.Int64
	useS3At(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Query().Has("list-type"):
			_, _ = io.WriteString(w, "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>")
		case r.Method == http.MethodHead:
			w.WriteHeader(http.StatusNotFound)
		default:
			changes.Add(1)
		}
	})))
	pairs := sc.Parallelize([]rdd.Row{{1, 2}})
	wantFailure(t, "lists only some", func() { pairs.SaveAsTextFile("s3://b/sales") })
	wantFailure(t, "lists only some", func() { pairs.SaveAsCSV("s3://b/sales", rdd.PartitionedBy("key"), rdd.Overwrite) })
	if changes.Load() > 0 {
		t.Errorf("made %d changes", changes.Load())
	}
}

func TestAnObjectWithoutAnETagGetsNoIfMatch(t *testing.T) {
	var body atomic.Pointer[string]
	useS3At(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, sent := r.Header["If-Match"]; sent {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(*body.Load()))
	})))
	for _, n := range []string{"1", "2"} {
		body.Store(new("n\n" + n + "\n"))
		wantRows(t, sc.CSV("s3://b/a.csv"), "["+n+"]")
	}
}
