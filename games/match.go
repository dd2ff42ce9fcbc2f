package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// The reasons why a [Match] refuses a move or a forfeit.
var (
	ErrOver        = errors.New("the match is over")
	ErrNotYourTurn = errors.New("it is not that seat's turn")
	ErrIllegalMove = errors.New("that is not a legal move")
	ErrOut         = errors.New("that seat is not in the match")
)

// Deal is everything that decides a match, apart from its moves.
type Deal struct {
	// Options are as [Game.Variant] gives them.
	Options Options
	// Seed is the server's part of the randomness.
	Seed [32]byte
	// Salts has one entry for each seat: the players' part of the randomness.
	Salts []string
	// Bots lists the computer's seats.
	Bots []int
}

// Match runs one match of any game, with moves and views as JSON. It is not
// safe for concurrent use, and it lets a game's panic through.
type Match struct {
	rules     rules
	rng       *Rand
	bots      map[int]*Rand
	forfeited []bool
	turn      []int
}

// Start begins a match.
func (g *Game) Start(deal Deal) *Match {
	m := &Match{rng: newRand(deal.Seed, "game", deal.Salts), forfeited: make([]bool, len(deal.Salts))}
	if len(deal.Bots) > 0 {
		m.bots = map[int]*Rand{}
	}
	for _, seat := range deal.Bots {
		m.bots[seat] = newRand(deal.Seed, "bot"+strconv.Itoa(seat), deal.Salts)
	}
	m.rules = g.start(Setup{Options: deal.Options, Seats: len(deal.Salts)}, m.rng)
	m.noteTurn()
	return m
}

func (m *Match) noteTurn() { m.turn = slices.Clone(m.rules.Turn()) }

// Turn lists the seats that may move. The caller must not change it.
func (m *Match) Turn() []int { return m.turn }

// Over reports whether the match has ended.
func (m *Match) Over() bool { return len(m.turn) == 0 }

// Moves lists a seat's legal moves as a JSON array. It is nil for a seat that may not move.
func (m *Match) Moves(seat int) (json.RawMessage, error) {
	if !slices.Contains(m.turn, seat) {
		return nil, nil
	}
	return json.Marshal(m.rules.moves(seat))
}

// View is the match as a seat, or a [Spectator], may see it.
func (m *Match) View(seat int) (json.RawMessage, error) {
	return json.Marshal(m.rules.view(Viewer{Seat: seat, Over: m.Over()}))
}

// Hidden gives what a [Concealer] keeps from a seat or a [Spectator].
func (m *Match) Hidden(seat int) []any {
	if c, ok := m.rules.state().(Concealer); ok {
		return c.Hidden(Viewer{Seat: seat, Over: m.Over()})
	}
	return nil
}

// Banner says whose turn it is, in the same words for every viewer.
func (m *Match) Banner() string {
	switch len(m.turn) {
	case 0:
		return "Game Over!!"
	case 1:
		return "Player " + strconv.Itoa(m.turn[0]+1) + ", It is your turn!!"
	}
	return m.rules.banner()
}

// Check changes nothing. It gives a legal move in the game's own spelling, or why it is refused.
func (m *Match) Check(seat int, move json.RawMessage) (json.RawMessage, error) {
	parsed, err := m.parse(seat, move)
	if err != nil {
		return nil, err
	}
	return json.Marshal(parsed)
}

func (m *Match) parse(seat int, move json.RawMessage) (any, error) {
	if m.Over() {
		return nil, ErrOver
	}
	if !slices.Contains(m.turn, seat) {
		return nil, ErrNotYourTurn
	}
	parsed, legal := m.rules.parse(seat, move)
	if !legal {
		return nil, ErrIllegalMove
	}
	return parsed, nil
}

// BotMove changes nothing. It gives the move that the computer makes next in
// one of its seats, which must be to move.
func (m *Match) BotMove(seat int) (json.RawMessage, error) {
	move, _, err := m.Choose(seat, m.bots[seat].block)
	return move, err
}

// Choose is [Match.BotMove] for a caller that uses [Match.Apply], and so keeps
// the position of the seat's random stream itself. A match begins at position 0.
func (m *Match) Choose(seat, position int) (move json.RawMessage, nextPosition int, err error) {
	rng := *m.bots[seat]
	rng.block = position
	move, err = json.Marshal(m.rules.choose(seat, &rng))
	return move, rng.block, err
}

// Play makes a move. In the computer's seat it takes only [Match.BotMove].
// A refused move changes nothing and draws nothing.
func (m *Match) Play(seat int, move json.RawMessage) error {
	parsed, err := m.parse(seat, move)
	if err != nil {
		return err
	}
	if stream := m.bots[seat]; stream != nil {
		rng := *stream
		if own := m.rules.choose(seat, &rng); own != parsed {
			return fmt.Errorf("%w: the computer plays %v here", ErrIllegalMove, own)
		}
		*stream = rng
	}
	m.apply(seat, parsed)
	return nil
}

// Apply is [Match.Play] without running the computer: in its seats too, any legal move will do.
func (m *Match) Apply(seat int, move json.RawMessage) error {
	parsed, err := m.parse(seat, move)
	if err == nil {
		m.apply(seat, parsed)
	}
	return err
}

func (m *Match) apply(seat int, parsed any) {
	m.rules.apply(seat, parsed, m.rng)
	m.noteTurn()
}

// CanForfeit reports whether a seat is still in a running match.
func (m *Match) CanForfeit(seat int) bool {
	if m.Over() || seat < 0 || seat >= len(m.forfeited) || m.forfeited[seat] {
		return false
	}
	f, playsOn := m.rules.state().(Forfeiter)
	return !playsOn || !f.Out(seat)
}

// Forfeit makes one or more seats lose at the same moment.
func (m *Match) Forfeit(seats ...int) error {
	if m.Over() {
		return ErrOver
	}
	if len(seats) == 0 {
		return ErrOut
	}
	for i, seat := range seats {
		if !m.CanForfeit(seat) || slices.Contains(seats[:i], seat) {
			return ErrOut
		}
	}
	f, playsOn := m.rules.state().(Forfeiter)
	for _, seat := range seats {
		m.forfeited[seat] = true
		if playsOn {
			f.Forfeit(seat, m.rng)
		}
	}
	m.turn = nil
	if playsOn {
		m.noteTurn()
	}
	return nil
}

// Results has an entry for each seat once the match is over, and is nil before.
func (m *Match) Results() []Result {
	if !m.Over() {
		return nil
	}
	results := slices.Repeat([]Result{Won}, len(m.forfeited))
	if _, playsOn := m.rules.state().(Forfeiter); playsOn || !slices.Contains(m.forfeited, true) {
		results = slices.Clone(m.rules.Results())
	}
	for seat := range min(len(results), len(m.forfeited)) {
		if m.forfeited[seat] {
			results[seat] = Lost
		}
	}
	return results
}
