// Package client connects a Go program to a Parlor server as one player, and keeps it connected. After a drop it
// returns to its room or to the queue, and sends again whatever is in doubt and safe to repeat.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/dial"
	"github.com/parlor/parlor/protocol"
)

// The 8 KiB that a server takes, and the 64 KiB for a request with typed options, less room for an id.
const (
	maxRequest     = 8<<10 - 64
	maxLongRequest = 64<<10 - 64
)

var errErased = &protocol.Error{Type: "error", Code: "forbidden", Message: "this player's data has been erased", Erased: true}

// Config says where to connect, and as whom.
type Config struct {
	// URL is the address of the server's lobby, such as http://localhost:8080. A query is passed on.
	URL string
	// Name may be empty where the site's own log-in gives one, or with a Token whose name the server has. A rename replaces it.
	Name string
	// Token is from an earlier welcome, to be the same player again.
	Token string
	// Auth gives a site's own token, such as a JWT, before each hello. If it fails, that try is given up.
	Auth func(context.Context) (string, error)
	// HTTPClient, if given, makes the handshakes, with its own cookies, headers or certificates.
	HTTPClient *http.Client
	// OnRetry is told why, whenever the client is about to connect again. It must not call Send or Close.
	OnRetry func(error)
	// Patience is how long a socket may be silent while it owes a reply. The default is 10 s.
	Patience time.Duration
	// OnFrame, if given, gets every message as it came, for a program that cannot afford to decode them all. Next and Play
	// then miss most of them. The frame is valid only during the call, which must not call Send or Close.
	OnFrame func(frame []byte)
}

// Client is one player's connection. V is the game's view and M its move; [json.RawMessage] suits any game.
// Its methods may be called from any goroutine.
//
// It ends when it is closed, when the server turns the player away, as with the code bad_auth or forbidden,
// when the player's data is erased, or when a state does not fit V and M. Every call then gives that error.
type Client[V, M any] struct {
	// Set once.
	cfg     Config
	url     string
	calls   chan *call
	life    context.Context
	end     context.CancelCauseFunc
	stopped chan struct{}

	news  news[V, M]
	posts posts

	// Owned by keep.
	token    string
	name     string // for the next hello
	listed   *bool
	current  *call // it outlives a socket
	failures int
	way      wayBack
}

// Dial connects and says hello. It tries once, so that a wrong address is an error; the context governs only that try.
func Dial[V, M any](ctx context.Context, cfg Config) (*Client[V, M], error) {
	url, err := dial.URL(cfg.URL)
	if err != nil {
		return nil, err
	}
	cfg.Patience = cmp.Or(max(0, cfg.Patience), 10*time.Second)
	c := &Client[V, M]{cfg: cfg, url: url, calls: make(chan *call), stopped: make(chan struct{}), token: strings.TrimSpace(cfg.Token), name: cfg.Name}
	c.life, c.end = context.WithCancelCause(context.WithoutCancel(ctx))
	c.news.changed, c.news.nowhere = make(chan struct{}), errNowhere
	s, err := c.connect(ctx)
	if err != nil {
		c.end(err)
		return nil, err
	}
	go c.keep(s)
	return c, nil
}

// Close disconnects for good, after which calls give [net.ErrClosed]. A seat stays the player's.
func (c *Client[V, M]) Close() {
	c.end(net.ErrClosed)
	<-c.stopped
}

// Send makes a request and waits for its reply, through as many reconnections as that takes. A refusal is a
// [*protocol.Error]. A request that may have counted and is not safe to repeat, such as create or chat,
// gets the code unavailable. One whose context ends may count too, but is not sent again.
func (c *Client[V, M]) Send(ctx context.Context, request protocol.Request) (protocol.OK, error) {
	request, err := copyOf(request)
	if err != nil {
		return protocol.OK{}, err
	}
	asked := &call{ctx: ctx, request: request, answer: make(chan reply, 1)}
	for calls := c.calls; ; {
		select {
		case calls <- asked:
			calls = nil
		case answer := <-asked.answer:
			return answer.OK, answer.err()
		case <-ctx.Done():
			return protocol.OK{}, ctx.Err()
		case <-c.life.Done():
			return protocol.OK{}, context.Cause(c.life)
		}
	}
}

// Move sends a move, where n is You.N of the state that it answers.
func (c *Client[V, M]) Move(ctx context.Context, n int, move M) error {
	_, err := c.Send(ctx, protocol.Request{Type: "move", N: n, Move: move})
	return err
}

// copyOf checks a request, and parts it from the caller's maps and slices, since it may be sent again much later.
func copyOf(request protocol.Request) (copied protocol.Request, err error) {
	data, err := encode(request.Type, request)
	if err != nil {
		return copied, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&copied)
	return copied, err
}

func encode(kind string, request any) ([]byte, error) {
	data, err := json.Marshal(request)
	most := maxRequest
	if kind == "create" || kind == "organize" || kind == "amend" {
		most = maxLongRequest
	}
	if len(data) > most {
		return nil, refusal("bad_request", fmt.Sprintf("this %s has %d bytes, and the most is %d", kind, len(data), most))
	}
	return data, err
}

func refusal(code, message string) *protocol.Error {
	return &protocol.Error{Type: "error", Code: code, Message: message}
}
