package api

import (
	"net/http"

	"github.com/parlor/parlor/internal/challenges"
	"github.com/parlor/parlor/internal/router"
)

// opponentsRoute lists those whom a player may challenge.
func opponentsRoute(c *challenges.Challenges) playerHandler {
	return func(w http.ResponseWriter, r *http.Request, player string) error {
		query := r.URL.Query()
		list, asked := c.Opponents, query.Get("q")
		if query.Has("id") {
			list, asked = c.Opponent, query.Get("id")
		}
		found, err := list(player, asked)
		return router.Answer(w, map[string]any{"players": found}, err)
	}
}
