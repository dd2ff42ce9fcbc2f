package hub

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

const (
	helloWithin = 10 * time.Second
	// keptMessage is the most space that a connection keeps for its next message.
	keptMessage = 256
)

// session is one connection: one player, in at most one place.
type session struct {
	// Set once.
	*socket.Conn
	hub        *Hub
	ip         netip.Addr
	address    *address
	lanURL     string
	helloTimer *time.Timer
	pace       *pace
	handle     func() // is dispatch, made once
	// open ends when the socket closes.
	open context.Context
	shut context.CancelFunc

	// welcomed is the player for other goroutines, and nil before the welcome.
	welcomed atomic.Pointer[protocol.Player]

	// Guarded by turn, which is held from a request's arrival until its answer,
	// on whichever goroutine that is given. So requests take effect in order,
	// and the reader waits only when it has another.
	turn      sync.Mutex
	message   []byte
	allowed   bool // by the pace
	request   *protocol.Request
	player    protocol.Player
	token     string // empty under a site's own log-in
	greeted   bool
	visit     *rooms.Visit
	place     matchmaking.Place
	follower  *places.Follower
	following *tournaments.Follower
}

func (s *session) serve() {
	defer s.hub.gate.release(s)
	s.open, s.shut = context.WithCancel(context.Background())
	s.place, s.handle = s.hub.queue.Place(queuer{s}), s.dispatch
	s.helloTimer = time.AfterFunc(helloWithin, func() {
		s.hub.warnOfLimit(errNoHello, s.address.prefix)
		s.Close(protocol.ClosePolicy, errNoHello.Error())
	})
	s.Serve(s)
	s.hub.warnOfLimit(s.Exceeded(), s.address.prefix)
}

func (s *session) restart() {
	s.Close(protocol.CloseRestarting, "the server is restarting; reconnect now")
}

// Message implements [socket.Handler]. It leaves the work to the crew, so that the reader keeps a small stack and allocates nothing.
func (s *session) Message(data []byte) {
	allowed := s.pace.allow()
	s.turn.Lock()
	if s.Closing() { // as the request before may have brought about
		s.turn.Unlock()
		return
	}
	s.message, s.allowed = append(s.message[:0], data...), allowed
	s.hub.crew.Go(s.handle)
}

func (s *session) dispatch() {
	request, err := protocol.Decode(s.message)
	if cap(s.message) > keptMessage {
		s.message = nil
	}
	if !s.allowed {
		err = errTooFast
	}
	s.Cork()
	s.request = request
	switch kind := request.Kind; {
	case err != nil:
		s.Answer(err)
	case !s.greeted && !kind.BeforeHello:
		s.Answer(protocol.HelloFirst.Errorf("send hello before anything else"))
	case kind.Talk && s.visit != nil && !s.address.chat.Allow():
		s.Answer(errMuchChat)
	case kind.Session == nil || kind.Room != nil && s.visit != nil:
		s.visit.Ask(request, s)
	default:
		s.Answer(kind.Session(s, request))
	}
}

// Ping implements [protocol.Session].
func (s *session) Ping(request *protocol.Request) error {
	s.reply(protocol.Reply{Type: "pong", ID: request.ID})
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
		s.endVisit()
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
	s.shut()
	s.turn.Lock()
	defer s.turn.Unlock()
	s.helloTimer.Stop()
	s.endVisit()
	s.place.Leave()
	if s.greeted {
		s.hub.feed.unsubscribe(s)
		s.followPlaces(false)
		s.following.Stop()
		s.hub.depart(s.player)
	}
}

// CountStart implements [rooms.Guest].
func (s *session) CountStart() error {
	if s.hub.limits.Rate == 0 {
		return nil
	}
	return s.hub.gate.starts.count(s.player.ID, s.address.starts)
}

// Player implements [rooms.Guest].
func (s *session) Player() protocol.Player { return s.player }

// Visit implements [rooms.Guest].
func (s *session) Visit() *rooms.Visit { return s.visit }
