package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/protocol"
)

type (
	request = protocol.Request
	state   = protocol.State[json.RawMessage, json.RawMessage]
)

// person is a guest with one browser tab. Each name that they take is theirs alone, and is part of no other name.
type person struct {
	world     *world
	label     string
	id, token string
	names     []string
	tab       *tab // nil while they are not connected

	linkCode string
	browser  *browser // their latest, or nil
	// erasures has when each request to erase them ended, whatever its answer.
	erasures []time.Time
	// erasureInDoubt is true if the last such request got no answer. It may then have emptied their profile some seconds later.
	erasureInDoubt bool
	// bannedUntil means nothing while banInDoubt is true.
	bannedUntil time.Time
	banInDoubt  bool
}

// tab is a connection. It speaks the protocol itself, since package client would hide a failure by trying again.
type tab struct {
	node    *node
	conn    *websocket.Conn
	frames  list[string]
	replies chan reply // closed with the connection
	closed  chan struct{}

	state *state // nil outside a room
	// pairing is the room in which the tournament that it follows wants the person.
	pairing string
	places  gjson.Result
	chat    []string
}

// reply is empty if the connection was lost first.
type reply struct{ gjson.Result }

func (r reply) ok() bool     { return r.Exists() && r.code() == "" }
func (r reply) code() string { return r.Get(`[@this].#(type=="error").code`).Str }

// inDoubt is true of a request that may or may not have taken effect.
func (r reply) inDoubt() bool { return !r.Exists() || r.code() == "unavailable" }

func (p *person) name() string { return p.names[len(p.names)-1] }

func (p *person) takeNewName() {
	p.names = append(p.names, fmt.Sprintf("%s~%d~", p.label, len(p.names)))
}

func (p *person) erasedBetween(from, to time.Time) bool {
	return slices.ContainsFunc(p.erasures, func(at time.Time) bool { return !at.Before(from) && !at.After(to) })
}

func (p *person) banned() bool { return time.Now().Before(p.bannedUntil) }

// connect gives the person a connection, unless they have one, and reports whether that worked.
func (p *person) connect() bool {
	p.readFrames()
	return p.tab != nil || p.greet(p.world.someNode()).ok()
}

func (p *person) greet(n *node) reply {
	return p.open(n, request{Type: "hello", Name: p.name(), Token: p.token})
}

// open replaces the person's connection.
func (p *person) open(n *node, hello request) reply {
	p.hangUp()
	conn, _, err := websocket.Dial(context.Background(), "ws://"+nodeHost+"/ws", &websocket.DialOptions{HTTPClient: n.client})
	if err != nil {
		return reply{}
	}
	p.tab = &tab{node: n, conn: conn, replies: make(chan reply, 1), closed: make(chan struct{})}
	go p.tab.read()
	welcome := p.send(hello)
	if !welcome.ok() {
		p.hangUp()
		return welcome
	}
	id := welcome.Get("player.id").Str
	if p.id != "" && id != p.id {
		fail("a token or a link is always the same player: %s was %s and is %s", p.label, p.id, id)
	}
	p.id, p.token = id, welcome.Get("token").Str
	return welcome
}

func (t *tab) read() {
	defer close(t.closed)
	defer close(t.replies)
	for {
		_, frame, err := t.conn.Read(context.Background())
		if err != nil {
			return
		}
		t.frames.add(string(frame))
		if message := gjson.ParseBytes(frame); message.Get("id").Exists() {
			t.replies <- reply{message}
		}
	}
}

func (p *person) hangUp() {
	p.readFrames()
	p.dropTab()
}

func (p *person) dropTab() {
	if p.tab != nil {
		_ = p.tab.conn.CloseNow()
		p.tab = nil
	}
}

// ask connects if need be, and makes a request.
func (p *person) ask(r request) reply {
	if !p.connect() {
		return reply{}
	}
	return p.send(r)
}

func (p *person) send(r request) (answer reply) {
	text, err := json.Marshal(r)
	must(err)
	r.ID = "1"
	frame, err := json.Marshal(r)
	must(err)
	t := p.tab
	if t == nil {
		return reply{}
	}
	if t.conn.Write(context.Background(), websocket.MessageText, frame) == nil {
		select {
		case answer = <-t.replies:
		case <-time.After(15 * time.Second):
			fail("every request is answered: %s sent %s to %s", p.label, text, t.node.name)
		}
	}
	p.world.tell("  %s on %s: %s → %s %s", p.label, t.node.name, text, answer.Get("type").Str, answer.Get("[code,tournament,player.id]").Raw)
	p.world.listen()
	return answer
}

func (p *person) readFrames() {
	t := p.tab
	if t == nil {
		return
	}
	select {
	case <-t.closed:
		p.tab = nil
	default:
	}
	for _, frame := range t.frames.read() {
		p.world.checkReply("a frame for "+p.label, frame)
		switch gjson.Get(frame, "type").Str {
		case "state":
			t.state = new(state)
			must(json.Unmarshal([]byte(frame), t.state))
			p.world.noteState(t.state)
		case "left":
			p.world.tell("  %s is told %s", p.label, frame)
			t.state = nil
		case "chat":
			t.chat = append(t.chat, frame)
		case "places":
			t.places = gjson.Get(frame, "places")
		case "tournament":
			t.pairing = gjson.Get(frame, "room").Str
		}
	}
}

// sees gives the state that the person has on their screen, or nil.
func (p *person) sees() *state {
	if p.tab == nil {
		return nil
	}
	return p.tab.state
}

// sitsIn gives the state of a room that the person is looking at from a seat, or nil.
func (p *person) sitsIn(r *room) *state {
	if s := p.sees(); s != nil && s.Room == r.code && s.You != nil {
		return s
	}
	return nil
}

// visit joins or watches a room.
func (p *person) visit(how string, r *room) reply {
	answer := p.ask(request{Type: how, Room: r.code, Past: true})
	if s := p.sees(); answer.ok() && s != nil && s.Room == r.code {
		p.world.checkFreshState(s)
	}
	return answer
}

// sit takes a seat, or returns to it, and reports whether the person is now there.
func (p *person) sit(r *room) bool {
	if p.sitsIn(r) == nil && p.visit("join", r).ok() {
		r.seated[p] = true
	}
	return p.sitsIn(r) != nil
}

// move makes some legal move, and reports whether it was granted.
func (p *person) move(r *room) bool {
	s := p.sitsIn(r)
	if s == nil || len(s.You.Moves) == 0 || !slices.Contains(s.Turn, s.You.Seat) {
		return false
	}
	move := oneOf(p.world, s.You.Moves...)
	asked := request{Type: "move", N: s.You.N, Move: move}
	answer, m := p.send(asked), p.world.match(s.Match)
	inDoubt := answer.inDoubt()
	if inDoubt && p.world.chance(50) && p.sit(r) && p.sees().Match == s.Match { // as a client does, since a move sent twice counts once
		answer = p.send(asked)
	}
	if answer.ok() {
		m.granted = append(m.granted, seatMove{s.You.Seat, string(move)})
		r.changed = time.Now()
	} else if inDoubt {
		m.movesInDoubt++
	}
	return answer.ok()
}
