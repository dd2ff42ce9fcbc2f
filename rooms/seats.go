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
func (h *House) glanceAt(ctx context.Context, codes []string, each func(code string, room *table.Glance, lastEntry uint64, err error)) error {
	for batch := range slices.Chunk(codes, glanceBatch) {
		if err := h.glances.Acquire(ctx, int64(len(batch))); err != nil {
			return err
		}
		h.store.ReadAll(batch, func(code string, entries []store.Entry, err error) {
			var room table.Glance
			if errors.Is(err, store.ErrDamaged) {
				entries, err = nil, nil
			}
			var last uint64
			for _, entry := range entries {
				room.Take(entry.Data)
				last = entry.ID
			}
			each(code, &room, last, err)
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
	err = h.eachRoomOf(ctx, player.ID, func(code string, room *table.Glance, _ uint64) {
		if room == nil || room.Has(player.ID) {
			seated = append(seated, code)
		}
	})
	return seated, err
}

// eachRoomOf visits the rooms where a player sits or is the host, and forgets the
// notes of others. The glance is nil for a room that cannot be read just now.
func (h *House) eachRoomOf(ctx context.Context, player string, visit func(code string, room *table.Glance, lastEntry uint64)) error {
	noted, err := h.store.SeatNotes(player)
	if err != nil {
		return err
	}
	var forgetting sync.WaitGroup // at once, to share round trips
	defer forgetting.Wait()
	return h.glanceAt(ctx, noted, func(code string, room *table.Glance, lastEntry uint64, err error) {
		switch {
		case err != nil:
			visit(code, nil, 0)
		case room.Has(player) || room.Host == player:
			visit(code, room, lastEntry)
		default:
			forgetting.Go(func() { _ = h.store.ForgetSeat(player, code, noteGrace) })
		}
	})
}

// GameIn gives the id of the game in a room, or nothing if there is no such room.
func (h *House) GameIn(code string) (game string) {
	_ = h.glanceAt(h.open, []string{code}, func(_ string, room *table.Glance, _ uint64, _ error) { game = room.Game })
	return game
}

// MaySit refuses a player who has as many rooms as one may, unless this is one of them.
func (h *House) MaySit(player, code string) error {
	most := h.cfg.MaxRoomsPerPlayer
	if most == 0 {
		return nil
	}
	codes, err := h.store.SeatNotes(player)
	if len(codes) < most || slices.Contains(codes, code) {
		return err
	}
	count := 0
	if err = h.eachRoomOf(h.open, player, func(string, *table.Glance, uint64) { count++ }); count >= most {
		return protocol.TooManyRooms.Limitf("--max-rooms-per-player raises the limit",
			"you sit in or host %d rooms, which is the most; leave one first", count)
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
	people, _ := r.people(nil, nil)
	for _, player := range people {
		_ = r.noteSeat(&r.table, player)
	}
}

// noteSeat leaves a note that lasts as long as a room with this table.
func (r *room) noteSeat(t *table.Table, player string) error {
	if t.Days > 0 {
		return r.house.store.ProlongSeat(player, r.code)
	}
	return r.house.store.NoteSeat(player, r.code)
}

func (r *room) hasPlace(player string) bool {
	return r.table.SeatOf(player) >= 0 || r.table.IsHost(player)
}

// forgetPlace follows a leave. A note that is left behind is filtered on reading.
func (r *room) forgetPlace(player string) {
	if !r.hasPlace(player) {
		_ = r.house.store.ForgetSeat(player, r.code, 0)
	}
}
