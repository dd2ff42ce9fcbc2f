package hub_test

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// serveOn serves a handler as another program would, on a listener that wrap may change.
func serveOn(t *testing.T, handler http.Handler, wrap func(net.Listener) net.Listener) testbed.Site {
	server := httptest.NewUnstartedServer(handler)
	server.Listener = wrap(server.Listener)
	server.Start()
	t.Cleanup(server.Close)
	return testbed.Site{URL: server.URL}
}

func serveHandler(t *testing.T, handler http.Handler) testbed.Site {
	return serveOn(t, handler, func(l net.Listener) net.Listener { return l })
}

func serveGuarded(t *testing.T, h *hub.Hub) testbed.Site { return serveOn(t, h, h.Guard) }

// serveGuardedTLS puts Guard around a TLS listener, which offers HTTP/2.
func serveGuardedTLS(t *testing.T, h *hub.Hub) testbed.Site {
	lender := httptest.NewTLSServer(nil) // of a certificate
	lender.Close()
	config := &tls.Config{Certificates: lender.TLS.Certificates, NextProtos: []string{"h2", "http/1.1"}}
	site := serveOn(t, h, func(l net.Listener) net.Listener { return h.Guard(tls.NewListener(l, config)) })
	return testbed.Site{URL: "https" + site.URL[len("http"):], TLS: lender.Client().Transport.(*http.Transport).TLSClientConfig}
}

func TestAGuardedTLSListenerStillSpeaksHTTP2(t *testing.T) {
	t.Parallel()
	site := serveGuardedTLS(t, open(t, hub.Config{}).hub)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: site.TLS, ForceAttemptHTTP2: true}}
	defer client.CloseIdleConnections()
	response, err := client.Get(site.URL + "/healthz")
	testbed.Must(t, err)
	defer response.Body.Close()
	same(t, "the answer", response.Proto+" "+response.Status, "HTTP/2.0 200 OK")
}

type disguisingListener struct{ net.Listener }

func (l disguisingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return struct{ net.Conn }{conn}, err
}

func TestGuardSaysWhenItCannotWork(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	site := serveOn(t, n.hub, func(l net.Listener) net.Listener { return n.hub.Guard(disguisingListener{l}) })
	site.Hello(t, "Ada")
	site.Hello(t, "Lin")
	same(t, "the errors in the log", n.log.count("Hub.Guard cannot limit"), 1)
}

func TestNoRedirectLeavesTheMount(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	for prefix, paths := range map[string]map[string]string{
		"/play": {
			"/play":                    "200 OK /play/",
			"/play?x=1":                "200 OK /play/?x=1",
			"/play/":                   "200 OK /play/",
			"/play//":                  "200 OK /play/",
			"/play//r/K7QW2M?x=1":      "200 OK /play/r/K7QW2M?x=1",
			"/play/r///K7QW2M/":        "200 OK /play/r/K7QW2M/",
			"/play//p/a%2Fb":           "200 OK /play/p/a%2Fb",
			"/play///127.0.0.1:1/":     "404 Not Found /play/127.0.0.1:1/",
			"/play/api":                "404 Not Found /play/api",
			"/play/static":             "404 Not Found /play/static",
			"/play/games":              "404 Not Found /play/games",
			"/play/r/../api/games":     "404 Not Found /play/r/../api/games",
			"/play/static//icon.svg?v": "200 OK /play/static/icon.svg?v",
		},
		"/play/": {
			"/play/":          "200 OK /play/",
			"/play/r//K7QW2M": "200 OK /play/r/K7QW2M",
			"/play/api":       "404 Not Found /play/api",
		},
	} {
		site := serveHandler(t, http.StripPrefix(prefix, n.hub))
		client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		for path, want := range paths {
			response, err := client.Get(site.URL + path)
			testbed.Must(t, err)
			response.Body.Close()
			same(t, "where "+path+" leads under "+prefix, response.Status+" "+response.Request.URL.RequestURI(), want)
		}
		contains(t, site.Get(t, "/play/p/a%2Fb"), `<base href="../"`)
	}
}

func TestAMiddlewareThatCannotHandOverIsNamed(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{ConnsPerIP: 1}})
	site := serveHandler(t, http.TimeoutHandler(n.hub, time.Minute, ""))
	same(t, "the statuses", []int{handshake(t, site), handshake(t, site)}, []int{500, 500})
	same(t, "the errors in the log", []int{n.log.count(`"error","error"`), n.log.count("outside http.TimeoutHandler")}, []int{1, 1})
}

// panickingWriter is a middleware with a bug.
type panickingWriter struct{ http.ResponseWriter }

func (panickingWriter) Unwrap() http.ResponseWriter { panic(http.ErrAbortHandler) }

func TestAPanicInAHandshakeLeavesNoConnectionCounted(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{ConnsPerIP: 1}})
	site := serveHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { n.hub.ServeHTTP(panickingWriter{w}, r) }))
	_, err := site.Connect(t.Context())
	same(t, "whether the handshake failed", err != nil, true)
	same(t, "the status of the next", handshake(t, n.Site), 101)
}

func TestAProxyThatDropsTheUpgradeIsWarnedOfOnce(t *testing.T) {
	t.Parallel()
	for _, dropped := range []string{"Upgrade", "Connection"} {
		n := open(t, hub.Config{})
		n.Hello(t, "Ada")
		same(t, "the status of a plain request", n.Status("/ws"), 426)
		same(t, "the warnings with nothing wrong", n.log.count("deploy/nginx.conf"), 0)

		target, err := url.Parse(n.URL)
		testbed.Must(t, err)
		proxy := serveHandler(t, &httputil.ReverseProxy{
			Transport: &http.Transport{DisableKeepAlives: true},
			Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(target)
				r.Out.Header.Del(dropped)
			},
		})
		same(t, "the statuses with no "+dropped, []int{handshake(t, proxy), handshake(t, proxy)}, []int{426, 426})
		same(t, "the warnings", n.log.count("deploy/nginx.conf"), 1)
	}
}

// It is not parallel, since it replaces the process's standard error.
func TestWithNoLogAPanicGoesToStandardError(t *testing.T) {
	stderr, err := os.CreateTemp(t.TempDir(), "")
	testbed.Must(t, err)
	defer stderr.Close()
	defer func(usual *os.File) { os.Stderr = usual }(os.Stderr)
	os.Stderr = stderr

	broken := games.Define(games.Def[int, int]{ID: "broken", Title: "Broken", New: func(games.Setup, *games.Rand) games.State[int, int] { panic("no cards") }})
	h, err := hub.Open(hub.Config{Games: []*games.Game{broken}, Data: t.TempDir()})
	testbed.Must(t, err)
	ada := serveHandler(t, h).Hello(t, "Ada")
	ada.Create("broken", fields{"bots": 1})
	ada.Ready()
	ada.Next("left")
	testbed.Must(t, h.Close())

	written, err := os.ReadFile(stderr.Name())
	testbed.Must(t, err)
	contains(t, string(written), " ERR ", "no cards", "\n    goroutine ", "/mount_test.go:")
	same(t, "whether lesser lines were written", strings.Contains(string(written), " INF "), false)
}
