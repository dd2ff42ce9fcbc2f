package session

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"testing"
)

func up(name, ip string) interfaceAddress {
	return interfaceAddress{name, true, netip.MustParseAddr(ip)}
}

func TestTheNetworkAddressIsOneThatAPhoneCanReach(t *testing.T) {
	useless := []interfaceAddress{
		up("lo", "127.0.0.1"), up("docker0", "172.17.0.1"), up("br-5f2c", "172.18.0.1"), up("VMnet8", "192.168.56.1"),
		up("VMware Network Adapter VMnet1", "192.168.17.1"), up("VirtualBox Host-Only Network", "192.168.56.1"),
		up("vEthernet (WSL)", "172.20.0.1"), up("utun4", "10.8.0.2"),
		up("eth1", "169.254.3.4"), up("eth1", "fd00::5"), {"eth2", false, netip.MustParseAddr("10.0.0.9")},
	}
	public, home, office := up("eth0", "203.0.113.7"), up("wlan0", "192.168.1.20"), up("eth3", "10.1.2.3")
	for _, c := range []struct {
		more []interfaceAddress
		want netip.Addr
	}{
		{nil, netip.Addr{}},
		{[]interfaceAddress{public}, public.ip},
		{[]interfaceAddress{public, home}, home.ip},
		{[]interfaceAddress{home, public, office}, home.ip},
	} {
		if got := lanIP(slices.Concat(useless, c.more)); got != c.want {
			t.Errorf("with %v the address is %v, want %v", c.more, got, c.want)
		}
	}
}

func TestOnlyALocalBrowserIsToldTheNetworkAddress(t *testing.T) {
	type scene struct {
		request   *http.Request
		server    *http.Server
		addresses []interfaceAddress
	}
	for name, c := range map[string]struct {
		change func(*scene)
		want   string
	}{
		"a local browser":      {func(*scene) {}, "http://192.168.1.20:8080/games"},
		"no mount":             {func(s *scene) { s.request.RequestURI = "/ws" }, "http://192.168.1.20:8080"},
		"no network":           {func(s *scene) { s.addresses = nil }, ""},
		"a server on loopback": {func(s *scene) { s.server.Addr = "127.0.0.1:8080" }, ""},
		"a public name":        {func(s *scene) { s.request.Host = "games.example" }, ""},
		"a browser elsewhere":  {func(s *scene) { s.request.RemoteAddr = "192.0.2.1:555" }, ""},
		"a proxy":              {func(s *scene) { s.request.Header.Set("X-Forwarded-For", "192.0.2.1") }, ""},
		"TLS":                  {func(s *scene) { s.request.TLS = &tls.ConnectionState{} }, ""},
	} {
		s := scene{server: &http.Server{Addr: ":8080"}, addresses: []interfaceAddress{up("wlan0", "192.168.1.20")}}
		ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{Port: 8080})
		s.request = httptest.NewRequestWithContext(context.WithValue(ctx, http.ServerContextKey, s.server), http.MethodGet, "/games/ws?x=1", nil)
		s.request.Host, s.request.RemoteAddr = "localhost:8080", "[::1]:555"
		c.change(&s)
		if got := lanURL(s.request, func() []interfaceAddress { return s.addresses }); got != c.want {
			t.Errorf("with %s the link is %q, want %q", name, got, c.want)
		}
	}
}

func TestTheMachinesAddressesIncludeLoopback(t *testing.T) {
	all := machineAddresses()
	if !slices.ContainsFunc(all, func(a interfaceAddress) bool { return a.up && a.name != "" && a.ip.String() == "127.0.0.1" }) {
		t.Errorf("127.0.0.1 is not among %v", all)
	}
}
