package poker

import (
	"errors"
	"fmt"

	"github.com/parlor/parlor/games"
)

func (m *match) gain(p *player) int { return m.finalStack(p) - p.brought.Chips }

// result is a win for a player who has gained chips, and a draw for one whose share of the pots is just what they put in.
func (m *match) result(p *player) games.Result {
	if p.won == 0 {
		return games.Lost
	}
	return games.Compare(m.gain(p), 0)
}

func (m *match) Results() []games.Result { return each(m.players, m.result) }

// Scores gives the chips gained or lost. A draw ranks before a fold that cost nothing.
func (m *match) Scores() []games.Score {
	return each(m.players, func(p *player) games.Score {
		score := games.Score{Points: m.gain(p), Rank: -m.gain(p)}
		if m.result(p) == games.Lost {
			score.Rank++
		}
		return score
	})
}

// Check sees that no chip is made or lost, and no card dealt twice.
func (m *match) Check() error {
	brought, held := 0, 0
	dealt := setOf(m.board...) | setOf(m.undealt...)
	for seat, p := range m.players {
		if min(p.stack, p.bet, p.paid) < 0 {
			return fmt.Errorf("seat %d has a stack of %d, has bet %d and has paid %d", seat, p.stack, p.bet, p.paid)
		}
		if dealt&setOf(p.hand...) != 0 {
			return errors.New("a card was dealt twice")
		}
		dealt |= setOf(p.hand...)
		brought += p.brought.Chips
		held += p.stack + p.bet
	}
	for _, pot := range m.pots() {
		held += pot.Chips
	}
	if held != brought {
		return fmt.Errorf("the players brought %d chips, and there are %d", brought, held)
	}
	return nil
}
