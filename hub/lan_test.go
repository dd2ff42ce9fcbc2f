package hub

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyALocalBrowserIsToldTheNetworkAddress(t *testing.T) {
	told := ""
	if ip := lanIP(); ip.IsValid() {
		told = "http://" + ip.String() + ":8080/games"
	}
	for _, c := range []struct{ bound, host, from, want string }{
		{":8080", "localhost:8080", "[::1]:555", told},
		{"127.0.0.1:8080", "localhost:8080", "127.0.0.1:555", ""},
		{":8080", "games.example", "127.0.0.1:555", ""},
		{":8080", "localhost:8080", "192.0.2.1:555", ""},
	} {
		ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{Port: 8080})
		ctx = context.WithValue(ctx, http.ServerContextKey, &http.Server{Addr: c.bound})
		r := httptest.NewRequestWithContext(ctx, http.MethodGet, "/games/ws?x=1", nil)
		r.Host, r.RemoteAddr = c.host, c.from
		if got := lanURL(r); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
