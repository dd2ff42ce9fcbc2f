package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/coder/websocket"
)

type server struct {
	journal journal
	rooms   sync.Map // from code to *room
}

type player struct {
	ws  *websocket.Conn
	who string // the id and name, as members of a JSON object
}

type request struct {
	Type, ID, Name, Room, Salt, Move string
	N                                int

	from *player
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if ws, err := websocket.Accept(w, r, nil); err == nil {
		go s.read(&player{ws: ws})
	}
}

// read hands a player's requests to their room. The floor grants whatever has an id at once, and hangs up on any mistake.
func (s *server) read(p *player) {
	defer p.ws.CloseNow()
	var frame bytes.Buffer
	var at *room
	for {
		req := &request{from: p}
		if p.receive(&frame) != nil || json.Unmarshal(frame.Bytes(), req) != nil {
			return
		}
		if req.ID != "" {
			p.send(fmt.Appendf(nil, `{"type":"ok","id":%q}`, req.ID))
		}
		switch req.Type {
		case "hello":
			p.who = fmt.Sprintf(`"id":"p%s","name":%q`, rand.Text()[:16], req.Name)
			continue
		case "create":
			at = s.create()
		case "join":
			found, _ := s.rooms.Load(req.Room)
			at, _ = found.(*room)
		}
		if at == nil {
			return
		}
		at.inbox <- req
	}
}

func (s *server) create() *room {
	for {
		r := newRoom(rand.Text()[:6], s.journal)
		if _, taken := s.rooms.LoadOrStore(r.code, r); !taken {
			go r.run()
			return r
		}
	}
}

func (p *player) receive(frame *bytes.Buffer) error {
	_, r, err := p.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	frame.Reset()
	_, err = frame.ReadFrom(r)
	return err
}

// send writes from the room's goroutine, which is the fastest way and would let one stalled player stop a room.
func (p *player) send(frame []byte) {
	_ = p.ws.Write(context.Background(), websocket.MessageText, frame)
}
