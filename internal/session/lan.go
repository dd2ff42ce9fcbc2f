package session

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/limits"
)

// virtualInterface matches the interfaces of containers, virtual machines and VPNs, which no phone can reach.
var virtualInterface = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|vmnet|vboxnet|cni|podman|vmware|virtualbox|utun|tun|wg)`)

// LANURL is the URL of a request from this machine as others on the network would write it, or "".
func LANURL(r *http.Request) string { return lanURL(r, machineAddresses) }

// lanURL is where others on the network reach this server. It is only for a
// browser on this machine, whose "localhost" link would be of no use to them.
func lanURL(r *http.Request, addresses func() []interfaceAddress) string {
	host := &url.URL{Host: r.Host}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	server, _ := r.Context().Value(http.ServerContextKey).(*http.Server)
	if local == nil || server == nil || r.TLS != nil || r.Header.Get("X-Forwarded-For") != "" ||
		!limits.ParseIP(r.RemoteAddr).IsLoopback() || !isLoopback(host.Hostname()) {
		return ""
	}
	if bound, _, err := net.SplitHostPort(server.Addr); err != nil || isLoopback(bound) {
		return ""
	}
	ip := lanIP(addresses())
	if !ip.IsValid() {
		return ""
	}
	mount, _, _ := strings.Cut(r.RequestURI, "?")
	return "http://" + netip.AddrPortFrom(ip, local.AddrPort().Port()).String() + strings.TrimSuffix(mount, "/ws")
}

func isLoopback(host string) bool { return host == "localhost" || limits.ParseIP(host).IsLoopback() }

// interfaceAddress is one address of a network interface.
type interfaceAddress struct {
	name string
	up   bool
	ip   netip.Addr
}

func machineAddresses() (all []interfaceAddress) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		addrs, _ := each.Addrs()
		for _, addr := range addrs {
			prefix, _ := netip.ParsePrefix(addr.String())
			all = append(all, interfaceAddress{each.Name, each.Flags&net.FlagUp != 0, prefix.Addr()})
		}
	}
	return all
}

// lanIP is the first private IPv4 address that a phone could reach, or else the first public one.
func lanIP(addresses []interfaceAddress) (best netip.Addr) {
	for _, a := range addresses {
		reachable := a.up && !virtualInterface.MatchString(a.name) && a.ip.Is4() && a.ip.IsGlobalUnicast()
		if reachable && (!best.IsValid() || a.ip.IsPrivate() && !best.IsPrivate()) {
			best = a.ip
		}
	}
	return best
}
