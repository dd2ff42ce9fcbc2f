package webhooks

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/posting"
	"github.com/parlor/parlor/internal/testbed"
)

func endpointAt(t *testing.T, address string) *Endpoint {
	t.Helper()
	u, err := ParseURL(address)
	testbed.Must(t, err)
	secret, err := ParseSecret(testbed.WebhookSecret)
	testbed.Must(t, err)
	e := NewEndpoint(u, secret)
	t.Cleanup(e.Close)
	return e
}

func TestAHandshakeThatHangsIsHungUpOn(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testbed.Must(t, err)
	defer listener.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()

	if endpointAt(t, "https://"+listener.Addr().String()).Post(ctx, "a", nil) == nil {
		t.Fatal("a receiver that says nothing took the event")
	}

	conn, err := listener.Accept()
	testbed.Must(t, err)
	defer conn.Close()
	testbed.Must(t, conn.SetDeadline(time.Now().Add(tryWithin)))
	if _, err := io.Copy(io.Discard, conn); err != nil {
		t.Errorf("the connection outlives its try: %v", err)
	}
}

func TestRetryAfterIsHeededUpToAnHour(t *testing.T) {
	t.Parallel()
	in := func(d time.Duration) string { return time.Now().Add(d).UTC().Format(http.TimeFormat) }
	for _, c := range []struct {
		status      int
		header      string
		least, most time.Duration
	}{
		{429, "100", 100 * time.Second, 120 * time.Second},
		{503, in(10 * time.Minute), 9 * time.Minute, 12 * time.Minute},
		{503, "86400", time.Hour, time.Hour},
		{429, "99999999999999999999", time.Hour, time.Hour},
		{429, "Fri, 31 Dec 9999 23:59:59 GMT", time.Hour, time.Hour},
		{429, in(-time.Hour), time.Second, 2 * time.Second},
		{429, "0", time.Second, 2 * time.Second},
		{429, "-5", time.Second, 2 * time.Second},
		{503, "soon", time.Second, 2 * time.Second},
		{500, "100", time.Second, 2 * time.Second},
	} {
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", c.header)
			w.WriteHeader(c.status)
		}))
		err := endpointAt(t, receiver.URL).Post(t.Context(), "a", nil)
		receiver.Close()
		if wait := posting.RetryIn(1, err); err == nil || wait < c.least || wait > c.most {
			t.Errorf("%d with Retry-After: %s gives %v and a wait of %v", c.status, c.header, err, wait)
		}
	}
}

func TestEventsThatFailTogetherComeBackApart(t *testing.T) {
	t.Parallel()
	for _, tries := range []int{1, 5, 100} {
		waits := map[time.Duration]bool{}
		for range 100 {
			waits[posting.RetryIn(tries, errDown).Truncate(time.Millisecond)] = true
		}
		if len(waits) < 30 {
			t.Errorf("after %d tries, 100 events have only %d different waits", tries, len(waits))
		}
	}
}
