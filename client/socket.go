package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/dial"
	"github.com/parlor/parlor/protocol"
)

const maxFrame = 16 << 20

var errSilent = errors.New("the server has gone silent")

// socket is one WebSocket, on which one request is in flight at a time.
type socket struct {
	ws     *websocket.Conn
	frames chan []byte
	err    error // why frames is closed
	lastID int
	room   string // of the last state; owned by read
}

// reply is an ok, or else a refusal.
type reply struct {
	protocol.OK
	refusal *protocol.Error
}

func (r reply) err() error {
	if r.refusal == nil {
		return nil
	}
	return r.refusal
}

// connect gives a socket that has been welcomed.
func (c *Client[V, M]) connect(ctx context.Context) (*socket, error) {
	opening, cancel := context.WithTimeout(ctx, c.cfg.Patience)
	defer cancel()
	hello := protocol.Request{Type: "hello", Name: c.name, Token: c.token, Listed: c.listed}
	if c.cfg.Auth != nil {
		auth, err := c.cfg.Auth(opening)
		if err != nil {
			return nil, fmt.Errorf("getting auth: %w", err)
		}
		hello.Auth = strings.TrimSpace(auth)
	}
	ws, err := dial.Socket(opening, c.url, c.cfg.HTTPClient)
	if answer, ok := errors.AsType[*dial.HandshakeError](err); ok && answer.Status == http.StatusForbidden {
		err = refusal("forbidden", err.Error())
		c.end(err)
	}
	if err != nil {
		return nil, err
	}
	s := &socket{ws: ws, frames: make(chan []byte)}
	go s.read(c.cfg.OnFrame)
	answer, err := c.ask(ctx, s, hello)
	if err == nil {
		err = answer.err()
	}
	if answer.refusal != nil && !isTemporary(answer.refusal) {
		c.end(err)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// ask writes a request, and takes in messages until its reply. An error means that the socket is of no more use.
func (c *Client[V, M]) ask(ctx context.Context, s *socket, request protocol.Request) (reply, error) {
	s.write(ctx, request, c.cfg.Patience)
	for {
		select {
		case frame, open := <-s.frames:
			if !open {
				return reply{}, s.err
			}
			if answer := c.receive(s, frame); answer != nil {
				return *answer, nil
			}
		case <-time.After(c.cfg.Patience):
			return reply{}, errSilent
		case <-ctx.Done():
			return reply{}, context.Cause(ctx)
		case <-c.life.Done():
			return reply{}, context.Cause(c.life)
		}
	}
}

// idle takes in messages until there is a request to make, which on a quiet socket is a ping.
func (c *Client[V, M]) idle(s *socket) (*call, error) {
	for {
		select {
		case frame, open := <-s.frames:
			if !open {
				return nil, s.err
			}
			c.receive(s, frame)
		case next := <-c.calls:
			return next, nil
		case <-time.After(c.cfg.Patience * 3 / 2):
			return &call{ctx: c.life, request: protocol.Request{Type: "ping"}, answer: make(chan reply, 1)}, nil
		case <-c.life.Done():
			return nil, context.Cause(c.life)
		}
	}
}

func (s *socket) read(onFrame func([]byte)) {
	defer close(s.frames)
	s.ws.SetReadLimit(maxFrame)
	var frame bytes.Buffer
	for {
		if s.err = s.readFrame(&frame); s.err != nil {
			return
		}
		if onFrame != nil {
			onFrame(frame.Bytes())
		}
		if onFrame == nil || s.showsTheWayBack(frame.Bytes()) {
			s.frames <- bytes.Clone(frame.Bytes())
		}
	}
}

func (s *socket) readFrame(frame *bytes.Buffer) error {
	_, r, err := s.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	frame.Reset()
	_, err = frame.ReadFrom(r)
	return err
}

// showsTheWayBack is true of the frames that the client itself must decode: replies, and those that say where it is.
func (s *socket) showsTheWayBack(frame []byte) bool {
	switch gjson.GetBytes(frame, "type").Str {
	case "chat", "lobby", "lobby_changes", "places":
		return false
	case "state":
		before := s.room
		s.room = gjson.GetBytes(frame, "room").Str
		// A search is quicker than finding the phase. If the word is elsewhere, a state is only decoded for nothing.
		return s.room != before || bytes.Contains(frame, []byte(`"waiting"`))
	}
	return true
}

// write leaves it to the reader to report a failure, since only that learns the server's reason.
func (s *socket) write(ctx context.Context, request protocol.Request, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s.lastID++
	request.ID = strconv.Itoa(s.lastID)
	data, _ := json.Marshal(request) // Send has checked it.
	_ = s.ws.Write(ctx, websocket.MessageText, data)
}

// close drops the socket, and waits for its reader.
func (s *socket) close() {
	s.ws.CloseNow()
	for open := true; open; {
		_, open = <-s.frames
	}
}
