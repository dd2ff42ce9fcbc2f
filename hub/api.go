package hub

import (
	"errors"
	"net/http"
	"regexp"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms"
)

var validMatch = regexp.MustCompile(`^[0-9a-z]{1,64}$`)

var errNoRecord = protocol.NotFound.Errorf("there is no finished match with that id")

func (h *Hub) serveGames(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, h.site.Catalog)
}

func (h *Hub) serveLobby(w http.ResponseWriter, _ *http.Request) error {
	message, err := h.lobbyMessage()
	if err != nil {
		return err
	}
	return writeJSON(w, message)
}

func (h *Hub) record(match string) ([]byte, error) {
	if !validMatch.MatchString(match) {
		return nil, errNoRecord
	}
	record, err := h.store.Record(match)
	if errors.Is(err, store.ErrNotFound) {
		return nil, errNoRecord
	}
	return record, err
}

func (h *Hub) serveRecord(w http.ResponseWriter, r *http.Request) error {
	record, err := h.record(r.PathValue("match"))
	if err != nil {
		return err
	}
	return writeJSON(w, record)
}

func (h *Hub) serveViews(w http.ResponseWriter, r *http.Request) error {
	record, err := h.record(r.PathValue("match"))
	if err != nil {
		return err
	}
	views, err := rooms.Views(record, h.games...)
	if err != nil {
		return protocol.NotFound.Errorf("this server cannot replay that match: %v", err)
	}
	return writeJSON(w, protocol.Encode(map[string]any{"views": views}))
}

func (h *Hub) serveExport(w http.ResponseWriter, r *http.Request) error {
	record, err := h.record(r.PathValue("match"))
	if err != nil {
		return err
	}
	file, err := rooms.Export(record, h.games...)
	if err != nil {
		return protocol.NotFound.Errorf("this server cannot export that match: %v", err)
	}
	w.Header().Set("Content-Type", file.MediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="`+file.Name+`"`)
	_, _ = w.Write(file.Data) // an error in writing could not be answered
	return nil
}

func (h *Hub) serveLeaderboard(w http.ResponseWriter, r *http.Request) error {
	game := r.URL.Query().Get("game")
	if game == "" {
		return protocol.BadRequest.Errorf("name a game, as in ?game=%s", h.games[0].Info().ID)
	}
	if h.game(game) == nil {
		return protocol.UnknownGame.Errorf("this server has no game %.40q", game)
	}
	standings, err := h.store.Leaderboard(game)
	if err != nil {
		return err
	}
	return writeJSON(w, protocol.Encode(map[string]any{"players": append([]store.Standing{}, standings...)}))
}
