// Package posting sends a job's request to another server, and says when to try again.
package posting

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/parlor/parlor/internal/outside"
)

// connectWithin bounds a dial, and a TLS handshake. The end of a request's context stops neither.
const connectWithin = 7 * time.Second

// Client follows no redirect, and reads only the beginning of a reply.
type Client struct{ http http.Client }

// NewClient makes one with at most so many connections to each host.
func NewClient(conns int) *Client {
	transport := &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            outside.Dialer((&net.Dialer{Timeout: connectWithin}).DialContext),
		TLSHandshakeTimeout:    connectWithin,
		MaxConnsPerHost:        conns,
		MaxIdleConnsPerHost:    conns,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: 64 << 10,
	}
	return &Client{http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// StatusError is an answer other than success.
type StatusError struct {
	Status int
	// Wait is how long a busy server has asked to be left alone, or 0.
	Wait time.Duration
}

func (e StatusError) Error() string {
	return fmt.Sprintf("it answered %d %s", e.Status, http.StatusText(e.Status))
}

// Send makes one try, which only the request's context bounds. No error quotes the URL, which may hold a secret.
func (c *Client) Send(request *http.Request) error {
	request.Header.Set("User-Agent", "Parlor")
	response, err := c.http.Do(request)
	if err != nil {
		return errors.Unwrap(err) // a *url.Error, less its URL
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // so that the connection can be used again
	switch status := response.StatusCode; {
	case status/100 == 2:
		return nil
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		return StatusError{status, retryAfter(response.Header)}
	default:
		return StatusError{Status: status}
	}
}

// Close hangs up.
func (c *Client) Close() { c.http.CloseIdleConnections() }
