package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"testing"
)

// collect returns once the pacer has seen some collections.
func collect() {
	for range 5 {
		done := make(chan struct{})
		runtime.SetFinalizer(new(*int), func(**int) { close(done) })
		runtime.GC()
		<-done
	}
}

func TestPace(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC sets the pace")
	}
	columns := make([]byte, 2<<30) // never touched
	collect()
	if percent := read().percent; percent > 110 {
		t.Errorf("a large heap may grow by %d%%", percent)
	}
	runtime.KeepAlive(columns)

	defer debug.SetGCPercent(debug.SetGCPercent(7))
	collect()
	if percent := read().percent; percent != 7 {
		t.Errorf("the program chose 7%%, and has %d%%", percent)
	}
}

func TestRoom(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct{ heap, price, want float64 }{
		{5, 0, 8}, {24, 4, 16}, {800, 1, 272}, {100, 1000, 192},
	} {
		if got := room(c.heap*mb, c.price*mb) / mb; got != c.want {
			t.Errorf("a heap of %v MiB at a price of %v has a room of %v, not %v", c.heap, c.price, got, c.want)
		}
	}
}
