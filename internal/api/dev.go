package api

import (
	"net/http"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/web"
)

const keptBreakages = 20

// Dev serves someone who is writing a game. The page's part is in static/dev.
type Dev struct {
	// Set once.
	disk *web.Disk

	// Guarded by mu.
	mu        sync.Mutex
	breakages []protocol.Breakage
}

// NewDev reports on the boards on this disk.
func NewDev(disk *web.Disk) *Dev { return &Dev{disk: disk} }

// Broken keeps the cause of a room's failure for the page to show.
func (d *Dev) Broken(breakage protocol.Breakage) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.breakages = append(d.breakages[max(0, len(d.breakages)+1-keptBreakages):], breakage)
}

// serveNews tells a page whether to reload, and what broke its room.
func (d *Dev) serveNews(w http.ResponseWriter, r *http.Request) error {
	news := map[string]any{"edition": d.disk.Edition()}
	room := r.URL.Query().Get("room")
	d.mu.Lock()
	if i := slices.IndexFunc(d.breakages, func(b protocol.Breakage) bool { return b.Room == room }); i >= 0 {
		news["breakage"] = d.breakages[i]
	}
	d.mu.Unlock()
	return router.Answer(w, news, nil)
}
