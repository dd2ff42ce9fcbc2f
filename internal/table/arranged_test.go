package table

import (
	"cmp"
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
		Tournament: "K7QW2M", Terms: terms, Players: []protocol.Player{{ID: "ada", Name: "Ada"}, {ID: "lin", Name: "Lin"}},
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
	same(t, "arrange", codeOf(s.OrderSeats(ada, protocol.Layout{Order: []string{"lin", "ada"}}, Absences{})), "forbidden")
	same(t, "remove", codeOf(s.begin().Remove(ada, "lin", false, false, Absences{})), "forbidden")
	s.store(s.Resign(0))
	same(t, "a rematch", codeOf(s.Ready(1, "", nil)), "wrong_phase")
	s.wantOutcome("[lost won]", true)
}

func TestWhoeverWasReadyInTimeWinsWhereverTheyAreNow(t *testing.T) {
	for _, online := range []string{"ada", "lin", "nobody"} {
		s := arrange(t)
		s.store(s.Ready(0, "", nil))
		same(t, "an end before the wait is over", s.after(9999*time.Millisecond), false)
		s.store(s.Tick(Service{Now: s.now + 1, Served: s.now + 1}, func(player string) bool { return player == online }), nil)
		s.wantOutcome("[won lost]", false)
	}
}

func only(player string) func(string) bool {
	return func(other string) bool { return other == player }
}

// endWaitWith lets the whole wait go by, and no less, with one player in the room.
func (s *stage) endWaitWith(player string) {
	s.t.Helper()
	same(s.t, "the error of loading", s.reload(s.catalog...), nil)
	same(s.t, "the event just before the end", s.Tick(Service{Now: s.now + 9999, Served: s.now + 9999}, only(player)), nil)
	s.now += 10_000
	s.store(s.Tick(Service{Now: s.now, Served: s.now}, only(player)), nil)
}

func TestIfNeitherComesBothLose(t *testing.T) {
	s := arrange(t)
	s.endWaitWith("ada")
	s.wantOutcome("[lost lost]", false)
}

func TestAPlayerWhoCameAndGaveUpTheSeatHasStillCome(t *testing.T) {
	s := arrange(t)
	s.store(s.Ready(0, "", nil))
	s.store(s.Leave(Asker{ID: "ada"}))
	s.endWaitWith("nobody")
	s.wantOutcome("[won lost]", false)
}

// missEachOther has Ada come and go, and Lin come just in time.
func missEachOther(t *testing.T) *stage {
	s := arrange(t)
	s.store(s.Ready(0, "", nil))
	s.wantAwaited("[false true]")
	s.now += 9000
	s.store(s.Ready(1, "", nil))
	s.wantAwaited("[true false]")
	return s
}

func (s *stage) wantAwaited(want string) {
	s.t.Helper()
	var awaited []bool
	for _, seat := range s.Head().Seats {
		awaited = append(awaited, seat.Awaited)
	}
	same(s.t, "who is awaited", fmt.Sprint(awaited), want)
}

func TestAPlayerWhoIsElsewhereHasTheWholeWaitToReturn(t *testing.T) {
	for _, online := range []string{"lin", "nobody"} {
		s := missEachOther(t)
		same(t, "a return", s.Return(only(online)), nil)
		s.endWaitWith(online)
		s.wantOutcome("[lost won]", false)
	}
}

func TestTheWaitStartsAfreshOnceForEachPlayer(t *testing.T) {
	for online, want := range map[string]string{"ada": "[won lost]", "nobody": "[won lost]", "lin": "[lost won]"} {
		s := missEachOther(t)
		s.now += 9000
		s.store(s.Return(only("ada")), nil)
		s.wantAwaited("[false true]")
		same(t, "another return", cmp.Or(s.Return(only("ada")), s.Return(only("lin"))), nil)
		s.endWaitWith(online)
		s.wantOutcome(want, false)
	}
}

func TestANewNameReachesARunningMatchButNotOneThatIsOver(t *testing.T) {
	s := arrange(t).begin()
	names := []protocol.Player{{ID: "ada", Name: "Ada"}, {ID: "lin", Name: "Lin B"}}
	s.now += 5000
	s.store(s.Rename(names), nil)
	same(t, "the event of the same names", s.Rename(names), nil)
	s.wantState(0, "seats.1.name,clock_ms", `"Lin B",55000`)
	s.store(s.Withdraw([]bool{false, true}, []bool{false, true}), nil)
	same(t, "the record's name and reason", s.Record().Seats[1].Name+" "+s.Outcome().Reason, "Lin B removed")
	same(t, "the event after the match", s.Rename([]protocol.Player{{ID: "ada", Name: "A"}}), nil)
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
		same(t, "the event with nobody withdrawn", s.Withdraw([]bool{false, false}, []bool{false, false}), nil)
		s.store(s.Withdraw(c.withdrawn, []bool{false, false}), nil)
		same(t, "the event of a second withdrawal", s.Withdraw([]bool{true, true}, []bool{false, false}), nil)
		s.wantOutcome(c.want, c.playing)
	}
}

func TestARoomThatFailsHasNoResults(t *testing.T) {
	s := arrange(t).begin()
	s.store(Close(protocol.LeftFailed), nil)
	s.wantOutcome("[]", false)
}
