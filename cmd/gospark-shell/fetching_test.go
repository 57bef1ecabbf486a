package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/gospark-shell/gospark/internal/loopback"
)

func TestASelectiveFilterFetchesLittleOfSortedParquet(t *testing.T) {
	dir := t.TempDir()
	saved := shell(t, dir, "", "--native", "off", "-e", `sc.Range(0, 300_000, 1, 2).Map(func(i int) (id, noise int, price float64) {
		return i, i * i % 1_000_003, float64(i*i%977) / 8
	}).SaveAsParquet("sorted.parquet")`)
	file, err := os.Stat(filepath.Join(dir, "sorted.parquet"))
	if err != nil {
		t.Fatal(saved)
	}
	server := httptest.NewServer(http.StripPrefix("/bucket", http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	proxy := loopback.NewProxy(t, server.Listener.Addr().String())
	for name, value := range loopback.AWSEnv(proxy.Address) {
		t.Setenv(name, value)
	}
	got := shell(t, dir, "", "--master", "local[2]", "--format", "csv", "-e",
		`sc.Read("s3://bucket/sorted.parquet").Filter(func(id int) bool { return id >= 200_000 && id < 200_002 })`)
	if got.stdout != "id,noise,price\n200000,880003,16.75\n200001,280001,67.75\n" {
		t.Error(got)
	}
	if fetched := proxy.Received.Load(); fetched > file.Size()/10 {
		t.Errorf("fetched %d of %d bytes", fetched, file.Size())
	}
}
