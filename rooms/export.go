package rooms

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// Export implements [features.Feature]. It adds the player's places, and the lines of their own chat that rooms have stored.
func (h *House) Export(ctx context.Context, to *features.Export) error {
	rooms, err := h.Places(ctx, to.Player)
	if err != nil {
		return err
	}
	places := []protocol.Place{}
	for _, news := range rooms {
		if place, has := news.PlaceOf(to.Player, h.cfg.Store.Now()); has {
			places = append(places, place)
		}
	}
	if err := to.Field("places", places); err != nil {
		return err
	}
	return to.List("chat", func(add func(any) error) error { return h.exportChat(ctx, to.Player, add) })
}

func (h *House) exportChat(ctx context.Context, player string, add func(any) error) error {
	codes, err := notedRooms(h.cfg.Store, player, noteNamed)
	if err != nil {
		return err
	}
	for _, code := range codes {
		lines, err := h.storedLines(ctx, code, player)
		if isOutage(err) || ctx.Err() != nil { // any other error is of a room that has ended, or cannot be served
			return cmp.Or(ctx.Err(), err)
		}
		for _, line := range lines {
			if err := add(line.Message); err != nil {
				return err
			}
		}
	}
	return nil
}

// storedLines gives what a player has said in a room that stores its chat.
func (h *House) storedLines(ctx context.Context, code, player string) ([]table.ChatLine, error) {
	found := make(chan []table.ChatLine, 1)
	err := h.rooms.Do(ctx, code, func(r *room) error {
		if err := r.journal.CatchUp(); err != nil {
			return err
		}
		found <- slices.DeleteFunc(slices.Clone(r.table.Lines), func(l table.ChatLine) bool { return l.From != player })
		return nil
	})
	if err != nil {
		return nil, err
	}
	return <-found, nil
}
