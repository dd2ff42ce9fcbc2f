package hub

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
)

// Hub is one node. It may be mounted under a path with [http.StripPrefix].
type Hub struct {
	parts   *parts
	closing func() error
}

// Open opens the store and starts a node. Its error is a [*ConfigError].
func Open(cfg Config) (*Hub, error) { return OpenContext(context.Background(), cfg) }

// OpenContext is [Open] with a context that can stop a migration of the store, or the wait for older nodes
// before it. The next start goes on where it stopped. The context has no effect once the hub is open.
func OpenContext(ctx context.Context, cfg Config) (*Hub, error) {
	settings, err := readConfig(cfg)
	if err != nil {
		return nil, err
	}
	parts, err := connect(ctx, settings)
	if err != nil {
		return nil, err
	}
	unregister, err := parts.registerMetrics(cfg.Metrics)
	if err != nil {
		return nil, &ConfigError{"Metrics", errors.Join(err, parts.close())}
	}
	parts.start(settings)
	return &Hub{parts: parts, closing: sync.OnceValue(func() error {
		unregister()
		return parts.close()
	})}, nil
}

// ServeHTTP implements [http.Handler].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.parts.router.ServeHTTP(w, r) }

// Guard limits the TCP connections that a listener accepts, in all and from one
// address. Without it, connections that never finish a request can use up the
// descriptors that players and the store need.
//
// The listener comes from [net.Listen] or [tls.Listen]. Put any other wrapper around Guard's.
func (h *Hub) Guard(listener net.Listener) net.Listener { return h.parts.limiter.Guard(listener) }

// Close drains the node: it fails /readyz, closes every connection with 1012 and
// then the store. Matches go on wherever their players reconnect.
func (h *Hub) Close() error { return h.closing() }
