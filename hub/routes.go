package hub

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

const contentSecurityPolicy = "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; frame-ancestors 'self'"

// indexable matches the front page and its files. Every other path may say who played, and when.
var indexable = regexp.MustCompile(`^/($|v/|static/|games/)`)

// handler leaves it to its caller to answer with an error.
type handler func(http.ResponseWriter, *http.Request) error

func (h *Hub) routes() *http.ServeMux {
	wins, ratings := h.boardRoute("wins", h.byWins), h.boardRoute("ratings", h.byRating)
	mux := http.NewServeMux()
	route := func(pattern string, serve handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil {
				h.writeError(w, r, err)
			}
		})
	}
	route("GET /healthz", func(w http.ResponseWriter, _ *http.Request) error { return writeJSON(w, statusOK) })
	route("GET /readyz", h.whileOpen(h.serveReady))
	if h.limits.ConnsPerIP > 0 {
		route("GET /ws", h.whileOpen(h.rateLimited(h.serveSocket)))
	} else { // An operator who lifts the limit on an address's connections wants them let in.
		route("GET /ws", h.whileOpen(h.serveSocket))
	}
	for pattern, serve := range map[string]handler{
		"GET /api/games":                            h.serveGames,
		"GET /api/lobby":                            h.forMembers(h.serveLobby),
		"GET /api/matches/{match}":                  h.asReader(h.serveRecord),
		"GET /api/matches/{match}/views":            h.asReader(h.serveViews),
		"GET /api/matches/{match}/export":           h.asReader(h.serveExport),
		"GET /api/matches/{match}/ratings":          h.serveChanges,
		"GET /api/players/{id}":                     h.forMembers(withPlayer(h.servePlayer)),
		"GET /api/players/{id}/matches":             h.forMembers(h.asReader(withPlayer(h.serveHistory(false)))),
		"GET /api/players/{id}/ratings":             h.forMembers(withPlayer(h.serveChart)),
		"GET /api/me/matches":                       h.asReader(h.asPlayer(h.serveHistory(true))),
		"DELETE /api/me":                            h.asPlayer(h.serveErasure),
		"/api/me/device/player":                     h.serveDevice,
		"GET /api/ratings":                          h.forMembers(ratings),
		"GET /api/ratings.csv":                      h.forMembers(ratings),
		"GET /api/leaderboard.csv":                  h.forMembers(wins),
		"GET /api/leaderboard":                      h.forMembers(wins),
		"GET /api/tournaments/{code}":               h.forMembers(h.serveTournament),
		"GET /api/tournaments/{code}/standings.csv": h.forMembers(h.serveStandings),
		"GET /api/me/tournaments":                   h.asPlayer(h.serveOwnTournaments),
		"/api/":                                     servePreflight,
		"/static/":                                  h.serveAsset,
		"/games/":                                   h.serveAsset,
		"/v/":                                       h.serveVersioned,
		"/":                                         h.servePage,
	} {
		serve = h.whileOpen(h.rateLimited(serve))
		route(pattern, serve)
		// Otherwise the mux would redirect /api to /api/, out of the mount.
		if bare, isTree := strings.CutSuffix(pattern, "/"); isTree && bare != "" {
			route(bare, serve)
		}
	}
	for pattern, serve := range h.adminRoutes() {
		route(pattern, h.whileOpen(h.asAdmin(serve)))
	}
	return mux
}

// ServeHTTP implements [http.Handler].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	proper := properPath(r)
	r = withLeadingSlash(r)
	if !indexable.MatchString(r.URL.Path) {
		header.Set("X-Robots-Tag", "noindex")
	}
	switch {
	case h.dev.refuses(r):
		h.writeError(w, r, errNotLocal)
	case dotSegment.MatchString(r.URL.EscapedPath()):
		h.writeError(w, r, serveNotFound(w, r))
	case proper != "":
		redirect(w, r, proper)
	default:
		h.allowOrigin(header, r)
		h.mux.ServeHTTP(w, r)
	}
}

// allowOrigin lets the pages that may connect read the API too.
func (h *Hub) allowOrigin(header http.Header, r *http.Request) {
	if origin := r.Header.Get("Origin"); origin != "" && h.trust.allowsOrigin(origin, r) {
		header.Set("Access-Control-Allow-Origin", origin)
	}
	header.Add("Vary", "Origin")
}

// whileOpen keeps the store open while a request is served, and refuses it once the node drains.
func (h *Hub) whileOpen(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !h.gate.enter() {
			return errDraining
		}
		defer h.gate.leave()
		return serve(w, r)
	}
}

// rateLimited counts a request against its address.
func (h *Hub) rateLimited(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if from := h.address(r); !from.requests.Allow() {
			h.warnOfLimit(errManyFetches, from.prefix)
			return errManyFetches
		}
		return serve(w, r)
	}
}

var statusOK = []byte(`{"status":"ok"}`)

func (h *Hub) serveReady(w http.ResponseWriter, _ *http.Request) error {
	if err := h.store.Ready(); err != nil {
		return err
	}
	return writeJSON(w, statusOK)
}

func serveNotFound(_ http.ResponseWriter, r *http.Request) error {
	return protocol.NotFound.Errorf("there is nothing to %.10s at this path", r.Method)
}

// writeJSON gives no error, since one in writing could not be answered.
func writeJSON(w http.ResponseWriter, body []byte) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	return nil
}
