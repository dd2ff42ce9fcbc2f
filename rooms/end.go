package rooms

import (
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// errHandedOver means that the room is left to nodes that understand it.
var errHandedOver = protocol.Unavailable.Errorf("this room needs another server; reconnect")

// endIfFatal ends the room, here or everywhere, if it cannot go on after this
// error. It gives what to tell the client who was asking.
func (r *room) endIfFatal(err error) error {
	if missing, ok := errors.AsType[*table.MissingError](err); ok {
		return r.lack(missing)
	}
	if broken, ok := errors.AsType[*engine.BrokenError](err); ok {
		r.house.cfg.Log.Error().Str("room", r.code).Err(err).Bytes("stack", broken.Stack).Msg("a room failed")
		r.reportBreakage(err, broken.Stack)
		return r.failEverywhere()
	}
	switch {
	case errors.Is(err, errAbandoned):
		r.gone = true
	case errors.Is(err, table.ErrNewer):
		return r.handOver(err)
	case errors.Is(err, journal.ErrExpired):
		r.end(protocol.LeftExpired)
		return errNoRoom(r.code)
	case errors.Is(err, journal.ErrForked):
		r.house.cfg.Log.Error().Str("room", r.code).Err(err).Msg("a room failed")
		return r.failEverywhere()
	case errors.Is(err, store.ErrDamaged), errors.Is(err, table.ErrDamaged): // it is there for every node to see, and is left as it is
		r.house.cfg.Log.Error().Str("room", r.code).Err(err).Msg("a room failed")
		r.reportBreakage(err, nil)
		r.end(protocol.LeftFailed)
		return errFailed(r.code)
	}
	return err
}

func (r *room) reportBreakage(cause error, stack []byte) {
	if t, report := &r.table, r.house.cfg.OnBroken; report != nil {
		breakage := protocol.Breakage{Room: r.code, Game: t.Game, Options: t.OptionsJSON(), Cause: cause.Error(), Stack: string(stack)}
		if t.Match != nil {
			breakage.Moves = protocol.Encode(t.Match.Moves)
		}
		report(breakage)
	}
}

// end sends everyone out, and lets the room leave memory.
func (r *room) end(reason string) {
	r.gone = true
	r.tellOutcome()
	if last := r.journal.Last(); reason != protocol.LeftExpired { // even with nobody to tell, since it takes the place of one that shows them here
		r.stored.Summarize(last.ID, protocol.Encode(places.Summary{Room: r.code, Seq: last.Seq + 1, Former: r.summarized.people}))
	}
	t := &r.table
	for _, v := range r.presence.visits() {
		seat := t.SeatOf(v.player.ID)
		r.dismiss(v, reason)
		if reason == protocol.LeftNoShow && t.Paired != nil && !v.watching && seat >= 0 && t.Seats[seat].Ready {
			v.guest.Requeue(v, ticketFor(t.Game, t.Pool()))
		}
	}
}

// dismiss takes one connection out of the room, and tells it why, unless it asked to leave.
func (r *room) dismiss(v *Visit, reason string) {
	r.presence.remove(v)
	if v.mute() && !v.leaving {
		v.guest.Send(protocol.Encode(protocol.Left{Type: "left", Room: r.code, Reason: reason}))
	}
}

func (r *room) dismissPlayer(player, reason string) {
	for _, v := range r.presence.visits() {
		if v.player.ID == player {
			r.dismiss(v, reason)
		}
	}
}

// dismissRemoved is for a node that was behind, and so missed removals that a whole table has replaced.
func (r *room) dismissRemoved() {
	for _, v := range slices.Clone(r.presence.seated) {
		if r.table.WasRemoved(v.player.ID) {
			r.dismiss(v, protocol.LeftRemoved)
		}
	}
	for _, player := range r.table.Barred {
		if r.presence.watchers[player] > 0 {
			r.dismissPlayer(player, protocol.LeftRemoved)
		}
	}
}

func (r *room) failEverywhere() error {
	r.journal.Seal(table.Close(protocol.LeftFailed))
	r.end(protocol.LeftFailed)
	return errFailed(r.code)
}

// handOver closes the room's connections. Their clients reconnect, and may reach a node that can serve it.
func (r *room) handOver(cause error) error {
	r.house.cfg.Log.Warn().Str("room", r.code).Err(cause).Msg("leaving a room to other nodes")
	r.closeConnections()
	return errHandedOver
}

func (r *room) closeConnections() {
	r.gone = true
	for _, v := range r.presence.visits() {
		v.handOver()
	}
}

// lack hands a room over if another node may have its game. Otherwise clients
// would reconnect for ever, so they are told. The room stays as it is in the store.
func (r *room) lack(missing *table.MissingError) error {
	if others, err := r.house.store.OthersMayHave(store.GameWord(missing.Game, missing.Rules)); others || err != nil {
		return r.handOver(missing)
	}
	remedy := "start a node that has it"
	if missing.Rules < missing.Own {
		remedy = "put that version in the game's Def.Earlier"
	}
	r.house.cfg.Log.Error().Str("room", r.code).Err(missing).Msg("no node can serve a room; " + remedy)
	r.closeConnections()
	return protocol.UnknownGame.Errorf("room %s cannot be opened: %v", r.code, missing)
}

func errNoRoom(code string) error {
	return protocol.RoomNotFound.Errorf("there is no room %s; it may have ended, or the code may be mistyped", code)
}

func errFailed(code string) error {
	return protocol.RoomNotFound.Errorf("room %s has ended, because its game broke or its history was lost", code)
}
