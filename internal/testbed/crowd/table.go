package crowd

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/bench"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// The clock outlasts any one fault, so a timeout is always the server's mistake.
var games = []protocol.Request{
	{Type: "create", Game: "dice", Clock: new(30)},
	{Type: "create", Game: "rps", Clock: new(30), Options: map[string]any{"variant": "spock", "best_of": 5}},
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
		driver := bench.NewDriver(tb.visit, 1, 1)
		driver.Patience = time.Hour // the audit gives up first
		driver.Think(tb.crowd.config.Think / 2)
		if driver.Gather(ctx) == nil {
			stop := context.AfterFunc(ctx, driver.Close)
			_ = driver.Wait() // Each visitor reports to the ledger.
			stop()
		}
		driver.Close()
	}
}

// between tells everyone at the table the same about the match that comes after state.
func (tb *table) between(_ context.Context, _ *bench.Client, state gjson.Result) (ready bool, err error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	commit := state.Get("commit").Str
	if _, decided := tb.plays[commit]; !decided {
		movesAway := tb.crowd.config.Restless && tb.rng.IntN(2) == 0
		tb.plays[commit] = state.Get("phase").Str == "waiting" || !movesAway && !tb.crowd.closing.Load()
	}
	if !tb.plays[commit] {
		return false, bench.ErrDone
	}
	return true, nil
}

func (tb *table) pickGame() protocol.Request {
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
