package hub

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
)

var (
	errNoAuth    = protocol.BadAuth.Errorf("send the player's token in the header Authorization, after the word Bearer")
	errOtherSite = protocol.Forbidden.Errorf("a page of another site cannot act for a player")
)

// credentials gives what a request bears, if anything.
func credentials(r *http.Request) string {
	if scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return given
	}
	return ""
}

func bearer(r *http.Request) (token string, err error) {
	if token = credentials(r); !validToken.MatchString(token) {
		return "", errNoAuth
	}
	return token, nil
}

// asPlayer is for a route under /api/me.
func (h *Hub) asPlayer(serve func(w http.ResponseWriter, r *http.Request, player string) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cache-Control", "no-store")
		if !h.trust.allowsOrigin(r.Header.Get("Origin"), r) {
			return errOtherSite
		}
		player, err := h.playerOf(r)
		if err != nil {
			return err
		}
		return serve(w, r, player)
	}
}

// servePreflight lets the pages of an allowed origin send a token. No cookie goes with their requests.
func servePreflight(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodOptions {
		return serveNotFound(w, r)
	}
	w.Header().Set("Access-Control-Allow-Methods", "GET, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization")
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (h *Hub) serveErasure(w http.ResponseWriter, r *http.Request, player string) error {
	if !h.address(r).rooms.Allow() {
		return errManyErasures
	}
	return noContent(w, h.erase(player))
}

func (h *Hub) erase(player string) error {
	rooms, err := h.store.SeatNotes(player)
	for _, room := range rooms {
		if failure := h.house.Quit(room, protocol.Player{ID: player}); protocol.Refusal(failure).Code == protocol.Unavailable {
			err = cmp.Or(err, failure)
		} else if failure != nil { // the note has outlasted its room
			err = cmp.Or(err, h.store.ForgetSeat(player, room, 0))
		}
	}
	if err != nil {
		return err
	}
	return h.players.Erase(player)
}

// Link implements [protocol.Session].
func (s *session) Link(request *protocol.Request) error {
	if s.token == "" {
		return protocol.Forbidden.Errorf("you are logged in to this site; log in on the other device too")
	}
	if !s.address.rooms.Allow() {
		return errManyLinks
	}
	code, err := s.hub.players.Link(players.Identity{Token: s.token, Name: s.player.Name})
	if err == nil {
		s.reply(protocol.OK{Type: "ok", ID: request.ID, Code: code})
	}
	return err
}

// The page keeps a copy of its player in a cookie, which outlasts Safari's clearing of what scripts
// have stored. It has no Path, so it is sent to this one route, wherever the server is mounted.
const (
	deviceCookie = "parlor"
	deviceLife   = 400 * 24 * 60 * 60 // the most that browsers allow
)

// serveDevice sets the cookie for PUT, drops it for DELETE, and gives what it holds for POST. Only the server's own page may ask.
func (h *Hub) serveDevice(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	origin := r.Header.Get("Origin")
	if origin == "" || !(trust{proxies: h.trust.proxies}).allowsOrigin(origin, r) {
		return errOtherSite
	}
	cookie := &http.Cookie{Name: deviceCookie, MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(origin, "https:")}
	switch r.Method {
	case http.MethodPost:
		return answer(w, recall(r), nil)
	case http.MethodPut:
		token, err := bearer(r)
		if err != nil {
			return err
		}
		cookie.Value, cookie.MaxAge = url.Values{"token": {token}, "name": {protocol.FitName(r.URL.Query().Get("name"))}}.Encode(), deviceLife
	case http.MethodDelete:
	default:
		return serveNotFound(w, r)
	}
	http.SetCookie(w, cookie)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// recall gives empty fields for a browser with no player.
func recall(r *http.Request) (who players.Identity) {
	if cookie, err := r.Cookie(deviceCookie); err == nil {
		if held, _ := url.ParseQuery(cookie.Value); validToken.MatchString(held.Get("token")) {
			return players.Identity{Token: held.Get("token"), Name: held.Get("name")}
		}
	}
	return who
}
