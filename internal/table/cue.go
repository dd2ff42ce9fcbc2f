package table

import "github.com/parlor/parlor/games"

// Cue is the part of a table that one seat's player must be shown as soon as it changes. Cues can be compared.
type Cue struct {
	seat, n           int
	name, phase       string
	ready, toMove, in bool
	wait              games.Wait
	waitFrom          int64
}

// Cue is for a seat that is taken.
func (t *Table) Cue(seat int) Cue {
	s := &t.Seats[seat]
	cue := Cue{seat: seat, n: s.N, name: s.Player.Name, phase: t.Phase(), ready: s.Ready, waitFrom: t.WaitFrom}
	if cue.phase == Playing {
		cue.toMove, cue.in, cue.wait = t.toMove(seat), t.play.CanForfeit(seat), t.play.Wait()
	}
	return cue
}

// IsMinor is true of the events that every player may bring at about the same time. The others need not see each at once, unless it changes their [Cue].
func (e *Event) IsMinor() bool {
	return e.Host == nil && (e.Op == opMove || e.Op == opSit || e.Op == opReady || e.Op == opResign || e.Op == opFree && e.Removed == nil)
}
