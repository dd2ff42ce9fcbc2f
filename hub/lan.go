package hub

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

// virtual matches the interfaces of containers and virtual machines, which no phone can reach.
var virtual = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|vmnet|vboxnet|cni|podman)`)

// lanURL is where others on the network reach this server. It is only for a
// browser on this machine, whose "localhost" link would be of no use to them.
func lanURL(r *http.Request) string {
	host := &url.URL{Host: r.Host}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	server, _ := r.Context().Value(http.ServerContextKey).(*http.Server)
	if local == nil || server == nil || r.TLS != nil || r.Header.Get("X-Forwarded-For") != "" ||
		!parseIP(r.RemoteAddr).IsLoopback() || !isLoopback(host.Hostname()) {
		return ""
	}
	if bound, _, err := net.SplitHostPort(server.Addr); err != nil || isLoopback(bound) {
		return ""
	}
	ip := lanIP()
	if !ip.IsValid() {
		return ""
	}
	mount, _, _ := strings.Cut(r.RequestURI, "?")
	return "http://" + netip.AddrPortFrom(ip, local.AddrPort().Port()).String() + strings.TrimSuffix(mount, "/ws")
}

func isLoopback(host string) bool { return host == "localhost" || parseIP(host).IsLoopback() }

// lanIP prefers a private IPv4 address.
func lanIP() (best netip.Addr) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagUp == 0 || virtual.MatchString(each.Name) {
			continue
		}
		addrs, _ := each.Addrs()
		for _, addr := range addrs {
			prefix, _ := netip.ParsePrefix(addr.String())
			if ip := prefix.Addr(); ip.Is4() && ip.IsGlobalUnicast() && (!best.IsValid() || ip.IsPrivate() && !best.IsPrivate()) {
				best = ip
			}
		}
	}
	return best
}
