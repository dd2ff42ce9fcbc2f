package hub

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

const contentSecurityPolicy = "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; frame-ancestors 'self'"

// handler leaves it to its caller to answer with an error.
type handler func(http.ResponseWriter, *http.Request) error

func (h *Hub) routes() *http.ServeMux {
	mux := http.NewServeMux()
	route := func(pattern string, serve handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r); err != nil {
				h.refuse(w, err)
			}
		})
	}
	route("GET /healthz", func(w http.ResponseWriter, _ *http.Request) error { return writeJSON(w, statusOK) })
	route("GET /readyz", h.guarded(h.serveReady, false))
	// An operator who lifts the limit on an address's connections wants them let in.
	route("GET /ws", h.guarded(h.serveSocket, h.limits.ConnsPerIP > 0))
	for pattern, serve := range map[string]handler{
		"GET /api/games":                 h.serveGames,
		"GET /api/lobby":                 h.serveLobby,
		"GET /api/matches/{match}":       h.serveRecord,
		"GET /api/matches/{match}/views": h.serveViews,
		"GET /api/players/{id}/matches":  h.serveHistory,
		"GET /api/leaderboard":           h.serveLeaderboard,
		"/api/":                          serveNothing,
		"/static/":                       h.serveAsset,
		"/games/":                        h.serveAsset,
		"/":                              h.servePage,
	} {
		route(pattern, h.guarded(serve, true))
	}
	return mux
}

// ServeHTTP implements [http.Handler].
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(r.URL.Path, "/") { // it was mounted by stripping "/path/"
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = "/"+r.URL.Path, ""
	}
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	h.mux.ServeHTTP(w, r)
}

// guarded keeps the store open while a request is served, and may count it against its address.
func (h *Hub) guarded(serve handler, counted bool) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !h.gate.enter() {
			return errDraining
		}
		defer h.gate.leave()
		if counted && !h.address(r).requests.Allow() {
			return errManyFetches
		}
		if origin := r.Header.Get("Origin"); origin != "" && h.trust.allows(origin, r) {
			w.Header().Set("Access-Control-Allow-Origin", origin)
		}
		w.Header().Add("Vary", "Origin")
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

func serveNothing(_ http.ResponseWriter, r *http.Request) error {
	return protocol.NotFound.Errorf("there is nothing to %.10s at this path", r.Method)
}

var statuses = map[protocol.Code]int{
	protocol.BadRequest:  http.StatusBadRequest,
	protocol.Forbidden:   http.StatusForbidden,
	protocol.NotFound:    http.StatusNotFound,
	protocol.UnknownGame: http.StatusNotFound,
	protocol.RateLimited: http.StatusTooManyRequests,
	protocol.Unavailable: http.StatusServiceUnavailable,
}

// refused takes note of a refusal, of a message or of an HTTP request.
func (h *Hub) refused(refusal *protocol.Error) { h.metrics.refused(refusal.Code) }

func (h *Hub) refuse(w http.ResponseWriter, err error) {
	refusal := protocol.Refusal(err)
	h.refused(refusal)
	if refusal.Code == protocol.RateLimited || refusal.Code == protocol.Unavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(statuses[refusal.Code])
	_, _ = w.Write(protocol.Encode(refusal))
}

// writeJSON gives no error, since one in writing could not be answered.
func writeJSON(w http.ResponseWriter, body []byte) error {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	return nil
}
