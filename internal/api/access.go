package api

import (
	"context"
	"net/http"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

var errOtherSite = protocol.Forbidden.Englishf("a page of another site cannot act for a player")

// playerHandler serves a route that is about one player.
type playerHandler func(w http.ResponseWriter, r *http.Request, player string) error

// access has the checks that come before a route.
type access struct {
	accounts   *auth.Accounts
	adminToken auth.AdminToken
	origins    auth.Origins
	limiter    *limits.Limiter
}

// counted counts a request against its address.
func (a access) counted(serve router.Handler) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := a.limiter.Address(r).AllowRequest(); err != nil {
			return err
		}
		return serve(w, r)
	}
}

// forMembers is for a route that lists people, rooms or results.
func (a access) forMembers(serve router.Handler) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if a.accounts.HasGuests() {
			return serve(w, r)
		}
		w.Header().Set("Cache-Control", "no-store")
		if a.adminToken.Check(r) != nil {
			if _, err := a.accounts.OfRequest(r, a.limiter.Address(r)); err != nil {
				return err
			}
		}
		return serve(w, r)
	}
}

// asPlayer is for a route under /api/me.
func (a access) asPlayer(serve playerHandler) router.Handler {
	return a.asCaller(func(w http.ResponseWriter, r *http.Request, caller auth.Caller) error { return serve(w, r, caller.ID) })
}

// asCaller is asPlayer for a route that must know how the player has logged in.
func (a access) asCaller(serve func(http.ResponseWriter, *http.Request, auth.Caller) error) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "no-store")
		if !a.origins.Allow(r) {
			return errOtherSite
		}
		caller, err := a.accounts.CallerOf(r, a.limiter.Address(r))
		if err != nil {
			return err
		}
		return serve(w, r, caller)
	}
}

// asReader has a request wait for its turn to read records.
func (a access) asReader(serve router.Handler) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return a.limiter.Read(r.Context(), a.limiter.Address(r), func(ctx context.Context) error { return serve(w, r.WithContext(ctx)) })
	}
}

// servePreflight lets the pages of an allowed origin send a token. No cookie goes with their requests.
func servePreflight(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodOptions {
		return router.NotFound(w, r)
	}
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	w.WriteHeader(http.StatusNoContent)
	return nil
}
