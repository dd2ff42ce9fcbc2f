package limits

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies has the ranges whose X-Forwarded-* headers are believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and CIDR ranges.
func ParseProxies(list []string) (proxies Proxies, err error) {
	for _, text := range list {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if ip := ParseIP(text); ip.IsValid() {
			prefix, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is not an address; write one like 10.0.0.1, or a range like 10.0.0.0/8", text)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

// Has reports whether an address is a trusted proxy's.
func (p Proxies) Has(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
}

// Forwarded reports whether a trusted proxy passed a request on.
func (p Proxies) Forwarded(r *http.Request) bool { return p.Has(ParseIP(r.RemoteAddr)) }

// ClientIP believes only the end of X-Forwarded-For, which is the work of trusted proxies; a client can write the rest.
func (p Proxies) ClientIP(r *http.Request) netip.Addr {
	ip := ParseIP(r.RemoteAddr)
	if p.Has(ip) {
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			if !p.Has(ip) || !ParseIP(hop).IsValid() {
				break
			}
			ip = ParseIP(hop)
		}
	}
	return ip
}

// Prefix gives what counts as one address.
func Prefix(ip netip.Addr) netip.Prefix {
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// ParseIP reads an address with or without a port.
func ParseIP(text string) netip.Addr {
	text = strings.TrimSpace(text)
	ip, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}

// Name spells an address as people do: an IPv4 address alone, and an IPv6 one with its /64.
func Name(prefix netip.Prefix) string {
	if prefix.IsSingleIP() {
		return prefix.Addr().String()
	}
	return prefix.String()
}
