package toys

import (
	"slices"

	"github.com/parlor/parlor/games"
)

// Ante is continuous, and goes on after a forfeit. Each seat brings 100 chips, and in its turn pays a chip to the room's
// pot with "pay", or by default passes. TurningAnte is the same, with seats that rotate.
var (
	Ante        = defineAnte("ante", false)
	TurningAnte = defineAnte("turning-ante", true)
)

func defineAnte(id string, rotate bool) *games.Game {
	return games.Define(games.Def[string, AnteView]{
		ID: id, Title: "Ante", Continuous: true, Rotate: rotate, New: newAnte,
		Seats: func(games.Options) []int { return []int{3, 2, 4} },
	})
}

// AnteView has no chips for an empty seat. Viewer is the seat whose view it is.
type AnteView struct {
	Pot    int   `json:"pot"`
	Chips  []int `json:"chips"`
	Viewer int   `json:"viewer"`
}

type ante struct {
	AnteView
	toPay []int
}

func newAnte(setup games.Setup, _ *games.Rand) games.State[string, AnteView] {
	a := &ante{AnteView: AnteView{Chips: make([]int, setup.Seats)}}
	setup.Carried.ReadTable(&a.Pot)
	for seat := range setup.Seats {
		if !slices.Contains(setup.Empty, seat) {
			a.Chips[seat], a.toPay = 100, append(a.toPay, seat)
			setup.Carried.ReadSeat(seat, &a.Chips[seat])
		}
	}
	return a
}

func (a *ante) Turn() []int              { return a.toPay[:min(1, len(a.toPay))] }
func (*ante) Moves(int) []string         { return []string{"pay", "pass"} }
func (*ante) Default(int) (string, bool) { return "pass", true }
func (*ante) Out(int) bool               { return false }
func (a *ante) Results() []games.Result {
	return slices.Repeat([]games.Result{games.Won}, len(a.Chips))
}

func (a *ante) View(viewer games.Viewer) AnteView { return AnteView{a.Pot, a.Chips, viewer.Seat} }

func (a *ante) Apply(seat int, move string, _ *games.Rand) {
	if move == "pay" {
		a.Chips[seat]--
		a.Pot++
	}
	a.toPay = a.toPay[1:]
}

func (a *ante) Forfeit(seat int, _ *games.Rand) {
	a.toPay = slices.DeleteFunc(a.toPay, func(other int) bool { return other == seat })
}

func (a *ante) Carry() games.Carry {
	carry := games.Carry{Table: a.Pot}
	for _, chips := range a.Chips {
		carry.Seats = append(carry.Seats, chips)
	}
	return carry
}
