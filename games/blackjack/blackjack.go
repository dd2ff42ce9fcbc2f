// Package blackjack is blackjack against the dealer: a simple variant for one
// seat, and the casino's for up to five.
package blackjack

import (
	"embed"
	"slices"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Blackjack.
var Game = games.Define(games.Def[move, view]{
	ID:      "blackjack",
	Title:   "Blackjack",
	Icon:    "🃏",
	Summary: "Get closer to 21 than the dealer without going over. An ace is 1; in Casino it is 1 or 11.",
	Casino:  true,
	Options: []games.Option{
		{Name: "variant", Label: "Variant", Choices: []games.Choice{
			{Value: "simple", Label: "Simple"}, {Value: "casino", Label: "Casino"},
		}},
	},
	Seats: func(options games.Options) []int {
		if options["variant"] == "casino" {
			return []int{1, 2, 3, 4, 5}
		}
		return []int{1}
	},
	New:      start,
	Computer: basicStrategy,
	Board:    board,
})

const (
	limit        = 21
	dealerStands = 17
)

type move string

const (
	hit  move = "hit"
	stay move = "stay"
)

type player struct {
	hand      hand
	stayed    bool
	forfeited bool
}

type match struct {
	casino  bool
	deck    deck
	players []player
	dealer  hand
}

func start(setup games.Setup, rng *games.Rand) games.State[move, view] {
	m := &match{casino: setup.Options["variant"] == "casino", deck: newDeck(), players: make([]player, setup.Seats)}
	for seat := range m.players {
		m.players[seat].hand = hand{m.deck.draw(rng), m.deck.draw(rng)}
	}
	m.dealer = hand{m.deck.draw(rng), m.deck.draw(rng)}
	m.playDealer(rng)
	return m
}

func (m *match) total(h hand) int {
	if m.casino {
		return h.softTotal()
	}
	return h.hardTotal()
}

func (m *match) lost(p player) bool { return p.forfeited || m.total(p.hand) > limit }

func (m *match) Turn() []int {
	for seat, p := range m.players {
		if !p.stayed && !p.forfeited && m.total(p.hand) < limit {
			return []int{seat}
		}
	}
	return nil
}

func (m *match) Moves(int) []move { return []move{hit, stay} }

func (m *match) Apply(seat int, choice move, rng *games.Rand) {
	p := &m.players[seat]
	if choice == hit {
		p.hand = append(p.hand, m.deck.draw(rng))
	} else {
		p.stayed = true
	}
	m.playDealer(rng)
}

func (m *match) Forfeit(seat int, rng *games.Rand) {
	m.players[seat].forfeited = true
	m.playDealer(rng)
}

func (m *match) Out(seat int) bool { return m.lost(m.players[seat]) }

// playDealer does nothing until every seat has played.
func (m *match) playDealer(rng *games.Rand) {
	for m.Turn() == nil && m.dealerDraws() {
		m.dealer = append(m.dealer, m.deck.draw(rng))
	}
}

func (m *match) dealerDraws() bool {
	if m.casino {
		anyoneIn := slices.ContainsFunc(m.players, func(p player) bool { return !m.lost(p) })
		return anyoneIn && m.total(m.dealer) < dealerStands
	}
	p := m.players[0]
	return p.stayed && m.total(m.dealer) <= m.total(p.hand)
}

func (m *match) Results() (results []games.Result) {
	for _, p := range m.players {
		results = append(results, m.result(p))
	}
	return results
}

func (m *match) result(p player) games.Result {
	switch {
	case m.lost(p):
		return games.Lost
	case m.total(m.dealer) > limit:
		return games.Won
	}
	return games.Compare(m.strength(p.hand), m.strength(m.dealer))
}

// strength is a hand's total, except that 21 in two cards beats any other 21.
func (m *match) strength(h hand) int {
	if m.total(h) == limit && len(h) == 2 {
		return limit + 1
	}
	return m.total(h)
}
