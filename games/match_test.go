package games_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

const (
	won  = games.Won
	lost = games.Lost
	draw = games.Draw
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func forfeit(t *testing.T, m *engine.Match, seats ...int) {
	t.Helper()
	wantError(t, m.Forfeit(seats...), nil)
}

func text(data json.RawMessage, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(data)
}

func threeSeats(def games.Def[int, tallyView]) *engine.Match {
	return engine.Of(games.Define(def)).Start(engine.Deal{Salts: make([]string, 3)})
}

func TestMatchFromStartToEnd(t *testing.T) {
	m := engine.Of(games.Define(tallyDef())).Start(knownDeal())
	same(t, "turn", m.Turn(), []int{0, 1})
	same(t, "banner", m.Banner(), "Make your moves")
	same(t, "moves", text(m.Moves(0)), "[0,1,2]")

	play(t, m, 0, "1")
	same(t, "banner", m.Banner(), "Player 2, It is your turn!!")
	same(t, "moves of a seat that has moved", text(m.Moves(0)), "")
	same(t, "viewer", viewOf[tallyView](t, m, 1).Viewer, games.Viewer{Seat: 1})
	same(t, "results", m.Results(), nil)

	play(t, m, 1, "0")
	same(t, "banner", m.Banner(), "Game Over!!")
	same(t, "viewer", viewOf[tallyView](t, m, games.Spectator).Viewer, games.Viewer{Seat: games.Spectator, Over: true})
	same(t, "results", m.Results(), []games.Result{won, draw})
	wantError(t, m.Play(0, []byte("1")), engine.ErrOver)
	wantError(t, m.Forfeit(0), engine.ErrOver)
}

func TestBannerGetsASpectatorsView(t *testing.T) {
	def := tallyDef()
	def.Banner = func(view tallyView) string { return "Seat " + strconv.Itoa(view.Viewer.Seat) }
	same(t, "banner", threeSeats(def).Banner(), "Seat -1")
}

func TestRefusedMoveDrawsNothing(t *testing.T) {
	m := engine.Of(games.Define(tallyDef())).Start(knownDeal())
	for _, move := range []string{"3", "-1", "1.5", `"1"`, "null", "[1]", "", "1 1"} {
		wantError(t, m.Play(0, []byte(move)), engine.ErrIllegalMove)
	}
	play(t, m, 0, "0")
	for _, seat := range []int{0, -1, 2} {
		wantError(t, m.Play(seat, []byte("0")), engine.ErrNotYourTurn)
	}
	play(t, m, 1, "0")
	same(t, "draws", viewOf[tallyView](t, m, 0).Draws, []int{4, 6})
}

func TestCheckRespellsAMoveAndChangesNothing(t *testing.T) {
	m := threeSeats(tallyDef())
	same(t, "a legal move", text(m.Check(0, []byte(" -0\n"))), "0")
	same(t, "an illegal one", text(m.Check(0, []byte("7"))), engine.ErrIllegalMove.Error())
	same(t, "turn", m.Turn(), []int{0, 1, 2})
}

// highest takes only a bid that is above all so far.
type highest struct{ *tally }

func (s highest) Legal(_, bid int) bool { return bid > s.Bids[0] && bid > s.Bids[1] && bid > s.Bids[2] }

func TestAMoveThatWasCheckedIsJudgedAgainAfterAnother(t *testing.T) {
	def := tallyDef()
	def.New = func(setup games.Setup, _ *games.Rand) games.State[int, tallyView] { return highest{newTally(setup)} }
	m := threeSeats(def)
	same(t, "a legal move", text(m.Check(0, []byte("5"))), "5")
	wantError(t, m.Play(0, []byte("0")), engine.ErrIllegalMove)
	play(t, m, 1, "6")
	wantError(t, m.Play(0, []byte("5")), engine.ErrIllegalMove)
}

func TestJudgeDecidesWhatIsLegal(t *testing.T) {
	m := threeSeats(openTallyDef())
	wantError(t, m.Play(0, []byte("-1")), engine.ErrIllegalMove)
	play(t, m, 0, "1000")
}

func TestHiddenComesFromAConcealer(t *testing.T) {
	same(t, "with none", threeSeats(tallyDef()).Hidden(1), nil)
	same(t, "with one", threeSeats(openTallyDef()).Hidden(1), []any{&games.Viewer{Seat: 1}})
}

func TestForfeitEndsTheMatchAndTheOthersWin(t *testing.T) {
	m := threeSeats(tallyDef())
	forfeit(t, m, 0, 2)
	same(t, "results", m.Results(), []games.Result{lost, won, lost})
	same(t, "over, in the view", viewOf[tallyView](t, m, 1).Viewer.Over, true)
}

func TestForfeiterPlaysOnAndCannotLetTheSeatWin(t *testing.T) {
	m := threeSeats(openTallyDef())
	forfeit(t, m, 0)
	play(t, m, 1, "2")
	same(t, "turn", m.Turn(), []int{2})
	for _, seats := range [][]int{{0}, {1}, {3}, {-1}, {2, 1}, {2, 2}, {}} {
		wantError(t, m.Forfeit(seats...), engine.ErrOut)
	}
	play(t, m, 2, "1")
	same(t, "results", m.Results(), []games.Result{lost, draw, won})
}

func TestComputerDrawsFromItsOwnStream(t *testing.T) {
	m := engine.Of(games.Define(tallyDef())).Start(knownDeal(1))
	for range 3 {
		same(t, "its move", text(m.BotMove(1)), "2")
		wantError(t, m.Play(1, []byte("0")), engine.ErrIllegalMove)
	}
	play(t, m, 1, "2")
	play(t, m, 0, "0")
	same(t, "the game's draws", viewOf[tallyView](t, m, 0).Draws, []int{4, 6})
}

func TestComputerGetsItsSeatsView(t *testing.T) {
	def := openTallyDef()
	def.Computer = func(view tallyView, seat int, moves []int, rng *games.Rand) int {
		same(t, "its viewer", view.Viewer, games.Viewer{Seat: seat})
		same(t, "its moves", moves, []int{0, 1, 2})
		return rng.IntN(1000)
	}
	same(t, "its move", text(engine.Of(games.Define(def)).Start(knownDeal(1)).BotMove(1)), "427")
}
