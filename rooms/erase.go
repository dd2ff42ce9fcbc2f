package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// roomsAtOnce is how many of a player's rooms an erasure works on at once.
const roomsAtOnce = 16

// QuitAll has a player leave every room.
func (h *House) QuitAll(player string) error {
	return h.eachNoted(player, noteIn, func(code string) error {
		if err := h.Quit(code, protocol.Player{ID: player}); isOutage(err) {
			return err
		}
		return nil // a room that cannot be served has nobody to show the player to
	})
}

// Erase implements [features.Feature].
func (h *House) Erase(ctx context.Context, mark erasure.Mark) error {
	return h.eachNoted(mark.Player, noteNamed, func(code string) error {
		return h.rooms.Do(ctx, code, func(r *room) error { return r.eraseNoted(mark) })
	})
}

func (h *House) eachNoted(player, word string, do func(code string) error) error {
	codes, err := notedRooms(h.cfg.Store, player, word)
	var doing errgroup.Group
	doing.SetLimit(roomsAtOnce)
	for _, code := range codes {
		doing.Go(func() error {
			if err := do(code); !protocol.RoomNotFound.Is(err) {
				return err
			}
			return nil
		})
	}
	return errors.Join(err, doing.Wait())
}

// eraseNoted replaces the journal even if the table no longer names the player, since an earlier entry may.
func (r *room) eraseNoted(mark erasure.Mark) error {
	r.journal.ReadAgain()
	if err := r.journal.CatchUp(); err != nil {
		return err
	}
	if r.journal.Len() > 0 {
		err := r.replace(func() (*table.Event, error) { return cmp.Or(r.table.Erase(mark.Player, mark.At), r.table.Whole()), nil })
		if err != nil {
			return err
		}
	}
	if slices.Contains(r.table.Named(), mark.Player) { // they have come back since
		return nil
	}
	gone := []store.Line{note(mark.Player, noteNamed, r.code, 0), note(mark.Player, noteIn, r.code, 0)}
	absences := store.Document{Key: absencesKey(r.code), Overwrite: true} // which have ids
	return r.house.cfg.Store.Write(store.Batch{Documents: []store.Document{absences}, Remove: gone, Lazy: true})
}

// named lists the players whose names the room has.
func (r *room) named() []string {
	players := slices.Concat(r.table.Named(), r.chat.speakers(), r.witness.Named())
	slices.Sort(players)
	return slices.Compact(players)
}

// erase is for a room that an erasure has not reached through a note, or that was written back with the name.
func (r *room) erase(marks []erasure.Mark) error {
	for _, mark := range marks {
		r.chat.erase(mark)
		r.witness.Erase(mark)
		if r.table.Erase(mark.Player, mark.At) == nil {
			continue
		}
		if err := r.replace(func() (*table.Event, error) { return r.table.Erase(mark.Player, mark.At), nil }); err != nil {
			return err
		}
	}
	return nil
}

// replace stores a whole table in place of the journal, of which the store then keeps nothing.
func (r *room) replace(decide func() (*table.Event, error)) error {
	return r.journal.Change(time.Now(), decide, func(e *table.Event) error {
		r.table.Stamp(e, r.house.cfg.Games)
		return r.journal.Replace(e)
	})
}
