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

const (
	deviceLife = 400 * 24 * 60 * 60 // the most that browsers allow
	// maxTypedKey leaves room for spaces and dashes.
	maxTypedKey = 64
)

// deviceCookie is a copy of the page's player, which outlasts Safari's clearing of what scripts have
// stored. It has no Path, so it is sent to these routes alone, wherever the server is mounted.
type deviceCookie struct {
	name string
	// toHold gives what a request asks to have kept.
	toHold func(r *http.Request) (url.Values, error)
	// answer words what is kept for the page, with empty fields for a browser that has nothing.
	answer func(held url.Values) any
}

var guestCookie = deviceCookie{
	name: "parlor",
	toHold: func(r *http.Request) (url.Values, error) {
		token, err := auth.GuestToken(r)
		return url.Values{"token": {token}, "name": {protocol.FitName(r.URL.Query().Get("name"))}}, err
	},
	answer: func(held url.Values) any {
		if !auth.IsToken(held.Get("token")) {
			return players.Identity{}
		}
		return players.Identity{Token: held.Get("token"), Name: held.Get("name")}
	},
}

// keyCookie is kept beside the guest's. The key is not checked here, so the route is no way to try keys.
var keyCookie = deviceCookie{
	name: "parlor-key",
	toHold: func(r *http.Request) (url.Values, error) {
		key, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !found || len(key) > maxTypedKey {
			return nil, protocol.BadAuth.Englishf("send the member's key in the header Authorization, after the word Bearer")
		}
		return url.Values{"key": {key}}, nil
	},
	answer: func(held url.Values) any { return map[string]string{"key": held.Get("key")} },
}

// deviceRoute is for the server's own page alone.
func deviceRoute(origins auth.Origins, cookie deviceCookie) router.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "no-store")
		if !origins.IsOwn(r) {
			return errOtherSite
		}
		return cookie.serve(w, r)
	}
}

// serve sets the cookie for PUT, drops it for DELETE, and gives what it holds for POST.
func (d deviceCookie) serve(w http.ResponseWriter, r *http.Request) error {
	origin := r.Header.Get("Origin")
	cookie := &http.Cookie{Name: d.name, MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(origin, "https:")}
	switch r.Method {
	case http.MethodPost:
		return router.Answer(w, d.answer(d.held(r)), nil)
	case http.MethodPut:
		values, err := d.toHold(r)
		if err != nil {
			return err
		}
		cookie.MaxAge = deviceLife
		cookie.Value = values.Encode()
	case http.MethodDelete:
	default:
		return router.NotFound(w, r)
	}
	http.SetCookie(w, cookie)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (d deviceCookie) held(r *http.Request) url.Values {
	cookie, err := r.Cookie(d.name)
	if err != nil {
		return nil
	}
	values, _ := url.ParseQuery(cookie.Value) // what cannot be read is left out
	return values
}
