package hub

import (
	"errors"
	"net"
)

// Guard limits the TCP connections that a listener accepts, in all and from one
// address. Without it, connections that never finish a request can use up the
// descriptors that players and the store need.
func (h *Hub) Guard(listener net.Listener) net.Listener {
	g := guard{Listener: listener, hub: h}
	// Each is well above the limit on WebSockets, which leaves room for pages, and for saying no properly.
	if sockets := connsByOpenFiles(); sockets > 0 {
		g.most = sockets + min(max(sockets/8, 16), 200)
	}
	if h.limits.ConnsPerIP > 0 {
		g.mostPerAddress = 3*h.limits.ConnsPerIP + 64
	}
	return g
}

type guard struct {
	net.Listener
	hub                  *Hub
	most, mostPerAddress int // 0 is no limit
}

// Accept hangs up on a connection too many, rather than leave it waiting.
func (g guard) Accept() (net.Conn, error) {
	for {
		conn, err := g.Listener.Accept()
		tcp, ok := conn.(*net.TCPConn)
		if !ok {
			return conn, err
		}
		ip := parseIP(conn.RemoteAddr().String())
		counted := &countedConn{tcp, &g.hub.gate, g.hub.addressAt(network(ip))}
		all, own := counted.count(1)
		crowded := g.mostPerAddress > 0 && own > g.mostPerAddress && !g.hub.trust.believes(ip)
		if full := g.most > 0 && all > g.most; !full && !crowded {
			return counted, nil
		}
		g.hub.refusals.Warn().Stringer("address", ip).Msg("hung up on a connection; see --max-conns-per-ip and the limit on open files")
		_ = counted.Close()
	}
}

type countedConn struct {
	*net.TCPConn
	gate    *gate
	address *address
}

func (c *countedConn) count(change int) (all, own int) {
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	c.gate.tcp += change
	c.address.tcp += change
	return c.gate.tcp, c.address.tcp
}

func (c *countedConn) Close() error {
	err := c.TCPConn.Close()
	if !errors.Is(err, net.ErrClosed) {
		c.count(-1)
	}
	return err
}
