package table

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/timing"
)

// A continuous table starts each match after its first by itself, with whoever can play. The break before that
// counts from ClockFrom. It needs no reminder, since a match starts only while a person has the room open.

// breakFor is the time between two matches, in which the players see how one ended and send their salts for the next.
var breakFor = timing.Settable("break", 4*time.Second)

const (
	// stoppedAfter is how long after its break a table that has not gone on has stopped. It then needs a new break.
	stoppedAfter = 2 * time.Second
	// sittingEndsAfter is the longest time between two matches of one sitting.
	sittingEndsAfter = time.Hour
)

var (
	errNotContinuous = protocol.BadRequest.Englishf("this room's matches do not start by themselves; for a tournament, name it in the field tournament")
	errNotDealtIn    = protocol.WrongPhase.Errorf("you are not in this match; wait for the next")
)

// StartsByItself is true of a continuous table that has had its first match.
func (t *Table) StartsByItself() bool { return t.continuous && t.Sitting != "" }

// seatsNewcomers reports whether a free seat can be taken now.
func (t *Table) seatsNewcomers() bool { return t.Phase() != Playing || t.continuous }

// dealtIn reports whether the running or last match is that of whoever has this seat now.
func (t *Table) dealtIn(seat int) bool {
	s := &t.Seats[seat]
	return !s.free() && s.Player.ID == t.Match.Seats[seat].ID
}

func (s Seat) canPlay(online func(player string) bool) bool {
	return s.bot() || s.person() && !s.Paused && online(s.Player.ID)
}

// hasPlayers reports whether two can play, and one of them is a person.
func (t *Table) hasPlayers(online func(player string) bool) bool {
	able := slices.DeleteFunc(slices.Clone(t.Seats), func(s Seat) bool { return !s.canPlay(online) })
	return len(able) >= 2 && slices.ContainsFunc(able, Seat.person)
}

// Begin starts a continuous table's first match with those who are there.
func (t *Table) Begin(who Asker, online func(player string) bool, gone Absences) (*Event, error) {
	if !t.continuous {
		return nil, errNotContinuous
	}
	if err := t.mayChangeSeats(who, gone); err != nil {
		return nil, err
	}
	_, _, fits := t.nextRules()
	switch {
	case t.Phase() == Playing:
		return nil, errMatchRunning
	case t.StartsByItself() && !t.Held:
		return nil, nil
	case !fits:
		return nil, t.errRulesChanged()
	case t.quick() || t.Rated || t.Challenge.waits():
		return nil, protocol.Forbidden.Errorf("this match starts once all its players are ready")
	case !t.hasPlayers(online):
		return nil, protocol.WrongPhase.Errorf("a match needs two players; wait for someone, or add the computer")
	}
	return t.deal(nil, online, gone.Now), nil
}

// SitOut has a seat's player left out of the matches to come, or with on false brings them back.
func (t *Table) SitOut(seat int, on bool) (*Event, error) {
	switch {
	case !t.continuous:
		return nil, errNotContinuous
	case t.Seats[seat].Paused == on:
		return nil, nil
	case on:
		return &Event{Op: opSitOut, Seat: seat}, nil
	}
	return &Event{Op: opSitIn, Seat: seat}, nil
}

// NextMatch gives when the table is to start a match by itself, if it is.
func (t *Table) NextMatch(online func(player string) bool, now int64) (at int64, coming bool) {
	if !t.StartsByItself() || t.Phase() == Playing || t.Held || !t.hasPlayers(online) {
		return 0, false
	}
	_, _, fits := t.nextRules()
	if t.hasStopped(now) {
		return now + breakFor.Milliseconds(), fits
	}
	return t.ClockFrom + breakFor.Milliseconds(), fits
}

func (t *Table) hasStopped(now int64) bool {
	return now > t.ClockFrom+(breakFor+stoppedAfter).Milliseconds()
}

// GoOn gives the event that starts the next match, or the break before it, or nil.
// A new break after a stop or an outage lets everyone come back, and see the commit before the deal.
func (t *Table) GoOn(s Service, online func(player string) bool, now int64) *Event {
	switch at, coming := t.NextMatch(online, now); {
	case !coming:
		return nil
	case t.hasStopped(now) || t.ClockFrom < min(s.Gap, s.Now):
		return Resume()
	case at <= now:
		return t.deal(nil, online, now)
	}
	return nil
}

// sittingOf gives the sitting to which a new match belongs.
func (t *Table) sittingOf(match string, now int64) string {
	switch {
	case !t.continuous:
		return ""
	case t.Sitting == "" || t.Match != nil && now-t.Match.Ended > sittingEndsAfter.Milliseconds():
		return match
	}
	return t.Sitting
}

// emptySeats lists the seats that are not in the running or last match.
func (t *Table) emptySeats() (seats []int) {
	for seat, player := range t.Match.Seats {
		if player.Empty {
			seats = append(seats, seat)
		}
	}
	return seats
}
