package table

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// arrange lays a tournament's table for Ada and Lin, who have ten seconds to come.
func arrange(t *testing.T) *stage {
	s := &stage{t: t, catalog: testGames, now: 1000}
	terms := must(TermsFor(testGames, protocol.Table{Game: "dice"}))
	terms.Wait = 10
	s.store(must(PlanArranged(testGames, protocol.Arrangement{
		Tournament: "K7QW2M", Terms: terms, Players: [2]protocol.Player{{ID: "ada", Name: "Ada"}, {ID: "lin", Name: "Lin"}},
	})).Whole(), nil)
	return s
}

// wantOutcome holds the results to this after a load too.
func (s *stage) wantOutcome(results string, played bool) {
	s.t.Helper()
	same(s.t, "the error of loading", s.reload(s.catalog...), nil)
	same(s.t, "the results", fmt.Sprint(s.Outcome().Results), results)
	same(s.t, "whether there was a match", s.Outcome().Match != "", played)
}

func TestAnArrangedRoomsSeatsAreItsPlayersAlone(t *testing.T) {
	s, ada := arrange(t), Asker{ID: "ada"}
	s.wantState(0, "tournament,wait_ms,clock", `"K7QW2M",10000,60`)
	s.store(s.Leave(ada))
	s.store(s.Leave(Asker{ID: "lin", Seat: 1}))
	same(t, "a stranger's join", codeOf(s.Sit("", Player{ID: "sam"}, nil)), "room_full")
	same(t, "choosing a seat", codeOf(s.Sit("", Player{ID: "lin"}, new(0))), "forbidden")
	s.store(s.Sit("", Player{ID: "lin"}, nil))
	same(t, "Lin's seat", s.SeatOf("lin"), 1)
	s.store(s.Sit("", Player{ID: "ada"}, nil))
	same(t, "fill", codeOf(s.Fill(ada, Absences{})), "forbidden")
	same(t, "vacate", codeOf(s.Vacate(ada, 1, Absences{})), "forbidden")
	same(t, "arrange", codeOf(s.OrderSeats(ada, []string{"lin", "ada"}, Absences{})), "forbidden")
	same(t, "remove", codeOf(s.begin().Remove(ada, "lin", false, false, Absences{})), "forbidden")
	s.store(s.Resign(0))
	same(t, "a rematch", codeOf(s.Ready(1, "", nil)), "wrong_phase")
	s.wantOutcome("[lost won]", true)
}

func TestWhoeverIsNotReadyAndOnlineInTimeLoses(t *testing.T) {
	for online, want := range map[string]string{"ada": "[won lost]", "lin": "[lost lost]"} {
		s := arrange(t)
		s.store(s.Ready(0, "", nil))
		same(t, "an end before the wait is over", s.after(9999*time.Millisecond), false)
		s.store(s.Tick(Service{Now: s.now + 1, Served: s.now + 1}, func(player string) bool { return player == online }), nil)
		s.wantOutcome(want, false)
	}
}

func TestAnyNodesFailureStartsTheWaitAfreshButNotTheClock(t *testing.T) {
	s := arrange(t)
	s.now += 10_000
	same(t, "the event while a node is unheard from", s.Tick(Service{Now: s.now, Served: s.now, Lag: time.Second}, everyone), nil)
	s.store(s.Tick(Service{Now: s.now, Served: s.now, AnyGap: s.now}, everyone), nil)
	s.wantState(0, "wait_ms", "10000")
	s.begin().now += 5000
	same(t, "the event in the match", s.Tick(Service{Now: s.now, Served: s.now, AnyGap: s.now}, everyone), nil)
}

func TestAWithdrawnPlayerLosesBeforeTheMatchOrInIt(t *testing.T) {
	for _, c := range []struct {
		withdrawn []bool
		playing   bool
		want      string
	}{{[]bool{true, false}, false, "[lost won]"}, {[]bool{true, true}, false, "[lost lost]"}, {[]bool{false, true}, true, "[won lost]"}} {
		s := arrange(t)
		if c.playing {
			s.begin()
		}
		same(t, "the event with nobody withdrawn", s.Withdraw([]bool{false, false}), nil)
		s.store(s.Withdraw(c.withdrawn), nil)
		same(t, "the event of a second withdrawal", s.Withdraw([]bool{true, true}), nil)
		s.wantOutcome(c.want, c.playing)
	}
}

func TestARoomThatFailsHasNoResults(t *testing.T) {
	s := arrange(t).begin()
	s.store(Close(protocol.LeftFailed), nil)
	s.wantOutcome("[]", false)
}
