package table

import (
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// A wait is a game's own time, after which its match goes on with a step that is no seat's. It takes the place of the clock.

// waits reports whether a wait is running.
func (c *Clock) waits() bool { return c.WaitFrom != 0 }

// restartWait gives a running wait its whole length again.
func (c *Clock) restartWait(at int64) {
	if c.waits() {
		c.WaitFrom = at
	}
}

// WaitLength is the whole length of the running wait, or 0.
func (t *Table) WaitLength() time.Duration {
	if !t.waits() {
		return 0
	}
	return t.play.Wait().Length
}

func (t *Table) waitEndsAt() int64 { return t.WaitFrom + t.WaitLength().Milliseconds() }

// followWait notes when the match's wait began, after steps that may have ended the one before.
func (t *Table) followWait(before games.Wait, afresh bool, at int64) {
	switch wait := t.play.Wait(); {
	case wait.Length == 0:
		t.WaitFrom = 0
	case afresh || wait != before:
		t.WaitFrom = at
	}
}

// elapse takes the step that the wait was for. It uses up the number of each move that was not made in time,
// so that one which is still on its way cannot count for a later decision.
func (t *Table) elapse(at int64) error {
	for _, seat := range t.play.Turn() {
		t.Seats[seat].N++
	}
	t.endOffer(games.OfferUndo, offerLapsed)
	return t.addSteps(at, nil, record.Step{Elapsed: true})
}
