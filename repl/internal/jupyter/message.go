package jupyter

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
)

const (
	protocolVersion = "5.3"
	delimiter       = "<IDS|MSG>"
)

// content is the body of a message that the kernel sends.
type content = map[string]any

// request is a message from a client.
type request struct {
	from    *peer
	route   [][]byte // the frames before the delimiter, which a reply repeats
	header  json.RawMessage
	kind    string
	content json.RawMessage

	session    string
	sent, came time.Time // by the client's clock, if it gave a date, and by ours
}

// read decodes the request's content.
func (r request) read(into any) error {
	if err := json.Unmarshal(r.content, into); err != nil {
		return fmt.Errorf("this %s is malformed: %w", r.kind, err)
	}
	return nil
}

// signer writes and checks the messages of one kernel.
type signer struct {
	key     []byte
	session string
}

func (s signer) sign(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, s.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s signer) parse(from *peer, frames [][]byte) (request, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, []byte(delimiter)) })
	if at < 0 || len(frames) < at+6 {
		return request{}, errors.New("it lacks some of its frames")
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if len(s.key) > 0 && !hmac.Equal(signature, s.sign(parts)) {
		return request{}, errors.New("its signature is wrong")
	}
	var header struct {
		Kind          string `json:"msg_type"`
		Session, Date any
	}
	if json.Unmarshal(parts[0], &header) != nil || header.Kind == "" {
		return request{}, errors.New("its header names no msg_type")
	}
	sent, _ := time.Parse(time.RFC3339Nano, fmt.Sprint(header.Date))
	return request{from, frames[:at], parts[0], header.Kind, parts[3], fmt.Sprint(header.Session), sent, time.Now()}, nil
}

// frames returns a message that answers parent, or is caused by it.
func (s signer) frames(route [][]byte, kind string, parent request, body content) [][]byte {
	header := content{"msg_id": uuid.NewString(), "session": s.session, "username": "kernel", "msg_type": kind,
		"version": protocolVersion, "date": time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")}
	parts := [][]byte{encode(header), parent.header, []byte("{}"), encode(body)}
	if parent.header == nil {
		parts[1] = []byte("{}")
	}
	return slices.Concat(route, [][]byte{[]byte(delimiter), s.sign(parts)}, parts)
}

func encode(body content) []byte {
	data, _ := json.Marshal(body) // it is text and numbers
	return data
}
