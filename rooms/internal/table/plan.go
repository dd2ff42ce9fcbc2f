package table

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	defaultClock = 60
	maxClock     = 86400
)

func variantOf(catalog []*games.Game, asked *protocol.Table) (games.Variant, error) {
	game := find(catalog, asked.Game)
	if game == nil {
		return games.Variant{}, protocol.UnknownGame.Errorf("the game %.40q is not one that this program has", asked.Game)
	}
	variant, err := game.Variant(asked.Options)
	if err != nil {
		return variant, protocol.BadOptions.Errorf("%.200s", err)
	}
	return variant, nil
}

// Plan checks what a create asks for, and lays the table with no person at it.
func Plan(catalog []*games.Game, asked *protocol.Table) (*Table, error) {
	variant, err := variantOf(catalog, asked)
	if err != nil {
		return nil, err
	}
	seats, bots, clock := or(asked.Seats, variant.Seats[0]), or(asked.Bots, 0), 0
	if seats-bots >= 2 {
		clock = defaultClock
	}
	clock = or(asked.Clock, clock)
	switch {
	case !slices.Contains(variant.Seats, seats):
		return nil, protocol.BadOptions.Errorf("with these options, the seats of %s must number one of %v", asked.Game, variant.Seats)
	case bots < 0 || bots >= seats:
		return nil, protocol.BadOptions.Errorf("bots must be from 0 to %d, since one seat is a person's", seats-1)
	case clock < 0 || clock > maxClock:
		return nil, protocol.BadOptions.Errorf("the clock must be from 0 (none) to %d seconds", maxClock)
	}
	t := &Table{
		Format: tableFormat, Game: asked.Game, Options: variant.Options, Clock: clock, Public: asked.Public,
		Seats: make([]Seat, seats), Seed: newSeed(),
	}
	if asked.Chat != nil {
		t.Chat = storedChat(*asked.Chat)
	}
	for i := seats - bots; i < seats; i++ {
		t.Seats[i].Player = computerAt(i)
	}
	return t, nil
}

func or(given *int, otherwise int) int {
	if given == nil {
		return otherwise
	}
	return *given
}

// Pool checks what a queue asks for, and gives its options and seats as the queue compares them.
func Pool(catalog []*games.Game, asked *protocol.Table) (options string, seats int, err error) {
	variant, err := variantOf(catalog, asked)
	if err != nil {
		return "", 0, err
	}
	together := slices.DeleteFunc(slices.Clone(variant.Seats), func(seats int) bool { return seats < 2 })
	if len(together) == 0 {
		return "", 0, protocol.BadOptions.Errorf("with these options %s has one seat, so there is nobody to wait for; create a room", asked.Game)
	}
	return string(protocol.Encode(variant.Options)), slices.Min(together), nil
}
