package rooms

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	defaultClock = 60
	maxClock     = 86400
)

func variantOf(catalog []*games.Game, asked *protocol.Table) (games.Variant, error) {
	game, err := find(catalog, asked.Game)
	if err != nil {
		return games.Variant{}, err
	}
	variant, err := game.Variant(asked.Options)
	if err != nil {
		return variant, protocol.BadOptions.Errorf("%.200s", err)
	}
	return variant, nil
}

// plan checks what a create asks for, and lays the table with no person at it.
func plan(catalog []*games.Game, asked *protocol.Table) (table, error) {
	variant, err := variantOf(catalog, asked)
	if err != nil {
		return table{}, err
	}
	seats, bots, clock := or(asked.Seats, variant.Seats[0]), or(asked.Bots, 0), 0
	if seats-bots >= 2 {
		clock = defaultClock
	}
	clock = or(asked.Clock, clock)
	switch {
	case !slices.Contains(variant.Seats, seats):
		return table{}, protocol.BadOptions.Errorf("with these options, the seats of %s must number one of %v", asked.Game, variant.Seats)
	case bots < 0 || bots >= seats:
		return table{}, protocol.BadOptions.Errorf("bots must be from 0 to %d, since one seat is a person's", seats-1)
	case clock < 0 || clock > maxClock:
		return table{}, protocol.BadOptions.Errorf("the clock must be from 0 (none) to %d seconds", maxClock)
	}
	t := table{
		Format: store.Format, Game: asked.Game, Options: variant.Options, Clock: clock, Public: asked.Public,
		Seats: make([]seat, seats), Seed: newSeed(),
	}
	for i := seats - bots; i < seats; i++ {
		t.Seats[i].Player = computer(i)
	}
	return t, nil
}

func or(given *int, otherwise int) int {
	if given == nil {
		return otherwise
	}
	return *given
}

// Ticket checks what a queue asks for, and gives its game, options and seats as the queue compares them.
func (h *House) Ticket(asked *protocol.Table) (store.Ticket, error) {
	variant, err := variantOf(h.catalog, asked)
	if err != nil {
		return store.Ticket{}, err
	}
	together := slices.DeleteFunc(slices.Clone(variant.Seats), func(seats int) bool { return seats < 2 })
	if len(together) == 0 {
		return store.Ticket{}, protocol.BadOptions.Errorf("with these options %s has one seat, so there is nobody to wait for; create a room", asked.Game)
	}
	return store.Ticket{Game: asked.Game, Options: string(protocol.Encode(variant.Options)), Seats: slices.Min(together)}, nil
}
