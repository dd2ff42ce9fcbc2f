//go:build integration

package integration

import (
	"net/http"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// savedAdditions says what the fixture holds of hosts, banks, days, offers, stand-ins, ratings and tournaments.
type savedAdditions struct {
	Ada, Lin             string // tokens
	Rated                string // a match that Ada won
	Chess, Days, Hearts  string // rooms
	Finished, Unfinished string // tournaments
}

func saveAdditions(t *testing.T, node *testbed.Node) savedAdditions {
	t.Helper()
	ada, lin := node.Hello(t, "Ada"), node.Hello(t, "Lin")
	saved := savedAdditions{Ada: ada.Token, Lin: lin.Token}
	start := func(game string, fields testbed.Fields) string {
		room := ada.Create(game, fields)
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		return room
	}

	ada.Queue("chess").WantOK()
	lin.Queue("chess").WantOK()
	lin.Await("the pairing", testbed.State.Waiting)
	bySeat := []*testbed.Client{lin, lin}
	bySeat[ada.Await("the pairing", testbed.State.Waiting).You.Seat] = ada
	testbed.StartMatch(ada, lin)
	bySeat[0].Move(0, "e2e4").WantOK()
	bySeat[1].Move(0, "e7e5").WantOK()
	lin.Resign().WantOK()
	saved.Rated = ada.Await("the end", testbed.State.Finished).Match
	testbed.Eventually(t, "the ratings", func() bool { return node.Status("/api/matches/"+saved.Rated+"/ratings") == http.StatusOK })

	saved.Chess = start("chess", testbed.Fields{"host": true, "chat": "phrases", "bank": 600, "increment": 5})
	ada.Move(0, "a2a3").WantOK()
	ada.Send("offer", testbed.Fields{"kind": "undo", "n": 1}).WantOK()
	lin.Send("offer", testbed.Fields{"kind": "undo", "n": 0}).WantOK()
	ada.Move(2, "d2d4").WantOK()
	ada.Send("offer", testbed.Fields{"kind": "draw", "n": 3}).WantOK()

	saved.Days = start("dice", testbed.Fields{"days": 3})
	ada.Move(0, "roll").WantOK()

	saved.Hearts = start("hearts", testbed.Fields{"bots": 2, "clock": 600})
	lin.Resign().WantOK()
	ada.Await("the others to pass", func(s testbed.State) bool { return len(s.Turn) == 1 })

	for _, code := range []*string{&saved.Finished, &saved.Unfinished} {
		*code = ada.Send("organize", testbed.Fields{"name": "Cup", "game": "dice", "format": "knockout", "wait": 600}).Want("ok").Get("tournament").Str
		ada.Send("enter", testbed.Fields{"tournament": *code}).WantOK()
		lin.Send("enter", testbed.Fields{"tournament": *code}).WantOK()
		ada.Send("begin", testbed.Fields{"tournament": *code}).WantOK()
	}
	lin.Send("withdraw", testbed.Fields{"tournament": saved.Finished}).WantOK()
	awaitInTournament(t, node, saved.Finished, `..#(phase=="finished").phase`)
	awaitInTournament(t, node, saved.Unfinished, "rounds.0.0.room")
	return saved
}

func awaitInTournament(t *testing.T, node *testbed.Node, code, path string) (text string) {
	t.Helper()
	testbed.Eventually(t, "the tournament to have "+path, func() bool {
		text = node.JSON(t, "/api/tournaments/"+code).Get(path).String()
		return text != ""
	})
	return text
}

func openAdditions(t *testing.T, node *testbed.Node, saved savedAdditions) {
	t.Helper()
	ada := node.Dial(t).Greet(testbed.Fields{"name": "Ada", "token": saved.Ada})
	lin := node.Dial(t).Greet(testbed.Fields{"name": "Lin", "token": saved.Lin})
	enter := func(room string) testbed.State {
		ada.Insist("join", testbed.Fields{"room": room}).WantOK()
		lin.Insist("join", testbed.Fields{"room": room}).WantOK()
		lin.Await("the room", func(s testbed.State) bool { return s.Room == room })
		return ada.Await("the room", func(s testbed.State) bool { return s.Room == room })
	}

	followPlaces(lin, node.Site).Gets("places", `places.#(room=="`+saved.Days+`").[game,phase,your_turn,with.0.name]`, `["dice","playing",true,"Ada"]`)

	wantEqual(t, "the ratings", node.JSON(t, "/api/ratings?game=chess").Get("players.#.[name,rating,played]").Raw, `[["Ada",1662.31,1],["Lin",1337.69,1]]`)
	wantEqual(t, "Ada's chart", node.JSON(t, "/api/players/"+ada.ID+"/ratings?game=chess").Get("ratings.0.match").Str, saved.Rated)
	wantEqual(t, "the match's changes", node.JSON(t, "/api/matches/"+saved.Rated+"/ratings").Get("ratings.#").Int(), 2)

	wantEqual(t, "the game of chess", enter(saved.Chess).Get("[host,chat,bank,offers,view.san]").Raw, `["`+ada.ID+`","phrases",600,{"draw":[0]},["d4"]]`)
	lin.Insist("offer", testbed.Fields{"kind": "draw", "n": 2}).WantOK()
	wantText(t, node.Get(t, "/api/matches/"+ada.Await("the draw", testbed.State.Finished).Match+"/export"), "1. d4", "1/2-1/2")

	wantEqual(t, "the match of days", enter(saved.Days).Get("[phase,days,turn]").Raw, `["playing",3,[1]]`)
	wantEqual(t, "the game of hearts", enter(saved.Hearts).Get("[seats.1.away,turn,view.hand.#]").Raw, `[true,[0],13]`)

	wantEqual(t, "the finished tournament's winner", awaitInTournament(t, node, saved.Finished, "players.0.name"), "Ada")
	enter(awaitInTournament(t, node, saved.Unfinished, "rounds.0.0.room"))
	testbed.StartMatch(ada, lin)
	ada.Resign().WantOK()
	wantEqual(t, "the other's winner", awaitInTournament(t, node, saved.Unfinished, `..#(phase=="finished").players.0.name`), "Lin")
}
