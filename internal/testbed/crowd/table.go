package crowd

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// The clock outlasts any one fault, so a timeout is always the server's mistake.
var games = []testbed.Fields{
	{"game": "dice", "clock": 30},
	{"game": "rps", "clock": 30, "options": testbed.Fields{"variant": "spock", "best_of": 5}},
}

// table plays one match after another.
type table struct {
	// Set once.
	crowd *Crowd
	homes [2]int

	mu         sync.Mutex
	rng        *rand.Rand
	plays      map[string]bool // by commitment: whether that match is to be played
	lastSent   time.Time       // of the moves that were accepted
	lastAnswer time.Time
	pause      testbed.Span
}

func (tb *table) run(ctx context.Context) {
	for ctx.Err() == nil && !tb.crowd.closing.Load() {
		tb.plays = map[string]bool{}
		host := &player{table: tb, name: "Ada", node: tb.homes[0], entry: "join"}
		guest := &player{table: tb, name: "Lin", node: tb.homes[1], entry: "join"}
		spectator := &player{table: tb, name: "Sam", node: tb.intN(len(tb.crowd.config.Sites)), entry: "watch"}
		if !host.persist(ctx, host.create) {
			return
		}
		guest.room, spectator.room = host.room, host.room

		var present sync.WaitGroup
		for _, p := range []*player{host, guest, spectator} {
			present.Go(func() { p.persist(ctx, p.play) })
		}
		present.Wait()
	}
}

// goesOn tells everyone at the table the same about the match that comes after state.
func (tb *table) goesOn(state testbed.State) bool {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	plays, decided := tb.plays[state.Commit]
	if !decided {
		movesAway := tb.crowd.config.Restless && tb.rng.IntN(2) == 0
		plays = state.Waiting() || !movesAway && !tb.crowd.closing.Load()
		tb.plays[state.Commit] = plays
	}
	return plays
}

func (tb *table) pickGame() testbed.Fields {
	if tb.crowd.config.Chess && tb.intN(3) == 0 {
		return chess
	}
	return games[tb.intN(len(games))]
}

func (tb *table) intN(n int) int {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return tb.rng.IntN(n)
}

func (tb *table) moved(sent time.Time) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if !tb.lastAnswer.IsZero() && time.Since(tb.lastAnswer) > tb.pause.Length() {
		tb.pause = testbed.Span{From: tb.lastAnswer, To: time.Now()}
	}
	tb.lastSent, tb.lastAnswer = sent, time.Now()
}

func (tb *table) movedSince(start time.Time) bool {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return tb.lastSent.After(start)
}

func (tb *table) takePause() (pause testbed.Span) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	pause, tb.pause = tb.pause, testbed.Span{}
	return pause
}
