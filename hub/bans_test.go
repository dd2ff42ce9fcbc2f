package hub_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// awaitHello waits until a hello has this outcome, and gives the reply.
func awaitHello(t *testing.T, site testbed.Site, hello fields, outcome string) (reply testbed.Reply) {
	t.Helper()
	testbed.Eventually(t, "hello to get "+outcome, func() bool {
		client := site.Dial(t)
		defer client.Close()
		reply = client.Send("hello", hello)
		return reply.Outcome() == outcome
	})
	return reply
}

func TestABannedPlayerIsOutUntilPardoned(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		winner, loser := champion(t, a, b)
		queued, hello := winner.Again(b.Site), fields{"name": "Winner", "token": winner.Token}
		queued.Queue("dice").WantOK()
		boardsShow := func(names string) {
			t.Helper()
			b.shows(t, "/api/ratings?game=chess", "players.#.name", names)
			b.shows(t, "/api/leaderboard?game=chess", "players.#.name", names)
		}
		boardsShow(`["Winner","Loser"]`)

		a.admin(t, "PUT", "/admin/bans/"+winner.ID, "", http.StatusNoContent)
		same(t, "the close codes", []int{winner.CloseCode(), queued.CloseCode()}, []int{1008, 1008})
		contains(t, b.Dial(t).Send("hello", hello).Want("forbidden").Raw, "you are banned")
		b.shows(t, "/api/lobby", "queues", "{}")
		boardsShow(`["Loser"]`)
		b.lists(t, "bans", "bans", `[{"who":"`+winner.ID+`"}]`)
		loser.Send("ping", nil).Want("pong")

		b.admin(t, "DELETE", "/admin/bans/"+winner.ID, "", http.StatusNoContent)
		awaitHello(t, a.Site, hello, "welcome")
		boardsShow(`["Winner","Loser"]`)
		same(t, "the lines in the logs", []int{a.log.count("an admin banned"), b.log.count("an admin pardoned"), a.log.count(adminToken)}, []int{1, 1, 0})
	})
}

func TestABanEndsByItself(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := b.Hello(t, "Ada")
		hello := fields{"name": "Ada", "token": ada.Token}
		a.admin(t, "PUT", "/admin/bans/"+ada.ID, `{"hours":48}`, http.StatusNoContent)
		contains(t, awaitHello(t, b.Site, hello, "forbidden").Raw, " until ")
		until := time.UnixMilli(b.admin(t, "GET", "/admin/bans", "", http.StatusOK).Get("bans.0.until").Int())
		same(t, "the hours left", time.Until(until).Round(time.Hour), 48*time.Hour)

		a.admin(t, "PUT", "/admin/bans/"+ada.ID, `{"hours":0.0004}`, http.StatusNoContent)
		awaitHello(t, a.Site, hello, "welcome")
		b.lists(t, "bans", "bans", "[]")
	})
}

func TestAnAddressIsBannedAsTheLimitsGroupIt(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken, TrustedProxies: []string{"127.0.0.1"}})
	from := func(ip string) testbed.Site { return n.With("X-Forwarded-For", ip) }
	for _, ban := range []struct{ typed, listed, inside, outside string }{
		{"203.0.113.7", "203.0.113.7", "::ffff:203.0.113.7", "203.0.113.8"},
		{"2001:DB8::1", "2001:db8::/64", "2001:db8::2", "2001:db8:0:1::1"},
		{"[2001:db8::1]", "2001:db8::/64", "2001:db8::2", "2001:db8:0:1::1"},
		{"2001:db8::5/64", "2001:db8::/64", "2001:db8::2", "2001:db8:0:1::1"},
	} {
		inside, outside := from(ban.inside).Hello(t, "Ada"), from(ban.outside).Hello(t, "Lin")
		n.lists(t, "players", `players.#(id=="`+outside.ID+`").address`, `"`+ban.outside+`"`)
		n.admin(t, "PUT", "/admin/bans/"+url.PathEscape(ban.typed), "{}", http.StatusNoContent)
		same(t, "the close code", inside.CloseCode(), 1008)
		contains(t, from(ban.inside).Dial(t).Send("hello", fields{"name": "Kim"}).Want("forbidden").Raw, "your address is banned")
		from(ban.inside).From("127.0.0.2").Hello(t, "Joe") // not through the proxy
		outside.Send("ping", nil).Want("pong")
		n.lists(t, "bans", "bans.#.who", `["`+ban.listed+`"]`)
		n.admin(t, "DELETE", "/admin/bans/"+ban.listed, "", http.StatusNoContent)
		from(ban.inside).Hello(t, "Kim")
	}
}

func TestASitesOwnPlayerCanBeBannedAndErased(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken, Authenticate: func(_ context.Context, id string) (hub.Player, error) { return hub.Player{ID: id}, nil }})
	for _, id := range []string{"auth0|ada+1@example.com", "u:https://example.com/ü?id=%41#me", "u:a/../b"} {
		hello := fields{"name": "Ada", "auth": id}
		ada := n.Dial(t).Greet(hello)
		ada.Create("dice")
		n.admin(t, "DELETE", "/admin/players/"+url.PathEscape(ada.ID), "", http.StatusNoContent)
		ada.Next("erased")
		ada = n.Dial(t).Greet(hello)
		n.admin(t, "PUT", "/admin/bans/"+url.PathEscape(ada.ID), "", http.StatusNoContent)
		same(t, "the close code", ada.CloseCode(), 1008)
		n.Dial(t).Send("hello", hello).WantError("forbidden")
	}
}

func TestBansMadeAtOnceOnSeveralNodesAllHold(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		var admins errgroup.Group
		for i := range 20 {
			admins.Go(func() error { return []node{a, b}[i%2].hub.Ban(fmt.Sprint("u:", i), 0) })
		}
		testbed.Must(t, admins.Wait())
		a.lists(t, "bans", "bans.#", "20")
	})
}

func TestPlayersOfAnEarlierLogInCanStillBeErasedAndPardoned(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	n := open(t, hub.Config{Data: data, JWT: hub.JWT{Secret: jwtSecret}})
	ada, lin := n.Dial(t).Greet(fields{"auth": signed(t, fields{"sub": "ada", "name": "Ada"})}), n.Hello(t, "Lin")
	lin.Join(ada.Create("dice")).WantOK()
	resignedMatch(ada, lin)
	n.shows(t, "/api/players/u:ada", "name", `"Ada"`)
	contains(t, fmt.Sprint(n.hub.Erase("ada")), "not the id of a player")
	testbed.Must(t, n.hub.Ban("u:eve", 0))
	testbed.Must(t, n.hub.Close())

	n = open(t, hub.Config{Data: data})
	testbed.Must(t, n.hub.Pardon("u:eve"))
	testbed.Must(t, n.hub.Erase("u:ada"))
	testbed.Eventually(t, "Ada to be gone", func() bool { return n.Status("/api/players/u:ada") == http.StatusNotFound })
}
