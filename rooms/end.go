package rooms

import (
	"errors"
	"fmt"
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
	if changed, ok := errors.AsType[*table.ChangedError](err); ok {
		return r.keepUnserved(changed, changed.How+"; put the old rules back, or give the new ones a higher Version and put the old in Def.Earlier; "+
			"if the rules have not changed, they are not pure")
	}
	if broken, ok := errors.AsType[*engine.BrokenError](err); ok {
		r.house.cfg.Log.Error().Str("room", r.code).Err(err).Bytes("stack", broken.Stack).Msg("a room failed")
		r.reportBreakage(err, broken.Stack)
		return r.failEverywhere()
	}
	switch {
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
	r.shell.Stop()
	t := &r.table
	if t.Tournament != "" && r.house.cfg.OnNoMatch != nil {
		r.house.cfg.OnNoMatch(*r.outcome())
	}
	if len(r.news.people) > 0 {
		ended := places.News{Room: r.code, Seq: r.journal.Last().Seq + 1, Former: r.news.people}
		r.house.cfg.Store.Publish(places.Topic, protocol.Encode(ended))
	}
	if t.Closed() == "" { // as its head does not say that it has ended
		r.notes.forget(r.house.peopleIn(r.code)...)
	}
	for _, v := range r.viewers.visits() {
		seat := t.SeatOf(v.player.ID)
		r.viewers.dismiss(v, reason)
		if reason == protocol.LeftNoShow && t.Paired != nil && !v.watching && seat >= 0 && t.Seats[seat].Ready {
			v.guest.Requeue(v, ticketFor(t.Game, t.Pool()))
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
	r.shell.Stop()
	for _, v := range r.viewers.visits() {
		v.handOver()
	}
}

// lack hands a room over if another node may have its game. Otherwise clients
// would reconnect for ever, so they are told. The room stays as it is in the store.
func (r *room) lack(missing *table.MissingError) error {
	nodes, err := r.house.cfg.Store.Nodes()
	hasIt := func(node store.Node) bool {
		return slices.Contains(node.Games, store.GameWord(missing.Game, missing.Rules))
	}
	if err != nil || slices.ContainsFunc(nodes[1:], hasIt) {
		return r.handOver(missing)
	}
	remedy := "start a node that has it"
	if missing.Rules < missing.Own {
		remedy = "put that version in the game's Def.Earlier"
	}
	return r.keepUnserved(missing, remedy)
}

// keepUnserved turns away a room's clients, and leaves the room as it is in the store.
func (r *room) keepUnserved(cause error, remedy string) error {
	r.house.cfg.Log.Error().Str("room", r.code).Err(cause).Msg("no node can serve a room; " + remedy)
	r.closeConnections()
	return protocol.UnknownGame.Worded(fmt.Sprintf("room %s cannot be opened: %v", r.code, cause), "room {0} cannot be opened, because this server lacks its game", r.code)
}

func errNoRoom(code string) error {
	return protocol.RoomNotFound.Errorf("there is no room %s; it may have ended, or the code may be mistyped", code)
}

func errFailed(code string) error {
	return protocol.RoomNotFound.Errorf("room %s has ended, because its game broke or its history was lost", code)
}
