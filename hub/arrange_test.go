package hub_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func seats(players ...*testbed.Client) (list []hub.Seat) {
	for _, p := range players {
		list = append(list, hub.Seat{ID: p.ID, Name: p.Name})
	}
	return list
}

// arrange makes a room, and takes these players there.
func (n node) arrange(t *testing.T, a hub.Arrangement, players ...*testbed.Client) string {
	t.Helper()
	room, err := n.hub.Arrange(a)
	testbed.Must(t, err)
	for _, p := range players {
		p.Join(room).WantOK()
		p.Sees("room", `"`+room+`"`)
	}
	return room
}

func TestAnArrangedRoomIsItsPlayersAloneForOneMatch(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin, sam := a.Hello(t, "Ada"), b.Hello(t, "Lin"), b.Hello(t, "Sam")
		lin.Send("lobby", nil).WantOK()
		lin.Next("places")
		room := a.arrange(t, hub.Arrangement{Game: "chess", Players: seats(lin, ada), Clock: &games.Clock{Days: 3}, Tag: "board 1"})
		lin.Gets("places", "places.0.room", `"`+room+`"`)
		same(t, "the rooms in Ada's welcome", ada.Again(b.Site).Welcome.Get("rooms").Raw, `["`+room+`"]`)

		sam.Join(room).WantError("room_full")
		ada.Join(room).WantOK()
		state := ada.Sees("[you.seat,arranged,days,wait_ms,tournament]", "[1,true,3]")
		same(t, "whether players see the tag", strings.Contains(state.Raw, "board 1"), false)
		ada.Leave().WantOK()
		sam.Join(room).WantError("room_full")
		lin.Join(room).WantOK()
		lin.Send("fill", nil).WantError("forbidden")
		ada.Join(room).WantOK()
		resignedMatch(lin, ada)
		lin.Ready().WantError("wrong_phase")
	})
}

func TestOneTagGivesOneRoomHoweverManyAskAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := a.Hello(t, "Ada")
		asked := hub.Arrangement{Game: "dice", Players: append(seats(ada), hub.Seat{Bot: true}), Tag: "{final}/1"}
		rooms, failures := make([]string, 8), make([]error, 8)
		var all sync.WaitGroup
		for i := range rooms {
			all.Go(func() { rooms[i], failures[i] = []node{a, b}[i%2].hub.Arrange(asked) })
		}
		all.Wait()
		same(t, "the errors", failures, make([]error, 8))
		same(t, "the rooms", slices.Compact(rooms), []string{b.arrange(t, asked)})
		same(t, "Ada's rooms", ada.Again(a.Site).Welcome.Get("rooms.#").Int(), int64(1))

		asked.Tag = ""
		first := a.arrange(t, asked)
		same(t, "whether two calls with no tag give one room", first == a.arrange(t, asked), false)
	})
}

func TestArrangingOverHTTP(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{
		AdminToken: adminToken, Limits: unlimited, Games: []*games.Game{dice.Game, chess.Game, clues.Game, rps.Game}, Offer: []string{"dice", "chess", "clues"},
	})
	ada := n.Hello(t, "Ada")
	person := `{"id":"` + ada.ID + `","name":"Ada"}`
	room := n.admin(t, "POST", "/admin/rooms", `{"game":"chess","players":["bot",`+person+`],"bank":3000,"increment":2,"level":2}`, http.StatusOK)
	ada.Join(room.Get("room").Str).WantOK()
	testbed.StartMatch(ada)
	ada.Sees("[turn,seats.0.bot,bank,increment,level]", "[[1],true,3000,2,2]")
	ada.Send("offer", fields{"kind": "undo", "n": 0}).WantError("bad_request")

	two := `{"game":"dice","players":[` + person + `,{"id":"u:lin","name":"Lin"}]`
	for body, names := range map[string]string{
		`[]`:                            "JSON object",
		`{"players":[]}`:                "game",
		`{"game":"dice"}`:               "players",
		`{"game":"dice","players":[]}`:  "players",
		`{"game":"dice","players":[7]}`: "players[0]",

		`{"game":"dice","players":["bot","bot"]}`:                       "players",
		`{"game":"dice","players":["bot",{"id":7,"name":"Lin"}]}`:       "players[1].id",
		`{"game":"dice","players":["bot",{"id":"a b","name":"Lin"}]}`:   "players[1].id",
		`{"game":"dice","players":["bot",{"id":"u:lin"}]}`:              "players[1].name",
		`{"game":"dice","players":[` + person + `,` + person + `]}`:     "players[0] and players[1]",
		`{"game":"clues","players":[` + person + `,"bot","bot","bot"]}`: "players",

		two + `,"options":{"sides":3}}`:                    "sides",
		two + `,"hours":1}`:                                "hours",
		two + `,"days":15}`:                                "days",
		two + `,"clock":5,"bank":5}`:                       "clock",
		two + `,"level":9}`:                                "level",
		two + `,"tag":7}`:                                  "tag",
		two + `,"tag":"` + "\xff" + `"}`:                   "tag",
		two + `,"tag":"` + strings.Repeat("x", 257) + `"}`: "tag",
		two + strings.Repeat(" ", 70_000) + `}`:            "KiB",
	} {
		contains(t, n.admin(t, "POST", "/admin/rooms", body, http.StatusBadRequest).Get("message").Str, names)
	}
	contains(t, n.admin(t, "POST", "/admin/rooms", `{"game":"rps","players":[]}`, http.StatusNotFound).Raw, "unknown_game", "rps")
	same(t, "Ada's rooms after the refusals", ada.Again(n.Site).Welcome.Get("rooms.#").Int(), int64(1))
}

func TestAnArrangementHasTheClockOfACreate(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	for want, clock := range map[string]*games.Clock{"[60]": nil, "[]": {}, "[90]": {Seconds: 90}, "[300,3]": {Bank: 300, Increment: 3}} {
		n.arrange(t, hub.Arrangement{Game: "dice", Players: seats(ada, lin), Clock: clock}, ada)
		ada.Sees("[clock,bank,increment]", want)
	}
	testbed.Must(t, n.hub.Close())
	_, err := n.hub.Arrange(hub.Arrangement{Game: "dice", Players: seats(ada, lin)})
	contains(t, err.Error(), "restarting")
}
