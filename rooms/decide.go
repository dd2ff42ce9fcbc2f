package rooms

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// Each method here answers a request with an event, a refusal, or neither when
// there is nothing to change. None of them changes the table.

// vacateAfter is how long a player must have been offline to lose a seat.
const vacateAfter = 60 * time.Second

var (
	errNoMatch      = protocol.WrongPhase.Errorf("no match is running")
	errMatchRunning = protocol.WrongPhase.Errorf("a match is running; wait until it is over")
)

func (t *table) sit(code string, player protocol.Player) (*event, error) {
	at := t.seatOf(player.ID)
	if at >= 0 && *t.Seats[at].Player == player {
		return nil, nil
	}
	if at < 0 && t.phase() != playing {
		at = slices.IndexFunc(t.Seats, seat.free)
	}
	if at < 0 {
		return nil, protocol.RoomFull.Errorf("room %s is full; you can watch it instead", code)
	}
	return &event{Op: opSit, Seat: at, Player: &player}, nil
}

func (t *table) ready(seat int, salt string, commit *string) (*event, error) {
	switch {
	case t.phase() == playing:
		return nil, errMatchRunning
	case commit != nil && *commit != t.commit:
		return nil, protocol.WrongPhase.Errorf("that is not the commit of the next match")
	case t.Seats[seat].Ready:
		return nil, nil
	}
	return &event{Op: opReady, Seat: seat, Salt: salt}, nil
}

func (t *table) move(seat, n int, move json.RawMessage) (*event, error) {
	switch {
	case n != t.Seats[seat].N:
		return nil, protocol.StaleMove.Errorf("your next move is number %d, not %d; a move sent twice counts once", t.Seats[seat].N, n)
	case t.phase() != playing:
		return nil, errNoMatch
	}
	move, err := t.play.Check(seat, move)
	switch {
	case errors.Is(err, games.ErrNotYourTurn):
		return nil, protocol.NotYourTurn.Errorf("it is not your turn")
	case errors.Is(err, games.ErrIllegalMove):
		return nil, protocol.IllegalMove.Errorf("that is not a legal move now; you.moves lists those that are")
	}
	return &event{Op: opMove, Seat: seat, Move: must(move, err)}, nil
}

func (t *table) resign(seat int) (*event, error) {
	switch {
	case t.phase() != playing:
		return nil, errNoMatch
	case !t.play.CanForfeit(seat):
		return nil, protocol.WrongPhase.Errorf("you have already lost this match")
	}
	return &event{Op: opResign, Seat: seat}, nil
}

func (t *table) fillSeats() (*event, error) {
	switch {
	case t.phase() == playing:
		return nil, errMatchRunning
	case !slices.ContainsFunc(t.Seats, seat.free):
		return nil, nil
	}
	return &event{Op: opFill}, nil
}

func (t *table) vacate(seat int, offlineFor func(player string) time.Duration) (*event, error) {
	switch {
	case t.phase() == playing:
		return nil, errMatchRunning
	case seat < 0 || seat >= len(t.Seats):
		return nil, protocol.BadRequest.Errorf("the field seat must be from 0 to %d", len(t.Seats)-1)
	case t.Seats[seat].free():
		return nil, nil
	case t.Seats[seat].person() && offlineFor(t.Seats[seat].Player.ID) < vacateAfter:
		return nil, protocol.BadRequest.Errorf("a player's seat can be freed once they have been offline for a minute")
	}
	return &event{Op: opFree, Seat: seat}, nil
}

// start begins a match if every seat is filled, ready and online. The ready
// that completes the table, if it is given, needs no entry of its own.
func (t *table) start(last *event, online func(player string) bool, fresh func() (match string, next seed)) *event {
	if t.phase() == playing {
		return nil
	}
	completes := func(seat int) bool { return last != nil && last.Seat == seat }
	for i, s := range t.Seats {
		if s.free() || s.person() && (!s.Ready && !completes(i) || !online(s.Player.ID)) {
			return nil
		}
	}
	next := *t
	next.Seats, next.ClockFrom = slices.Clone(t.Seats), 0
	next.Match = &record{
		Format: recordFormat, Game: t.Game, Rules: t.game.Info().Version, Options: t.Options,
		Commit: t.commit, Seed: t.Seed, Moves: []step{},
	}
	next.Match.Match, next.Seed = fresh()
	for i := range next.Seats {
		s := &next.Seats[i]
		if completes(i) {
			s.Salt = last.Salt
		}
		next.Match.Seats, next.Match.Salts = append(next.Match.Seats, *s.Player), append(next.Match.Salts, s.Salt)
		s.Ready, s.Salt = false, ""
	}
	return &event{Op: opTable, Table: &next}
}

// botMove gives the move of a computer whose turn it is.
func (t *table) botMove() *event {
	if t.phase() != playing {
		return nil
	}
	for _, seat := range t.play.Turn() {
		if t.Match.Seats[seat].Bot {
			move := must(t.play.BotMove(seat))
			return &event{Op: opMove, Seat: seat, Move: must(t.play.Check(seat, move))}
		}
	}
	return nil
}
