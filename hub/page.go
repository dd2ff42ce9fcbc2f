package hub

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

// page fills in index.html. The title and description are what a pasted link shows.
type page struct {
	Base, Build, Title, Description string
}

// servePage gives the one page for every path, and the browser draws what the path stands for.
func (h *Hub) servePage(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return serveNothing(w, r)
	}
	p := page{
		Base:  cmp.Or(strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1), "./"),
		Build: h.site.build, Title: "Parlor", Description: "Turn-based games, played live in your browser.",
	}
	describe := func(id, title, description string) {
		if game := h.game(id); game != nil {
			p.Title, p.Description = game.Info().Title+title, cmp.Or(description, game.Info().Summary)
		}
	}
	status := http.StatusOK
	switch kind, id, _ := strings.Cut(strings.Trim(r.URL.Path, "/"), "/"); {
	case kind == "" || kind == "p" && id != "":
	case kind == "r" && id != "":
		describe(h.gameIn(id, r), ": come and play on Parlor", "")
	case kind == "m" && id != "":
		describe(h.gameOf(id), ": a replay on Parlor", "Step through the match, and check that it was fair.")
	case kind == "l" && id != "":
		describe(id, ": the leaderboard on Parlor", "")
	default:
		status = http.StatusNotFound
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.WriteHeader(status)
	_ = h.site.page.Execute(w, p) // fails only if the client has gone
	return nil
}

// gameIn is as much a guess at a code as a join is.
func (h *Hub) gameIn(typed string, r *http.Request) string {
	code, err := protocol.ParseRoomCode(typed)
	address := h.address(r)
	if err != nil || !address.mayGuess() {
		return ""
	}
	game := h.house.GameIn(code)
	if game == "" {
		address.miss()
	}
	return game
}

func (h *Hub) gameOf(match string) string {
	var record struct{ Game string }
	if data, err := h.record(match); err == nil {
		_ = json.Unmarshal(data, &record) // without it the preview is the plain one
	}
	return record.Game
}
