// Package toys has the least games that use waits, secrets and carrying over, for tests of the rest of the server.
package toys

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
)

// WagerWait is how long a hand of [Wager] waits before it pays.
const WagerWait = time.Second

// Wager is sealed and continuous. Each seat draws a number that it never shows, and says "stay" or "fold".
// After a wait, the highest that stayed takes a chip from each other seat. Everyone comes with no chips, and may owe some.
var Wager = games.Define(games.Def[string, WagerView]{
	ID: "wager", Title: "Wager", Sealed: true, Continuous: true, New: newWager,
	Seats: func(games.Options) []int { return []int{2, 3, 4} },
})

// WagerView counts the hands of a room from 1. Number has nine digits, and is only in its own seat's view.
type WagerView struct {
	Hand   int   `json:"hand"`
	Chips  []int `json:"chips"`
	Number int   `json:"number,omitempty"`
}

type wager struct {
	hand           int
	chips, numbers []int
	dealt, toSay   []int
	winner         int // or -1
	paid           bool
}

func newWager(setup games.Setup, rng *games.Rand) games.State[string, WagerView] {
	w := &wager{chips: make([]int, setup.Seats), numbers: make([]int, setup.Seats), winner: -1}
	setup.Carried.ReadTable(&w.hand)
	w.hand++
	for seat := range setup.Seats {
		if !slices.Contains(setup.Empty, seat) {
			setup.Carried.ReadSeat(seat, &w.chips[seat])
			w.numbers[seat], w.dealt = 1e8+rng.IntN(9e8), append(w.dealt, seat)
		}
	}
	w.toSay = slices.Clone(w.dealt)
	return w
}

func (w *wager) Turn() []int      { return slices.Clone(w.toSay) }
func (*wager) Moves(int) []string { return []string{"stay", "fold"} }

func (w *wager) Apply(seat int, move string, _ *games.Rand) {
	w.toSay = slices.DeleteFunc(w.toSay, func(s int) bool { return s == seat })
	if move == "stay" && (w.winner < 0 || w.numbers[seat] > w.numbers[w.winner]) {
		w.winner = seat
	}
}

func (w *wager) Wait() games.Wait {
	if len(w.toSay) > 0 || w.paid {
		return games.Wait{}
	}
	return games.Wait{Length: WagerWait}
}

func (w *wager) Elapse(*games.Rand) {
	w.paid = true
	for _, seat := range w.dealt {
		if w.winner >= 0 {
			w.chips[seat]--
			w.chips[w.winner]++
		}
	}
}

func (w *wager) View(viewer games.Viewer) WagerView {
	view := WagerView{Hand: w.hand, Chips: slices.Clone(w.chips)}
	if viewer.Seat != games.Spectator {
		view.Number = w.numbers[viewer.Seat]
	}
	return view
}

func (w *wager) Results() []games.Result {
	results := slices.Repeat([]games.Result{games.Lost}, len(w.chips))
	if w.winner >= 0 {
		results[w.winner] = games.Won
	}
	return results
}

func (w *wager) Carry() games.Carry {
	carry := games.Carry{Table: w.hand}
	for _, chips := range w.chips {
		carry.Seats = append(carry.Seats, chips)
	}
	return carry
}
