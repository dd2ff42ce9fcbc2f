package table

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/gamebase"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// usualClock is for a room with two people or more that names no clock, and for a quick match in most games.
var usualClock = games.Clock{Seconds: 60}

var errPeopleOnly = protocol.BadOptions.Errorf("this game is for people only; the computer cannot play it")

// Plan checks what a create asks for, and makes the table with no person seated.
func Plan(catalog []*games.Game, asked *protocol.Table) (*Table, error) {
	variant, err := variantOf(catalog, asked)
	if err != nil {
		return nil, err
	}
	game := engine.Find(catalog, asked.Game)
	info := game.Info()
	seats := or(asked.Seats, variant.Seats[0])
	bots := or(asked.Bots, 0)
	level := or(asked.Level, 1)
	clock, err := clockOf(asked)
	switch {
	case !slices.Contains(variant.Seats, seats):
		return nil, protocol.BadOptions.Englishf("with these options, the seats of %s must number one of %v", asked.Game, variant.Seats)
	case bots != 0 && info.PeopleOnly:
		return nil, errPeopleOnly
	case bots < 0 || bots >= seats:
		return nil, protocol.BadOptions.Englishf("bots must be from 0 to %d, since one seat is a person's", seats-1)
	case asked.Seat < 0 || asked.Seat >= seats:
		return nil, protocol.BadOptions.Englishf("the seat must be from 0 to %d", seats-1)
	case level < 1 || level > max(1, info.Levels):
		return nil, protocol.BadOptions.Englishf("the level must be from 1 to %d", max(1, info.Levels))
	case err != nil:
		return nil, protocol.BadOptions.Englishf("%s", err)
	case !asked.NamesClock() && seats-bots >= 2:
		clock = usualClock
	}
	t := &Table{
		Format: tableFormat, Game: asked.Game, Options: variant.Options, Level: min(level, info.Levels),
		Clock: newClock(clock), Origin: Origin{Public: asked.Public},
		Seats: make([]Seat, seats), Seed: record.NewSeed(), game: game,
	}
	if asked.Chat != nil {
		t.Chat = storedChat(*asked.Chat)
	}
	for i := seats - 1; bots > 0; i-- {
		if i != asked.Seat {
			t.Seats[i].Player = computerAt(i)
			bots--
		}
	}
	return t, nil
}

func or(given *int, otherwise int) int {
	if given == nil {
		return otherwise
	}
	return *given
}

func clockOf(asked *protocol.Table) (games.Clock, error) {
	clock := games.Clock{Seconds: or(asked.Clock, 0), Bank: or(asked.Bank, 0), Increment: or(asked.Increment, 0), Days: or(asked.Days, 0)}
	switch {
	case asked.Clock != nil && (asked.Bank != nil || asked.Days != nil):
		return clock, errors.New("a room has only one of clock, bank and days")
	case asked.Bank != nil && clock.Bank == 0, asked.Days != nil && clock.Days == 0:
		return clock, errors.New("a bank or days cannot be 0; for no clock, send clock: 0")
	case asked.Increment != nil && asked.Bank == nil:
		return clock, errors.New("an increment needs a bank")
	}
	return clock, gamebase.Clock(clock).Check()
}

// Pool is what the players of a quick match agree on. Options and Clock are JSON, and Clock is empty if it is the usual one.
type Pool struct {
	Options, Clock string
	Seats          int
}

// PoolFor checks what a queue asks for. It ignores typed options, for which a quick match has the defaults.
func PoolFor(catalog []*games.Game, asked *protocol.Table) (Pool, error) {
	game, err := gameOf(catalog, asked.Game)
	if err != nil {
		return Pool{}, err
	}
	variant, err := game.Variant(withoutTyped(game, asked.Options))
	if err != nil {
		return Pool{}, refuseOptions(err)
	}
	seats, err := fewestTogether(asked.Game, variant)
	if err != nil {
		return Pool{}, err
	}
	clocks := game.Info().Clocks
	clock := clocks[0]
	if asked.NamesClock() && !slices.Equal(clocks, []games.Clock{usualClock}) {
		clock, err = clockOf(asked)
		if err != nil || !slices.Contains(clocks, clock) {
			return Pool{}, protocol.BadOptions.Englishf("the clock of a quick match of %s must be one of %s", asked.Game, protocol.Encode(clocks))
		}
	}
	return poolOf(game.Brief(variant.Options), clock, seats), nil
}

// Pool gives the pool that a quick match's room came from.
func (t *Table) Pool() Pool { return poolOf(t.game.Brief(t.Options), t.control(), len(t.Seats)) }

func poolOf(options games.Options, clock games.Clock, seats int) Pool {
	pool := Pool{Options: string(protocol.Encode(options)), Seats: seats}
	if clock != usualClock {
		pool.Clock = string(protocol.Encode(clock))
	}
	return pool
}

// Plan makes the table of a quick match, with no person seated.
func (p Pool) Plan(catalog []*games.Game, game string) (*Table, error) {
	asked, clock := &protocol.Table{Game: game, Seats: &p.Seats, Public: true}, games.Clock{}
	_ = json.Unmarshal([]byte(p.Options), &asked.Options) // as poolOf wrote them
	t, err := Plan(catalog, asked)
	if err == nil && json.Unmarshal([]byte(p.Clock), &clock) == nil {
		t.Clock = newClock(clock)
	}
	return t, err
}
