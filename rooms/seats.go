package rooms

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

const (
	// noteGrace keeps a note whose seat may be about to be stored.
	noteGrace = time.Minute
	// maxGlances is how many rooms the node reads at once without running them, and glanceBatch how many for one player.
	maxGlances, glanceBatch = 512, 32
)

// glimpse is a room as it is read without running it, or its game. One that is found damaged looks like none.
type glimpse struct {
	table.Glance
	code    string
	summary []byte // if it was read from that
	unread  bool   // the store cannot give it just now
}

func (g *glimpse) concerns(player string) bool {
	return g.unread || player != "" && (g.Has(player) || g.Host == player)
}

// glanceAt reads the journal of each room whose summary does not show the player in it.
func (h *House) glanceAt(ctx context.Context, codes []string, player string) ([]glimpse, error) {
	if err := h.glances.Acquire(ctx, int64(len(codes))); err != nil {
		return nil, err
	}
	defer h.glances.Release(int64(len(codes)))
	rooms, unsure := make([]glimpse, len(codes)), []string(nil)
	for i, summary := range h.store.Summaries(codes) {
		rooms[i] = glimpse{Glance: table.GlanceAtSummary(summary), code: codes[i], summary: summary}
		if !rooms[i].concerns(player) {
			unsure = append(unsure, codes[i])
		}
	}
	h.store.ReadAll(unsure, func(code string, entries []store.Entry, err error) {
		room := glimpse{code: code, unread: err != nil && !errors.Is(err, store.ErrDamaged)}
		if err == nil {
			for _, entry := range entries {
				room.Take(entry.Data)
			}
		}
		rooms[slices.Index(codes, code)] = room
	})
	return rooms, nil
}

// Seated gives the codes of the rooms where a player has a seat.
func (h *House) Seated(player string) ([]string, error) {
	return h.RoomsOf(h.open, protocol.Player{ID: player})
}

// RoomsOf is [House.Seated] for a caller who may go away.
func (h *House) RoomsOf(ctx context.Context, player protocol.Player) (seated []string, err error) {
	rooms, err := h.placesOf(ctx, player.ID)
	for _, room := range rooms {
		if room.unread || room.Has(player.ID) {
			seated = append(seated, room.code)
		}
	}
	return seated, err
}

// placesOf gives the rooms where a player sits or is the host, or may, and forgets the notes of others.
func (h *House) placesOf(ctx context.Context, player string) (places []glimpse, err error) {
	noted, err := h.store.SeatNotes(player)
	if err != nil {
		return nil, err
	}
	var forgetting sync.WaitGroup // at once, to share round trips
	defer forgetting.Wait()
	places = make([]glimpse, 0, len(noted))
	for batch := range slices.Chunk(noted, glanceBatch) {
		rooms, err := h.glanceAt(ctx, batch, player)
		if err != nil {
			return nil, err
		}
		for _, room := range rooms {
			if code := room.code; room.concerns(player) {
				places = append(places, room)
			} else {
				forgetting.Go(func() { _ = h.store.ForgetSeat(player, code, noteGrace) })
			}
		}
	}
	return places, nil
}

// GameIn gives the id of the game in a room, or nothing if there is no such room.
func (h *House) GameIn(code string) (game string) {
	if rooms, err := h.glanceAt(h.open, []string{code}, ""); err == nil {
		game = rooms[0].Game
	}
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
	places, err := h.placesOf(h.open, player)
	if len(places) >= most {
		return protocol.TooManyRooms.Limitf("--max-rooms-per-player raises the limit",
			"you sit in or host %d rooms, which is the most; leave one first", len(places))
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
