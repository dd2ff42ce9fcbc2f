package poker

import (
	"testing"

	"github.com/parlor/parlor/games"
)

func TestTheBigBlindMovesOnByOnePlayerAsOthersComeAndGo(t *testing.T) {
	m := newScene(t, "", 1000, 1000, 1000, 1000).match
	for n, c := range []struct {
		empty  []int
		button int
		bets   []int
	}{
		{nil, 1, []int{0, 0, 5, 10}},
		{nil, 2, []int{10, 0, 0, 5}},
		{[]int{1}, 3, []int{5, 0, 10, 0}},
		{[]int{0, 1}, 2, []int{0, 0, 5, 10}},
		{[]int{0, 1}, 3, []int{0, 0, 10, 5}},
		{nil, 1, []int{0, 0, 5, 10}},
	} {
		m = deal(next(m, c.empty...), shuffledDeck(&games.Rand{}))
		v := m.View(games.Viewer{})
		want(t, "the hand, its button and its blinds", []any{v.Number, v.Button, v.Bets}, []any{n + 2, c.button, c.bets})
	}
}

func TestWhoeverHasNoChipsBuysInAgain(t *testing.T) {
	s := newScene(t, "", 300, 200, 0).play("0:300 1:call wait wait wait").wantEnd(500, 0, 0)
	v := deal(next(s.match), shuffledDeck(&games.Rand{})).View(games.Viewer{})
	want(t, "the chips", v.Brought, []int{500, 1000, 1000})
	want(t, "the buy-ins", v.BuyIns, []int{1, 2, 1})
}

func TestAHandThatIsCutShortIsVoid(t *testing.T) {
	s := newScene(t, "", 300, 200, 100).play("0:50 1:call 2:fold 1:20")
	v := s.View(games.Viewer{Seat: games.Spectator, Over: true})
	want(t, "the stacks, bets and pot", []any{v.Stacks, v.Bets, v.Pot}, []any{[]int{300, 200, 100}, []int{0, 0, 0}, 0})
	want(t, "the purses", s.Carry().Seats, []any{purse{300, 1}, purse{200, 1}, purse{100, 1}})
	want(t, "the points of the fold", s.Scores()[2].Points, 0)
}
