package api

import (
	"net/http"
	"regexp"

	"github.com/segmentio/encoding/json" // which encodes a history twice as fast

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/router"
)

var validCursor = regexp.MustCompile(`^[0-9]{13}[0-9a-z]{1,64}$`)

// playerRoutes serves players' profiles, histories and standings.
type playerRoutes struct {
	archive *archive.Archive
	players *players.Players
	catalog *catalog.Catalog
	limiter *limits.Limiter
	erase   func(player string) error
}

// withPlayer is for a route that has a player's id in its path.
func withPlayer(serve playerHandler) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !protocol.PlayerID.MatchString(r.PathValue("id")) {
			return protocol.NotFound.Errorf("that is not the id of a player")
		}
		return serve(w, r, r.PathValue("id"))
	}
}

func (p playerRoutes) servePlayer(w http.ResponseWriter, _ *http.Request, id string) error {
	player, err := p.players.Player(id)
	return router.Answer(w, player, err)
}

func (p playerRoutes) serveChart(w http.ResponseWriter, r *http.Request, player string) error {
	game, err := gameAsked(p.catalog, r)
	if err != nil {
		return err
	}
	points, err := p.players.Chart(player, game)
	return router.Answer(w, map[string]any{"ratings": points}, err)
}

func (p playerRoutes) serveHistory(withPrivate bool) playerHandler {
	return func(w http.ResponseWriter, r *http.Request, player string) error {
		cursor := r.URL.Query().Get("cursor")
		if cursor != "" && !validCursor.MatchString(cursor) {
			return protocol.BadRequest.Englishf("the cursor must be the next of an earlier page")
		}
		var page archive.Page
		var err error
		switch query := r.URL.Query(); {
		case query.Has("sittings") && (query.Get("sittings") != "1" || query.Has("sitting")):
			err = protocol.BadRequest.Englishf("sittings can only be 1, and cannot be given with sitting")
		case query.Has("sittings"):
			page, err = p.archive.Sittings(player, cursor, withPrivate)
		case !query.Has("sitting"):
			page, err = p.archive.History(player, cursor, withPrivate)
		case record.ValidMatchID(query.Get("sitting")):
			page, err = p.archive.Sitting(player, query.Get("sitting"), cursor, withPrivate)
		default:
			err = protocol.BadRequest.Englishf("the sitting must be that of an entry of a history")
		}
		if err != nil {
			return err
		}
		body, _ := json.Marshal(page) // of what has been read as JSON
		return router.WriteJSON(w, body)
	}
}

func (p playerRoutes) serveErasure(w http.ResponseWriter, r *http.Request, player string) error {
	if err := p.limiter.Address(r).AllowErasure(); err != nil {
		return err
	}
	return router.NoContent(w, p.erase(player))
}
