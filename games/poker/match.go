package poker

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

const (
	nobody = -1

	// dealingPause comes before the flop, the turn and the river, once nobody can bet any more.
	dealingPause = 1200 * time.Millisecond
)

type stage int

const (
	betting stage = iota
	runningOut
	settled
)

// match is one hand.
type match struct {
	number           int
	blind            int
	button, bigBlind int
	players          players
	// board has the cards on the table, and undealt those that are to come.
	board, undealt []card

	stage stage
	round round
	// last is the latest move or forfeit.
	last *deed
	// folds has the seats that have folded, in that order.
	folds []int
	// awards has the pots with their winners, once the hand is settled.
	awards []pot
}

func start(setup games.Setup, rng *games.Rand) games.State[move, view] {
	return deal(setup, shuffledDeck(rng))
}

// deal gives two cards from the top of the deck to each seat that is not empty, and keeps the next five for the board.
func deal(setup games.Setup, deck []card) *match {
	m := &match{blind: setup.Options["blind"].(int), players: make(players, setup.Seats)}
	for seat := range m.players {
		if !slices.Contains(setup.Empty, seat) {
			own := purseOf(setup, seat)
			m.players[seat] = player{brought: own, stack: own.Chips, live: true, hand: slices.Clone(deck[:handSize])}
			deck = deck[handSize:]
		}
	}
	m.undealt = slices.Clone(deck[:boardSize])
	m.placeButton(setup.Carried)
	m.postBlinds()
	m.passTurn(m.bigBlind)
	return m
}

func (m *match) Turn() []int {
	if m.stage != betting {
		return nil
	}
	return []int{m.round.mover}
}

// passTurn finds the next to act after a seat, or else ends the round of betting.
func (m *match) passTurn(after int) {
	if len(m.players.live()) > 1 {
		for _, seat := range m.players.after(after) {
			if m.mustAct(seat) {
				m.round.mover = seat
				return
			}
		}
	}
	m.players.collectBets()
	switch {
	case len(m.players.live()) == 1:
		m.settle()
	case len(m.undealt) == 0:
		m.showDown()
		m.settle()
	case m.players.bettors() < 2:
		m.showDown()
		m.stage = runningOut
	default:
		m.turnCards()
		m.openRound()
		m.passTurn(m.button)
	}
}

// turnCards deals the flop, the turn or the river.
func (m *match) turnCards() {
	n := 1
	if len(m.board) == 0 {
		n = flopSize
	}
	m.board, m.undealt = append(m.board, m.undealt[:n]...), m.undealt[n:]
}

func (m *match) Wait() games.Wait {
	if m.stage != runningOut {
		return games.Wait{}
	}
	return games.Wait{Length: dealingPause}
}

func (m *match) Elapse(*games.Rand) {
	m.turnCards()
	if len(m.undealt) == 0 {
		m.settle()
	}
}

func (m *match) Out(seat int) bool { return !m.players[seat].live }

// Forfeit folds the seat's hand, in turn or not. What it has bet stands.
func (m *match) Forfeit(seat int, _ *games.Rand) {
	if m.stage == settled { // the last two have forfeited at once
		return
	}
	m.fold(seat)
	switch {
	case m.stage == betting:
		m.passTurn(m.round.mover - 1)
	case len(m.players.live()) == 1:
		m.settle()
	}
}
