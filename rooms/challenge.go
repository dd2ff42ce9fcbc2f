package rooms

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// The most challenges that may wait for an answer: from one player, to one player, and from one to another.
// They are counted from the rooms' heads, so requests that arrive together may each take the last place.
const maxSent, maxReceived, maxBetween = 40, 40, 3

// errOnlyLooking turns a join into a watch, for a player who has been challenged and does not mean to accept.
var errOnlyLooking = errors.New("the player has not accepted the challenge")

// challenge makes a planned table a challenge, if its creator may.
func (h *House) challenge(first *table.Table, from string, asked *protocol.Table) error {
	to, err := h.cfg.Challenges.Check(from, asked.Invite)
	if err != nil {
		return err
	}
	if err := h.checkWaiting(from, to.ID); err != nil {
		return err
	}
	first.Challenge, first.Rated = &table.Challenge{From: from, To: table.Player{ID: to.ID, Name: to.Name}}, asked.Rated
	return h.cfg.Challenges.Count(from, to.ID)
}

// checkWaiting refuses a challenge while too many others wait.
func (h *House) checkWaiting(from, to string) error {
	own, err := h.headsOf(context.Background(), from)
	if err != nil {
		return err
	}
	theirs, err := h.headsOf(context.Background(), to)
	var sent, received, between int
	for _, room := range own {
		if room.Invited() != "" && room.Challenge.From == from {
			sent++
		}
	}
	for _, room := range theirs {
		if room.Invited() != to {
			continue
		}
		received++
		if room.Challenge.From == from {
			between++
		}
	}
	switch {
	case between >= maxBetween:
		return protocol.RateLimited.Errorf("this player has yet to answer your other challenges")
	case sent >= maxSent:
		return protocol.RateLimited.Errorf("%d of your challenges are waiting, which is the most; withdraw one first", sent)
	case received >= maxReceived:
		return protocol.RateLimited.Errorf("too many challenges are waiting for this player; try again later")
	}
	return err
}

// decideQuit declines a challenge, and otherwise leaves. The refusal is stored first, so that it holds once the challenger is told.
func (r *room) decideQuit(player string) (*table.Event, error) {
	t := &r.table
	if !t.Invites(player) {
		return t.Leave(table.Asker{ID: player, Seat: t.SeatOf(player)})
	}
	if err := r.house.cfg.Challenges.Decline(t.Challenge.From, player); err != nil {
		return nil, err
	}
	return table.Decline(), nil
}

// banned is asked only of a challenger, whose challenges go with their ban.
func (h *House) banned(player string) bool { return h.cfg.Challenges.Banned(player) }
