package client

import (
	"context"
	"sync"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/protocol"
)

// Post sends a move or a ready with no id, so the server sends no ok, and a refusal comes as a message. The last
// request that was posted is sent again after each reconnection and each unavailable. If it had counted, that is refused.
func (c *Client[V, M]) Post(request protocol.Request) error {
	if request.Type != "move" && request.Type != "ready" || request.ID != "" {
		return refusal("bad_request", "only a move or a ready with no id can be posted; use Send")
	}
	// These are the fields that either type reads. Most of the time to encode a whole Request goes on its empty fields.
	data, err := encode(request.Type, struct {
		Type   string `json:"type"`
		N      int    `json:"n"`
		Move   any    `json:"move,omitzero"`
		Salt   string `json:"salt,omitzero"`
		Commit string `json:"commit,omitzero"`
	}{request.Type, request.N, request.Move, request.Salt, request.Commit})
	if err != nil {
		return err
	}
	c.posts.send(data)
	return context.Cause(c.life)
}

// posts writes on its caller's goroutine. If the socket has failed, the reader finds out.
type posts struct {
	mu   sync.Mutex
	ws   *websocket.Conn // the latest socket that was put back in its room
	last []byte
}

func (p *posts) send(request []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.last = request
	p.write()
}

// repeatOn sends the last request again, and later ones, on this socket.
func (p *posts) repeatOn(ws *websocket.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ws = ws
	p.write()
}

func (p *posts) write() {
	if p.ws != nil && p.last != nil {
		_ = p.ws.Write(context.Background(), websocket.MessageText, p.last)
	}
}
