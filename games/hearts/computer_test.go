package hearts

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
)

func TestComputerTakesUnderHalfOfWhatRandomPlayersDo(t *testing.T) {
	const hands = 2000
	deals, chance := &games.Rand{}, rand.New(rand.NewPCG(1, 2))
	var own, others int
	for n := range hands {
		// The computer meets each direction of the pass in each seat.
		bot := n / len(directions) % seats
		m := &match{to: 1, sheet: make([][seats]int, n%len(directions))}
		m.begin(deal(deals))
		for !m.over() {
			seat := m.Turn()[0]
			moves := m.Moves(seat)
			switch {
			case seat == bot:
				m.do(t, seat, computer(m.seenBy(seat), seat, moves, nil))
			case m.passing:
				hand, order := m.hands[seat], chance.Perm(len(ranks))
				m.do(t, seat, cards{hand[order[0]], hand[order[1]], hand[order[2]]})
			default:
				m.do(t, seat, moves[chance.IntN(len(moves))])
			}
		}
		own += m.points[bot]
		others += m.points[(bot+1)%seats] + m.points[(bot+2)%seats] + m.points[(bot+3)%seats]
	}
	ownMean, othersMean := float64(own)/hands, float64(others)/hands/(seats-1)
	t.Logf("points a hand: the computer %.2f, a random player %.2f", ownMean, othersMean)
	if ownMean > othersMean/2 {
		t.Error("that is more than half")
	}
}

func TestComputerPassesDanger(t *testing.T) {
	for hand, passed := range map[string]string{
		"2C 3C 4C 5C 2D 3D 4D 2H 3H AH 2S QS KS": "AH QS KS",
		"2C 3C AC 2D 3D KD 2H AH 2S 3S 4S 5S QS": "AC KD AH", // the queen is well guarded
	} {
		m := position(hand, "", "")
		m.passing = true
		want(t, hand, computer(m.seenBy(0), 0, m.Moves(0), nil).sorted(), list(passed))
	}
}

func TestComputerPlays(t *testing.T) {
	for _, c := range []struct{ name, hand, trick, gone, card string }{
		{"ducks as high as it can", "5D 9D KD", "TD", noHeartGone, "9D"},
		{"sheds a high card on the first trick", "3C AC", "2C 9C", "", "AC"},
		{"takes a clean trick with its highest", "5D KD", "TD 2D 3D", noHeartGone, "KD"},
		{"ducks a trick with a heart", "5D KD", "TD 2H 3D", noHeartGone, "5D"},
		{"hopes to be overtaken", "7D KD", "5D", noHeartGone, "7D"},
		{"drops the queen under the king", "2S QS AS", "KS", noHeartGone, "QS"},
		{"does not take its own queen", "JS QS", "2S 3S 4S", noHeartGone, "JS"},
		{"discards the queen", "AD AH QS", "9C", noHeartGone, "QS"},
		{"discards the ace of spades while the queen is out", "AH AS", "9C", noHeartGone, "AS"},
		{"discards a heart once she has gone", "AH KS", "9C", noHeartGone + " 2S 3S 4S QS", "AH"},
		{"hunts the queen", "6D 9S", "", noHeartGone, "9S"},
		{"keeps her guards", "6D 2S QS", "", noHeartGone, "6D"},
		{"leads low", "7C 9D", "", "2C JC QC KC", "7C"},
		{"remembers that its low card is now the best", "7C 9D", "", "2C JC QC KC 8C 9C TC AC", "9D"},
	} {
		m := position(c.hand, c.trick, c.gone)
		move := computer(m.seenBy(0), 0, m.Moves(0), nil)
		if !slices.Equal(move, list(c.card)) {
			t.Errorf("%s: it plays %v, want %s", c.name, move, c.card)
		}
	}
}

func TestComputerStopsAMoon(t *testing.T) {
	threat, shared := [seats]int{0, 20, 0, 0}, [seats]int{0, 19, 1, 0}
	for _, c := range []struct {
		name, hand, trick string
		taken             [seats]int
		card              string
	}{
		{"takes a heart itself", "3H AH", "KH 4H 5H", threat, "AH"},
		{"ducks once two seats have points", "3H AH", "KH 4H 5H", shared, "3H"},
		{"gives a heart to another seat", "AD 7H AH", "7C KC 8C", threat, "7H"},
		{"keeps its high cards from the shooter", "5D AH", "KC 7C 8C", threat, "5D"},
	} {
		m := position(c.hand, c.trick, noHeartGone+" 2S 3S 4S QS")
		m.taken = c.taken
		want(t, c.name, computer(m.seenBy(0), 0, m.Moves(0), nil), list(c.card))
	}
}
