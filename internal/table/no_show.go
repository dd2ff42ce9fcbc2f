package table

import "slices"

// Who loses in a tournament's room whose match does not begin.
//
// A player has come once they are ready, and may then go elsewhere. If some never come, they lose and the others win.
// If the last comes while another is elsewhere, the wait starts afresh. It does so once more if the last has gone when
// another is back. At its end, whoever is there wins, or else whoever came last.

// awaitsPlayers is true while those who fail to come to an arranged room stand to lose.
func (t *Table) awaitsPlayers() bool { return t.Wait > 0 && t.Phase() == Waiting }

func (o *Origin) allCame() bool { return len(o.Arrivals) >= len(o.Reserved) }

func (o *Origin) cameLast(seat int) bool {
	return len(o.Arrivals) > 0 && o.Arrivals[len(o.Arrivals)-1] == seat
}

// awaits reports whether a seat's player has yet to come, or is called back if they are elsewhere.
func (o *Origin) awaits(seat int) bool {
	if o.allCame() {
		return !o.cameLast(seat)
	}
	return !slices.Contains(o.Arrivals, seat)
}

// arrive follows a seat's ready. Only one return counts, which bounds the wait of players who keep missing each other.
func (t *Table) arrive(seat int, at int64) {
	if !t.awaitsPlayers() || !t.awaits(seat) || len(t.Arrivals) > len(t.Reserved) {
		return
	}
	t.Arrivals = append(slices.Clip(t.Arrivals), seat)
	if t.allCame() {
		t.restartAll(at)
	}
}

func (t *Table) isHere(seat int, online func(player string) bool) bool {
	return t.Seats[seat].Ready && online(t.Reserved[seat])
}

// Return gives the event for a player who is there while the last to come has gone, or nil.
func (t *Table) Return(online func(player string) bool) *Event {
	if !t.awaitsPlayers() || len(t.Arrivals) != len(t.Reserved) {
		return nil
	}
	earlier, last := t.Arrivals[:len(t.Arrivals)-1], t.Arrivals[len(t.Arrivals)-1]
	back := slices.IndexFunc(earlier, func(seat int) bool { return t.isHere(seat, online) })
	if back < 0 || t.isHere(last, online) {
		return nil
	}
	return &Event{Op: opReady, Seat: earlier[back], Salt: t.Seats[earlier[back]].Salt}
}

// endWait closes a room whose players have not started its match in time.
func (t *Table) endWait(online func(player string) bool) *Event {
	e := t.closeUnplayed(func(seat int) bool { return t.isHere(seat, online) || !t.allCame() && !t.awaits(seat) })
	if e.Came == nil {
		return t.closeUnplayed(t.cameLast)
	}
	return e
}
