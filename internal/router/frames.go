package router

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

// frameOrigin matches a scheme, a host and a port. It allows only what a Content-Security-Policy can name, which leaves out IPv6 addresses.
var frameOrigin = regexp.MustCompile(`^(https?)://([a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::([1-9][0-9]*))?/?$`)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Frames says which sites' pages may show the page in a frame, beside the server's own. The zero value allows none.
type Frames struct {
	origins []string // spelt as browsers do
}

// NewFrames reads origins as an operator writes them.
func NewFrames(origins []string) (Frames, error) {
	var f Frames
	for _, text := range origins {
		origin := spellOrigin(text)
		if origin == "" {
			return Frames{}, fmt.Errorf("%.100q is not an origin; write one like https://example.com or http://localhost:5173, "+
				"with an ASCII name or an IPv4 address, and no path or *", text)
		}
		f.origins = append(f.origins, origin)
	}
	return f, nil
}

// spellOrigin gives an origin in lower case and with no default port, or "" for what is no origin.
func spellOrigin(text string) string {
	parts := frameOrigin.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return ""
	}
	scheme, host, port := parts[1], parts[2], parts[3]
	if port == "" || port == defaultPorts[scheme] {
		return scheme + "://" + host
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return ""
	}
	return scheme + "://" + host + ":" + port
}

// directive is the part of the Content-Security-Policy by which browsers refuse every other site.
func (f Frames) directive() string {
	return strings.Join(append([]string{"frame-ancestors 'self'"}, f.origins...), " ")
}

// serveFrameCheck tells any page whether it may show a frame, since a browser does not tell a page why its frame is empty.
func (rt *Router) serveFrameCheck(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	// A browser names no origin in a GET from the server's own site.
	origin := r.Header.Get("Origin")
	if origin != "" && !slices.Contains(rt.cfg.Frames.origins, origin) {
		return protocol.Forbidden.Englishf("this server lets no page at %.100s show it in a frame; start it with --frame-origin %.100s", origin, origin)
	}
	return NoContent(w, nil)
}
