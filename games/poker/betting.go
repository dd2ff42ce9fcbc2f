package poker

import (
	"fmt"

	"github.com/parlor/parlor/games"
)

// maxRaises keeps a hand's record short. After so many of their own, a player can raise only all in.
const maxRaises = 100

// round is one round of betting.
type round struct {
	mover int
	// level is the bet to match, and step the least that a full raise adds to it.
	level, step int
	// raiser made the last bet or raise, or is nobody.
	raiser int
}

func (m *match) openRound() {
	m.round = round{step: m.blind, raiser: nobody}
	for _, seat := range m.players.live() {
		m.players[seat].did = ""
	}
}

// postBlinds leaves a whole big blind to be called, even if its player had less.
// The small blind sits before the big one, so of two players it has the button.
func (m *match) postBlinds() {
	m.openRound()
	seats := m.players.after(m.bigBlind)
	m.players[seats[len(seats)-2]].betTo(m.blind / 2)
	m.players[m.bigBlind].betTo(m.blind)
	m.round.level = m.blind
}

// toCall is what a call would cost a seat that can bet. The last who can has only to match those who are all in.
func (m *match) toCall(seat int) int {
	p, level := &m.players[seat], m.round.level
	if m.players.bettors() == 1 {
		level = 0
		for _, other := range m.players.live() {
			level = max(level, m.players[other].bet)
		}
	}
	return min(level-p.bet, p.stack)
}

func (m *match) mustAct(seat int) bool {
	p := &m.players[seat]
	return p.canBet() && (m.toCall(seat) > 0 || p.did == "" && m.players.bettors() > 1)
}

// limits are the least and the most that a seat may raise to.
type limits struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

// raiseLimits gives nil if the seat may not raise, and the reason.
func (m *match) raiseLimits(seat int) (_ *limits, whyNot string) {
	p := &m.players[seat]
	all := p.bet + p.stack
	switch {
	case all <= m.round.level:
		return nil, "you have too few chips to raise"
	case m.players.bettors() == 1:
		return nil, "everyone else is all in, so you cannot raise"
	case p.did != "" && m.round.level-p.bet < m.round.step:
		return nil, "an all-in of less than a full raise does not let you raise again"
	case p.raises >= maxRaises:
		return &limits{all, all}, ""
	}
	return &limits{min(m.round.level+m.round.step, all), all}, ""
}

// Moves lists only the least raise and the greatest.
func (m *match) Moves(seat int) []move {
	moves := []move{{action: fold}, {action: check}}
	if m.toCall(seat) > 0 {
		moves[1].action = call
	}
	if allowed, _ := m.raiseLimits(seat); allowed != nil {
		moves = append(moves, raiseTo(allowed.Least))
		if allowed.Most > allowed.Least {
			moves = append(moves, raiseTo(allowed.Most))
		}
	}
	return moves
}

func (m *match) Default(seat int) (move, bool) {
	if m.toCall(seat) > 0 {
		return move{action: fold}, true
	}
	return move{action: check}, true
}

func (m *match) Legal(seat int, mv move) bool { return m.Why(seat, mv) == "" }

func (m *match) Why(seat int, mv move) string {
	switch mv.action {
	case fold:
	case check:
		if m.toCall(seat) > 0 {
			return "there is a bet to call, so you cannot check"
		}
	case call:
		if m.toCall(seat) == 0 {
			return "there is no bet to call, but you can check"
		}
	case raise:
		return m.whyNotRaise(seat, mv.to)
	default:
		return `a move is "fold", "check", "call" or {"raise": TO}`
	}
	return ""
}

func (m *match) whyNotRaise(seat, to int) string {
	allowed, whyNot := m.raiseLimits(seat)
	switch {
	case allowed == nil:
		return whyNot
	case to < allowed.Least:
		return fmt.Sprintf("you must raise to at least %d", allowed.Least)
	case to > allowed.Most:
		return fmt.Sprintf("you can raise to at most %d", allowed.Most)
	}
	return ""
}

func (m *match) Apply(seat int, mv move, _ *games.Rand) {
	switch p := &m.players[seat]; mv.action {
	case fold:
		m.fold(seat)
	case raise:
		m.raise(seat, mv.to)
	default:
		chips := m.toCall(seat)
		p.betTo(p.bet + chips)
		m.note(seat, mv.action, chips)
	}
	m.passTurn(seat)
}

func (m *match) fold(seat int) {
	m.players[seat].live = false
	m.folds = append(m.folds, seat)
	m.note(seat, fold, 0)
}

func (m *match) raise(seat, to int) {
	did := raise
	if m.round.level == 0 {
		did = bet
	}
	m.round.level, m.round.step, m.round.raiser = to, max(m.round.step, to-m.round.level), seat
	m.players[seat].betTo(to)
	m.players[seat].raises++
	m.note(seat, did, to)
}

func (m *match) note(seat int, did action, chips int) {
	n := 1
	if m.last != nil {
		n += m.last.N
	}
	m.players[seat].did = did
	m.last = &deed{Seat: seat, Did: did, Chips: chips, AllIn: m.players[seat].allIn(), N: n}
}
