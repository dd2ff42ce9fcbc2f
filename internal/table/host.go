package table

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// The rules for who may do what to a room and its seats.

// longestClockToRemove is the longest clock, in seconds, under which players may remove a player who has gone.
// With a longer clock they have agreed to wait.
const longestClockToRemove = 600

var (
	// ErrNotSeated refuses a spectator what needs a seat.
	ErrNotSeated = protocol.NotSeated.Errorf("you are watching this room; join it to play")
	// ErrHostsOnly refuses anyone else what is the host's to do.
	ErrHostsOnly = protocol.Forbidden.Errorf("only the room's host can do that")
	errNoPerson  = protocol.BadOptions.Errorf("the computer cannot have every seat")
)

// Asker is who sends a request.
type Asker struct {
	ID string
	// Seat is -1 for a connection that watches, even if its player has a seat.
	Seat int
}

// WasRemoved reports whether this player was lately sent from a seat, and has none now.
func (t *Table) WasRemoved(player string) bool {
	return t.latelyRemoved(player) && t.SeatOf(player) < 0
}

// HasSeated reports whether this player has a seat, had one in the last match, or was lately sent from one.
func (t *Table) HasSeated(player string) bool {
	played := t.Match != nil && slices.ContainsFunc(t.Match.Seats, func(p Player) bool { return !p.Bot && p.ID == player })
	return played || t.SeatOf(player) >= 0 || t.latelyRemoved(player)
}

// Admits refuses a player who is barred or locked out.
func (t *Table) Admits(player string, watching bool) error {
	switch {
	case t.isBarred(player):
		return protocol.Forbidden.Errorf("the host has barred you from this room")
	case watching && t.IsAdmitted(player):
	case t.Locked && !t.IsHost(player) && !t.Invites(player) && t.SeatOf(player) < 0:
		return protocol.Forbidden.Errorf("the host has locked this room; ask them to let you in")
	}
	return nil
}

// mayChangeSeats checks the requests fill, vacate, arrange and begin, which come between matches unless the table is continuous.
func (t *Table) mayChangeSeats(who Asker, gone Absences) error {
	switch {
	case t.arranged():
		return errArranged
	case !t.Hosted && who.Seat < 0:
		return ErrNotSeated
	case t.Hosted && !t.IsHost(who.ID) && (who.Seat < 0 || !gone.long(t.HostKey())):
		return ErrHostsOnly
	case !t.seatsNewcomers():
		return errMatchRunning
	}
	return nil
}

// Leave gives up the asker's seat, and with it a running match. A host also stops hosting.
func (t *Table) Leave(who Asker) (*Event, error) {
	switch {
	case who.Seat >= 0:
		return t.leaveSeat(who.Seat), nil
	case t.IsHost(who.ID):
		return &Event{Op: opSettings, Host: t.nextHost(-1)}, nil
	case t.IsAdmitted(who.ID):
		return &Event{Op: opSettings, Player: &Player{ID: who.ID}, Reason: protocol.LeftElsewhere}, nil
	}
	return nil, nil
}

// freeSeat is the event for a person who leaves this seat.
func (t *Table) freeSeat(seat int) *Event {
	e := &Event{Op: opFree, Seat: seat}
	if t.IsHost(t.Seats[seat].Player.ID) {
		e.Host = t.nextHost(seat)
	}
	return e
}

// nextHost is the first person in any seat but this one, or else nobody, until someone sits.
func (t *Table) nextHost(leaving int) *string {
	for seat, s := range t.Seats {
		if s.person() && seat != leaving {
			return &s.Player.ID
		}
	}
	return new("")
}

// Remove sends a player out of the room. MayWatch says whether they could be among the spectators.
func (t *Table) Remove(who Asker, player string, bar, mayWatch bool, gone Absences) (*Event, error) {
	seat := t.SeatOf(player)
	if t.IsHost(who.ID) && !t.playsRated(seat) {
		return t.removeAsHost(player, bar && !t.isBarred(player), seat >= 0 || mayWatch || t.IsAdmitted(player))
	}
	wait, ever := t.removableIn(seat, gone)
	switch {
	case t.arranged():
		return nil, errArranged
	case t.IsHost(who.ID) && (bar || !ever):
		return nil, errRatedMatch
	case who.Seat < 0 || bar:
		return nil, ErrHostsOnly
	case seat < 0 && (!mayWatch || t.latelyRemoved(player)):
		return nil, nil
	case !ever || wait > 0:
		return nil, protocol.Forbidden.Errorf("only a player who has held up the match, offline, for a minute can be removed, unless by the host")
	}
	if t.rules().StandIn {
		return &Event{Op: opAway, Seat: seat}, nil
	}
	e := t.freeSeat(seat)
	e.Player = &Player{ID: player}
	e.Reason = protocol.LeftRemoved
	e.Removed = []string{player}
	return e, nil
}

// StandIn answers a remove with keep. The computer plays for the player, who keeps the seat.
func (t *Table) StandIn(who Asker, player string, gone Absences) (*Event, error) {
	seat := t.SeatOf(player)
	switch {
	case !t.IsHost(who.ID) && who.Seat < 0:
		return nil, ErrHostsOnly
	case t.Phase() != Playing:
		return nil, errNoMatch
	case !t.rules().StandIn:
		return nil, protocol.BadRequest.Englishf("the computer cannot stand in for a player of %s; leave out keep to remove them", t.Game)
	case seat < 0 || t.standsIn(seat) || !t.dealtIn(seat):
		return nil, nil
	case !t.IsHost(who.ID) || t.IsHost(player) || t.playsRated(seat):
		return t.Remove(who, player, false, false, gone)
	}
	return &Event{Op: opAway, Seat: seat}, nil
}

func (t *Table) removeAsHost(player string, bar, there bool) (*Event, error) {
	switch {
	case t.IsHost(player):
		return nil, protocol.Forbidden.Errorf("a host cannot remove themselves; leave the room instead")
	case bar && len(t.Barred) >= maxBarred:
		return nil, protocol.Forbidden.Limitf("the host can lock the room, or make a new one", "a room can bar %d players at most; lock it instead", maxBarred)
	case !bar && !there:
		return nil, nil
	}
	e := &Event{Op: opRemove, Player: &Player{ID: player}, Reason: protocol.LeftRemoved, Bar: bar}
	if t.SeatOf(player) >= 0 {
		e.Removed = []string{player}
	}
	return e, nil
}

// removableIn gives how much longer a seat's player must stay both to move and offline before the others may remove them.
func (t *Table) removableIn(seat int, gone Absences) (wait time.Duration, ever bool) {
	if t.Phase() != Playing || t.Seconds > longestClockToRemove || t.Days > 0 || t.arranged() || t.unattended || t.waits() || !t.toMove(seat) || t.computerPlays(seat) {
		return 0, false
	}
	offline, absent := gone.of(t.Seats[seat].Player.ID)
	toMove := time.Duration(gone.Now-max(t.turnFrom[seat], gone.Gap)) * time.Millisecond
	return max(0, absentAfter-min(offline, toMove)), absent
}
