package table

import "slices"

// Who loses in a tournament's room whose match does not begin.
//
// A player has come once they are ready, and may then go elsewhere. If the opponent comes meanwhile, the wait starts afresh.
// It does so once more if the first is back and the second has gone. At its end, whoever is there wins, or else whoever came last.

// maxArrivals bounds the wait of two players who keep missing each other.
const maxArrivals = 3

// awaitsPlayers is true while those who fail to come to an arranged room stand to lose.
func (t *Table) awaitsPlayers() bool { return t.Wait > 0 && t.Phase() == Waiting }

func (o *Origin) cameLast(seat int) bool {
	return len(o.Arrivals) > 0 && o.Arrivals[len(o.Arrivals)-1] == seat
}

// arrive follows a seat's ready.
func (t *Table) arrive(seat int, at int64) {
	if !t.awaitsPlayers() || t.cameLast(seat) || len(t.Arrivals) == maxArrivals {
		return
	}
	t.Arrivals = append(slices.Clip(t.Arrivals), seat)
	if len(t.Arrivals) > 1 {
		t.restartAll(at)
	}
}

func (t *Table) isHere(seat int, online func(player string) bool) bool {
	return t.Seats[seat].Ready && online(t.Reserved[seat])
}

// Return gives the event for a player who has been called back and finds the opponent gone, or nil.
func (t *Table) Return(online func(player string) bool) *Event {
	if !t.awaitsPlayers() || len(t.Arrivals) != maxArrivals-1 || !t.isHere(t.Arrivals[0], online) {
		return nil
	}
	first := t.Arrivals[0]
	return &Event{Op: opReady, Seat: first, Salt: t.Seats[first].Salt}
}

// endWait closes a room whose players have not started its match in time.
func (t *Table) endWait(online func(player string) bool) *Event {
	e := t.closeUnplayed(func(seat int) bool { return t.isHere(seat, online) })
	if e.Came == nil {
		return t.closeUnplayed(t.cameLast)
	}
	return e
}
