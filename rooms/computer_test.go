package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/thinkers"
)

// slowGame is an endless exchange with a computer that takes a second. It counts what is asked of it.
type slowGame struct {
	thoughts, starts atomic.Int32
	// stuck keeps the move "hang" from returning until it is closed.
	stuck chan struct{}
}

type exchange struct {
	game  *slowGame
	moves int
}

func (e *exchange) Turn() []int           { return []int{e.moves % 2} }
func (*exchange) Moves(int) []string      { return []string{"go", "hang"} }
func (e *exchange) View(games.Viewer) int { return e.moves }
func (*exchange) Results() []games.Result { return nil }

func (e *exchange) Apply(_ int, move string, _ *games.Rand) {
	if e.moves++; move == "hang" {
		<-e.game.stuck
	}
}

func (n *node) addSlowGame(thinking time.Duration) *slowGame {
	g := &slowGame{stuck: make(chan struct{})}
	n.games = append(n.games, games.Define(games.Def[string, int]{
		ID: "slow", Title: "Slow",
		New: func(games.Setup, *games.Rand) games.State[string, int] { g.starts.Add(1); return &exchange{game: g} },
		Computer: func(int, int, []string, *games.Rand) string {
			g.thoughts.Add(1)
			time.Sleep(thinking)
			return "go"
		},
	}))
	n.Close()
	n.start()
	return g
}

const slowRoom = `"game":"slow","bots":1`

func TestTheComputerRunsOnceForEachMoveThroughARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		game, ada := n.addSlowGame(time.Second), n.guest("Ada")
		code := ada.create(slowRoom)
		startMatch(ada)
		for move := range 30 {
			if move == 15 {
				n.restart(0)
				ada.join(code).want("ok")
			}
			ada.move(move, "go").want("ok")
			ada.sees("view", fmt.Sprint(2*move+2))
		}
		same(t, "how often the computer ran", game.thoughts.Load(), 30)
	})
}

func TestARoomTakesRequestsWhileItsComputerThinks(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.addSlowGame(time.Second)
		ada := n.guest("Ada")
		ada.create(slowRoom)
		startMatch(ada)
		ada.move(0, "go").want("ok")
		began := time.Now()
		ada.ask("resign", "").want("ok")
		same(t, "the wait", time.Since(began), 0)
		pass(2 * time.Second)
		ada.seesNow("[phase,view]", `["finished",1]`)
	})
}

func TestListingAPlayersRoomsRunsNoGameAndStopsWithItsCaller(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		game, ada := n.addSlowGame(0), n.guest("Ada")
		code := ada.create(slowRoom)
		startMatch(ada)
		pass(time.Minute)
		n.restart(0)
		before := game.starts.Load()
		seated, err := n.seated(ada.player.ID)
		testbed.Must(t, err)
		same(t, "Ada's rooms", fmt.Sprint(seated), "["+code+"]")
		same(t, "the game in the room", n.GameIn(code), "slow")
		same(t, "the matches started for it", game.starts.Load()-before, 0)

		testbed.Must(t, n.headReads.Acquire(t.Context(), maxHeadReads)) // as many other players' reads would
		ctx, hangUp := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, hangUp)
		_, err = n.RoomsOf(ctx, protocol.Player{ID: ada.player.ID})
		same(t, "whether a caller who waited and went was let go", errors.Is(err, context.Canceled), true)
	})
}

func TestCloseReturnsThoughAGameDoesNot(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		game, ada := n.addSlowGame(0), n.guest("Ada")
		ada.create(slowRoom)
		startMatch(ada)
		go ada.visit.Ask(request("move", `"n":0,"move":"hang"`), ada)
		pass(time.Second)
		n.Close()
		ada.outcome(<-ada.answers).want("not_in_room")
		close(game.stuck)
	})
}

// addThinker adds the slow game's rules with a Think, under the id "deep".
func (n *node) addThinker(think func(context.Context, games.Turn[string, int]) (string, error)) {
	n.games = append(n.games, games.Define(games.Def[string, int]{
		ID: "deep", Title: "Deep", Think: think, Pause: 400 * time.Millisecond, Offers: []games.Offer{games.OfferUndo},
		New:      func(games.Setup, *games.Rand) games.State[string, int] { return &exchange{} },
		Computer: func(int, int, []string, *games.Rand) string { return "go" },
	}))
	n.Close()
	n.start()
}

func (n *node) challengeThinker(name string) *guest {
	g := n.guest(name)
	g.create(`"game":"deep","bots":1`)
	startMatch(g)
	g.move(0, "go").want("ok")
	return g
}

func TestTheComputerPausesSoThatAPersonCanFollow(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		n.addThinker(func(context.Context, games.Turn[string, int]) (string, error) { return "go", nil })
		ada := n.challengeThinker("Ada")
		pass(390 * time.Millisecond)
		ada.seesNow("view", "1")
		pass(20 * time.Millisecond)
		ada.seesNow("view", "2")
	})
}

func TestAThinkerThatHangsCostsOnePlainMove(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		stuck := make(chan struct{})
		defer close(stuck)
		n.addThinker(func(context.Context, games.Turn[string, int]) (string, error) { <-stuck; return "hang", nil })
		ada := n.challengeThinker("Ada")
		pass(4900 * time.Millisecond)
		ada.seesNow("view", "1")
		pass(200 * time.Millisecond)
		ada.seesNow("view", "2")
	})
}

func TestAThinkerIsNotWaitedForAfterATakeback(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		var calls atomic.Int32
		n.addThinker(func(ctx context.Context, _ games.Turn[string, int]) (string, error) {
			if calls.Add(1) == 1 {
				<-ctx.Done()
				time.Sleep(100 * time.Millisecond)
			}
			return "go", nil
		})
		ada := n.challengeThinker("Ada")
		pass(time.Second)
		ada.ask("offer", `"kind":"undo","n":1`).want("ok")
		ada.move(2, "go").want("ok")
		pass(500 * time.Millisecond)
		ada.seesNow("view", "2")
		same(t, "the calls of Think", calls.Load(), 2)
	})
}

func TestThinkersThatNeverReturnDoNotAddUp(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		var calls atomic.Int64
		stuck := make(chan struct{})
		n.addThinker(func(context.Context, games.Turn[string, int]) (string, error) {
			calls.Add(1)
			<-stuck
			return "go", nil
		})
		var players []*guest
		for i := range 10 * n.thinkers.Cores() {
			players = append(players, n.challengeThinker(fmt.Sprint("P", i)))
		}
		pass(7 * time.Second)
		for _, g := range players {
			g.seesNow("view", "2")
		}
		same(t, "the calls of Think", calls.Load(), n.thinkers.Cores())

		move, err := n.thinkers.Run(t.Context(), thinkers.Kind{Game: "other"}, time.Second, func(context.Context, time.Duration) (json.RawMessage, error) { return []byte("1"), nil })
		same(t, "what another game thinks meanwhile", fmt.Sprint(string(move), " ", err), "1 <nil>")

		close(stuck)
		pass(0)
		players[0].move(1, "go").want("ok")
		pass(time.Second)
		same(t, "the calls once those have returned", calls.Load(), n.thinkers.Cores()+1)
	})
}

func TestThinkersTakeTurnsAndHurryWhileOthersWait(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		var thinking atomic.Int64
		n.addThinker(func(_ context.Context, turn games.Turn[string, int]) (string, error) {
			if now := thinking.Add(1); now > n.thinkers.Cores() {
				t.Errorf("%d think at once, on %d cores", now, n.thinkers.Cores())
			}
			defer thinking.Add(-1)
			time.Sleep(turn.Budget)
			return "go", nil
		})
		var players []*guest
		for i := range 20 * n.thinkers.Cores() {
			players = append(players, n.challengeThinker(fmt.Sprint("P", i)))
		}
		pass(6 * time.Second) // a second each would take twenty
		for _, g := range players {
			g.seesNow("view", "2")
		}
	})
}
