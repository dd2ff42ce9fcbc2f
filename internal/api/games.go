package api

import (
	"net/http"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/table"
)

// preview is a typed text as its game has read it.
type preview struct {
	games.Preview
	Count int `json:"count"`
}

// checkRoute says what a create would make of some options, and keeps nothing.
func checkRoute(offer *catalog.Catalog, limiter *limits.Limiter) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := offer.CheckOffered(r.PathValue("id")); err != nil {
			return err
		}
		if r.ContentLength > protocol.MaxLongMessage {
			return engine.ErrLongText
		}
		var body struct {
			Options games.Options `json:"options"`
		}
		if err := router.ReadJSONUpTo(w, r, protocol.MaxLongMessage, &body); err != nil {
			return err
		}
		if err := limiter.Address(r).AllowCheck(min(len(protocol.Encode(body)), protocol.MaxLongMessage)); err != nil {
			return err
		}
		read, err := table.Previews(engine.Of(offer.Game(r.PathValue("id"))), body.Options)
		previews := map[string]preview{}
		for name, own := range read {
			own.Rows = append([]games.Row{}, own.Rows...) // a list in JSON, if empty too
			previews[name] = preview{own, len(own.Rows)}
		}
		w.Header().Set("Cache-Control", "no-store")
		return router.Answer(w, map[string]any{"previews": previews}, err)
	}
}
