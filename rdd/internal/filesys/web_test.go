package filesys

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/host"
)

func TestALongWaitIsCappedAndAnnounced(t *testing.T) {
	for _, seconds := range []string{"3600", "9999999999999"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", seconds)
			w.WriteHeader(http.StatusTooManyRequests)
		}))
		defer server.Close()
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		said, h := "", new(host.Host)
		h.Tell = func(r advice.Remark) { said = r.Text; giveUp() }
		if _, err := NewSet(Config{}).List(host.With(ctx, h), server.URL); err == nil || !strings.HasSuffix(said, "Trying again in 15s.") {
			t.Errorf("after %s seconds were asked for, it said %q and gave %v", seconds, said, err)
		}
	}
}
