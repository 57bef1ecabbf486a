package filesys

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/secret"
)

const (
	// longestWait caps the wait that a server's Retry-After asks for. One of quietWait or more is announced.
	longestWait, quietWait = 15 * time.Second, 2 * time.Second
	maxRedirects           = 10
)

// web is the files of HTTP servers. One that is served in ranges is read where it
// is; any other is downloaded when it is opened.
type web struct {
	single
	remotes remotes `wire:"-"`

	mu        sync.Mutex            `wire:"-"`
	client    *retryablehttp.Client `wire:"-"`
	downloads map[string]File       `wire:"-"` // by URL, those whose version shows when they are stale
}

func (w *web) connect() *retryablehttp.Client {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.client == nil {
		w.client = retryablehttp.NewClient()
		w.client.Logger, w.client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
		w.client.RetryMax, w.client.RetryWaitMin, w.client.Backoff = 3, 200*time.Millisecond, backoff
		w.client.HTTPClient.CheckRedirect = redirect
		if transport, ok := w.client.HTTPClient.Transport.(*http.Transport); ok {
			// A download must have the bytes that a range has, and ranges are never compressed on the way.
			transport.ResponseHeaderTimeout, transport.DisableCompression = patience, true
		}
	}
	return w.client
}

func backoff(least, most time.Duration, attempt int, response *http.Response) time.Duration {
	wait := retryablehttp.DefaultBackoff(least, most, attempt, response)
	if wait < 0 || wait > longestWait { // a huge number of seconds overflows
		wait = longestWait
	}
	if response != nil && wait >= quietWait {
		host.From(response.Request.Context()).Warn("%s answered %s. Trying again in %s.", response.Request.URL.Host, response.Status, wait.Round(time.Second))
	}
	return wait
}

// redirect keeps the first URL, which may hold a token, from the next server.
func redirect(next *http.Request, before []*http.Request) error {
	next.Header.Del("Referer")
	if len(before) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects) // retryablehttp knows these words, and gives up
	}
	return nil
}

func (w *web) getter(url string) getter {
	return func(ctx context.Context, want span) (reply, error) {
		request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return reply{}, errors.New("it is not a valid URL")
		}
		if want.length > 0 {
			request.Header.Set("Range", want.header())
		}
		response, err := w.connect().Do(request)
		if response == nil || err != nil && response.StatusCode < http.StatusBadRequest {
			return reply{}, cmp.Or(ctx.Err(), fmt.Errorf("cannot fetch it: %w", rootCause(err)))
		}
		if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusPartialContent {
			version := cmp.Or(response.Header.Get("ETag"), response.Header.Get("Last-Modified"))
			return reply{response.StatusCode, response.Header.Get("Content-Range"), response.ContentLength, version, response.Body}, nil
		}
		response.Body.Close()
		if want.length > 0 && mayRefuseRange(response.StatusCode) {
			return reply{}, errNoRange
		}
		return reply{}, fmt.Errorf("the server answered %s", response.Status)
	}
}

// mayRefuseRange reports whether a failure could be due to the Range header. Servers use many statuses for that.
func mayRefuseRange(status int) bool {
	switch status {
	case http.StatusUnauthorized, http.StatusNotFound, http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return false
	}
	return true
}

// Stat implements System. It asks with GET, since a signed URL allows no HEAD.
func (w *web) Stat(ctx context.Context, url string) (File, error) {
	answer, err := w.getter(url)(ctx, span{0, 1})
	switch {
	case errors.Is(err, errNoRange):
		return w.download(ctx, url, nil)
	case err != nil:
		return File{}, err
	case answer.isWhole():
		return w.download(ctx, url, &answer)
	}
	answer.body.Close()
	sent, size, ok := answer.part()
	if !ok || sent.offset != 0 {
		return w.download(ctx, url, nil)
	}
	f := File{System: w, Path: url, Name: secret.Hide(url), Size: size, Version: answer.version, Remote: true}
	w.remotes.forget(f)
	return f, nil
}

// download returns a copy of a file: the last one, if the reply in hand shows that it is still good.
func (w *web) download(ctx context.Context, url string, answer *reply) (File, error) {
	w.mu.Lock()
	f, kept := w.downloads[url]
	w.mu.Unlock()
	if kept && answer != nil && answer.version == f.Version && answer.length == f.Size {
		answer.body.Close()
		return f, nil
	}
	spool, version, err := download(ctx, w.getter(url), w.remotes.set.NewSpool, answer)
	if err != nil {
		return File{}, err
	}
	f = spool.File(secret.Hide(url))
	if f.Version = version; version != "" {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.downloads[url] = f
	}
	return f, nil
}

// Open implements System.
func (w *web) Open(ctx context.Context, f File) (Handle, error) {
	return w.remotes.open(ctx, f, w.getter(f.Path)), nil
}
