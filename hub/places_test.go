package hub_test

import (
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestPlacesFollowARoomThatThePlayerIsNotIn(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), a.Hello(t, "Lin")
		lobby := lin.Again(b.Site)
		lobby.Send("lobby", nil).WantOK()
		same(t, "the first places", lobby.Next("places").Get("places").Raw, "[]")

		room := ada.Create("dice")
		lin.Join(room).WantOK()
		lobby.Gets("places", "places.#.[room,game,phase,host,seated,attended,with.0.name]", `[["`+room+`","dice","waiting",false,true,true,"Ada"]]`)
		testbed.StartMatch(ada, lin)
		lin.Close()
		lobby.Gets("places", "places.0.[phase,your_turn,attended]", `["playing",false,false]`)

		ada.Move(0, "roll").WantOK()
		left := lobby.Gets("places", "places.0.your_turn", "true").Get("places.0.clock_ms").Int()
		same(t, "whether the clock is running", left > 0 && left <= 60_000, true)
		ada.Resign().WantOK()
		lobby.Gets("places", "places.0.[phase,your_turn,clock_ms,result]", `["finished",false,0,"won"]`)
	})
}

func TestAPlaceGoesWithItsSeatOrItsHosting(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, lin, room := hostedTable(t, a, b)
		following := func(c *testbed.Client, at node, want string) *testbed.Client {
			lobby := c.Again(at.Site)
			lobby.Send("lobby", fields{"on": false, "places": true}).WantOK()
			same(t, c.Name+"'s places", lobby.Next("places").Get("places.#.[host,seated]").Raw, want)
			same(t, "the lobbies sent", len(lobby.Unread("lobby")), 0)
			return lobby
		}
		hosts, adas, lins := following(host, b, "[[true,false]]"), following(ada, a, "[[false,true]]"), following(lin, a, "[[false,true]]")

		host.Send("remove", fields{"player": lin.ID}).WantOK()
		lins.Gets("places", "places", "[]")
		hosts.Send("quit", fields{"room": room}).WantOK()
		hosts.Gets("places", "places", "[]")
		adas.Gets("places", "places.#.host", "[true]")
	})
}

func TestQuitGivesUpASeatFromAnywhere(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), a.Hello(t, "Lin")
		room := ada.Create("dice")
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		elsewhere := lin.Again(b.Site)
		other := elsewhere.Create("rps")

		elsewhere.Send("quit", fields{"room": room}).WantOK()
		lin.Gets("left", "reason", `"left"`)
		ada.Sees("[results,seats.1]", `[["won","lost"],null]`)
		elsewhere.Send("quit", fields{"room": room}).WantOK()
		elsewhere.Chat("still here").WantOK()
		same(t, "Lin's rooms", lin.Again(a.Site).Welcome.Get("rooms").Raw, `["`+other+`"]`)
	})
}
