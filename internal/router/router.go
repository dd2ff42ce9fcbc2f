package router

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/refusals"
)

// contentSecurityPolicy is followed by the directive of the [Frames].
const contentSecurityPolicy = "default-src 'self'; img-src 'self' data:; connect-src 'self'; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; "

// indexable matches the front page and its files. Every other path may say who played, and when.
var indexable = regexp.MustCompile(`^/($|v/|static/|games/)`)

var errNotLocal = protocol.Forbidden.Englishf("this server runs with --dev, which answers only its own machine, at localhost or 127.0.0.1 and through no proxy")

// Handler serves a route, and leaves it to the router to answer with an error.
type Handler func(http.ResponseWriter, *http.Request) error

// Routes has handlers by their patterns, which are those of [http.ServeMux].
type Routes map[string]Handler

// Config is what a router needs beside its routes.
type Config struct {
	Gate     *gate.Gate
	Origins  auth.Origins
	Frames   Frames
	Proxies  limits.Proxies
	Refusals *refusals.Reporter
	// Ready is the answer to /readyz.
	Ready func() error
	// BusyPage answers a browser that cannot have the page just now.
	BusyPage func(w http.ResponseWriter, r *http.Request, status int, refusal *protocol.Error)
	// LocalOnly refuses every request from another machine.
	LocalOnly bool
}

// Router is the [http.Handler] of a node.
type Router struct {
	cfg    Config
	policy string
	mux    *http.ServeMux
}

// New serves the routes given, and /healthz, /readyz and /api/frame.
func New(cfg Config, all ...Routes) *Router {
	rt := &Router{cfg: cfg, policy: contentSecurityPolicy + cfg.Frames.directive(), mux: http.NewServeMux()}
	ok := map[string]string{"status": "ok"}
	rt.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _ = Answer(w, ok, nil) })
	rt.handle("GET /readyz", func(w http.ResponseWriter, _ *http.Request) error { return Answer(w, ok, cfg.Ready()) })
	rt.handle("GET /api/frame", rt.serveFrameCheck)
	for _, routes := range all {
		for pattern, serve := range routes {
			rt.handle(pattern, serve)
			// Otherwise the mux would redirect /api to /api/, out of the mount.
			if bare, isTree := strings.CutSuffix(pattern, "/"); isTree && bare != "" {
				rt.handle(bare, serve)
			}
		}
	}
	return rt
}

func (rt *Router) handle(pattern string, serve Handler) {
	rt.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		err := rt.cfg.Gate.Do(func() error { return serve(w, r) })
		if err != nil {
			rt.writeError(w, r, err)
		}
	})
}

// ServeHTTP implements [http.Handler].
func (rt *Router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", rt.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	proper := properPath(r)
	r = withLeadingSlash(r)
	if !indexable.MatchString(r.URL.Path) {
		header.Set("X-Robots-Tag", "noindex")
	}
	switch {
	case rt.cfg.LocalOnly && !isLocal(r):
		rt.writeError(w, r, errNotLocal)
	case dotSegment.MatchString(r.URL.EscapedPath()):
		rt.writeError(w, r, NotFound(w, r))
	case proper != "":
		redirect(w, r, proper)
	default:
		rt.allowOrigin(header, r)
		rt.mux.ServeHTTP(w, r)
	}
}

// allowOrigin lets the pages that may connect read the API too.
func (rt *Router) allowOrigin(header http.Header, r *http.Request) {
	if origin := r.Header.Get("Origin"); origin != "" && rt.cfg.Origins.Allow(r) {
		header.Set("Access-Control-Allow-Origin", origin)
	}
	header.Add("Vary", "Origin")
}

// isLocal looks at the host too, since another site can have its own name resolve to 127.0.0.1.
func isLocal(r *http.Request) bool {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	ownName := strings.HasSuffix("."+host, ".localhost") || limits.ParseIP(host).IsLoopback()
	forwarded := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	return limits.ParseIP(r.RemoteAddr).IsLoopback() && ownName && !forwarded
}
