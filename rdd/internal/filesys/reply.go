package filesys

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	// resumes is how often in a row a broken response is asked for again. The HTTP
	// libraries retry a request, but not a body that they have handed over.
	resumes = 4
	// patience is how long a server may say nothing.
	patience = time.Minute
)

// span is a range of a file's bytes. The zero span stands for the whole file.
type span struct{ offset, length int64 }

// header spells the span as a Range header does.
func (s span) header() string { return fmt.Sprintf("bytes=%d-%d", s.offset, s.offset+s.length-1) }

// getter requests a span of one file. It fails with errNoRange if a range is refused.
type getter func(ctx context.Context, want span) (reply, error)

// reply is a server's answer to a request for bytes, from the web or from S3.
type reply struct {
	status       int
	contentRange string
	length       int64 // of the body, or -1
	version      string
	body         io.ReadCloser
}

// part returns the span that the body is, and the size of its file. It reports
// false unless the status, the Content-Range and the length agree on that.
func (r reply) part() (sent span, size int64, ok bool) {
	var last int64
	_, err := fmt.Sscanf(strings.ToLower(r.contentRange), "bytes %d-%d/%d", &sent.offset, &last, &size)
	sent.length = last - sent.offset + 1
	return sent, size, err == nil && r.status == http.StatusPartialContent && sent.length > 0 && last < size &&
		(r.length < 0 || r.length == sent.length)
}

// isWhole reports whether the body is all of the file.
func (r reply) isWhole() bool {
	if r.contentRange == "" {
		return r.status == http.StatusOK
	}
	r.status = http.StatusPartialContent
	sent, size, ok := r.part()
	return ok && sent.length == size
}

// sameVersion allows for the servers that quote an ETag in one place and not in another.
func sameVersion(a, b string) bool { return strings.Trim(a, `"`) == strings.Trim(b, `"`) }

// download copies a whole file, from the start again if the connection breaks. It
// takes the reply in hand, if there is one, before it makes a request.
func download(ctx context.Context, get getter, newSpool func() *Spool, answer *reply) (_ *Spool, version string, _ error) {
	for attempt := 0; ; attempt, answer = attempt+1, nil {
		if answer == nil {
			next, err := get(ctx, span{})
			if err != nil {
				return nil, "", err
			}
			answer = &next
		}
		spool, err := newSpool(), errors.New("the server sends only a part of it")
		if answer.isWhole() {
			_, err = io.Copy(spool, watched{ctx, answer.body, false})
		}
		answer.body.Close()
		if _, broken := errors.AsType[brokenBody](err); !broken || attempt == resumes {
			return spool, answer.version, err
		}
	}
}

// brokenBody is a response that ended early. It does not wrap io.ErrUnexpectedEOF,
// which readers take for a file that is cut short.
type brokenBody struct{ cause string }

func (b brokenBody) Error() string {
	return "the connection broke in the middle of the file: " + b.cause
}

// watched is the body of a response. A read fails with brokenBody if the connection
// breaks or stalls.
type watched struct {
	ctx   context.Context
	body  io.ReadCloser
	exact bool // the reader asks for no more than there must be
}

func (w watched) Read(p []byte) (int, error) {
	stall := time.AfterFunc(patience, func() { w.body.Close() })
	defer stall.Stop()
	n, err := w.body.Read(p)
	switch {
	case err == nil, errors.Is(err, io.EOF) && (!w.exact || n == len(p)):
		return n, err
	case w.ctx.Err() != nil:
		return n, w.ctx.Err()
	}
	return n, brokenBody{err.Error()}
}

// rootCause returns the innermost error, which says what happened without the
// layers of a client's wrapping and without the URL, which may hold a secret.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the server hung up")
	}
	return err
}
