package rooms

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// climb is a game of ten moves, whose rules a test can change.
type climb struct {
	word         string
	stride       int
	move         string
	view         string // a format for the word and the height
	height, made int
}

var usualClimb = climb{word: "oak", stride: 1, move: "up", view: `{"word":%q,"height":%d}`}

func (c *climb) Turn() []int             { return []int{c.made % 2}[:min(1, 10-c.made)] }
func (c *climb) Moves(int) []string      { return []string{c.move} }
func (c *climb) Results() []games.Result { return []games.Result{games.Draw, games.Draw} }

func (c *climb) Apply(int, string, *games.Rand) { c.height, c.made = c.height+2/c.stride, c.made+1 }

func (c *climb) View(games.Viewer) json.RawMessage {
	return fmt.Appendf(nil, c.view, c.word, c.height)
}

func climbing(change func(*climb), earlier ...*games.Game) *games.Game {
	rules := usualClimb
	change(&rules)
	return games.Define(games.Def[string, json.RawMessage]{
		ID: "climb", Title: "Climb", Version: 1 + len(earlier), Earlier: earlier,
		New: func(games.Setup, *games.Rand) games.State[string, json.RawMessage] { return new(rules) },
	})
}

func asItWas(*climb) {}

func (n *node) restartWith(game *games.Game) {
	n.games = []*games.Game{game}
	n.restart(time.Second)
}

func climbFor(n *node, moves int) (ada *guest, code string) {
	n.restartWith(climbing(asItWas))
	ada, lin, code := startTwo(n, n, `"game":"climb"`)
	for i := range moves {
		[]*guest{ada, lin}[i%2].move(i/2, "up").want("ok")
	}
	return ada, code
}

func TestARoomWhoseRulesHaveChangedIsKeptUntilTheyAreBack(t *testing.T) {
	for name, c := range map[string]struct {
		moves  int
		change func(*climb)
	}{
		"the deal, before any move": {0, func(c *climb) { c.word = "ash" }},
		"the effect of a move":      {2, func(c *climb) { c.stride = 2 }},
		"the same in a long match":  {8, func(c *climb) { c.stride = 2 }},
		"what is legal":             {2, func(c *climb) { c.move = "on" }},
		"a move that now panics":    {4, func(c *climb) { c.stride = 0 }},
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				_, code := climbFor(n, c.moves)
				stored := len(n.entries(code))
				n.restartWith(climbing(c.change))
				n.guest("Ada").join(code).want("unknown_game")
				same(t, "the entries", len(n.entries(code)), stored)

				n.restartWith(climbing(c.change, climbing(asItWas)))
				ada := n.guest("Ada")
				ada.join(code).want("ok")
				ada.move(c.moves/2, "up").want("ok")
				ada.sees("view", fmt.Sprintf(usualClimb.view, "oak", 2*c.moves+2))
			})
		})
	}
}

func TestAChangeIsNoticedAfterTheJournalWasCut(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		_, code := climbFor(n, 1)
		for range spareEntries { // each restart stores an entry
			n.restart(time.Minute)
			n.guest("Ada").join(code).want("ok")
		}
		same(n.t, "whether it was cut", len(n.entries(code)) < spareEntries, true)
		n.restartWith(climbing(func(c *climb) { c.stride = 2 }))
		n.guest("Ada").join(code).want("unknown_game")
	})
}

func TestARefactoringEndsNoMatch(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		_, code := climbFor(n, 4)
		n.restartWith(climbing(func(c *climb) { c.view = `{"height":%[2]d,"w\u006frd":%[1]q}` }))
		ada := n.guest("Ada")
		ada.join(code).want("ok")
		ada.move(2, "up").want("ok")
	})
}

func TestWhileAGameIsWrittenItsMatchesTakeTheNewRules(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		_, code := climbFor(n, 4)
		n.restartWith(climbing(func(c *climb) { c.stride = 2 }))
		n.cfg.Dev = true
		ada := n.guest("Ada")
		ada.join(code).want("ok")
		ada.sees("view.height", "4")
	})
}
