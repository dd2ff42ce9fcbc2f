package rooms

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms/internal/table"
)

const (
	// noteGrace keeps a note whose seat may be about to be stored.
	noteGrace = time.Minute
	// maxGlances is how many rooms the node reads at once without running them, and glanceBatch how many for one player.
	maxGlances, glanceBatch = 512, 32
)

// glanceAt reads rooms without running them, or their games. A room that is
// damaged looks like none. It stops early when the context ends.
func (h *House) glanceAt(ctx context.Context, codes []string, each func(code string, room *table.Glance, err error)) error {
	for batch := range slices.Chunk(codes, glanceBatch) {
		if err := h.glances.Acquire(ctx, int64(len(batch))); err != nil {
			return err
		}
		h.store.ReadAll(batch, func(code string, entries []store.Entry, err error) {
			var room table.Glance
			if errors.Is(err, store.ErrDamaged) {
				entries, err = nil, nil
			}
			for _, entry := range entries {
				room.Take(entry.Data)
			}
			each(code, &room, err)
		})
		h.glances.Release(int64(len(batch)))
	}
	return nil
}

// Seated gives the codes of the rooms where a player has a seat.
func (h *House) Seated(player string) ([]string, error) {
	return h.RoomsOf(h.open, protocol.Player{ID: player})
}

// RoomsOf is [House.Seated] for a caller who may go away.
func (h *House) RoomsOf(ctx context.Context, player protocol.Player) (seated []string, err error) {
	noted, err := h.store.SeatNotes(player.ID)
	if err != nil {
		return nil, err
	}
	var outdated []string
	err = h.glanceAt(ctx, noted, func(code string, room *table.Glance, err error) {
		if err != nil || room.Has(player.ID) { // one that cannot be read just now is kept
			seated = append(seated, code)
		} else {
			outdated = append(outdated, code)
		}
	})
	var forgetting sync.WaitGroup // at once, to share round trips
	for _, code := range outdated {
		forgetting.Go(func() { _ = h.store.ForgetSeat(player.ID, code, noteGrace) })
	}
	forgetting.Wait()
	return seated, err
}

// GameIn gives the id of the game in a room, or nothing if there is no such room.
func (h *House) GameIn(code string) (game string) {
	_ = h.glanceAt(h.open, []string{code}, func(_ string, room *table.Glance, _ error) { game = room.Game })
	return game
}

// MaySit refuses a player who has as many seats as one may, unless one is in this room.
func (h *House) MaySit(player, code string) error {
	most := h.cfg.MaxRoomsPerPlayer
	if most == 0 {
		return nil
	}
	codes, err := h.store.SeatNotes(player)
	if len(codes) >= most && !slices.Contains(codes, code) {
		if codes, err = h.Seated(player); len(codes) >= most {
			return protocol.TooManyRooms.Limitf("--max-rooms-per-player raises the limit",
				"you have a seat in %d rooms, which is the most; leave one first", len(codes))
		}
	}
	return err
}

func (h *House) noteSeat(player, code string) error {
	if err := h.MaySit(player, code); err != nil {
		return err
	}
	return h.store.NoteSeat(player, code)
}

// noteSeats renews the players' notes of this room. One that is missed costs
// no seat, only the room's place in a welcome.
func (r *room) noteSeats() {
	for player := range r.table.People {
		_ = r.house.store.NoteSeat(player, r.code)
	}
}
