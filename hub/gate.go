package hub

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
)

var errDraining = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")

// gate counts what comes in, and is shut when the node drains.
type gate struct {
	// inside counts the requests and connections that may be using the store.
	inside sync.WaitGroup

	// Guarded by mu.
	mu        sync.Mutex
	draining  bool
	conns     int // admitted, whether or not their handshake is done
	tcp       int // of any kind, through Hub.Guard
	sessions  map[*session]struct{}
	addresses map[netip.Prefix]*address
}

// serveSocket turns a request into a session, whose goroutine outlives this call.
func (h *Hub) serveSocket(w http.ResponseWriter, r *http.Request) error {
	s := &session{hub: h, address: h.address(r), lanURL: lanURL(r), pace: newPace(h.limits.Rate)}
	if origin := r.Header.Get("Origin"); !h.trust.allows(origin, r) {
		h.refusals.Warn().Str("origin", clip(origin)).Str("host", clip(r.Host)).
			Msg("refused a page from another origin; --origin would allow it, and a proxy must pass the Host header on")
		return protocol.Forbidden.Errorf("pages from that origin may not connect to this server")
	}
	if err := s.identify(r); err != nil {
		return err
	}
	full, err := h.gate.admit(s.address, h.limits)
	if err != nil {
		h.refusals.Warn().Stringer("address", s.address.prefix).Msg("refused a connection; see --max-conns-per-ip and --trusted-proxy")
		return err
	}
	if s.Conn, err = socket.Accept(w, r); err != nil {
		h.gate.release(s)
		return nil // Accept has answered.
	}
	h.gate.register(s)
	if full {
		h.refusals.Warn().Msg("refused a connection, because the server is full; see --max-conns and the limit on open files")
		s.Close(protocol.CloseFull, "the server is full; try again later")
	}
	go s.serve()
	return nil
}

// clip shortens a client's text for the log.
func clip(text string) string { return text[:min(len(text), 100)] }

// enter is false once the node drains. Otherwise the caller must leave.
func (g *gate) enter() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.draining {
		g.inside.Add(1)
	}
	return !g.draining
}

func (g *gate) leave() { g.inside.Done() }

// admit counts a connection, for a request that is inside. Even one too many
// for the node is let in, since only a close frame can tell a browser why.
func (g *gate) admit(a *address, limits Limits) (full bool, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if limits.ConnsPerIP > 0 && a.conns >= limits.ConnsPerIP {
		return false, protocol.RateLimited.Errorf("there are too many connections from your address; close some and try again")
	}
	a.conns++
	g.conns++
	g.inside.Add(1)
	return limits.Conns > 0 && g.conns > limits.Conns, nil
}

func (g *gate) register(s *session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sessions == nil {
		g.sessions = map[*session]struct{}{}
	}
	g.sessions[s] = struct{}{}
	if g.draining {
		s.restart()
	}
}

func (g *gate) release(s *session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.sessions, s)
	s.address.conns--
	g.conns--
	g.inside.Done()
}

func (g *gate) count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.conns
}

func (g *gate) isDraining() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.draining
}

// drain shuts the gate, and returns once everyone is out.
func (g *gate) drain() {
	g.mu.Lock()
	g.draining = true
	for s := range g.sessions {
		s.restart()
	}
	g.mu.Unlock()
	g.inside.Wait()
}

// address gives the allowances of whoever sent a request.
func (h *Hub) address(r *http.Request) *address { return h.addressAt(h.trust.client(r)) }

func (h *Hub) addressAt(prefix netip.Prefix) *address {
	g := &h.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.addresses == nil {
		g.addresses = map[netip.Prefix]*address{}
	}
	if g.addresses[prefix] == nil {
		g.addresses[prefix] = newAddress(prefix, h.limits.Rate > 0)
	}
	g.addresses[prefix].seen = time.Now()
	return g.addresses[prefix]
}

func (g *gate) forgetIdle() {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.addresses, func(_ netip.Prefix, a *address) bool { return a.conns+a.tcp == 0 && time.Since(a.seen) > forgetAfter })
}
