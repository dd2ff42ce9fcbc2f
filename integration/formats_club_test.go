//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// savedClub says what a fixture holds of members, challenges, pushes, arenas and seasons, and of games with waits, secrets and chips.
type savedClub struct {
	Saved    time.Time
	Ada, Lin hub.Card
	PushKey  string
	// The tournaments of one season: an arena that is over, one that runs, and one that starts in a week.
	Past, Running, Next string
	// Rooms.
	Challenge, Quiz, Poker string
	// FoldedHand is a sealed match. Cards are Ada's in the hand after it, and Stacks are everyone's.
	FoldedHand, Cards, Stacks string
}

const savedQuestions = "Question\tRight\tWrong\n2 + 2?\t4\t5\n3 + 3?\t6\t7\n"

func saveClub(t *testing.T, node *testbed.Node) savedClub {
	t.Helper()
	cards := printedCards(t, node, "add-members", "Ada", "Lin")
	saved := savedClub{Ada: cards[0], Lin: cards[1], PushKey: node.JSON(t, "/api/push").Get("key").Str}
	ada, lin := withKey(t, node, saved.Ada.Key), withKey(t, node, saved.Lin.Key)
	saveSeason(t, node, &saved, ada, lin)

	saved.Challenge = ada.Create("chess", testbed.Fields{"invite": lin.ID, "rated": true, "days": 3})
	ada.Ready().WantOK()

	saved.Quiz = ada.Create("quiz", testbed.Fields{"seats": 2, "options": testbed.Fields{"questions": savedQuestions, "seconds": 120}})
	lin.Join(saved.Quiz).WantOK()
	testbed.StartMatch(ada, lin)
	ada.Move(0, 0).WantOK()

	saved.Poker = ada.Create("poker", testbed.Fields{"seats": 2, "clock": 600})
	lin.Join(saved.Poker).WantOK()
	testbed.StartMatch(ada, lin)
	first := ada.State()
	saved.FoldedHand = first.Match
	[]*testbed.Client{ada, lin}[first.Turn[0]].Move(0, "fold").WantOK()
	second := ada.Await("the second hand", func(s testbed.State) bool { return s.Playing() && s.Match != first.Match })
	saved.Cards, saved.Stacks = second.Get("view.hand").Raw, second.Get("view.stacks").Raw
	saved.Saved = time.Now().UTC()
	return saved
}

func saveSeason(t *testing.T, node *testbed.Node, saved *savedClub, ada, lin *testbed.Client) {
	t.Helper()
	open := func(more testbed.Fields) testbed.Fields {
		more["name"], more["game"], more["format"], more["minutes"], more["wait"] = "Monday", "dice", "arena", 60, 600
		code := testbed.Fields{"tournament": ada.Send("organize", more).Want("ok").Get("tournament").Str}
		ada.Send("enter", code).WantOK()
		lin.Send("enter", code).WantOK()
		return code
	}
	past := open(testbed.Fields{})
	saved.Past = past["tournament"].(string)
	ada.Send("begin", past).WantOK()
	room := awaitInTournament(t, node, saved.Past, "rounds.0.0.room")
	ada.Send("finish", past).WantOK()
	loseIn(room, lin, ada)
	awaitInTournament(t, node, saved.Past, `..#(phase=="finished").phase`)

	running := open(testbed.Fields{"after": saved.Past})
	saved.Running = running["tournament"].(string)
	ada.Send("begin", running).WantOK()
	awaitInTournament(t, node, saved.Running, "rounds.0.0.room")

	saved.Next = open(testbed.Fields{"after": saved.Running, "public": true, "starts": time.Now().AddDate(0, 0, 7).UnixMilli()})["tournament"].(string)
}

func meetIn(room string, players ...*testbed.Client) {
	for _, player := range players {
		player.Insist("join", testbed.Fields{"room": room}).WantOK()
		player.Await("the room", func(s testbed.State) bool { return s.Room == room })
	}
}

func loseIn(room string, loser, winner *testbed.Client) {
	meetIn(room, loser, winner)
	testbed.StartMatch(loser, winner)
	loser.Resign().WantOK()
}

func openClub(t *testing.T, node *testbed.Node, saved savedClub) {
	t.Helper()
	ada, lin := withKey(t, node, saved.Ada.Key), withKey(t, node, saved.Lin.Key)
	wantEqual(t, "the members", ada.ID+lin.ID, saved.Ada.ID+saved.Lin.ID)
	wantEqual(t, "the key for pushes", node.JSON(t, "/api/push").Get("key").Str, saved.PushKey)

	wantEqual(t, "the lobby's tournaments", node.JSON(t, "/api/lobby").Get("tournaments.#.tournament").Raw, `["`+saved.Next+`"]`)
	loseIn(awaitInTournament(t, node, saved.Running, "rounds.0.0.room"), lin, ada)
	awaitInTournament(t, node, saved.Running, "rounds.0.0.results")
	testbed.Eventually(t, "the season to have both wins", func() bool {
		return node.JSON(t, "/api/tournaments/"+saved.Next+"/season").Get("players.#.[name,points,played]").Raw == `[["Ada",2,2],["Lin",0,2]]`
	})

	lin.Send("lobby", nil).WantOK()
	lin.Gets("places", `places.#(room=="`+saved.Challenge+`").[invited,from.name,rated]`, `[true,"Ada",true]`)
	meetIn(saved.Challenge, lin)
	lin.Ready().WantOK()
	lin.Sees("[phase,rated]", `["playing",true]`)

	meetIn(saved.Quiz, ada, lin)
	wantEqual(t, "the quiz", lin.State().Get("[turn,view.question,view.right]").Raw, `[[1],"2 + 2?",null]`)
	lin.Move(0, 0).WantOK()
	lin.Sees("view.question", `"3 + 3?"`)

	meetIn(saved.Poker, ada)
	wantEqual(t, "the hand of poker", ada.State().Get("[view.hand,view.stacks]").Raw, "["+saved.Cards+","+saved.Stacks+"]")
	wantEqual(t, "the public record", node.JSON(t, "/api/matches/"+saved.FoldedHand).Get("[sealed,seed,moves]").Raw, "[true]")
	whole := node.With("Authorization", "Bearer "+clubToken).Get(t, "/admin/matches/"+saved.FoldedHand)
	wantEqual(t, "the exit code of verify", testbed.Start(t, testbed.Binary(t), "verify", testbed.WriteTemp(t, "record.json", []byte(whole))).ExitCode(), 0)
}
