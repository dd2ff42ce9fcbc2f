package hub

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// trust is which pages may connect, and which proxies are believed.
type trust struct {
	origins []string // as normalOrigin gives them; one with no scheme stands for both
	proxies []netip.Prefix
}

func newTrust(cfg Config) (t trust, err error) {
	for _, text := range cfg.Origins {
		origin := normalOrigin(strings.TrimSpace(text))
		if origin == "" || origin != "*" && strings.Contains(origin, "*") {
			return t, &ConfigError{"Origins", fmt.Errorf("%q is not an origin; write one like https://example.com, or * for all", text)}
		}
		t.origins = append(t.origins, origin)
	}
	for _, text := range cfg.TrustedProxies {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if ip := parseIP(text); ip.IsValid() {
			prefix, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return t, &ConfigError{"TrustedProxies", fmt.Errorf("%q is not an address; write one like 10.0.0.1, or a range like 10.0.0.0/8", text)}
		}
		t.proxies = append(t.proxies, prefix)
	}
	return t, nil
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

// allowsOrigin doesn't compare the scheme of the server's own origin, since a proxy may have ended TLS.
func (t trust) allowsOrigin(header string, r *http.Request) bool {
	if header == "" || slices.Contains(t.origins, "*") {
		return true
	}
	origin := normalOrigin(header)
	_, host, ok := strings.Cut(origin, "://")
	own := []string{normalOrigin(r.Host)}
	if t.isProxy(parseIP(r.RemoteAddr)) {
		forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
		own = append(own, normalOrigin(strings.TrimSpace(forwarded)))
	}
	return ok && (slices.Contains(own, host) || slices.Contains(t.origins, origin) || slices.Contains(t.origins, host))
}

func (t trust) isProxy(ip netip.Addr) bool {
	return slices.ContainsFunc(t.proxies, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// client gives the address, or IPv6 /64, that a request came from.
func (t trust) client(r *http.Request) netip.Prefix { return addressPrefix(t.clientIP(r)) }

// clientIP believes only the end of X-Forwarded-For, which is the work of trusted proxies; a client can write the rest.
func (t trust) clientIP(r *http.Request) netip.Addr {
	ip := parseIP(r.RemoteAddr)
	if t.isProxy(ip) {
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			if !t.isProxy(ip) || !parseIP(hop).IsValid() {
				break
			}
			ip = parseIP(hop)
		}
	}
	return ip
}

// addressPrefix is what counts as one address.
func addressPrefix(ip netip.Addr) netip.Prefix {
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// parseIP reads an address with or without a port.
func parseIP(text string) netip.Addr {
	text = strings.TrimSpace(text)
	ip, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}
