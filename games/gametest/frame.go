package gametest

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// frame is all that leaves a match at one moment.
type frame struct {
	game    *engine.Game
	turn    []int
	results []games.Result
	// sights is by seat, and has one for [games.Spectator].
	sights map[int]sight
}

// sight is what one viewer is sent.
type sight struct {
	view, moves, asides, banner string
	// fallback is the seat's default move.
	fallback string
	limit    time.Duration
	// end has the scores and the ending.
	end string
}

func (s sight) String() string {
	return fmt.Sprintf("view %s, moves %s, asides %s, default %s, banner %q, limit %v, end %s", s.view, s.moves, s.asides, s.fallback, s.banner, s.limit, s.end)
}

func viewer(seat int) string {
	if seat == games.Spectator {
		return "a spectator"
	}
	return fmt.Sprint("seat ", seat)
}

// observe takes a frame, and checks that it is sound in itself.
func observe(m *engine.Match, game *engine.Game, seats int) (f frame, err error) {
	f = frame{game: game, turn: m.Turn(), results: m.Results(), sights: map[int]sight{}}
	for i, seat := range f.turn {
		switch {
		case seat < 0 || seat >= seats:
			return f, fmt.Errorf("seat %d is to move, but does not exist", seat)
		case slices.Index(f.turn, seat) < i:
			return f, fmt.Errorf("seat %d is in Turn twice", seat)
		case !m.CanForfeit(seat) && !game.Info().StandIn:
			return f, fmt.Errorf("seat %d is to move, but has forfeited or is out", seat)
		}
	}
	if m.Over() && (len(f.results) != seats || slices.ContainsFunc(f.results, unknown)) {
		return f, fmt.Errorf("the results are %q, not won, lost or draw for each of %d seats", f.results, seats)
	}
	for seat := games.Spectator; seat < seats; seat++ {
		f.sights[seat], err = look(m, seat)
		if err != nil {
			return f, err
		}
	}
	return f, f.checkClock(m)
}

func (f frame) checkClock(m *engine.Match) error {
	if limit := f.sights[games.Spectator].limit; limit < time.Second || limit > 24*time.Hour {
		return fmt.Errorf("with a clock of a minute its Limit is %v, not from a second to a day", limit)
	}
	for _, seat := range f.turn {
		if move := f.sights[seat].fallback; move != "" {
			if _, err := m.Check(seat, []byte(move)); err != nil {
				return fmt.Errorf("seat %d's default move %s is refused: %w", seat, move, err)
			}
		}
	}
	return nil
}

func unknown(r games.Result) bool { return r != games.Won && r != games.Lost && r != games.Draw }

func look(m *engine.Match, seat int) (sight, error) {
	view, err := m.View(seat)
	if err != nil {
		return sight{}, fmt.Errorf("the view for %s cannot be encoded: %w", viewer(seat), err)
	}
	moves, err := m.Moves(seat)
	if err != nil {
		return sight{}, fmt.Errorf("seat %d's moves cannot be encoded: %w", seat, err)
	}
	if slices.Contains([]string{"null", "[]", `""`}, string(moves)) {
		return sight{}, fmt.Errorf("seat %d is to move, but has no move", seat)
	}
	asides, err := m.Asides(seat)
	if err != nil {
		return sight{}, fmt.Errorf("seat %d's asides cannot be encoded: %w", seat, err)
	}
	s := sight{view: string(view), moves: string(moves), asides: string(asides), banner: m.Banner(), limit: m.Limit(time.Minute)}
	if moves != nil {
		fallback, _ := m.Default(seat) // it encodes as the moves do
		s.fallback = string(fallback)
	}
	if m.Over() {
		s.end = fmt.Sprint(m.Scores(), " ", m.Ending())
	}
	return s, nil
}

// compare gives the first way in which a match is no longer as in the frame.
func (f frame) compare(m *engine.Match) error {
	seats := len(f.sights) - 1
	now, err := observe(m, f.game, seats)
	if err != nil {
		return err
	}
	if !slices.Equal(f.turn, now.turn) || !slices.Equal(f.results, now.results) {
		return fmt.Errorf("first:  turn %v, results %v\nsecond: turn %v, results %v", f.turn, f.results, now.turn, now.results)
	}
	for seat := games.Spectator; seat < seats; seat++ {
		if f.sights[seat] != now.sights[seat] {
			return fmt.Errorf("for %s\nfirst:  %v\nsecond: %v", viewer(seat), f.sights[seat], now.sights[seat])
		}
	}
	return nil
}
