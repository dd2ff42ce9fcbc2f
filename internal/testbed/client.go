package testbed

import (
	"context"
	"slices"
	"testing"

	"github.com/coder/websocket"
)

// Client is one player's connection in a scene. Its methods fail the test, so
// they belong on the test's goroutine.
type Client struct {
	*Conn
	ID, Name, Token string
	Welcome         Message

	t testing.TB
}

// Dial connects and says nothing.
func (s Site) Dial(t testing.TB) *Client {
	t.Helper()
	conn, err := s.Connect(t.Context())
	Must(t, err)
	t.Cleanup(conn.Close)
	return &Client{Conn: conn, Name: "a stranger", t: t}
}

// Hello connects as a new player.
func (s Site) Hello(t testing.TB, name string) *Client {
	t.Helper()
	return s.Dial(t).Greet(Fields{"name": name})
}

// Again connects as the same player once more, at any site.
func (c *Client) Again(at Site) *Client {
	c.t.Helper()
	return at.Dial(c.t).Greet(Fields{"name": c.Name, "token": c.Token})
}

// Greet says hello, and learns who the client is from the welcome.
func (c *Client) Greet(hello Fields) *Client {
	c.t.Helper()
	c.Welcome = c.Insist("hello", hello).Want("welcome").Message
	c.ID, c.Name, c.Token = c.Welcome.Get("player.id").Str, c.Welcome.Get("player.name").Str, c.Welcome.Get("token").Str
	return c
}

// Reply is the answer to a request.
type Reply struct {
	Message

	client  *Client
	request string
}

// Want fails the test unless the reply's Outcome is one of outcomes.
func (r Reply) Want(outcomes ...string) Reply {
	r.client.t.Helper()
	if !slices.Contains(outcomes, r.Outcome()) {
		r.client.t.Fatalf("%s: %s: got %s, want %v", r.client.Name, r.request, r.Raw, outcomes)
	}
	return r
}

// WantOK fails the test unless the request was accepted.
func (r Reply) WantOK() {
	r.client.t.Helper()
	r.Want("ok")
}

// WantError fails the test unless the request was refused with code.
func (r Reply) WantError(code string) {
	r.client.t.Helper()
	r.Want(code)
}

// Begin sends a request, and gives a function that waits for its reply.
func (c *Client) Begin(kind string, fields Fields) func() Reply {
	c.t.Helper()
	id, err := c.Post(c.t.Context(), kind, fields)
	Must(c.t, err)
	return func() Reply {
		c.t.Helper()
		return Reply{c.take("the reply to "+kind, replyTo(id)), c, kind}
	}
}

// Send sends a request and waits for its reply.
func (c *Client) Send(kind string, fields Fields) Reply {
	c.t.Helper()
	return c.Begin(kind, fields)()
}

// Insist sends a request again for as long as the answer is unavailable.
func (c *Client) Insist(kind string, fields Fields) (reply Reply) {
	c.t.Helper()
	Eventually(c.t, "the store to take "+kind, func() bool {
		reply = c.Send(kind, fields)
		return reply.Outcome() != "unavailable"
	})
	return reply
}

// Write sends any text as one message.
func (c *Client) Write(text string) {
	c.t.Helper()
	Must(c.t, c.Socket.Write(c.t.Context(), websocket.MessageText, []byte(text)))
}

// Next takes the oldest unread message of a type other than state, such as chat or left.
func (c *Client) Next(kind string) Message {
	c.t.Helper()
	return c.take("a "+kind+" message", func(m Message) bool { return m.Type == kind })
}

func (c *Client) take(what string, matches func(Message) bool) Message {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), Patience)
	defer cancel()
	message, err := c.Take(ctx, matches)
	if err != nil {
		c.t.Fatalf("%s, waiting for %s: %v", c.Name, what, err)
	}
	return message
}

// Await waits until the latest state satisfies holds.
func (c *Client) Await(what string, holds func(State) bool) State {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), Patience)
	defer cancel()
	state, err := c.StateWhere(ctx, holds)
	if err != nil {
		c.t.Fatalf("%s, waiting for %s: %v\nlatest state: %s\nleft: %v", c.Name, what, err, state.Raw, c.Unread("left"))
	}
	return state
}

// State gives the latest state, and waits if none has come.
func (c *Client) State() State {
	c.t.Helper()
	return c.Await("a state", func(State) bool { return true })
}

// CloseCode waits for the server to close the connection. It gives -1 if there was no close frame.
func (c *Client) CloseCode() int {
	c.t.Helper()
	Eventually(c.t, c.Name+"'s connection to close", func() bool { return c.Err() != nil })
	return int(websocket.CloseStatus(c.Err()))
}

// Sees waits until a gjson path into the latest state gives this JSON.
func (c *Client) Sees(path, want string) State {
	c.t.Helper()
	return c.Await(path+" to be "+want, func(s State) bool { return s.Get(path).Raw == want })
}

// Gets takes messages of a type other than state until a gjson path into one gives this JSON.
func (c *Client) Gets(kind, path, want string) Message {
	c.t.Helper()
	for last := "none"; ; {
		message := c.take(kind+" whose "+path+" is "+want+" (the last was "+last+")", func(m Message) bool { return m.Type == kind })
		if last = message.Raw; message.Get(path).Raw == want {
			return message
		}
	}
}
