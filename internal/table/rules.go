package table

import (
	"errors"
	"fmt"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// Rules that have changed under the same version would replay a running match into another.
// So each of its events has a checksum of what the match has shown, and a replay must show the same.

// ChangedError means that a room's match does not replay as it was played.
type ChangedError struct {
	Game  string
	Rules int
	// How is what gave it away. It may quote a move or a panic, so it is only for the log.
	How string
}

func (e *ChangedError) Error() string {
	return fmt.Sprintf("the match was played under other rules than this server has as version %d of %s", e.Rules, e.Game)
}

// Stamp gives an event its checksum, just before it is stored. That is of the views
// before the event, or, for a whole table, of its own. A game that panics gets none.
func (t *Table) Stamp(e *Event, catalog []*games.Game) {
	e.Shown = 0
	next := t.After(e)
	if next.Phase() != Playing {
		return
	}
	defer func() { _ = recover() }() // the panic comes again once the event is stored, and ends the room on every node
	play := t.play
	if t.Match == nil || next.Match.Match != t.Match.Match {
		play = engine.Must(next.Match.Restore(engine.Find(catalog, next.Game)))
	}
	e.Shown = e.checksum(play)
}

func (e *Event) checksum(play *engine.Match) uint32 {
	if e.IsMove() {
		return play.Checksum(e.Seat)
	}
	return play.ChecksumOfAll()
}

// Replay is [Table.Apply] for an event that other rules may have stored. It gives a [*ChangedError] if they did.
// Later is how many events are known to follow. Only the last few checksums are compared, so that a long match loads no slower.
func (t *Table) Replay(e *Event, at int64, catalog []*games.Game, later int) (err error) {
	match := t.After(e).Match
	if e.Shown == 0 || match == nil || len(match.Salts) != len(match.Seats) { // no change of rules explains the last two
		return t.Apply(e, at, catalog)
	}
	changed := &ChangedError{Game: match.Game, Rules: match.Rules, How: "its views differ"}
	if e.Cuts() || later > 1 { // under its own rules it did not panic, or only the room's end would follow
		defer func() {
			if cause := recover(); cause != nil {
				changed.How, err = fmt.Sprint("it panics: ", cause), changed
			}
		}()
	}
	if !e.Cuts() && (t.Phase() != Playing || later < len(t.Seats)+2 && e.checksum(t.play) != e.Shown) {
		return changed
	}
	err = t.Apply(e, at, catalog)
	switch {
	case errors.Is(err, ErrDamaged):
		changed.How = err.Error()
		return changed
	case err == nil && e.Cuts() && t.play != nil && e.checksum(t.play) != e.Shown:
		return changed
	}
	return err
}
