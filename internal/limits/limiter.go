package limits

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/refusals"
)

// Config has the limits that an operator can set. In each field 0 is no limit.
type Config struct {
	// Rate is the messages a second for one connection. With 0, every rate limit is off.
	Rate int
	// Conns and ConnsPerIP count WebSockets.
	Conns, ConnsPerIP int
	PeoplePerAddress  int
	Proxies           Proxies
}

// Limiter has the allowances of all who use a node. It is safe for concurrent use.
type Limiter struct {
	// Set once.
	cfg                                Config
	refusals                           *refusals.Reporter
	readers, downloaders, longMessages *semaphore.Weighted

	once            logs.Once
	tcp             tcpConns
	starts, reports perPlayer

	// Guarded by mu.
	mu        sync.Mutex
	conns     int // WebSockets, whether or not their handshake is done
	addresses map[netip.Prefix]*Address
}

// New gives a limiter, whose ForgetIdle must be called now and then.
func New(cfg Config, reporter *refusals.Reporter, log zerolog.Logger) *Limiter {
	return &Limiter{
		cfg:          cfg,
		refusals:     reporter,
		readers:      semaphore.NewWeighted(maxReaders),
		downloaders:  semaphore.NewWeighted(maxDownloads),
		longMessages: semaphore.NewWeighted(maxLongMessages),
		once:         logs.Once{Log: log},
		addresses:    map[netip.Prefix]*Address{},
	}
}

// ClientIP gives the IP address that a request came from.
func (l *Limiter) ClientIP(r *http.Request) netip.Addr { return l.cfg.Proxies.ClientIP(r) }

// Address gives the allowances of whoever sent a request.
func (l *Limiter) Address(r *http.Request) *Address {
	if r.Header.Get("X-Forwarded-For") != "" && !l.cfg.Proxies.Forwarded(r) {
		l.once.Warn("forwarded").Str("from", r.RemoteAddr).
			Str("remedy", "if that is your proxy, name it in --trusted-proxy, or all players share one address's limits").
			Msg("ignoring X-Forwarded-For from an address that is not trusted")
	}
	prefix := Prefix(l.ClientIP(r))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.addresses[prefix] == nil {
		l.addresses[prefix] = newAddress(prefix, l.cfg)
	}
	l.addresses[prefix].seen = time.Now()
	return l.addresses[prefix]
}

// AllowHandshake counts a WebSocket's handshake as a request. An operator who lifts the limit on an address's connections wants them let in.
func (l *Limiter) AllowHandshake(from *Address) error {
	if l.cfg.ConnsPerIP == 0 {
		return nil
	}
	return from.AllowRequest()
}

// Connect counts a WebSocket, for which the caller must Disconnect unless there is an error. Even a
// connection too many for the node is counted, since only a close frame can tell a browser that the node is full.
func (l *Limiter) Connect(from *Address) (full bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cfg.ConnsPerIP > 0 && from.conns >= l.cfg.ConnsPerIP {
		return false, errManyConns
	}
	from.conns++
	l.conns++
	return l.cfg.Conns > 0 && l.conns > l.cfg.Conns, nil
}

// Disconnect undoes Connect.
func (l *Limiter) Disconnect(from *Address) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from.conns--
	l.conns--
}

// Conns is the number of WebSockets.
func (l *Limiter) Conns() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conns
}

// ForgetIdle drops the addresses and players whose allowances have refilled.
func (l *Limiter) ForgetIdle() {
	l.starts.forgetIdle()
	l.reports.forgetIdle()
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.addresses, func(_ netip.Prefix, a *Address) bool {
		return a.forgetPlayers() && a.conns == 0 && time.Since(a.seen) > forgetAfter
	})
}
