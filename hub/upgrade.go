package hub

import (
	"errors"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
)

// serveSocket turns a request into a session, whose goroutine outlives this call.
func (h *Hub) serveSocket(w http.ResponseWriter, r *http.Request) error {
	if lostItsUpgrade(r) {
		h.once.Warn("upgrade").Str("from", r.RemoteAddr).
			Str("remedy", "have the proxy speak HTTP/1.1 and pass on the Upgrade and Connection headers, as deploy/nginx.conf does").
			Msg("a proxy has dropped a WebSocket upgrade, so nobody can play through it")
	}
	if origin := r.Header.Get("Origin"); !h.trust.allowsOrigin(origin, r) {
		h.refusals.Warn().Str("origin", clip(origin)).Str("host", clip(r.Host)).
			Msg("refused a page from another origin; --origin would allow it, and a proxy must pass the Host header on")
		return protocol.Forbidden.Errorf("pages from that origin may not connect to this server")
	}
	s := &session{hub: h, ip: h.trust.clientIP(r), address: h.address(r), lanURL: lanURL(r, machineAddresses), pace: newPace(h.limits.Rate)}
	if err := s.identify(r); err != nil {
		return err
	}
	full, err := h.gate.admit(s.address, h.limits)
	if err != nil {
		h.warnOfLimit(err, s.address.prefix)
		return err
	}
	if !h.upgrade(s, w, r) {
		return nil
	}
	if full {
		h.warnOfLimit(errFull, s.address.prefix)
		s.Close(protocol.CloseFull, errFull.Error())
	}
	go s.serve()
	return nil
}

// upgrade gives an admitted session its socket. If it cannot, it has answered the request and released the session.
func (h *Hub) upgrade(s *session, w http.ResponseWriter, r *http.Request) (ok bool) {
	// The writer is another program's and may panic. A session left counted would keep Close waiting for ever.
	defer func() {
		if !ok {
			h.gate.release(s)
		}
	}()
	var err error
	if s.Conn, err = socket.Accept(w, r); err == nil {
		h.gate.register(s)
	} else if errors.Is(err, http.ErrNotSupported) {
		h.once.Error("hijack").Err(err).
			Str("remedy", "mount the hub outside http.TimeoutHandler, and give any wrapper of the ResponseWriter an Unwrap method").
			Msg("a middleware does not let WebSockets through, so nobody can play")
	}
	return err == nil
}

// lostItsUpgrade knows a handshake by its key, which a proxy passes on even when it drops the rest.
func lostItsUpgrade(r *http.Request) bool {
	connection := strings.ToLower(strings.Join(r.Header.Values("Connection"), ","))
	intact := r.ProtoAtLeast(1, 1) && r.Header.Get("Upgrade") != "" && strings.Contains(connection, "upgrade")
	return r.Header.Get("Sec-WebSocket-Key") != "" && !intact
}

// clip shortens a client's text for the log.
func clip(text string) string { return text[:min(len(text), 100)] }
