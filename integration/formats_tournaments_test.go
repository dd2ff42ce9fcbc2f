//go:build integration

package integration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// savedContests says what a fixture holds of tournaments that today's rules would rank and seat otherwise.
type savedContests struct {
	Saved  time.Time
	Tokens []string
	// Finished has the standings of each by its code, and Running the rounds.
	Finished, Running map[string]string
}

const (
	rankedLines  = "players.#.[id,name,points,rank,won,lost,draw,withdrawn,removed,unplaced]"
	pairedRounds = "rounds.#.#.players"
)

// league is a node, and people who enter its tournaments in the order of their seeds. The first is the host.
type league struct {
	t      *testing.T
	node   *testbed.Node
	people []*testbed.Client
}

func (l league) view(code string) gjson.Result { return l.node.JSON(l.t, "/api/tournaments/"+code) }

func (l league) begin(format string, players, rounds int) (code string) {
	asked := testbed.Fields{"name": "Cup", "game": "dice", "format": format, "wait": 600, "rounds": rounds}
	code = l.people[0].Insist("organize", asked).Want("ok").Get("tournament").Str
	for _, person := range l.people[:players] {
		person.Insist("enter", testbed.Fields{"tournament": code}).WantOK()
	}
	l.people[0].Insist("begin", testbed.Fields{"tournament": code}).WantOK()
	return code
}

// playRound has the better seed win each pairing that is undecided, and waits for what follows.
func (l league) playRound(code string) {
	view := l.view(code)
	round := view.Get("round").Int()
	for i, p := range view.Get(fmt.Sprint("rounds.", round-1)).Array() {
		if p.Get("results").Exists() {
			continue
		}
		room := awaitInTournament(l.t, l.node, code, fmt.Sprintf("rounds.%d.%d.room", round-1, i))
		two := slices.DeleteFunc(slices.Clone(l.people), func(c *testbed.Client) bool { return !strings.Contains(p.Get("players").Raw, c.ID) })
		for _, person := range two {
			person.Insist("join", testbed.Fields{"room": room}).WantOK()
			person.Await("the room", func(s testbed.State) bool { return s.Room == room })
		}
		testbed.StartMatch(two...)
		two[1].Resign().WantOK()
	}
	testbed.Eventually(l.t, "the end of the round", func() bool {
		view := l.view(code)
		return view.Get("round").Int() > round || view.Get("phase").Str == "finished"
	})
}

func (l league) playOut(code string) {
	for l.view(code).Get("phase").Str != "finished" {
		l.playRound(code)
	}
}

// remove takes a player out, and waits for the forfeit of their pairing.
func (l league) remove(code string, player int) {
	round := l.view(code).Get("round").Int()
	l.people[0].Insist("withdraw", testbed.Fields{"tournament": code, "player": l.people[player].ID}).WantOK()
	awaitInTournament(l.t, l.node, code, fmt.Sprintf(`rounds.%d.#(players.#(==%q)).results`, round-1, l.people[player].ID))
}

func saveContests(t *testing.T, node *testbed.Node) savedContests {
	t.Helper()
	l, saved := league{t: t, node: node}, savedContests{Finished: map[string]string{}, Running: map[string]string{}}
	for i := range 8 {
		l.people = append(l.people, node.Hello(t, fmt.Sprint("P", i+1)))
		saved.Tokens = append(saved.Tokens, l.people[i].Token)
	}
	for format, players := range map[string]int{"swiss": 7, "round_robin": 6, "knockout": 8} {
		code := l.begin(format, players, 3)
		l.playRound(code)
		l.remove(code, 1)
		l.playOut(code)
		saved.Finished[code] = l.view(code).Get(rankedLines).Raw
	}
	for _, format := range []string{"swiss", "round_robin"} {
		code := l.begin(format, 8, 4)
		l.playRound(code)
		l.playRound(code)
		awaitInTournament(t, node, code, "rounds.2.3.room")
		saved.Running[code] = l.view(code).Get(pairedRounds).Raw
	}
	saved.Saved = time.Now().UTC()
	return saved
}

func openContests(t *testing.T, node *testbed.Node, saved savedContests) {
	t.Helper()
	l := league{t: t, node: node}
	for i, token := range saved.Tokens {
		l.people = append(l.people, comeBack(t, node, fmt.Sprint("P", i+1), token))
	}
	for code, lines := range saved.Finished {
		wantEqual(t, "a finished tournament's standings", l.view(code).Get(rankedLines).Raw, lines)
	}
	for code, rounds := range saved.Running {
		wantEqual(t, "the rounds so far", l.view(code).Get(pairedRounds).Raw, rounds)
		l.playOut(code)
		view := l.view(code)
		met, seats := map[[2]string]bool{}, map[string]string{}
		for round, pairings := range view.Get(pairedRounds).Array() {
			for _, p := range pairings.Array() {
				a, b := p.Get("0").Str, p.Get("1").Str
				met[[2]string{min(a, b), max(a, b)}] = true
				seats[a] += "0"
				seats[b] += "1"
				if round >= 3 && (strings.HasSuffix(seats[a], "000") || strings.HasSuffix(seats[b], "111")) {
					t.Errorf("after the upgrade, two who meet in a %s have had the seats %s and %s", view.Get("format"), seats[a], seats[b])
				}
			}
		}
		wantEqual(t, "the pairings", view.Get("rounds|@flatten|#").Int(), 4*view.Get("last_round").Int())
		wantEqual(t, "the different pairings", int64(len(met)), 4*view.Get("last_round").Int())
	}
}
