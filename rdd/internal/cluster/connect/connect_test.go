package connect

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/gospark-shell/gospark/rdd/internal/cluster/connect/pb"
)

const secret = "s3cret"

// mock is a server that greets as Spark does, and runs no query.
type mock struct {
	version, token string
	execute        func() error
	server         *grpc.Server
}

func (m *mock) serve(t *testing.T, options ...grpc.ServerOption) (url string) {
	t.Setenv("SPARK_CONNECT_AUTHENTICATE_TOKEN", "")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	m.server = grpc.NewServer(append(options, grpc.UnknownServiceHandler(m.handle))...)
	go func() { _ = m.server.Serve(listener) }()
	t.Cleanup(m.server.Stop)
	return "sc://" + listener.Addr().String()
}

func (m *mock) handle(_ any, stream grpc.ServerStream) error {
	if got := strings.Join(metadata.ValueFromIncomingContext(stream.Context(), "authorization"), ""); m.token != "" && got != "Bearer "+m.token {
		return status.Errorf(codes.Unauthenticated, "%s is not valid", got)
	}
	if method, _ := grpc.MethodFromServerStream(stream); method == service+"ExecutePlan" {
		return m.execute()
	}
	return stream.SendMsg(&pb.AnalyzeResponse{Version: &pb.AnalyzeResponse_Version{Text: m.version}, ServerSessionId: uuid.NewString()})
}

func open(t *testing.T, url string) (*Session, error) {
	address, err := ParseAddress(url)
	if err != nil {
		return nil, err
	}
	s, err := Open(t.Context(), address, nil)
	if err == nil {
		t.Cleanup(s.Close)
	}
	return s, err
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
		t.Errorf("got %v, want %q and no token", err, want)
	}
}

func TestAddresses(t *testing.T) {
	t.Setenv("SPARK_CONNECT_AUTHENTICATE_TOKEN", "")
	for url, want := range map[string]string{
		"sc://spark.test": "sc://spark.test:15002 false map[]",
		"sc://[::1]:1/":   "sc://[::1]:1 false map[]",
		"sc://spark.test:443/;use_ssl=true;user_id=a;x-cluster=b%3Bc": "sc://spark.test:443 true map[x-cluster:b;c]",
		"sc://spark.test/;use_ssl=false;token=a+b==":                  "sc://spark.test:15002 true map[authorization:Bearer a+b==]",
		"sc://localhost/;token=a":                                     "sc://localhost:15002 false map[authorization:Bearer a]",
	} {
		if a, err := ParseAddress(url); err != nil || fmt.Sprint(a, a.tls, a.headers) != want {
			t.Errorf("%s: got %v %v %v, %v", url, a, a.tls, a.headers, err)
		}
	}
	for _, url := range []string{"sc://:1/;token=", "sc://h:x/;token=", "sc://h/?token=", "sc://h/token=", "sc://h/;", "sc://h/;token=%zz", "sc://h/;use_ssl="} {
		_, err := ParseAddress(url + secret)
		wantError(t, err, "the master URL")
	}
}

func TestServersThatWillNotDo(t *testing.T) {
	_, err := open(t, (&mock{version: "4.0.1"}).serve(t))
	wantError(t, err, `runs Spark "4.0.1"`)

	guarded := (&mock{version: "4.1.2", token: "right"}).serve(t)
	_, err = open(t, guarded+"/;token="+secret)
	wantError(t, err, "refused access")
	if _, err = open(t, guarded+"/;token=right"); err != nil {
		t.Error(err)
	}
	_, err = open(t, guarded+"/;use_ssl=true")
	wantError(t, err, "does not speak TLS")

	gone := new(mock)
	url := gone.serve(t)
	gone.server.Stop()
	_, err = open(t, url+"/;token="+secret)
	wantError(t, err, "cannot reach Spark Connect at "+url)
}

func TestTLS(t *testing.T) {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		t.Fatal(err)
	}
	url := (&mock{version: "5.0.0", token: secret}).serve(t, grpc.Creds(credentials.NewServerTLSFromCert(&tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key})))
	_, err = open(t, url)
	wantError(t, err, "use_ssl=true")
	url += "/;use_ssl=true;token=" + secret
	_, err = open(t, url)
	wantError(t, err, "certificate")

	address, _ := ParseAddress(url)
	certificate, _ := x509.ParseCertificate(der)
	address.roots = x509.NewCertPool()
	address.roots.AddCert(certificate)
	s, err := Open(t.Context(), address, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Close()
}

func TestFailuresOfAQuery(t *testing.T) {
	m := &mock{version: "4.1.0"}
	failures := make(chan error, 1)
	m.execute = func() error {
		err := <-failures
		if errors.Is(err, os.ErrClosed) {
			m.server.Stop()
		}
		return err
	}
	s, err := open(t, m.serve(t))
	if err != nil {
		t.Fatal(err)
	}
	query := func(failure error) error {
		failures <- failure
		return s.Exec(t.Context(), "SELECT 1")
	}
	wantError(t, query(status.Error(codes.Internal, "[INVALID_HANDLE.SESSION_CLOSED] It is closed.")), ErrSessionLost.Error())
	err = query(status.Error(codes.Internal, "Task 0 failed, most recent failure: No space\nleft\n\tat java.io.File"))
	if err == nil || err.Error() != "Spark failed: No space left" {
		t.Error(err)
	}
	wantError(t, query(os.ErrClosed), "lost the connection")
}
