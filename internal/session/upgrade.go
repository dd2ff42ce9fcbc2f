package session

import (
	"errors"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/socket"
)

var errFull = protocol.Unavailable.Limitf("raise --max-conns and the limit on open files, or add a node", "the server is full; try again later")

// serveSocket turns a request into a session, which outlives this call.
func (srv *Server) serveSocket(w http.ResponseWriter, r *http.Request) error {
	from := srv.cfg.Limiter.Address(r)
	if err := srv.cfg.Limiter.AllowHandshake(from); err != nil {
		return err
	}
	if lostItsUpgrade(r) {
		srv.once.Warn("upgrade").Str("from", r.RemoteAddr).
			Str("remedy", "have the proxy speak HTTP/1.1 and pass on the Upgrade and Connection headers, as deploy/nginx.conf does").
			Msg("a proxy has dropped a WebSocket upgrade, so nobody can play through it")
	}
	if !srv.cfg.Origins.Allow(r) {
		srv.warnings.Warn().Str("origin", logs.Clip(r.Header.Get("Origin"))).Str("host", logs.Clip(r.Host)).
			Msg("refused a page from another origin; --origin would allow it, and a proxy must pass the Host header on")
		return protocol.Forbidden.Englishf("pages from that origin may not connect to this server")
	}
	member, err := srv.cfg.Accounts.OfHandshake(r)
	if err != nil {
		return err
	}
	s := &session{
		server:  srv,
		ip:      srv.cfg.Limiter.ClientIP(r),
		address: from,
		lanURL:  lanURL(r, machineAddresses),
		rate:    srv.cfg.Limiter.NewMessageRate(),
		player:  member,
	}
	full, err := srv.admit(s)
	if err != nil {
		return err
	}
	if !srv.upgrade(s, w, r) {
		return nil
	}
	if full {
		s.warnOfLimit(errFull)
		s.Close(protocol.CloseFull, errFull.Error())
	}
	s.serve()
	return nil
}

// upgrade gives an admitted session its socket. If it cannot, it has answered the request and released the session.
func (srv *Server) upgrade(s *session, w http.ResponseWriter, r *http.Request) (ok bool) {
	// The writer is another program's and may panic. A session left counted would keep Close waiting for ever.
	defer func() {
		if !ok {
			srv.release(s)
		}
	}()
	var err error
	s.Conn, err = socket.Accept(w, r)
	if err == nil {
		srv.add(s)
	} else if errors.Is(err, http.ErrNotSupported) {
		srv.once.Error("hijack").Err(err).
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
