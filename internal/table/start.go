package table

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
)

// Start begins a match if every seat is filled, ready and, unless the clock is days,
// online. The last ready, if it is given, needs no entry of its own.
func (t *Table) Start(last *Event, online func(player string) bool, now int64) *Event {
	if t.Phase() == Playing || t.Held || t.StartsByItself() || !slices.ContainsFunc(t.Seats, Seat.person) {
		return nil
	}
	completes := func(seat int) bool { return last != nil && last.Seat == seat }
	for i, s := range t.Seats {
		if s.free() || s.person() && (!s.Ready && !completes(i) || t.Days == 0 && !online(s.Player.ID)) {
			return nil
		}
	}
	return t.deal(last, anyone, now)
}

// deal begins a match, in which the seats of those who cannot play are empty.
func (t *Table) deal(last *Event, online func(player string) bool, now int64) *Event {
	rules, options, fits := t.nextRules()
	if !fits {
		return nil
	}
	next := *t
	next.Options = options
	next.Seats = slices.Clone(t.Seats)
	next.Seed = record.NewSeed()
	next.resetClock(len(t.Seats))
	next.Unlisted, next.Held = false, false
	next.Challenge, next.Rated = nil, false // so that no rematch is rated, however the seats are changed
	if last != nil {
		next.Seats[last.Seat].Salt, next.Seats[last.Seat].Paused = last.Salt, false
	}
	if t.Match != nil && t.game.AtVersion(rules).Info().Rotate {
		next.Seats = rotate(next.Seats)
	}
	next.Match = &record.Record{
		Format: 1, Match: record.NewMatchID(now), Game: t.Game, Rules: rules, Options: options,
		Commit: t.commit, Seed: t.Seed, Moves: []record.Step{},
		Clock: t.Seconds, Bank: t.Bank, Increment: t.Increment, Days: t.Days, Event: t.EventName, Round: t.Round,
	}
	next.Match.Teams = t.ChosenTeams
	for i := range next.Seats {
		s := &next.Seats[i]
		if s.bot() || t.game.Info().StandIn {
			next.Match.Level = t.Level
		}
		player, salt := Player{Empty: true}, ""
		if s.canPlay(online) {
			player, salt = *s.Player, s.Salt
		}
		next.Match.Seats, next.Match.Salts = append(next.Match.Seats, player), append(next.Match.Salts, salt)
		s.Ready, s.Salt = false, ""
		s.Choosing = s.Choosing && !t.continuous
	}
	next.Sitting = t.sittingOf(next.Match.Match, now)
	next.Match.Sitting = next.Sitting
	next.Match.SetCarried(next.carriedInto(next.Match.Seats))
	next.Match.Describe(t.game)
	next.Match.Rated = t.game.Info().Rated && t.Match == nil && (t.Rated || t.pairedAll(next.Match.Seats))
	untold := slices.DeleteFunc(slices.Clone(t.removed), func(player string) bool { return t.SeatOf(player) >= 0 })
	return &Event{Op: opTable, Table: &next, hints: hints{Removed: untold}}
}

// rotate moves each player to the seat before theirs.
func rotate(before []Seat) []Seat {
	seats := slices.Concat(before[1:], before[:1])
	for i := range seats {
		if seats[i].bot() {
			seats[i].Player = computerAt(i)
		}
	}
	raiseCounts(seats, before)
	return seats
}

// nextRules gives the version and options of the next match. That is the
// latest version, unless it has no such options or number of seats; then the
// room keeps the rules of its last match.
func (t *Table) nextRules() (rules int, options games.Options, fits bool) {
	if variant, err := t.game.Variant(t.Options); err == nil && slices.Contains(variant.Seats, len(t.Seats)) {
		return t.game.Info().Version, variant.Options, true
	}
	if t.Match != nil {
		return t.Match.Rules, t.Options, true
	}
	return 0, nil, false
}
