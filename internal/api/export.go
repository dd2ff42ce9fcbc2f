package api

import (
	"context"
	"io"
	"net/http"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/router"
)

// exportRoute sends a player all that is kept of them.
func exportRoute(export func(context.Context, string, io.Writer) error, limiter *limits.Limiter) playerHandler {
	return func(w http.ResponseWriter, r *http.Request, player string) error {
		return limiter.Download(r.Context(), limiter.Address(r), func(ctx context.Context) error {
			write := func(body io.Writer) error { return export(ctx, player, body) }
			return router.Download{Name: "my-data.json", MediaType: "application/json", Make: write}.Send(ctx, w)
		})
	}
}
