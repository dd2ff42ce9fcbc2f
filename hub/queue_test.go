package hub_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAQuickMatchCountsAndIsListed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin, sam := a.Hello(t, "Ada"), b.Hello(t, "Lin"), b.Hello(t, "Sam")
		sam.Queue("rps", fields{"options": fields{"best_of": 3}}).WantOK()
		ada.Queue("rps").WantOK()
		ada.Queue("rps", fields{"options": fields{"best_of": 1}}).WantOK()
		lin.Queue("rps").WantOK()
		same(t, "Lin's room", lin.State().Room, ada.State().Room)
		match := resignedMatch(ada, lin)

		b.shows(t, "/api/leaderboard?game=rps", "players.#.[name,won,lost,draw]", `[["Ada",1,0,0],["Lin",0,1,0]]`)
		b.shows(t, "/api/players/"+lin.ID+"/matches", "matches.#.match", `["`+match+`"]`)
		b.shows(t, "/api/matches/"+match+"/views", "views.#", "2")
		a.shows(t, "/api/lobby", "[online,waiting,rooms.#.room]",
			`[3,[{"game":"rps","options":{"best_of":3,"variant":"classic"},"count":1}],["`+ada.State().Room+`"]]`)
		sam.Leave().WantOK()
		a.shows(t, "/api/lobby", "waiting", `[]`)
	})
}

func TestAPlayerIsInTheQueueOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		old := a.Hello(t, "Ada")
		old.Queue("dice").WantOK()
		ada := old.Again(b.Site)
		ada.Queue("dice").WantError("already_queued")
		ada.Queue("dice", fields{"replace": true}).WantOK()
		same(t, "what the old connection is told", old.Next("error").Outcome(), "already_queued")

		lin := a.Hello(t, "Lin")
		lin.Queue("dice").WantOK()
		same(t, "Lin's room", lin.State().Room, ada.State().Room)
		same(t, "the old connection's states", len(old.States()), 0)
	})
}

func TestARushIsPairedWithoutRemainder(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		var players []*testbed.Client
		for i := range 40 {
			players = append(players, []node{a, b}[i%2].Hello(t, fmt.Sprint("Player ", i)))
		}
		for _, player := range players {
			player.Write(`{"type":"queue","game":"dice"}`)
		}
		rooms := map[string]bool{}
		for _, player := range players {
			rooms[player.State().Room] = true
			same(t, "how many rooms a player has", player.Again(a.Site).Welcome.Get("rooms.#").Raw, "1")
		}
		same(t, "the number of rooms", len(rooms), 20)
	})
}

func TestWhoeverWasReadyIsPairedAgainAfterANoShow(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"dice", "chess"} {
		t.Run(game, func(t *testing.T) {
			onEachStore(t, func(t *testing.T, a, b node) {
				ada, absent, sam := a.Hello(t, "Ada"), b.Hello(t, "Lin"), b.Hello(t, "Sam")
				ada.Queue(game).WantOK()
				absent.Queue(game).WantOK()
				ada.State()
				ada.Ready().WantOK()
				sam.Queue(game).WantOK()
				same(t, "why Lin is out", absent.Next("left").Get("reason").Str, "no_show")
				room := sam.State().Room
				ada.Await("Sam's room", func(s testbed.State) bool { return s.Room == room })
			})
		})
	}
}

func awaitLobby(t *testing.T, reader *testbed.Client, path, want string) {
	t.Helper()
	testbed.Eventually(t, "a lobby with "+want, func() bool { return reader.Next("lobby").Get(path).Raw == want })
}

func TestTheLobbyIsLiveAndShowsNoPrivateRoom(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		reader := b.Hello(t, "Reader")
		reader.Send("lobby", nil).WantOK()
		a.Hello(t, "Kim").Create("dice")
		ada := a.Hello(t, "Ada")
		room := ada.Create("rps", fields{"public": true})
		ada.Again(b.Site).Watch(room).WantOK()
		const everything = `[players.#.name,rooms.#.[room,game,phase,seats.0.name,spectators]]`
		awaitLobby(t, reader, everything, `[["Ada","Kim","Reader"],[["`+room+`","rps","waiting","Ada",1]]]`)

		reader.Send("lobby", fields{"on": false}).WantOK()
		unread := len(reader.Unread("lobby"))
		other := b.Hello(t, "Other")
		other.Send("lobby", nil).WantOK()
		awaitLobby(t, other, "online", "4")
		reader.Send("ping", nil).Want("pong")
		same(t, "the lobbies after it was stopped", len(reader.Unread("lobby")), unread)
	})
}
