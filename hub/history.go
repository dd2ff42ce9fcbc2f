package hub

import (
	"net/http"
	"regexp"

	"github.com/parlor/parlor/internal/protocol"
)

var validCursor = regexp.MustCompile(`^[0-9]{13}[0-9a-z]{1,64}$`)

// withPlayer is for a route that has a player's id in its path.
func withPlayer(serve func(w http.ResponseWriter, r *http.Request, player string) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !validPlayerID.MatchString(r.PathValue("id")) {
			return protocol.NotFound.Errorf("that is not the id of a player")
		}
		return serve(w, r, r.PathValue("id"))
	}
}

func (h *Hub) servePlayer(w http.ResponseWriter, _ *http.Request, id string) error {
	player, err := h.players.Player(id)
	return answer(w, player, err)
}

func (h *Hub) serveChart(w http.ResponseWriter, r *http.Request, player string) error {
	game, err := h.gameAsked(r)
	if err != nil {
		return err
	}
	points, err := h.players.Chart(player, game)
	return answer(w, map[string]any{"ratings": points}, err)
}

func (h *Hub) serveHistory(withPrivate bool) func(http.ResponseWriter, *http.Request, string) error {
	return func(w http.ResponseWriter, r *http.Request, player string) error {
		cursor := r.URL.Query().Get("cursor")
		if cursor != "" && !validCursor.MatchString(cursor) {
			return protocol.BadRequest.Errorf("the cursor must be the next of an earlier page")
		}
		page, err := h.players.History(player, cursor, withPrivate)
		return answer(w, page, err)
	}
}
