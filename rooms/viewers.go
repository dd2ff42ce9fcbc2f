package rooms

import (
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// recountEvery limits how often a change in the number of spectators is
// broadcast. At once, n arrivals would cost n² frames.
const recountEvery = time.Second

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// viewers shows a room to its connections on this node, and sends them out.
type viewers struct {
	// Set once.
	shell *actor.Shell

	presence
	audience audience
	pace     pace
	inquiry  *lastInquiry
}

// broadcast writes to the players itself, and leaves the spectators to another goroutine.
func (vs *viewers) broadcast(t *table.Table, scene table.Scene) {
	vs.changed = false
	vs.showPlayers(t, scene, true)
	if len(vs.spectators) > 0 {
		vs.audience.show(vs.lendSpectators(), t.SpectatorFrame(scene))
	}
}

// showPlayers sends a frame to each player whose frame is not held back. If nothing has changed, that is only to those who are behind.
func (vs *viewers) showPlayers(t *table.Table, scene table.Scene, changed bool) {
	vs.pace.due = time.Time{}
	if len(vs.seated) == 0 {
		return
	}
	buf, paced := scratch.Get().(*[]byte), len(t.Seats) >= places.LargeTable
	head := t.AppendHead((*buf)[:0], scene)
	for _, v := range vs.seated {
		seat := t.SeatOf(v.player.ID)
		if paced && vs.pace.holds(v, t.Cue(seat), changed) {
			continue
		}
		*buf = t.AppendTail(head, seat)
		v.deliverState(*buf)
		if paced {
			v.shown.charge(len(*buf), t.WaitLength())
		}
	}
	scratch.Put(buf)
}

// recount has the number of spectators announced and shown, if it is time to.
func (vs *viewers) recount() {
	if !vs.uncounted || time.Since(vs.countedAt) < recountEvery {
		return
	}
	vs.counted, vs.countedAt = len(vs.spectators), time.Now()
	vs.uncounted, vs.changed = false, true
	if !vs.untold { // or it goes with the other news
		vs.shell.Stored().Recount(vs.here())
	}
}

// takeOut ends a connection's visit. The room stays in memory for a while after it.
func (vs *viewers) takeOut(v *Visit) {
	if v.inside {
		vs.shell.Use()
		vs.remove(v)
	}
}

// dismiss takes one connection out of the room, and tells it why, unless it asked to leave.
func (vs *viewers) dismiss(v *Visit, reason string) {
	vs.takeOut(v)
	if v.mute() && !v.leaving {
		v.guest.Send(protocol.Encode(protocol.Left{Type: "left", Room: vs.shell.Name(), Reason: reason}))
	}
}

func (vs *viewers) dismissPlayer(player, reason string) {
	for _, v := range vs.visits() {
		if v.player.ID == player {
			vs.dismiss(v, reason)
		}
	}
}

// dismissUnseated sends out the connections of players who no longer have a seat.
func (vs *viewers) dismissUnseated(t *table.Table) {
	for _, v := range slices.Backward(vs.seated) { // backward, since dismiss deletes from the slice
		if t.SeatOf(v.player.ID) < 0 {
			vs.dismiss(v, protocol.LeftElsewhere)
		}
	}
}

// dismissRemoved is for a node that was behind, and so missed removals that a whole table has replaced.
func (vs *viewers) dismissRemoved(t *table.Table) {
	for _, v := range slices.Backward(vs.seated) {
		if t.WasRemoved(v.player.ID) {
			vs.dismiss(v, protocol.LeftRemoved)
		}
	}
	for _, player := range t.Barred {
		if vs.watchers[player] > 0 {
			vs.dismissPlayer(player, protocol.LeftRemoved)
		}
	}
}
