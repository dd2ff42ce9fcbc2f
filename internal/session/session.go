package session

import (
	"net/netip"
	"sync/atomic"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/matchmaking"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
	"github.com/parlor/parlor/internal/tournaments"
	"github.com/parlor/parlor/rooms"
)

// keptMessage is the most space that a connection keeps for its next message.
const keptMessage = 256

// session is one connection: one player, who may be in the queue or in one room.
type session struct {
	// Set once.
	*socket.Conn
	server  *Server
	ip      netip.Addr
	address *limits.Address
	lanURL  string
	rate    *limits.MessageRate
	handle  func() // is dispatch, made once

	// greeting is nil after the welcome.
	greeting atomic.Pointer[greeting]
	// These are set by the hello, before the session is among those online. It began at greetedAt.
	greetedAt   int64
	logIn       auth.LogIn
	namedBySite bool // and so cannot rename
	// erased is true once the connection is about to be told of its player's erasure.
	erased atomic.Bool
	// welcomed is the player for other goroutines, and nil before the welcome.
	welcomed atomic.Pointer[protocol.Player]
	// toldOfSite is true once the welcome has been sent, which news of the site must not overtake.
	toldOfSite atomic.Bool

	// Guarded by busy, which is held from a request's arrival until its answer,
	// on whichever goroutine that is given. So requests take effect in order,
	// and the reader waits only when it has another.
	busy       lock
	message    []byte
	allowed    bool // by the rate
	tookPart   bool // as the store has been told
	request    *protocol.Request
	player     protocol.Player
	token      string // empty for a member
	visit      *rooms.Visit
	queued     matchmaking.Place
	places     *places.Follower
	tournament *tournaments.Follower
}

func (s *session) serve() {
	s.busy = newLock()
	s.queued = s.server.cfg.Queue.Place(queueConn{s})
	s.handle = s.dispatch
	s.awaitHello()
	s.Serve(&s.server.readers, s)
}

// Ended implements [socket.Handler].
func (s *session) Ended() {
	s.warnOfLimit(s.Exceeded())
	s.server.release(s)
}

func (s *session) restart() {
	s.Close(protocol.CloseRestarting, "the server is restarting; reconnect now")
}

// Message implements [socket.Handler].
func (s *session) Message(data []byte) (work func()) {
	allowed := s.rate.Allow()
	s.busy.Lock()
	if s.Closing() { // as the request before may have brought about
		s.busy.Unlock()
		return nil
	}
	s.message, s.allowed = append(s.message[:0], data...), allowed
	return s.handle
}

func (s *session) dispatch() {
	request, err := protocol.Decode(s.message)
	size := len(s.message)
	if cap(s.message) > keptMessage {
		s.message = nil
	}
	if !s.allowed {
		err = limits.ErrTooFast
	}
	s.Cork()
	s.request = request
	kind := request.Kind
	if err == nil {
		err = s.mayAsk(request, size)
	}
	switch {
	case err != nil:
		s.Answer(err)
	case kind.Session == nil || kind.Room != nil && s.visit != nil:
		s.visit.Ask(request, s)
	default:
		s.Answer(kind.Session(s, request))
	}
}

func (s *session) mayAsk(request *protocol.Request, size int) error {
	switch kind := request.Kind; {
	case !s.greeted() && !kind.BeforeHello:
		return protocol.HelloFirst.Englishf("send hello before anything else")
	case kind.Talk && s.visit != nil:
		s.noteTakingPart()
		return s.address.AllowChat()
	case request.Table != nil && protocol.HasOptions(request.Type):
		return s.countOptions(request.Table, size)
	}
	return nil
}

func (s *session) warnOfLimit(err error) { s.server.cfg.Refusals.WarnOfLimit(err, s.address.Prefix()) }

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
		s.refuse(err)
	} else if s.request.ID != nil {
		s.reply(protocol.OK{Type: "ok", ID: s.request.ID, SaltUnused: s.request.SaltUnused})
	}
	if err == nil && s.request.Type == "leave" {
		s.endVisit()
	}
	s.request = nil
	s.Uncork()
	s.busy.Unlock()
}

func (s *session) refuse(err error) {
	refusal := s.server.cfg.Refusals.Report(err, s.address.Prefix())
	s.reply(protocol.Reply{Type: "error", ID: s.request.ID, Error: refusal})
	if refusal.Code == protocol.RateLimited {
		s.tooFast()
	}
}

// Control implements [socket.Handler]. Pings come out of the same allowance as messages.
func (s *session) Control() bool {
	allowed := s.rate.Allow()
	if !allowed {
		s.tooFast()
	}
	return allowed
}

func (s *session) tooFast() {
	if s.rate.Refused() {
		s.server.warnings.Warn().Stringer("address", s.address.Prefix()).Msg("closed a connection that kept sending too fast; see --rate")
		s.Close(protocol.ClosePolicy, "too many messages")
	}
}

// Closed implements [socket.Handler].
func (s *session) Closed() {
	if g := s.greeting.Load(); g != nil {
		g.shut()
	}
	s.busy.Lock()
	defer s.busy.Unlock()
	s.endVisit()
	s.queued.Leave()
	if g := s.greeting.Load(); g != nil {
		g.timer.Stop()
		return
	}
	s.server.cfg.Lobby.Unsubscribe(s)
	s.followPlaces(false)
	s.tournament.Stop()
	s.server.online.depart(s, s.player)
}

// CountStart implements [rooms.Guest].
func (s *session) CountStart() error {
	return s.server.cfg.Limiter.AllowStart(s.player.ID, s.address)
}

// Player implements [rooms.Guest].
func (s *session) Player() protocol.Player { return s.player }

// Visit implements [rooms.Guest].
func (s *session) Visit() *rooms.Visit { return s.visit }
