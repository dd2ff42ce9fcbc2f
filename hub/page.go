package hub

import (
	"encoding/json"
	"net/http"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/web"
)

func (h *Hub) serveAsset(w http.ResponseWriter, r *http.Request) error {
	if !h.site.ServeAsset(w, r) {
		return serveNotFound(w, r)
	}
	return nil
}

func (h *Hub) serveVersioned(w http.ResponseWriter, r *http.Request) error {
	if !h.site.ServeVersioned(w, r) {
		return serveNotFound(w, r)
	}
	return nil
}

func (h *Hub) servePage(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return serveNotFound(w, r)
	}
	h.site.ServePage(w, r, web.Lookup{
		Room: func(code string) string { return h.gameOfRoom(code, r) }, Match: h.gameOfMatch,
		Tournament: func(code string) string {
			if view, err := h.tournamentAt(code, r); err == nil {
				return view.Game
			}
			return ""
		},
	})
	return nil
}

// gameOfRoom counts a wrong code against its address, as a join does. Otherwise previews would be a free way to guess codes.
func (h *Hub) gameOfRoom(typed string, r *http.Request) string {
	code, err := protocol.ParseRoomCode(typed)
	if err != nil {
		return ""
	}
	address := h.address(r)
	if address.previewMisses.spent() {
		h.warnOfLimit(errManyMisses, address.prefix)
		return ""
	}
	game := h.house.GameIn(code)
	if game == "" {
		address.previewMisses.add()
	}
	return game
}

// gameOfMatch does not make a page wait for other readers of records. The preview is then the plain one.
func (h *Hub) gameOfMatch(match string) string {
	if !h.readers.TryAcquire(1) {
		return ""
	}
	defer h.readers.Release(1)
	var record struct{ Game string }
	if data, err := h.record(match); err == nil {
		_ = json.Unmarshal(data, &record) // without it the preview is the plain one
	}
	return record.Game
}
