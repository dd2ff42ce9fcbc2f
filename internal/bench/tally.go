package bench

import (
	"maps"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// A Report is what a driver has measured since it began to play.
type Report struct {
	Elapsed time.Duration
	// Moves counts those that the opponent has seen.
	Moves int
	// Opponent and LastSpectator are how long after a move was due each of them saw it.
	Opponent, LastSpectator Waits
	// Errors counts each of the server's error codes, [Dropped], [Disconnected] and [Unanswered].
	Errors map[string]int
}

// The errors in a [Report] that have no code in the protocol.
const (
	Dropped      = "dropped"      // a connection ended, and set out to come back
	Disconnected = "disconnected" // a connection ended for good; its room plays no more
	Unanswered   = "unanswered"   // a move was due, and its opponent or a spectator never saw it
)

// MovesPerSecond is the rate that the server kept up.
func (r Report) MovesPerSecond() float64 { return float64(r.Moves) / r.Elapsed.Seconds() }

// ErrorCount is the number of errors of every kind.
func (r Report) ErrorCount() (n int) {
	for _, count := range r.Errors {
		n += count
	}
	return n
}

// Waits sums up many waits, to within 1%. All are zero if there were none.
type Waits struct{ P50, P99, Max time.Duration }

// A tally collects a [Report] from many goroutines.
type tally struct {
	began                   time.Time
	moves                   atomic.Int64
	opponent, lastSpectator histogram

	mu     sync.Mutex
	errors map[string]int
}

func newTally() *tally { return &tally{began: time.Now(), errors: map[string]int{}} }

func (t *tally) countMove(wait time.Duration) {
	t.moves.Add(1)
	t.opponent.add(wait)
}

func (t *tally) countError(kind string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.errors[kind]++
}

func (t *tally) report() Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	return Report{
		Elapsed:       time.Since(t.began),
		Moves:         int(t.moves.Load()),
		Opponent:      t.opponent.waits(),
		LastSpectator: t.lastSpectator.waits(),
		Errors:        maps.Clone(t.errors),
	}
}

// A histogram takes the same memory however long the run. Bucket i holds waits of about e^(i/100) ns, up to 3 hours.
type histogram [3000]atomic.Int64

const bucketsPerE = 100

func (h *histogram) add(wait time.Duration) {
	bucket := int(math.Round(math.Log(float64(max(wait, 1))) * bucketsPerE))
	h[min(bucket, len(h)-1)].Add(1)
}

func (h *histogram) waits() Waits { return Waits{h.quantile(0.5), h.quantile(0.99), h.quantile(1)} }

func (h *histogram) quantile(q float64) time.Duration {
	var total, below int64
	for i := range h {
		total += h[i].Load()
	}
	for i := range h {
		if below += h[i].Load(); total > 0 && float64(below) >= q*float64(total) {
			return time.Duration(math.Exp(float64(i) / bucketsPerE))
		}
	}
	return 0
}
