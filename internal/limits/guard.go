package limits

import (
	"crypto/tls"
	"net"
	"net/netip"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Guard limits the TCP connections that a listener accepts, in all and from one address.
func (l *Limiter) Guard(listener net.Listener) net.Listener {
	g := guard{Listener: listener, limiter: l}
	// Each is well above the limit on WebSockets, which leaves room for pages, and for saying no properly.
	if sockets := ConnsByOpenFiles(); sockets > 0 {
		g.limits.all = sockets + min(max(sockets/8, 16), 200)
	}
	if l.cfg.ConnsPerIP > 0 {
		g.limits.perAddress = 3*l.cfg.ConnsPerIP + 64
	}
	return g
}

type guard struct {
	net.Listener
	limiter *Limiter
	limits  tcpLimits
}

// tcpLimits has 0 for no limit.
type tcpLimits struct{ all, perAddress int }

// Accept hangs up on a connection too many, rather than leave it waiting.
func (g guard) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		if err != nil || g.admit(conn) {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (g guard) admit(conn net.Conn) bool {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		g.limiter.once.Error("guard").Type("connection", conn).Str("remedy", "give Guard the listener from net.Listen or tls.Listen, and wrap its result").
			Msg("Hub.Guard cannot limit this listener's connections")
		return true
	}
	socket, err := tcp.SyscallConn()
	if err != nil {
		return false
	}
	ip, limits := ParseIP(tcp.RemoteAddr().String()), g.limits
	if g.limiter.cfg.Proxies.Has(ip) {
		limits.perAddress = 0
	}
	if err := g.limiter.tcp.add(socket, Prefix(ip), limits); err != nil {
		g.limiter.refusals.WarnOfLimit(err, Prefix(ip))
		return false
	}
	return true
}

// recountPause, for each connection counted, is the time between two recounts.
// It keeps them to a small share of one core, however many connections there are.
const recountPause = 2 * time.Microsecond

// tcpConns counts the open connections of all of a node's guarded listeners. It asks
// each socket whether it is closed, because a wrapper that heard of the closing would
// hide a [tls.Conn] from net/http, which needs that very type for HTTP/2. http.Server.ConnState is out of
// reach, since a program that mounts a hub hands over only its listener.
type tcpConns struct {
	mu        sync.Mutex
	byAddress map[netip.Prefix][]syscall.RawConn
	count     int
	recountAt time.Time
}

func (t *tcpConns) add(socket syscall.RawConn, from netip.Prefix, limits tcpLimits) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Now().After(t.recountAt) {
		for prefix := range t.byAddress {
			t.forgetClosed(prefix)
		}
		t.recountAt = time.Now().Add(time.Duration(t.count) * recountPause)
	}
	if most := limits.perAddress; most > 0 && len(t.byAddress[from]) >= most && t.forgetClosed(from) >= most {
		return errManyTCPConns
	}
	if limits.all > 0 && t.count >= limits.all {
		return errNoDescriptors
	}
	if t.byAddress == nil {
		t.byAddress = map[netip.Prefix][]syscall.RawConn{}
	}
	t.byAddress[from] = append(t.byAddress[from], socket)
	t.count++
	return nil
}

func (t *tcpConns) forgetClosed(from netip.Prefix) (stillOpen int) {
	known := t.byAddress[from]
	open := slices.DeleteFunc(known, func(socket syscall.RawConn) bool { return socket.Control(func(uintptr) {}) != nil })
	t.count -= len(known) - len(open)
	t.byAddress[from] = open
	if len(open) == 0 {
		delete(t.byAddress, from)
	}
	return len(open)
}
