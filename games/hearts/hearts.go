// Package hearts is the card game Hearts, for four.
package hearts

import (
	"embed"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Hearts. A move is a list: three cards to pass, or one to play.
var Game = games.Define(games.Def[cards, view]{
	ID:      "hearts",
	Title:   "Hearts",
	Icon:    "♥️",
	Summary: "Follow suit, and duck the tricks that cost: each heart is 1 point and the queen of spades 13. Take all 26 and the others get them instead. The fewest points win.",
	Options: []games.Option{{Name: "to", Label: "Length", Choices: []games.Choice{
		{Value: 100, Label: "To 100 points"}, {Value: 50, Label: "To 50 points"}, {Value: 1, Label: "One hand"},
	}}},
	Seats:      func(games.Options) []int { return []int{seats} },
	New:        start,
	TurnBanner: banner,
	Computer:   computer,
	Pause:      600 * time.Millisecond,
	StandIn:    true,
	Rated:      true,
	Board:      board,
})

const (
	seats    = 4
	passSize = 3
)

// direction is where a pass goes: so many seats on.
type direction struct {
	name  string
	seats int
}

// directions follow each other hand after hand. The fourth hand has no pass.
var directions = []direction{{"left", 1}, {"right", 3}, {"across", 2}, {}}

type match struct {
	to int
	// sheet has the points of each finished hand, and points their sums.
	sheet  [][seats]int
	points [seats]int
	// last is the latest finished trick, which may be of the hand before.
	last trick

	round
}

// round is the hand being played. "Hand" in this package is mostly the cards that a seat holds.
type round struct {
	hands [seats]cards

	passing          bool
	hasPassed        [seats]bool
	passed, received [seats]cards

	mover int
	trick trick
	// gone has the cards of the finished tricks, and taken their points.
	gone  cards
	taken [seats]int
}

func start(setup games.Setup, rng *games.Rand) games.State[cards, view] {
	m := &match{to: setup.Options["to"].(int)}
	m.begin(deal(rng))
	return m
}

func (m *match) begin(hands [seats]cards) {
	m.round = round{hands: hands, passing: m.direction().seats > 0}
	m.findLeader()
}

func (m *match) findLeader() {
	m.mover = slices.IndexFunc(m.hands[:], func(hand cards) bool { return hand.has(twoOfClubs) })
}

func (m *match) direction() direction { return directions[len(m.sheet)%len(directions)] }
func (m *match) over() bool           { return slices.Max(m.points[:]) >= m.to }

func (m *match) Turn() (turn []int) {
	if m.over() {
		return nil
	}
	for seat := range seats {
		if m.passing && !m.hasPassed[seat] || !m.passing && seat == m.mover {
			turn = append(turn, seat)
		}
	}
	return turn
}

func (m *match) Apply(seat int, move cards, rng *games.Rand) {
	if m.passing {
		m.pass(seat, move)
		return
	}
	m.play(seat, move[0])
	if len(m.gone) < len(deck) {
		return
	}
	m.score()
	if !m.over() {
		m.begin(deal(rng))
	}
}

// pass only notes a seat's choice, so that it can be changed, until the last seat has made one.
func (m *match) pass(seat int, chosen cards) {
	m.passed[seat], m.hasPassed[seat] = chosen.sorted(), true
	if slices.Contains(m.hasPassed[:], false) {
		return
	}
	for from, given := range m.passed {
		to := (from + m.direction().seats) % seats
		m.received[to] = given
		m.hands[to] = append(m.hands[to].without(m.passed[to]...), given...).sorted()
	}
	m.passing = false
	m.findLeader()
}

func (m *match) play(seat int, c card) {
	m.hands[seat] = m.hands[seat].without(c)
	m.trick = append(m.trick, play{seat, c})
	if len(m.trick) < seats {
		m.mover = (seat + 1) % seats
		return
	}
	m.mover = m.trick.best().Seat
	m.taken[m.mover] += m.trick.points()
	m.gone = append(m.gone, m.trick.cards()...)
	m.last, m.trick = m.trick, nil
}

func (m *match) score() {
	row := m.taken
	shot := slices.Contains(row[:], moon)
	for seat := range seats {
		if shot {
			row[seat] = moon - row[seat]
		}
		m.points[seat] += row[seat]
	}
	m.sheet, m.taken = append(m.sheet, row), [seats]int{}
}

func (m *match) Results() []games.Result {
	results := slices.Repeat([]games.Result{games.Lost}, seats)
	for seat, points := range m.points {
		if points == slices.Min(m.points[:]) {
			results[seat] = games.Won
		}
	}
	return results
}

func (m *match) Scores() (scores []games.Score) {
	for _, points := range m.points {
		scores = append(scores, games.Score{Points: points, Rank: points})
	}
	return scores
}
