package rooms

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// noteGrace keeps a note whose seat may be about to be stored.
const noteGrace = time.Minute

// Seated gives the codes of the rooms where a player has a seat.
func (h *House) Seated(player string) ([]string, error) {
	codes, err := h.store.SeatNotes(player)
	if err != nil {
		return nil, err
	}
	var reads errgroup.Group
	reads.SetLimit(16)
	for i, code := range codes {
		reads.Go(func() error {
			t, err := h.peek(code)
			unknown := err != nil && !errors.Is(err, store.ErrDamaged) && !errors.Is(err, errBroken)
			if !unknown && (err != nil || t.closed != "" || t.seatOf(player) < 0) {
				codes[i] = ""
				_ = h.store.ForgetSeat(player, code, noteGrace)
			}
			return nil
		})
	}
	err = reads.Wait()
	return slices.DeleteFunc(codes, func(code string) bool { return code == "" }), err
}

// GameIn gives the id of the game in a room, or nothing if there is no such room.
func (h *House) GameIn(code string) string {
	if t, err := h.peek(code); err == nil && t.closed == "" {
		return t.Game
	}
	return ""
}

// peek reads a room without running it.
func (h *House) peek(code string) (table, error) {
	entries, err := h.store.Read(code)
	if err != nil {
		return table{}, err
	}
	return replayJournal(entries, h.catalog)
}

// MaySit refuses a player who has as many seats as one may, unless one is in this room.
func (h *House) MaySit(player, code string) error {
	if h.maxRooms == 0 {
		return nil
	}
	codes, err := h.store.SeatNotes(player)
	if len(codes) >= h.maxRooms && !slices.Contains(codes, code) {
		if codes, err = h.Seated(player); len(codes) >= h.maxRooms {
			return protocol.TooManyRooms.Errorf("you have a seat in %d rooms, which is the most; leave one first", len(codes))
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
