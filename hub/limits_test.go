package hub_test

import (
	"errors"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// handshake gives the status of a new connection, which stays open if it is let in.
func handshake(t *testing.T, site testbed.Site) int {
	t.Helper()
	conn, err := site.Connect(t.Context())
	if status, refused := errors.AsType[testbed.RefusedError](err); refused {
		return int(status)
	}
	testbed.Must(t, err)
	t.Cleanup(conn.Close)
	return http.StatusSwitchingProtocols
}

func TestOnlyAllowedOriginsConnect(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Origins: []string{"Example.com/", "http://[::1]:5173", "https://games.example:443/play"}})
	for origin, want := range map[string]int{
		n.URL: 101, "https://example.com": 101, "http://example.com": 101, "http://[::1]:5173": 101, "https://games.example": 101,
		"http://games.example": 403, "https://example.com:8443": 403, "https://example.com.other.example": 403, "http://127.0.0.1:1": 403, "null": 403,
	} {
		same(t, "the status for "+origin, handshake(t, n.With("Origin", origin)), want)
	}
	same(t, "the refusals in the log", n.log.count("--origin"), 5)

	forwarded := func(n node) int {
		return handshake(t, n.With("Origin", "https://front.example").With("X-Forwarded-Host", "front.example"))
	}
	same(t, "a forwarded host from anyone", forwarded(n), 403)
	same(t, "a forwarded host from a proxy", forwarded(open(t, hub.Config{TrustedProxies: []string{"127.0.0.1"}})), 101)
}

// The addresses here are only the text of a header.
func TestConnectionsAreCountedByTheAddressThatCanBeBelieved(t *testing.T) {
	t.Parallel()
	statuses := func(proxies []string, forwardedFor ...string) (got []int) {
		n := open(t, hub.Config{TrustedProxies: proxies, Limits: hub.Limits{ConnsPerIP: 1}})
		for _, value := range forwardedFor {
			got = append(got, handshake(t, n.With("X-Forwarded-For", value)))
		}
		return got
	}
	proxies := []string{"127.0.0.0/8", "192.0.2.1"}
	same(t, "with no proxy", statuses(nil, "203.0.113.1", "203.0.113.2"), []int{101, 429})
	same(t, "through proxies", statuses(proxies, "203.0.113.1", "203.0.113.2:555", "203.0.113.3, 203.0.113.1, 192.0.2.1"), []int{101, 101, 429})
	same(t, "over IPv6", statuses(proxies, "2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"), []int{101, 429, 101})
}

func TestConnectionsAreLimitedInAllAndForAPlayer(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{Conns: 3, ConnsPerPlayer: 2}})
	ada := n.Hello(t, "Ada")
	tab := ada.Again(n.Site)
	third := n.Dial(t)
	again := fields{"name": "Ada", "token": ada.Token}
	third.Send("hello", again).WantError("rate_limited")
	for range 2 {
		same(t, "the close code of a fourth", n.Dial(t).CloseCode(), 1013)
	}
	same(t, "the warnings", n.log.count("raise --max-conns and"), 1)
	tab.Close()
	testbed.Eventually(t, "the closed tab to stop counting", func() bool { return third.Send("hello", again).Type == "welcome" })
}

func TestAnAddressOverItsConnectionsIsNamedOnce(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{ConnsPerIP: 1}})
	same(t, "the statuses", []int{handshake(t, n.Site), handshake(t, n.Site), handshake(t, n.Site)}, []int{101, 429, 429})
	same(t, "the warnings", []int{n.log.count("raise --max-conns-per-ip"), n.log.count(`"address":"127.0.0.1/32"`)}, []int{1, 1})
}

func TestForwardedForFromAStrangerIsWarnedOfOnce(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{TrustedProxies: []string{"127.0.0.1"}})
	stranger := n.From("127.0.0.2")
	n.With("X-Forwarded-For", "203.0.113.1").Get(t, "/")
	stranger.Get(t, "/")
	same(t, "the warnings with nothing wrong", n.log.count("--trusted-proxy"), 0)
	stranger.With("X-Forwarded-For", "203.0.113.1").Get(t, "/")
	stranger.With("X-Forwarded-For", "203.0.113.2").Hello(t, "Ada")
	same(t, "the warnings", []int{n.log.count("--trusted-proxy"), n.log.count(`"from":"127.0.0.2:`)}, []int{1, 1})
}

func TestSilentConnectionsFromOneAddressKeepNobodyElseOut(t *testing.T) {
	t.Parallel()
	for name, serve := range map[string]func(*testing.T, *hub.Hub) testbed.Site{"plain": serveGuarded, "TLS": serveGuardedTLS} {
		t.Run(name, func(t *testing.T) {
			n := open(t, hub.Config{Limits: hub.Limits{ConnsPerIP: 2}})
			site := serve(t, n.hub)
			_, addr, _ := strings.Cut(site.URL, "://")
			var silent []net.Conn
			for range 3*2 + 64 {
				conn, err := net.Dial("tcp", addr)
				testbed.Must(t, err)
				defer conn.Close()
				silent = append(silent, conn)
			}
			same(t, "the statuses of more connections", []int{site.Status("/healthz"), site.Status("/healthz")}, []int{0, 0})
			same(t, "the warnings", n.log.count("--max-conns-per-ip"), 1)
			site.From("127.0.0.2").Hello(t, "Ada")
			silent[0].Close()
			testbed.Eventually(t, "the closed one to stop counting", func() bool { return site.Status("/healthz") == 200 })
		})
	}
}

func TestAConnectionThatNeverSaysHelloIsClosed(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	polite := n.Hello(t, "Ada")
	same(t, "the close code", n.Dial(t).CloseCode(), 1008)
	polite.Send("ping", nil).Want("pong")
}

func TestAMessageTooBigIsWarnedOf(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	ada := n.Hello(t, "Ada")
	ada.Write(strings.Repeat(" ", 9<<10))
	same(t, "the close code", ada.CloseCode(), 1009)
	n.Hello(t, "Lin").Close()
	testbed.Must(t, n.hub.Close())
	same(t, "the warnings", []int{n.log.count("a limit refused"), n.log.count("within 8 KiB")}, []int{1, 1})
}

func TestAFloodIsRefusedAndThenClosed(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{Rate: 1}})
	flooder, bystander := n.Hello(t, "Max"), n.Hello(t, "Ada")
	for range 250 {
		_, _ = flooder.Post(t.Context(), "ping", nil)
	}
	same(t, "the close code", flooder.CloseCode(), 1008)
	same(t, "the refusals before it", len(flooder.Unread("error")), 200)
	same(t, "the warnings", n.log.count("raise --rate"), 1)
	bystander.Send("ping", nil).Want("pong")
}

// refusedWithin reports whether a request is rate-limited before it has been sent this many times.
func refusedWithin(tries int, request func() testbed.Reply) bool {
	for range tries {
		if request().Outcome() == "rate_limited" {
			return true
		}
	}
	return false
}

func TestAnAddressHasItsAllowances(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{Rate: 100_000, RoomsPerPlayer: -1, PeoplePerAddress: 10}})
	ada, kim, far := n.Hello(t, "Ada"), n.Hello(t, "Kim"), n.From("127.0.0.2").Hello(t, "Lin")
	room := ada.Create("dice")
	for what, request := range map[string]func() testbed.Reply{
		"new rooms":  func() testbed.Reply { return kim.Send("create", fields{"game": "dice"}) },
		"chat":       func() testbed.Reply { return ada.Chat("hello") },
		"room codes": func() testbed.Reply { return watchAsNewcomer(t, n, wrongCode) },
	} {
		same(t, "whether 200 "+what+" are too many", refusedWithin(200, request), true)
		request()
		same(t, "the warnings for "+what, n.log.count("for "+what+": behind a proxy"), 1)
	}
	ada.Again(n.Site).Join(room).WantOK() // her own seat is no guess
	far.Join(room).WantOK()
	far.Chat("hello").WantOK()
	same(t, "whether the log was flooded", n.log.count("\n") > 50, false)
}
