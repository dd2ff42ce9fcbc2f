package hub

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/web"
)

const keptBreakages = 20

var errNotLocal = protocol.Forbidden.Errorf("this server runs with --dev, which answers only its own machine, at localhost or 127.0.0.1 and through no proxy")

// dev is for someone who is writing a game. The page's part is in static/dev.
type dev struct {
	// Set once, and nil without Config.Dev.
	disk *web.Disk

	// Guarded by mu.
	mu        sync.Mutex
	breakages []protocol.Breakage
}

func (h *Hub) configureDev(cfg Config) (err error) {
	if cfg.Dev == "" {
		return nil
	}
	if h.dev.disk, err = web.FindBoards(cfg.Dev, h.games, h.log); err != nil {
		return &ConfigError{"Dev", err}
	}
	h.mux.HandleFunc("GET /api/dev", h.dev.serveNews)
	return nil
}

// refuses looks at the host too, since another site can have its own name resolve to 127.0.0.1.
func (d *dev) refuses(r *http.Request) bool {
	if d.disk == nil {
		return false
	}
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	ownName := strings.HasSuffix("."+host, ".localhost") || parseIP(host).IsLoopback()
	forwarded := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	return !parseIP(r.RemoteAddr).IsLoopback() || !ownName || forwarded
}

func (d *dev) broken(breakage protocol.Breakage) {
	if d.disk == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.breakages = append(d.breakages[max(0, len(d.breakages)+1-keptBreakages):], breakage)
}

// serveNews tells a page whether to reload, and what broke its room.
func (d *dev) serveNews(w http.ResponseWriter, r *http.Request) {
	news := map[string]any{"edition": d.disk.Edition()}
	room := r.URL.Query().Get("room")
	d.mu.Lock()
	if i := slices.IndexFunc(d.breakages, func(b protocol.Breakage) bool { return b.Room == room }); i >= 0 {
		news["breakage"] = d.breakages[i]
	}
	d.mu.Unlock()
	_ = writeJSON(w, protocol.Encode(news))
}
