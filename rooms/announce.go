package rooms

import (
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// A room announces an end as it files the match, and a turn once it has answered the move before.
// If its node dies first, the match's reminder has the room loaded, which announces them again.

func (r *room) announce(event func(room string) protocol.Event) error {
	if r.house.cfg.Announce == nil {
		return nil
	}
	e, life := event(r.code), store.JournalLife
	if r.table.Days > 0 {
		life += store.Prolonged
	}
	e.Until = e.Timestamp.Add(life).UnixMilli()
	return r.house.cfg.Announce(e)
}

func (r *room) turnUnannounced() bool {
	return r.house.cfg.Announce != nil && r.table.TurnID() != "" && r.table.TurnID() != r.announced
}

func (r *room) announceTurn() (err error) {
	if r.turnUnannounced() {
		if err = r.announce(r.table.TurnStarted); err == nil {
			r.announced = r.table.TurnID()
		}
	}
	return err
}
