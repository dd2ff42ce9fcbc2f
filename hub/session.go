package hub

import (
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
	"github.com/parlor/parlor/rooms"
)

const helloWithin = 10 * time.Second

// session is one connection: one player, in at most one place.
type session struct {
	// Set once.
	*socket.Conn
	hub        *Hub
	address    *address
	lanURL     string
	helloTimer *time.Timer
	pace       *pace

	// Guarded by turn, which is held from a request's arrival until its answer,
	// on whichever goroutine that is given. So requests take effect in order,
	// and the reader waits only when it has another.
	turn    sync.Mutex
	request *protocol.Request
	player  protocol.Player
	greeted bool
	ended   bool
	visit   *rooms.Visit
	waiter  *waiter
	id      string // among all nodes; drawn when it first queues
}

func (s *session) serve() {
	defer s.hub.gate.release(s)
	s.helloTimer = time.AfterFunc(helloWithin, func() { s.Close(protocol.ClosePolicy, "no hello within 10 seconds") })
	s.Serve(s)
	s.hub.warnOfLimit(s.Exceeded(), s.address.prefix)
}

func (s *session) restart() {
	s.Close(protocol.CloseRestarting, "the server is restarting; reconnect now")
}

// Message implements [socket.Handler].
func (s *session) Message(data []byte) {
	request, err := protocol.Decode(data)
	if !s.pace.allow() {
		err = errTooFast
	}
	s.turn.Lock()
	s.Cork()
	s.request = request
	switch {
	case err != nil:
		s.Answer(err)
	case !s.greeted && request.Type != "hello":
		s.Answer(protocol.HelloFirst.Errorf("send hello before anything else"))
	case request.Type == "chat" && s.visit != nil && !s.address.chat.Allow():
		s.Answer(errMuchChat)
	case s.isForRoom(request):
		s.visit.Ask(request, s)
	default: // on a goroutine of its own, so that the reader's stack stays small
		go func() { s.Answer(s.handle(request)) }()
	}
}

func (s *session) isForRoom(request *protocol.Request) bool {
	switch request.Type {
	case "move", "ready", "resign", "fill", "vacate", "chat":
		return true
	case "leave":
		return s.waiter == nil
	}
	return false
}

func (s *session) handle(request *protocol.Request) error {
	switch request.Type {
	case "hello":
		return s.hello(request)
	case "ping":
		s.reply(protocol.Reply{Type: "pong", ID: request.ID})
	case "queue":
		return s.enqueue(request)
	case "leave":
		s.dequeue()
	case "create":
		return s.create(request.Table)
	case "join", "watch":
		return s.enter(request)
	case "lobby":
		return s.hub.followLobby(s, request.On)
	}
	return nil
}

// reply answers a request with something other than ok.
func (s *session) reply(message any) {
	s.Send(protocol.Encode(message))
	s.request.ID = nil
}

// Answer implements [rooms.Guest].
func (s *session) Answer(err error) {
	if err != nil {
		s.refuse(protocol.Refusal(err))
	} else if s.request.ID != nil {
		s.reply(protocol.Reply{Type: "ok", ID: s.request.ID})
	}
	if err == nil && s.request.Type == "leave" {
		s.visit = nil
	}
	s.request = nil
	s.Uncork()
	s.turn.Unlock()
}

func (s *session) refuse(refusal *protocol.Error) {
	s.hub.refused(refusal)
	s.reply(protocol.Reply{Type: "error", ID: s.request.ID, Error: refusal})
	if refusal.Code == protocol.RateLimited {
		s.tooFast()
	}
}

// Control implements [socket.Handler]. Pings come out of the same allowance as messages.
func (s *session) Control() bool {
	allowed := s.pace.allow()
	if !allowed {
		s.tooFast()
	}
	return allowed
}

func (s *session) tooFast() {
	if s.pace.refused() {
		s.hub.refusals.Warn().Stringer("address", s.address.prefix).Msg("closed a connection that kept sending too fast; see --rate")
		s.Close(protocol.ClosePolicy, "too many messages")
	}
}

// Closed implements [socket.Handler].
func (s *session) Closed() {
	s.helloTimer.Stop()
	s.turn.Lock()
	defer s.turn.Unlock()
	s.ended = true
	s.visit.End()
	s.dequeue()
	if s.greeted {
		s.hub.lobby.unsubscribe(s)
		s.hub.depart(s.player)
	}
}

// Player implements [rooms.Guest].
func (s *session) Player() protocol.Player { return s.player }

// Visit implements [rooms.Guest].
func (s *session) Visit() *rooms.Visit { return s.visit }
