package poker

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

// view is described in docs/games.md. Stacks, Bets and Pot always add up to the chips that the players brought.
type view struct {
	Number int `json:"number"`
	Blind  int `json:"blind"`
	Button int `json:"button"`

	Hand  []card `json:"hand"`
	Board []card `json:"board"`
	Pot   int    `json:"pot"`
	Pots  []pot  `json:"pots"`
	Last  *deed  `json:"last"`

	// These are for the seat that is to act.
	Call  int     `json:"call"`
	Raise *limits `json:"raise"`

	// These are by seat.
	Stacks   []int          `json:"stacks"`
	Bets     []int          `json:"bets"`
	Brought  []int          `json:"brought"`
	BuyIns   []int          `json:"buy_ins"`
	Returned []int          `json:"returned"`
	Live     []bool         `json:"live"`
	Did      []action       `json:"did"`
	Raises   []int          `json:"raises"`
	Shown    [][]card       `json:"shown"`
	Best     []*combination `json:"best"`
}

func (m *match) View(viewer games.Viewer) view {
	v := view{
		Number: m.number, Blind: m.blind, Button: m.button,
		Hand: []card{}, Board: append([]card{}, m.board...), Pots: []pot{}, Last: m.last,

		Stacks:   each(m.players, func(p *player) int { return p.stack }),
		Bets:     each(m.players, func(p *player) int { return p.bet }),
		Brought:  each(m.players, func(p *player) int { return p.brought.Chips }),
		BuyIns:   each(m.players, func(p *player) int { return p.brought.BuyIns }),
		Returned: each(m.players, func(p *player) int { return p.returned }),
		Live:     each(m.players, func(p *player) bool { return p.live }),
		Did:      each(m.players, func(p *player) action { return p.did }),
		Raises:   each(m.players, func(p *player) int { return p.raises }),
		Shown:    each(m.players, func(p *player) []card { return slices.Clone(p.shown) }),
		Best:     make([]*combination, len(m.players)),
	}
	for seat, known := range v.Shown {
		if p := &m.players[seat]; seat == viewer.Seat && p.dealtIn() {
			known, v.Hand = p.hand, slices.Clone(p.hand)
		}
		if known != nil {
			v.Best[seat] = bestOf(known, m.board)
		}
	}

	switch {
	case m.stage == settled:
		v.Pots = m.awards
	case viewer.Over: // cut short
		v.Stacks = each(m.players, m.finalStack)
		clear(v.Bets)
	default:
		v.Pots = m.pots()
		for _, pot := range v.Pots {
			v.Pot += pot.Chips
		}
		for _, seat := range m.Turn() {
			v.Call = m.toCall(seat)
			v.Raise, _ = m.raiseLimits(seat)
		}
	}
	return v
}

// Hidden keeps a hand that was not shown for ever. The end of the match changes nothing.
func (m *match) Hidden(viewer games.Viewer) (secrets []any) {
	for seat := range m.players {
		if seat != viewer.Seat {
			secrets = append(secrets, &m.players[seat].hand)
		}
	}
	return append(secrets, &m.undealt)
}

func banner(_ view, turn []int) string {
	if len(turn) == 0 {
		return "All in"
	}
	return fmt.Sprintf("Player %d to act", turn[0]+1)
}
