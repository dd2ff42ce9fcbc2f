package hub

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// gate counts what comes in, and is shut when the node drains.
type gate struct {
	// users counts the requests and connections that may be using the store.
	users sync.WaitGroup
	// tcp has the connections of any kind that came through Hub.Guard.
	tcp    tcpConns
	starts starts

	// Guarded by mu.
	mu        sync.Mutex
	draining  bool
	conns     int // admitted, whether or not their handshake is done
	sessions  map[*session]struct{}
	addresses map[netip.Prefix]*address
}

// enter is false once the node drains. Otherwise the caller must leave.
func (g *gate) enter() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.draining {
		g.users.Add(1)
	}
	return !g.draining
}

func (g *gate) leave() { g.users.Done() }

// admit counts a connection, for a request that has entered. Even one too many
// for the node is let in, since only a close frame can tell a browser why.
func (g *gate) admit(a *address, limits Limits) (full bool, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if limits.ConnsPerIP > 0 && a.conns >= limits.ConnsPerIP {
		return false, errManyConns
	}
	a.conns++
	g.conns++
	g.users.Add(1)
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
	g.users.Done()
}

func (g *gate) all() []*session {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Keys(g.sessions))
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
	g.users.Wait()
}

// address gives the allowances of whoever sent a request.
func (h *Hub) address(r *http.Request) *address {
	if r.Header.Get("X-Forwarded-For") != "" && !h.trust.isProxy(parseIP(r.RemoteAddr)) {
		h.once.Warn("forwarded").Str("from", r.RemoteAddr).
			Str("remedy", "if that is your proxy, name it in --trusted-proxy, or all players share one address's limits").
			Msg("ignoring X-Forwarded-For from an address that is not trusted")
	}
	g, prefix := &h.gate, h.trust.client(r)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.addresses == nil {
		g.addresses = map[netip.Prefix]*address{}
	}
	if g.addresses[prefix] == nil {
		g.addresses[prefix] = newAddress(prefix, h.limits)
	}
	g.addresses[prefix].seen = time.Now()
	return g.addresses[prefix]
}

func (g *gate) forgetIdle() {
	g.starts.forgetIdle()
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.addresses, func(_ netip.Prefix, a *address) bool {
		return a.forgive() && a.conns == 0 && time.Since(a.seen) > forgetAfter
	})
}
