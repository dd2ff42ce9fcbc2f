package testbed

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// Conn is a connection that reads all the time and keeps what it is sent. It
// returns errors, so it suits any goroutine; a scene wants a Client.
type Conn struct {
	// Set once.
	Socket *websocket.Conn
	ended  chan struct{}

	lastID atomic.Int64

	mu      sync.Mutex
	changed chan struct{} // closed and replaced with each message
	states  []State
	unread  []Message // all but states
	err     error
}

// RefusedError is the status of a handshake that the server turned down.
type RefusedError int

func (e RefusedError) Error() string { return fmt.Sprint("handshake refused with ", int(e)) }

// Open makes a WebSocket from which nothing reads.
func (s Site) Open(ctx context.Context) (*websocket.Conn, error) {
	socket, response, err := websocket.Dial(ctx, s.URL+"/ws", &websocket.DialOptions{HTTPClient: s.client(), HTTPHeader: s.Header})
	if err != nil && response != nil {
		return nil, RefusedError(response.StatusCode)
	}
	return socket, err
}

// Connect makes a Conn, which the caller must close.
func (s Site) Connect(ctx context.Context) (*Conn, error) {
	socket, err := s.Open(ctx)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(1 << 20)
	c := &Conn{Socket: socket, ended: make(chan struct{}), changed: make(chan struct{})}
	go c.read()
	return c, nil
}

func (c *Conn) read() {
	defer close(c.ended)
	for {
		_, data, err := c.Socket.Read(context.Background())
		c.mu.Lock()
		if err == nil {
			err = c.keep(data)
		}
		c.err = err
		close(c.changed)
		c.changed = make(chan struct{})
		c.mu.Unlock()
		if err != nil {
			return
		}
	}
}

func (c *Conn) keep(data []byte) error {
	message := Message{Type: gjson.GetBytes(data, "type").Str, Raw: string(data)}
	if message.Type != "state" {
		c.unread = append(c.unread, message)
		return nil
	}
	state := State{Message: message}
	err := json.Unmarshal(data, &state)
	c.states = append(c.states, state)
	return err
}

// Close drops the connection with no close frame.
func (c *Conn) Close() {
	c.Socket.CloseNow()
	<-c.ended
}

// Err says why the connection has ended, and is nil while it is open.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// States gives every state that has come, oldest first.
func (c *Conn) States() []State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.states)
}

// Unread gives the messages of one type that no call has taken.
func (c *Conn) Unread(kind string) []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.unread), func(m Message) bool { return m.Type != kind })
}

// Post sends a request and gives its id.
func (c *Conn) Post(ctx context.Context, kind string, fields Fields) (id string, err error) {
	id = strconv.FormatInt(c.lastID.Add(1), 10)
	request := Fields{"type": kind, "id": id}
	maps.Copy(request, fields)
	data, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	if c.Socket.Write(ctx, websocket.MessageText, data) != nil {
		// Only the reader learns the close code.
		return id, c.until(ctx, func() bool { return false })
	}
	return id, nil
}

// Request sends a request and waits for its reply.
func (c *Conn) Request(ctx context.Context, kind string, fields Fields) (Message, error) {
	id, err := c.Post(ctx, kind, fields)
	if err != nil {
		return Message{}, err
	}
	return c.Take(ctx, replyTo(id))
}

func replyTo(id string) func(Message) bool {
	return func(m Message) bool { return m.Get("id").Str == id }
}

// Take waits for a message that matches and is no state, and removes it.
func (c *Conn) Take(ctx context.Context, matches func(Message) bool) (message Message, err error) {
	err = c.until(ctx, func() bool {
		i := slices.IndexFunc(c.unread, matches)
		if i >= 0 {
			message = c.unread[i]
			c.unread = slices.Delete(c.unread, i, i+1)
		}
		return i >= 0
	})
	return message, err
}

// StateWhere waits until the latest state satisfies holds. It gives the latest
// state even with an error.
func (c *Conn) StateWhere(ctx context.Context, holds func(State) bool) (state State, err error) {
	err = c.until(ctx, func() bool {
		if len(c.states) == 0 {
			return false
		}
		state = c.states[len(c.states)-1]
		return holds(state)
	})
	return state, err
}

// until calls done, with the lock held, after each message until it gives true.
func (c *Conn) until(ctx context.Context, done func() bool) error {
	for {
		c.mu.Lock()
		isDone, changed, err := done(), c.changed, c.err
		c.mu.Unlock()
		if isDone {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
