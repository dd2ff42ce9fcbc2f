package hub_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// hostedTable has a host who watches on one node, and two players on the other.
func hostedTable(t *testing.T, a, b node, more ...fields) (host, ada, lin *testbed.Client, room string) {
	t.Helper()
	host, ada, lin = a.Hello(t, "Screen"), b.Hello(t, "Ada"), b.Hello(t, "Lin")
	room = host.Create("dice", append(more, fields{"host": true, "sit": false})...)
	ada.Join(room).WantOK()
	lin.Join(room).WantOK()
	return host, ada, lin, room
}

func quoted(text string) string { return fmt.Sprintf("%q", text) }

func TestAHostSetsTheTableWhileWatching(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, lin, room := hostedTable(t, a, b)
		contains(t, host.Welcome.Get("features").Raw, `"hosts"`)
		ada.Sees("host", quoted(host.ID))
		swapped := fields{"seats": []any{lin.ID, ada.ID}}
		ada.Send("arrange", swapped).WantError("forbidden")
		ada.Ready().WantOK()
		host.Send("arrange", swapped).WantOK()
		ada.Sees("[you.seat,you.n,seats.1.ready]", "[1,1,true]")

		lin.Leave().WantOK()
		ada.Send("join", fields{"room": room, "seat": 0}).WantOK()
		ada.Sees("[you.seat,you.n,seats.0.ready,seats.1]", "[0,2,true,null]")
		lin.Send("join", fields{"room": room, "seat": 0}).WantError("room_full")
		ada.Send("fill", nil).WantError("forbidden")
		host.Send("fill", nil).WantOK()
		ada.Sees("phase", `"playing"`)

		host.Leave().WantOK()
		ada.Sees("host", quoted(ada.ID))
	})
}

func TestRemovedPlayersAreToldOnEveryConnectionAndBarredOnesStayOut(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, lin, room := hostedTable(t, a, b)
		tab, sam := lin.Again(a.Site), b.Hello(t, "Sam")
		tab.Watch(room).WantOK()
		sam.Watch(room).WantOK()
		ada.Send("remove", fields{"player": sam.ID}).WantError("forbidden")

		host.Send("remove", fields{"player": sam.ID}).WantOK()
		host.Send("remove", fields{"player": lin.ID, "bar": true}).WantOK()
		host.Send("remove", fields{"player": "nobody"}).WantOK()
		for _, c := range []*testbed.Client{sam, lin, tab} {
			c.Gets("left", "[room,reason]", `["`+room+`","removed"]`)
			c.Chat("hello?").WantError("not_in_room")
		}
		for _, c := range []*testbed.Client{lin, tab} {
			c.Join(room).WantError("forbidden")
			c.Watch(room).WantError("forbidden")
		}
		same(t, "Lin's rooms", lin.Again(a.Site).Welcome.Get("rooms").Raw, "[]")
		sam.Join(room).WantOK()
	})
}

func TestAMatchFromWhichTheHostRemovedSomeoneIsInNoPublicHistory(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, lin, room := hostedTable(t, a, b, fields{"public": true})
		testbed.StartMatch(ada, lin)
		host.Send("remove", fields{"player": lin.ID}).WantOK()
		unlisted := ada.Sees("[results,out]", `[["won","lost"],[null,"removed"]]`).Match
		a.shows(t, "/api/matches/"+unlisted, "reason", `"removed"`)

		lin.Join(room).WantOK()
		listed := resignedMatch(ada, lin)
		for _, player := range []string{ada.ID, lin.ID} {
			a.shows(t, "/api/players/"+player+"/matches", "matches.#.match", `["`+listed+`"]`)
		}
	})
}

func TestALockedRoomAdmitsOnlyItsHostAndItsPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, lin, room := hostedTable(t, a, b)
		host.Send("settle", fields{"locked": true}).WantOK()
		ada.Sees("locked", "true")
		lin.Leave().WantOK()
		lin.Join(room).WantError("forbidden")
		lin.Watch(room).WantError("forbidden")
		ada.Again(a.Site).Join(room).WantOK()
		ada.Again(a.Site).Watch(room).WantOK()
		host.Again(b.Site).Watch(room).WantOK()
		host.Send("settle", fields{"locked": false}).WantOK()
		lin.Watch(room).WantOK()
	})
}

func TestTheHostSetsTheChat(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		host, ada, _, _ := hostedTable(t, a, b, fields{"chat": "phrases"})
		ada.Sees("chat", `"phrases"`)
		ada.Chat("hello!").WantError("forbidden")
		for _, phrase := range []string{"Hello!", "Good luck!", "Nice one!", "Good game!"} {
			ada.Chat(phrase).WantOK()
			same(t, "what the host hears", host.Next("chat").Get("text").Str, phrase)
		}
		host.Send("settle", fields{"chat": "off"}).WantOK()
		ada.Sees("chat", `"off"`)
		ada.Chat("Hello!").WantError("forbidden")
		host.Chat("Hello!").WantError("forbidden")
		host.Send("settle", fields{"chat": "on"}).WantOK()
		ada.Sees("chat", "")
		ada.Chat("at last").WantOK()
	})
}

func TestNoHostCanAllowMoreChatThanTheServer(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Chat: "phrases"})
	host, ada, _, _ := hostedTable(t, n, n, fields{"chat": "off"})
	same(t, "the welcome's chat", ada.Welcome.Get("chat").Str, "phrases")
	ada.Chat("Hello!").WantError("forbidden")
	host.Send("settle", fields{"chat": "on"}).WantOK()
	ada.Sees("chat", `"phrases"`)
	ada.Chat("anything").WantError("forbidden")
	ada.Chat("Hello!").WantOK()
}

func TestPastChatComesFromWhicheverNodeHoldsIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		room := ada.Create("dice")
		ada.Chat("again").WantOK()
		ada.Chat("again").WantOK()
		first, second := ada.Next("chat").Get("line").Str, ada.Next("chat").Get("line").Str
		same(t, "whether two lines have two ids", first != second, true)

		lin.Send("join", fields{"room": room, "past": true}).WantOK()
		for _, id := range []string{first, second} {
			same(t, "a past line", lin.Next("chat").Get("[line,past,from.name,seat,text]").Raw, `["`+id+`",true,"Ada",0,"again"]`)
		}
		ada.Chat("now").WantOK()
		same(t, "the next line", lin.Next("chat").Get("[text,past]").Raw, `["now"]`)
		same(t, "the next line for Ada", ada.Next("chat").Get("text").Str, "now")
	})
}

func TestTheComputerPlaysForAGuestUntilTheyAreBack(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Games: []*games.Game{hearts.Game}})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	lin.Join(ada.Create("hearts", fields{"host": true, "bots": 2})).WantOK()
	testbed.StartMatch(ada, lin)
	ada.Send("remove", fields{"player": lin.ID, "keep": true, "bar": true}).WantError("bad_request")
	ada.Send("remove", fields{"player": lin.ID, "keep": true}).WantOK()
	lin.Sees("[seats.1.name,seats.1.away]", `["Lin",true]`)
	lin.Send("back", nil).WantOK()
	ada.Sees("[seats.1.name,seats.1.away,out]", `["Lin",[null,null,null,null]]`)
}
