package api

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

// The page keeps a copy of its player in a cookie, which outlasts Safari's clearing of what scripts
// have stored. It has no Path, so it is sent to this one route, wherever the server is mounted.
const (
	deviceCookie = "parlor"
	deviceLife   = 400 * 24 * 60 * 60 // the most that browsers allow
)

// deviceRoute is for the server's own page alone.
func deviceRoute(origins auth.Origins) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "no-store")
		if !origins.IsOwn(r) {
			return errOtherSite
		}
		return serveDevice(w, r)
	}
}

// serveDevice sets the cookie for PUT, drops it for DELETE, and gives what it holds for POST.
func serveDevice(w http.ResponseWriter, r *http.Request) error {
	origin := r.Header.Get("Origin")
	cookie := &http.Cookie{Name: deviceCookie, MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(origin, "https:")}
	switch r.Method {
	case http.MethodPost:
		return router.Answer(w, playerInCookie(r), nil)
	case http.MethodPut:
		token, err := auth.GuestToken(r)
		if err != nil {
			return err
		}
		cookie.MaxAge = deviceLife
		cookie.Value = url.Values{"token": {token}, "name": {protocol.FitName(r.URL.Query().Get("name"))}}.Encode()
	case http.MethodDelete:
	default:
		return router.NotFound(w, r)
	}
	http.SetCookie(w, cookie)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// playerInCookie gives empty fields for a browser with no player.
func playerInCookie(r *http.Request) (who players.Identity) {
	if cookie, err := r.Cookie(deviceCookie); err == nil {
		if held, _ := url.ParseQuery(cookie.Value); auth.IsToken(held.Get("token")) {
			return players.Identity{Token: held.Get("token"), Name: held.Get("name")}
		}
	}
	return who
}
