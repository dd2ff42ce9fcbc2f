//go:build integration

package integration

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// BenchmarkChessCosts gives the server's CPU for a chess move about ply 60, and for loading a room of 300 plies, in dice moves.
func BenchmarkChessCosts(b *testing.B) {
	const rooms, span = 200, 8 // The moves of a span end no match of dice.
	rolls, plies := strings.Fields(strings.Repeat("roll ", span)), longChessGame(b, 300)
	var dice, chess, load time.Duration
	for b.Loop() {
		node := testbed.StartNode(b)
		cost := func(pairs []pair, moves []string, from, to int) time.Duration {
			before := cpuTime(b, node)
			playAll(b, pairs, moves, from, to)
			return (cpuTime(b, node) - before) / time.Duration(rooms*(to-from))
		}
		diceRooms := seatPairs(b, node.Site, rooms, testbed.Fields{"game": "dice", "clock": 3600})
		chessRooms := seatPairs(b, node.Site, rooms, testbed.Fields{"game": "chess", "bank": 3600})
		playAll(b, chessRooms, plies, 0, 60-span/2)
		dice += cost(diceRooms, rolls, 0, span)
		chess += cost(chessRooms, plies, 60-span/2, 60+span/2)
		playAll(b, chessRooms, plies, 60+span/2, len(plies))

		// All of the new process's CPU counts, since it may load a room before anyone asks for it.
		node.Stop()
		node.Restart()
		sam := node.Hello(b, "Sam")
		for _, p := range chessRooms {
			sam.Watch(p.room).WantOK()
			sam.Await("all the plies", func(s testbed.State) bool { return s.Room == p.room && s.Get("view.san.#").Int() == 300 })
		}
		load += cpuTime(b, node) / rooms
		node.Kill()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(dice.Microseconds())/float64(b.N), "µs/dice-move")
	b.ReportMetric(float64(chess)/float64(dice), "dice-moves/move")
	b.ReportMetric(float64(load)/float64(dice), "dice-moves/load")
}

// BenchmarkChessThinking gives the p99 of dice moves, alone and while 50 rooms wait for level 3.
func BenchmarkChessThinking(b *testing.B) {
	var alone, beside float64
	for b.Loop() {
		node := testbed.StartNode(b)
		alone += diceP99(b, node)
		stop := keepThinking(b, node, 50)
		beside += diceP99(b, node)
		stop()
		node.Kill()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(alone/float64(b.N), "alone-p99-ms")
	b.ReportMetric(beside/float64(b.N), "beside-p99-ms")
	b.ReportMetric(beside/alone, "ratio")
}

// BenchmarkChessQuickLevel gives the slowest of level 1's first replies in 20 matches, while 200 rooms wait for level 3.
func BenchmarkChessQuickLevel(b *testing.B) {
	var slowest time.Duration
	for b.Loop() {
		node := testbed.StartNode(b)
		stop := keepThinking(b, node, 200)
		for range 20 {
			lin := node.Hello(b, "Lin")
			lin.Create("chess", testbed.Fields{"bots": 1, "level": 1, "bank": 3600})
			lin.Ready().WantOK()
			first := lin.Await("her turn", testbed.State.MyTurn)
			began := time.Now()
			lin.Move(first.You.N, first.You.Moves[0]).WantOK()
			lin.Await("the reply", func(s testbed.State) bool { return s.MyTurn() && s.You.N > first.You.N })
			slowest = max(slowest, time.Since(began))
		}
		stop()
		node.Kill()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slowest.Seconds(), "slowest-s")
}

// keepThinking has this many rooms play level 3 until stop is called.
func keepThinking(b *testing.B, node *testbed.Node, rooms int) (stop func()) {
	playing, cancel := context.WithCancel(b.Context())
	var opponents errgroup.Group
	for range rooms {
		ada := node.Hello(b, "Ada")
		ada.Create("chess", testbed.Fields{"bots": 1, "level": 3, "bank": 3600})
		opponents.Go(func() error { return answerAtOnce(playing, ada) })
	}
	return func() {
		cancel()
		testbed.Must(b, opponents.Wait())
	}
}

func diceP99(b *testing.B, node *testbed.Node) float64 {
	driver := testbed.Start(b, testbed.Binary(b), "bench", "--url", node.Addr, "--rooms", "100", "--rate", "500", "--duration", "10s", "--json")
	wantEqual(b, "the exit code of parlor bench", driver.ExitCode(), 0)
	_, figures, _ := strings.Cut(driver.Output(), "{")
	return gjson.Get("{"+figures, "p99_ms").Num
}

// answerAtOnce plays match after match at random, so that its room nearly always waits for the computer.
func answerAtOnce(ctx context.Context, player *testbed.Client) error {
	for answered := -1; ; {
		state, err := player.StateWhere(ctx, func(s testbed.State) bool { return s.Seq > answered && (s.MyTurn() || !s.Playing()) })
		switch answered = state.Seq; {
		case err != nil:
		case state.Playing():
			move := state.You.Moves[rand.IntN(len(state.You.Moves))]
			_, err = expect(ctx, player.Conn, "move", testbed.Fields{"n": state.You.N, "move": move}, "ok")
		default:
			_, err = expect(ctx, player.Conn, "ready", nil, "ok")
		}
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
	}
}

type pair struct {
	room    string
	players [2]*testbed.Client
}

func seatPairs(b *testing.B, site testbed.Site, count int, create testbed.Fields) (pairs []pair) {
	for range count {
		ada, lin := site.Hello(b, "Ada"), site.Hello(b, "Lin")
		room := ada.Create("", create)
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		pairs = append(pairs, pair{room, [2]*testbed.Client{ada, lin}})
	}
	return pairs
}

// playAll makes moves[from:to] in all rooms at once.
func playAll(b *testing.B, pairs []pair, moves []string, from, to int) {
	var rooms errgroup.Group
	for _, p := range pairs {
		rooms.Go(func() (err error) {
			for ply := from; ply < to && err == nil; ply++ {
				_, err = expect(b.Context(), p.players[ply%2].Conn, "move", testbed.Fields{"n": ply / 2, "move": moves[ply]}, "ok")
			}
			return err
		})
	}
	testbed.Must(b, rooms.Wait())
}
