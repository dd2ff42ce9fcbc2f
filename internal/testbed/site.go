package testbed

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Site is a Parlor as its clients reach it: a node, a proxy or an httptest server.
type Site struct {
	// URL is the base, with no slash at its end.
	URL string
	// Header is sent with every request and handshake.
	Header http.Header
	TLS    *tls.Config

	from net.Addr
}

// From gives the site as reached from another loopback address.
func (s Site) From(ip string) Site {
	s.from = &net.TCPAddr{IP: net.ParseIP(ip)}
	return s
}

// With gives the site with one more header.
func (s Site) With(name, value string) Site {
	if s.Header = s.Header.Clone(); s.Header == nil {
		s.Header = http.Header{}
	}
	s.Header.Add(name, value)
	return s
}

// Response is the reply to an HTTP request.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Fetch makes a request without a body.
func (s Site) Fetch(method, path string) (Response, error) { return s.Send(method, path, "") }

// Send makes a request with a body.
func (s Site) Send(method, path, body string) (Response, error) {
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	if s.Header != nil {
		request.Header = s.Header
	}
	response, err := s.client().Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	return Response{response.StatusCode, response.Header, string(reply)}, err
}

// Status gives the status of a GET, or 0 if there is no answer.
func (s Site) Status(path string) int {
	response, _ := s.Fetch(http.MethodGet, path)
	return response.Status
}

// Get gives the body of a page that must be there.
func (s Site) Get(t testing.TB, path string) string {
	t.Helper()
	response, err := s.Fetch(http.MethodGet, path)
	if err == nil && response.Status != http.StatusOK {
		err = fmt.Errorf("GET %s: %d %s", path, response.Status, response.Body)
	}
	Must(t, err)
	return response.Body
}

// JSON is Get for the API.
func (s Site) JSON(t testing.TB, path string) gjson.Result {
	t.Helper()
	return gjson.Parse(s.Get(t, path))
}

// client keeps no idle connection, which would outlive the test.
func (s Site) client() *http.Client {
	dialer := net.Dialer{LocalAddr: s.from}
	return &http.Client{
		Timeout:   Patience,
		Transport: &http.Transport{DialContext: dialer.DialContext, TLSClientConfig: s.TLS, DisableKeepAlives: true},
	}
}
