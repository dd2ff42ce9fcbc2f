package auth

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/limits"
)

// Origins says which sites' pages may connect, beside the server's own.
type Origins struct {
	others  []string // as normalOrigin gives them; an entry with no scheme stands for both schemes
	proxies limits.Proxies
}

// NewOrigins reads origins as an operator writes them. A trusted proxy may say which host is the server's own.
func NewOrigins(others []string, proxies limits.Proxies) (Origins, error) {
	o := Origins{proxies: proxies}
	for _, text := range others {
		origin := normalOrigin(strings.TrimSpace(text))
		if origin == "" || origin != "*" && strings.Contains(origin, "*") {
			return o, fmt.Errorf("%q is not an origin; write one like https://example.com, or * for all", text)
		}
		o.others = append(o.others, origin)
	}
	return o, nil
}

// normalOrigin spells an origin or a host as browsers do: in lower case, with no
// path and no default port. It is empty for what is neither.
func normalOrigin(text string) string {
	scheme, rest, found := strings.Cut(strings.ToLower(text), "://")
	scheme += "://"
	if !found {
		scheme, rest = "", strings.ToLower(text)
	}
	u, err := url.Parse("//" + rest)
	if err != nil || u.Hostname() == "" || u.User != nil {
		return ""
	}
	if port := u.Port(); port == "80" && scheme != "https://" || port == "443" && scheme != "http://" {
		return scheme + strings.TrimSuffix(u.Host, ":"+port)
	}
	return scheme + u.Host
}

// Allow reports whether a request comes from an allowed page, or from no page at all.
func (o Origins) Allow(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" || slices.Contains(o.others, "*") || o.IsOwn(r) {
		return true
	}
	origin := normalOrigin(header)
	_, host, ok := strings.Cut(origin, "://")
	return ok && (slices.Contains(o.others, origin) || slices.Contains(o.others, host))
}

// IsOwn reports whether a request comes from the server's own page. It ignores the scheme, since a proxy may have ended TLS.
func (o Origins) IsOwn(r *http.Request) bool {
	_, host, ok := strings.Cut(normalOrigin(r.Header.Get("Origin")), "://")
	own := []string{normalOrigin(r.Host)}
	if o.proxies.Forwarded(r) {
		own = append(own, normalOrigin(firstValue(r, "X-Forwarded-Host")))
	}
	return ok && slices.Contains(own, host)
}

// URLOf gives the address that a request's client asked for, with any prefix that a handler has stripped, and no query.
// A client can make it say anything, so it is fit only for the answer to that client.
func (o Origins) URLOf(r *http.Request) *url.URL {
	asked := &url.URL{Scheme: "http", Host: r.Host, Path: r.URL.Path}
	if whole, err := url.ParseRequestURI(r.RequestURI); err == nil {
		asked.Path = whole.Path
	}
	if r.TLS != nil || firstValue(r, "X-Forwarded-Proto") == "https" {
		asked.Scheme = "https"
	}
	if o.proxies.Forwarded(r) {
		asked.Host = cmp.Or(firstValue(r, "X-Forwarded-Host"), r.Host)
	}
	return asked
}

// firstValue gives what the outermost proxy wrote in a header.
func firstValue(r *http.Request, header string) string {
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}
