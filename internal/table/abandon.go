package table

import (
	"time"

	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/timing"
)

// A match that could go on by itself stops once it has lost its people. It pauses if
// any of them is online, and is abandoned unless one comes back.

// maxLapses is how often the clock may run out, with no person's move between, before a match has lost its people.
const maxLapses = 6

// pauseFor is how long a match waits before it is abandoned.
var pauseFor = timing.Settable("abandon", 30*time.Second)

func (t *Table) isUnattended() bool {
	if !t.play.PlaysUnattended() {
		return false
	}
	if t.continuous { // a short match is played out, since the next may depend on it
		return t.Lapses >= maxLapses*len(t.Seats)
	}
	for seat, s := range t.Seats {
		if t.inMatch(seat) && !s.Away {
			return t.Lapses >= maxLapses
		}
	}
	return true
}

func anyone(string) bool { return true }

// anyInMatch reports whether this is true of any person who has not lost yet.
func (t *Table) anyInMatch(is func(player string) bool) bool {
	for seat, s := range t.Seats {
		if t.inMatch(seat) && is(s.Player.ID) {
			return true
		}
	}
	return false
}

// pauseOrAbandon gives the event for a match that has just lost its people.
func (t *Table) pauseOrAbandon(online func(player string) bool) *Event {
	if t.anyInMatch(online) {
		return &Event{Op: opPause}
	}
	return &Event{Op: opTimeout}
}

// abandonsAt is for an unattended match. Its pause begins as that is stored.
func (t *Table) abandonsAt() int64 { return t.ClockFrom + pauseFor.Milliseconds() }

// attend has an unattended match go on, and charges nobody for the pause.
func (t *Table) attend(at int64) {
	t.Paused, t.unattended, t.Lapses = false, false, 0
	t.restartAll(at)
	t.restartWait(at)
}

func (t *Table) abandon(at int64) error {
	if t.Paused {
		t.restartAll(at)
	}
	return t.addSteps(at, nil, record.Step{End: record.Abandoned})
}
