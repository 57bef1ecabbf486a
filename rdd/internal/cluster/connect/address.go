package connect

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// Address is a parsed sc:// URL. It prints without its parameters, since any of
// them may be a secret.
type Address struct {
	host, port  string
	tls         bool
	roots       *x509.CertPool // nil for the system's
	user, agent string
	headers     map[string]string // sent with every call
}

const defaultPort = "15002"

// ParseAddress reads sc://host:port/;name=value;name=value. Its errors never
// quote the URL.
func ParseAddress(master string) (Address, error) {
	malformed := errors.New("the master URL must look like sc://host:port or sc://host:port/;use_ssl=true;token=TOKEN")
	server, parameters, _ := strings.Cut(master, ";")
	parsed, err := url.Parse(server)
	if err != nil || parsed.Scheme != "sc" || parsed.Hostname() == "" || parsed.User != nil ||
		len(parsed.Path) > 1 || parsed.RawQuery != "" || parsed.Fragment != "" {
		return Address{}, malformed
	}
	a := Address{host: parsed.Hostname(), port: cmp.Or(parsed.Port(), defaultPort), agent: "gospark-shell", headers: map[string]string{}}
	a.user = cmp.Or(os.Getenv("SPARK_USER"), os.Getenv("USER"), os.Getenv("USERNAME"))
	token := os.Getenv("SPARK_CONNECT_AUTHENTICATE_TOKEN")
	for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == ';' }) {
		name, escaped, ok := strings.Cut(parameter, "=")
		value, err := url.PathUnescape(escaped)
		if !ok || err != nil {
			return Address{}, malformed
		}
		if name == "token" {
			token = value
		} else if err := a.set(name, value); err != nil {
			return Address{}, err
		}
	}
	if token != "" {
		// As in Spark's own clients, a token leaves this machine only under TLS.
		a.headers["authorization"], a.tls = "Bearer "+token, a.tls || !a.loopback()
	}
	return a, nil
}

func (a *Address) set(name, value string) (err error) {
	switch name {
	case "use_ssl":
		if a.tls, err = strconv.ParseBool(value); err != nil {
			return errors.New("use_ssl in the master URL must be true or false")
		}
	case "user_id":
		a.user = value
	case "user_agent":
		a.agent = value
	case "session_id", "grpc_max_message_size":
		return fmt.Errorf("%s in the master URL is not supported", name)
	default:
		a.headers[name] = value
	}
	return nil
}

func (a Address) loopback() bool { return a.host == "localhost" || net.ParseIP(a.host).IsLoopback() }

func (a Address) String() string { return "sc://" + net.JoinHostPort(a.host, a.port) }

// hide removes the token from text that came from the server.
func (a Address) hide(text string) string {
	if token, ok := strings.CutPrefix(a.headers["authorization"], "Bearer "); ok {
		return strings.ReplaceAll(text, token, "***")
	}
	return text
}
