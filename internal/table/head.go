package table

import (
	"slices"

	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// seatingOps are the events, other than a whole table, that can change who sits where.
var seatingOps = []string{opSit, opFree, opRemove, opFill, opRefuse, opClose}

// After gives the table that an event stores whole, and otherwise this one.
func (t *Table) After(e *Event) *Table {
	if e != nil && e.Cuts() {
		return e.Table
	}
	return t
}

// Reseat is Apply for a table that is to know only its seats, its host, its challenge and whether it has ended. It runs no game.
func (t *Table) Reseat(e *Event) {
	if e.Cuts() {
		*t = *e.Table
		t.Seats, t.closed = slices.Clone(t.Seats), e.Reason
	} else if e.Host != nil || slices.Contains(seatingOps, e.Op) {
		seating := Table{Seats: slices.Clone(t.Seats), Challenge: t.Challenge, Hosting: Hosting{Host: t.Host}}
		_ = seating.Apply(e, 0, nil) // which refuses only a seat that there is none of
		t.Seats, t.Challenge, t.Host, t.closed = seating.Seats, seating.Challenge, seating.Host, seating.closed
	}
}

// SeatingAfter gives the part of the head that needs no game, as an event will leave it, if the event changes that. For nil it gives the present one.
func (t *Table) SeatingAfter(e *Event) (seating places.Head, changes bool) {
	if e == nil {
		return t.seating(), true
	}
	if !e.Cuts() && e.Host == nil && !slices.Contains(seatingOps, e.Op) {
		return places.Head{}, false
	}
	next := Table{Game: t.Game, Seats: t.Seats, Challenge: t.Challenge, Hosting: Hosting{Host: t.Host}, closed: t.closed}
	next.Reseat(e)
	before, after := t.seating(), next.seating()
	return after, before.Game != after.Game || before.Host != after.Host || before.Challenge != after.Challenge || !slices.Equal(before.Seats, after.Seats)
}

func (t *Table) seating() places.Head {
	if t.closed != "" {
		return places.Head{}
	}
	head := places.Head{Game: t.Game, Host: t.Host, Challenge: t.challengeHead()}
	for _, seat := range t.Seats {
		if !seat.free() {
			head.Seats = append(head.Seats, places.Seat{ID: seat.Player.ID, Name: seat.Player.Name, Bot: seat.Player.Bot})
		}
	}
	return head
}

// Head is what the table tells those of its people who are elsewhere.
func (t *Table) Head() places.Head {
	head := t.seating()
	head.Options, head.Phase = t.options, t.Phase()
	if deadline, running := t.deadlineFor(0); running && head.Phase == Playing && !t.waits() {
		head.Deadline = deadline
	}
	if t.awaitsPlayers() {
		head.WaitEnds, _ = t.Deadline()
		for i, shown := range head.Seats {
			head.Seats[i].Awaited = t.awaits(t.SeatOf(shown.ID))
		}
	}
	if t.Invited() != "" {
		head.Clock = protocol.Encode(t.control())
	}
	if t.Match == nil {
		head.Rated = t.Rated
		for i, shown := range head.Seats {
			head.Seats[i].ToMove = !shown.Bot && shown.ID == t.awaitedChallenger()
		}
		return head
	}
	head.Match, head.Reason, head.Rated = t.Match.Match, t.Match.Reason, t.Match.Rated
	head.Abortable = head.Phase == Playing && t.abortable()
	for i := range head.Seats {
		shown := &head.Seats[i]
		seat := slices.IndexFunc(t.Seats, func(s Seat) bool { return !s.free() && s.Player.ID == shown.ID && s.Player.Bot == shown.Bot })
		if t.Match.Seats[seat].ID != shown.ID { // they have sat down since
			continue
		}
		shown.ToMove, shown.Out = t.toMove(seat) && !t.standsIn(seat), t.out[seat]
		if head.Phase == Finished {
			shown.Result = string(t.Match.Results[seat])
		}
	}
	return head
}

// CountsAbsences reports whether it can matter how long someone has been away.
func (t *Table) CountsAbsences() bool { return t.closed == "" && len(t.Seats) > 0 }

// IsListed reports whether the last match belongs in its players' public histories. A rated one does, so that anyone can check a rating.
func (t *Table) IsListed() bool {
	return (t.Public || t.Match.Rated) && !t.Unlisted && t.Match.Reason != record.Aborted
}

// IsCounted reports whether the last match counts on the leaderboard. A quick match's
// room can be handed to a friend or the computer, and then it no longer does.
func (t *Table) IsCounted() bool {
	return t.IsListed() && t.pairedAll(t.Match.Seats)
}
