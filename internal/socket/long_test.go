package socket

import (
	"errors"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

var errNoPlace = errors.New("no place for a long message")

// padded has its type last, so that the start of the message does not tell it.
func padded(kind string, size int) []byte {
	head, tail := `{"padding":"`, `","type":"`+kind+`"}`
	return []byte(head + strings.Repeat("x", size-len(head)-len(tail)) + tail)
}

func (p *pair) wantClose(code websocket.StatusCode, limit error) {
	p.t.Helper()
	if _, err := p.next(); websocket.CloseStatus(err) != code || len(p.messages) > 0 {
		p.t.Errorf("want %d and no message; got %v after %d", code, err, len(p.messages))
	}
	p.awaitClosed(limit)
	if p.held.Load() > 0 {
		p.t.Error("the place of the long message is still held")
	}
}

func TestARequestWithOptionsMayBeLong(t *testing.T) {
	p := connect(t, httptest.NewServer)
	for _, message := range [][]byte{
		padded("create", protocol.MaxLongMessage), padded("organize", protocol.MaxMessage+1), padded("ping", 40), padded("amend", protocol.MaxLongMessage),
	} {
		testbed.Must(t, p.client.Write(t.Context(), websocket.MessageText, message))
		testbed.Eventually(t, "the message", func() bool { return len(p.messages) == 1 })
		if got := <-p.messages; got != string(message) || p.held.Load() != 0 {
			t.Errorf("%d of %d bytes came, and %d places are held", len(got), len(message), p.held.Load())
		}
	}
}

func TestAnyOtherLongMessageClosesTheConnection(t *testing.T) {
	for _, message := range [][]byte{
		padded("queue", protocol.MaxMessage+1), padded("hello", protocol.MaxLongMessage), padded("create", protocol.MaxLongMessage+1),
		[]byte(`{"move":{"type":"create"},` + string(padded("move", 9000)[1:])),
	} {
		p := connect(t, httptest.NewServer)
		testbed.Must(t, p.client.Write(t.Context(), websocket.MessageText, message))
		p.wantClose(websocket.StatusMessageTooBig, errTooBig)
	}
}

func TestALongMessageNeedsAPlace(t *testing.T) {
	p := connect(t, httptest.NewServer)
	p.held.Store(-1)
	testbed.Must(t, p.client.Write(t.Context(), websocket.MessageText, padded("create", 9000)))
	p.wantClose(protocol.CloseFull, errNoPlace)
}

func TestALongMessageThatStallsLosesItsPlace(t *testing.T) {
	usual := longTimeout
	t.Cleanup(func() { longTimeout = usual })
	longTimeout = time.Millisecond
	p := connect(t, httptest.NewServer)
	unfinished, err := p.client.Writer(t.Context(), websocket.MessageText)
	testbed.Must(t, err)
	_, err = unfinished.Write(padded("create", 30_000))
	testbed.Must(t, err)
	p.wantClose(protocol.ClosePolicy, nil)
}
