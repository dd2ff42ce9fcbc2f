package gametest

import (
	"encoding/json"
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
	seats   int
	// sights has one for each of the viewers, which are seats and [games.Spectator].
	viewers []int
	sights  map[int]sight
}

// sight is what one viewer is sent.
type sight struct {
	view, moves, asides, banner string
	// fallback is the seat's default move.
	fallback string
	limit    time.Duration
	wait     games.Wait
	// end has the scores and the ending, and for a spectator what is carried over.
	end string
}

func (s sight) String() string {
	return fmt.Sprintf("view %s, moves %s, asides %s, default %s, banner %q, limit %v, wait %v, end %s",
		s.view, s.moves, s.asides, s.fallback, s.banner, s.limit, s.wait, s.end)
}

func viewer(seat int) string {
	if seat == games.Spectator {
		return "a spectator"
	}
	return fmt.Sprint("seat ", seat)
}

// observe takes a frame, and checks that it is sound in itself.
func observe(m *engine.Match, game *engine.Game, seats int, viewers []int) (f frame, err error) {
	if err := checkState(m, game, seats); err != nil {
		return f, err
	}
	f = frame{game: game, turn: m.Turn(), results: m.Results(), seats: seats, viewers: viewers, sights: map[int]sight{}}
	for _, seat := range viewers {
		f.sights[seat], err = look(m, seat)
		if err != nil {
			return f, err
		}
	}
	return f, f.checkClock(m)
}

// checkState makes the checks that need no view.
func checkState(m *engine.Match, game *engine.Game, seats int) error {
	if err := m.Invariant(); err != nil {
		return fmt.Errorf("its Check finds a fault: %w", err)
	}
	for i, seat := range m.Turn() {
		switch {
		case seat < 0 || seat >= seats:
			return fmt.Errorf("seat %d is to move, but does not exist", seat)
		case slices.Index(m.Turn(), seat) < i:
			return fmt.Errorf("seat %d is in Turn twice", seat)
		case m.Empty(seat):
			return fmt.Errorf("seat %d is to move, but is empty", seat)
		case !m.CanForfeit(seat) && !game.Info().StandIn:
			return fmt.Errorf("seat %d is to move, but has forfeited or is out", seat)
		}
	}
	if !m.Over() {
		return nil
	}
	results := m.Results()
	for seat := range seats {
		if len(results) != seats || unknown(results[seat]) && !m.Empty(seat) {
			return fmt.Errorf("the results are %q, not won, lost or draw for each of %d seats", results, seats)
		}
	}
	return nil
}

// sightOf gives any seat's sight, while the match is still as in the frame.
func (f frame) sightOf(m *engine.Match, seat int) (sight, error) {
	if s, taken := f.sights[seat]; taken {
		return s, nil
	}
	return look(m, seat)
}

func (f frame) checkClock(m *engine.Match) error {
	if limit := f.sights[games.Spectator].limit; m.Wait().Length == 0 && (limit < time.Second || limit > 24*time.Hour) {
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
	if timer, waits := m.State().(games.Timer); waits && !m.Over() {
		s.wait = timer.Wait() // the match has it only as it was after the last step
	}
	if _, carries := m.State().(games.Carrier); carries && m.Over() && seat == games.Spectator {
		carried, _ := json.Marshal(m.Carry()) // its parts are JSON already
		s.end += ", carried " + string(carried)
	}
	return s, nil
}

// compare gives the first way in which a match is no longer as in the frame.
func (f frame) compare(m *engine.Match) error {
	now, err := observe(m, f.game, f.seats, f.viewers)
	if err != nil {
		return err
	}
	if !slices.Equal(f.turn, now.turn) || !slices.Equal(f.results, now.results) {
		return fmt.Errorf("first:  turn %v, results %v\nsecond: turn %v, results %v", f.turn, f.results, now.turn, now.results)
	}
	for _, seat := range f.viewers {
		if f.sights[seat] != now.sights[seat] {
			return fmt.Errorf("for %s\nfirst:  %v\nsecond: %v", viewer(seat), f.sights[seat], now.sights[seat])
		}
	}
	return nil
}
