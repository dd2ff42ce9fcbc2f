package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/gamebase"
)

// The reasons why a [Match] refuses a move or a forfeit.
var (
	ErrOver        = errors.New("the match is over")
	ErrNotYourTurn = gamebase.ErrNotYourTurn
	ErrIllegalMove = gamebase.ErrIllegalMove
	ErrOut         = errors.New("that seat is not in the match")
)

// Deal is everything that decides a match, apart from its moves.
type Deal struct {
	// Options are as [Game.Variant] gives them.
	Options games.Options
	// Seed is the server's part of the randomness.
	Seed [32]byte
	// Salts has one entry for each seat: the players' part of the randomness.
	Salts []string
	// Teams has the teams that the players chose, or is nil for the usual teams.
	Teams []int
	// Bots lists the computer's seats.
	Bots []int
	// Empty and Carried are as in [games.Setup].
	Empty   []int
	Carried games.Carried
}

// Match runs one match of any game, with moves and views as JSON. It is not
// safe for concurrent use, and it lets a game's panic through.
type Match struct {
	game      *Game
	deal      Deal
	rules     rules
	rng       *gamebase.Stream
	bots      map[int]*gamebase.Stream
	forfeited []bool
	turn      []int
	wait      games.Wait
	stopped   earlyEnd
	history   []pastStep // only in a game with takebacks
	checked   checked
	shown     []json.RawMessage // the views given since the last step, in the order of turn
}

// checked is the last move that passed [Match.Check], until the match changes. That move is nearly always the next to be made.
type checked struct {
	seat   int
	move   json.RawMessage
	parsed any
}

// Start begins a match.
func (g *Game) Start(deal Deal) *Match {
	m := &Match{game: g, deal: deal, rng: gamebase.NewStream(deal.Seed, "game", deal.Salts), forfeited: make([]bool, len(deal.Salts))}
	if len(deal.Bots) > 0 {
		m.bots = map[int]*gamebase.Stream{}
	}
	for _, seat := range deal.Bots {
		m.bots[seat] = m.computerStream(seat)
	}
	m.rules = g.definition.Start(m.setup(), (*games.Rand)(m.rng)).(rules)
	m.refreshTurn()
	return m
}

func (m *Match) computerStream(seat int) *gamebase.Stream {
	return gamebase.NewStream(m.deal.Seed, "bot"+strconv.Itoa(seat), m.deal.Salts)
}

func (m *Match) setup() games.Setup {
	setup := games.Setup{Options: m.deal.Options, Seats: len(m.deal.Salts), Teams: m.deal.Teams, Empty: m.deal.Empty, Carried: m.deal.Carried}
	setup.Teams = m.game.Teams(setup)
	return setup
}

// Teams gives each seat's team, or nil in a game with none.
func (m *Match) Teams() []int { return m.setup().Teams }

func (m *Match) has(seat int) bool { return seat >= 0 && seat < len(m.forfeited) && !m.Empty(seat) }

// refreshTurn must follow every change that the rules make.
func (m *Match) refreshTurn() {
	m.turn = slices.Clone(m.rules.Turn())
	m.checked = checked{}
	clear(m.shown)
	m.refreshWait()
}

// Drew reports whether the rules have drawn from the match's random stream. The computer has its own.
func (m *Match) Drew() bool { return m.rng.Position() > 0 }

// Turn lists the seats that may move. The caller must not change it.
func (m *Match) Turn() []int { return m.turn }

// Over reports whether the match has ended.
func (m *Match) Over() bool { return len(m.turn) == 0 && m.Wait().Length == 0 }

// Moves lists a seat's legal moves as a JSON array. It is nil for a seat that may not move.
func (m *Match) Moves(seat int) (json.RawMessage, error) {
	if !slices.Contains(m.turn, seat) {
		return nil, nil
	}
	return json.Marshal(m.rules.Moves(seat))
}

// Asides lists a seat's moves out of turn as a JSON array. It is nil if there are none.
func (m *Match) Asides(seat int) (json.RawMessage, error) {
	if slices.Contains(m.turn, seat) || !m.CanForfeit(seat) {
		return nil, nil
	}
	if asides := m.rules.Asides(seat); asides != nil {
		return json.Marshal(asides)
	}
	return nil, nil
}

// Default gives the move that a [games.Defaulter] makes for a seat in Turn that has run out of time, or nil.
func (m *Match) Default(seat int) (json.RawMessage, error) {
	if move, ok := m.rules.Default(seat); ok {
		return json.Marshal(move)
	}
	return nil, nil
}

// PlaysUnattended reports whether the match can go on with nobody there, by stand-ins or default moves.
func (m *Match) PlaysUnattended() bool { return m.game.info.StandIn || m.rules.HasDefaults() }

// Limit gives the time for this decision in a room with this clock.
func (m *Match) Limit(clock time.Duration) time.Duration {
	if pacer, ok := m.rules.State().(games.Pacer); ok && !m.Over() {
		return pacer.Limit(clock)
	}
	return clock
}

// Banner says whose turn it is, in the same words for every viewer.
func (m *Match) Banner() string {
	if m.Over() {
		return "Game Over!!"
	}
	if words := m.rules.Banner(m.turn); words != "" || len(m.turn) != 1 {
		return words
	}
	return "Player " + strconv.Itoa(m.turn[0]+1) + ", It is your turn!!"
}

// Check leaves the match as it is. It gives a legal move in the game's own spelling, or why it is refused.
// An error that wraps [ErrIllegalMove], and is not just that, has words for the player.
func (m *Match) Check(seat int, move json.RawMessage) (json.RawMessage, error) {
	parsed, err := m.parse(seat, move)
	if err != nil {
		return nil, err
	}
	spelt, err := json.Marshal(parsed)
	if bytes.Equal(spelt, move) { // or a replay, which reads the game's spelling, might make another move of it
		m.checked = checked{seat, bytes.Clone(spelt), parsed}
	}
	return spelt, err
}

func (m *Match) parse(seat int, move json.RawMessage) (any, error) {
	if m.Over() {
		return nil, ErrOver
	}
	inTurn := slices.Contains(m.turn, seat)
	if !inTurn && !m.CanForfeit(seat) {
		return nil, ErrNotYourTurn
	}
	if c := m.checked; c.parsed != nil && c.seat == seat && bytes.Equal(c.move, move) {
		return c.parsed, nil
	}
	return m.rules.Parse(seat, move, inTurn)
}

// BotMove changes nothing. It gives the move that the computer makes next in
// one of its seats, which must be to move. For a game with Think, that is its plain move.
func (m *Match) BotMove(seat int) (json.RawMessage, error) {
	move, _, err := m.Choose(seat, m.bots[seat].Position())
	return move, err
}

// Choose is [Match.BotMove] for a caller that uses [Match.Apply], and so keeps
// the position of the seat's random stream itself. A match begins at position 0.
// It serves for a stand-in too.
func (m *Match) Choose(seat, position int) (move json.RawMessage, nextPosition int, err error) {
	rng := m.computerStream(seat)
	rng.MoveTo(position)
	move, err = json.Marshal(m.rules.Choose(seat, (*games.Rand)(rng)))
	return move, rng.Position(), err
}

// Play makes a move. In the computer's seat it takes only [Match.BotMove], unless the game has Think.
// A refused move changes nothing and draws nothing.
func (m *Match) Play(seat int, move json.RawMessage) error {
	parsed, err := m.parse(seat, move)
	if err != nil {
		return err
	}
	if stream := m.bots[seat]; stream != nil && !m.game.info.Thinks {
		rng := *stream
		if own := m.rules.Choose(seat, (*games.Rand)(&rng)); !reflect.DeepEqual(own, parsed) {
			return fmt.Errorf("%w: the computer plays %v here", ErrIllegalMove, own)
		}
		*stream = rng
	}
	m.apply(seat, move, parsed)
	return nil
}

// Apply is [Match.Play] without running the computer: in its seats too, any legal move will do.
func (m *Match) Apply(seat int, move json.RawMessage) error {
	parsed, err := m.parse(seat, move)
	if err == nil {
		m.apply(seat, move, parsed)
	}
	return err
}

func (m *Match) apply(seat int, move json.RawMessage, parsed any) {
	m.remember(pastStep{seat: seat, move: move})
	m.rules.Apply(seat, parsed, (*games.Rand)(m.rng))
	m.refreshTurn()
}
