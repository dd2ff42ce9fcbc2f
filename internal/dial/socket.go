package dial

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

// A HandshakeError is an HTTP answer where a WebSocket was asked for.
type HandshakeError struct {
	URL    string
	Status int
}

func (e *HandshakeError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.URL, e.Status, http.StatusText(e.Status))
}

// Socket opens a WebSocket. The context governs only the handshake, and the client may be nil.
func Socket(ctx context.Context, url string, client *http.Client) (*websocket.Conn, error) {
	ws, res, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client})
	switch {
	case err == nil:
		return ws, nil
	case res != nil:
		return nil, &HandshakeError{withoutQuery(url), res.StatusCode}
	}
	for errors.Unwrap(err) != nil { // Four layers say "failed to dial" before the one that says why.
		err = errors.Unwrap(err)
	}
	return nil, fmt.Errorf("cannot reach %s: %w", withoutQuery(url), err)
}

// BackOff waits before the next try: up to 250 ms at first, and up to 4 s, or longest if that is less, after many failures. Chance spreads
// out the clients of a server that has restarted.
func BackOff(ctx context.Context, failures int, longest time.Duration) error {
	ceiling := min(4, longest.Seconds(), 0.25*math.Pow(1.5, float64(failures))) * float64(time.Second)
	select {
	case <-time.After(time.Duration(ceiling * (1 + rand.Float64()) / 2)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
