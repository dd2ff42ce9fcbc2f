package table

import (
	"fmt"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/internal/protocol"
)

// arrangeFor lays a tournament's table for as many players as the game needs: p0, p1 and so on.
func arrangeFor(t *testing.T, asked protocol.Table) *stage {
	s := &stage{t: t, catalog: []*games.Game{hearts.Game, clues.Game}, now: 1000}
	a := protocol.Arrangement{Tournament: "K7QW2M", Terms: must(TermsFor(s.catalog, asked))}
	a.Terms.Wait = 10
	for seat := range a.Terms.Seats {
		a.Players = append(a.Players, protocol.Player{ID: fmt.Sprint("p", seat), Name: fmt.Sprint("Player ", seat)})
	}
	s.store(must(PlanArranged(s.catalog, a)).Whole(), nil)
	return s
}

func (s *stage) come(seats ...int) {
	s.t.Helper()
	for _, seat := range seats {
		s.store(s.Ready(seat, "", nil))
	}
}

func allBut(gone ...string) func(string) bool {
	return func(player string) bool { return !slices.Contains(gone, player) }
}

func TestAmongFourOnlyThoseWhoNeverCameLose(t *testing.T) {
	s := arrangeFor(t, protocol.Table{Game: "hearts"})
	s.come(2, 0)
	s.store(s.Leave(Asker{ID: "p2", Seat: 2}))
	s.store(s.Sit("", Player{ID: "p2"}, nil))
	s.now += 9000
	s.come(2, 3)
	s.wantAwaited("[false true false false]")
	s.wantState(0, "wait_ms", "1000")
	s.now += 1000
	s.store(s.Tick(Service{Now: s.now, Served: s.now}, only("p1")), nil)
	s.wantOutcome("[won lost won won]", false)
}

func TestFourWhoMissEachOtherHaveTheWaitAfreshTwice(t *testing.T) {
	s := arrangeFor(t, protocol.Table{Game: "hearts"})
	s.come(0, 1, 2)
	s.now += 9000
	s.come(3)
	s.wantAwaited("[true true true false]")
	s.wantState(0, "wait_ms", "10000")
	same(t, "a return while the last to come is there", s.Return(allBut("p0")), nil)
	s.now += 9000
	s.store(s.Return(allBut("p0", "p3")), nil)
	s.wantAwaited("[true false true true]")
	same(t, "another return", s.Return(allBut("p1")), nil)
	s.endWaitWith("p2")
	s.wantOutcome("[lost lost won lost]", false)
}

func TestAWithdrawalAmongFourEndsTheWait(t *testing.T) {
	s := arrangeFor(t, protocol.Table{Game: "hearts"})
	s.store(s.Withdraw([]bool{false, false, true, false}, make([]bool, 4)), nil)
	s.wantOutcome("[won won lost won]", false)
}

func TestAStandInPlaysOnForThoseWhoWithdraw(t *testing.T) {
	s := arrangeFor(t, protocol.Table{Game: "hearts"}).begin()
	withdrawn, removed := []bool{true, false, true, false}, []bool{false, false, true, false}
	s.store(s.Withdraw(withdrawn, removed), nil)
	s.store(s.Withdraw(withdrawn, removed), nil)
	same(t, "a third event", s.Withdraw(withdrawn, removed), nil)
	s.wantState(1, "phase,out", `"playing",["resigned",null,"removed",null]`)
	same(t, "whether the computer is to move", s.Question() != nil, true)
	s.wantOutcome("[]", false)
}

func TestATeamLosesWithItsPlayersWhoWithdraw(t *testing.T) {
	s := arrangeFor(t, protocol.Table{Game: "clues"}).begin()
	s.wantState(0, "teams", "[0,1,0,1]")
	withdrawn := []bool{true, false, true, false}
	for e := s.Withdraw(withdrawn, make([]bool, 4)); e != nil; e = s.Withdraw(withdrawn, make([]bool, 4)) {
		s.store(e, nil)
	}
	s.wantOutcome("[lost won lost won]", true)
}

func TestOnlyARatedTournamentsMatchesAreRated(t *testing.T) {
	for _, rated := range []bool{false, true} {
		s := arrangeFor(t, protocol.Table{Game: "hearts", Rated: rated})
		same(t, "the error of loading", s.reload(s.catalog...), nil)
		same(t, "whether the match is rated", s.begin().Match.Rated, rated)
	}
	_, err := TermsFor(testGames, protocol.Table{Game: "dice", Rated: true})
	same(t, "rating a game that has no ratings", codeOf(nil, err), "bad_options")
}
