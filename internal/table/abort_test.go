package table

import (
	"slices"
	"testing"
	"time"
)

// quickRace is a match of a rated game that the queue has made.
func quickRace(t *testing.T, fields string, def raceDef) *stage {
	def.Rated = true
	s := newRoom(t, `"game":"race","public":true`+fields, defineRace(def))
	s.Paired = slices.Collect(s.People)
	return s.begin()
}

func (s *stage) wantAborted(by string) {
	s.t.Helper()
	s.wantState(1, "reason,results,aborted_by,out,rated,score,abort_ms", `"aborted",["draw","draw"],`+by+`,[null,null]`)
	s.wantRecord("format,rated", "3")
	same(s.t, "whether it is public or counted", s.IsListed() || s.IsCounted(), false)
}

func TestAQuickMatchIsAbortedIfASeatNeverMoves(t *testing.T) {
	s := quickRace(t, `,"bank":900`, raceDef{})
	s.after(10 * time.Second)
	s.wantState(1, "abort_ms", "20000")
	s.after(20*time.Second + maxLag)
	s.wantAborted("0")

	s.begin() // a rematch counts on the leaderboard too
	s.after(29 * time.Second)
	s.store(s.move(0, 1))
	s.wantState(1, "abort_ms", "30000")
	s.after(firstMoveIn + maxLag)
	s.wantAborted("1")
	s.wantFalse(`"bank":900,`, ``, "only a match with a bank")

	s = quickRace(t, `,"bank":10`, raceDef{})
	s.after(10*time.Second + maxLag)
	s.wantAborted("0")
}

func TestGivingUpAbortsAQuickMatchUntilEverySeatHasMoved(t *testing.T) {
	s := quickRace(t, `,"bank":900`, raceDef{})
	same(t, "whether its head says so", s.Head().Abortable, true)
	s.store(s.Resign(1))
	s.wantAborted("1")

	s.begin()
	s.store(s.move(0, 1))
	s.store(s.Leave(Asker{"p0", 0}))
	s.wantAborted("0")

	s = quickRace(t, `,"bank":900`, raceDef{})
	s.store(s.move(0, 1))
	s.store(s.move(1, 1))
	same(t, "an event after a minute's thought", s.after(time.Minute), false)
	s.store(s.Resign(0))
	s.wantState(1, "reason,rated,abort_ms", `"resigned",true`)
}

func TestAFirstMoveThatIsTakenBackMustBeMadeAgain(t *testing.T) {
	rematch := func() *stage { // a rated match has no takebacks
		s := quickRace(t, `,"bank":900`, raceDef{})
		s.store(s.Resign(0))
		return s.begin()
	}
	takeBack := func(s *stage) {
		s.store(s.offer(0, undo, true))
		s.store(s.offer(1, undo, true))
	}
	s := rematch()
	s.store(s.move(0, 1))
	takeBack(s)
	s.wantState(1, "abort_ms", "30000")
	s.after(firstMoveIn + maxLag)
	s.wantAborted("0")

	s = rematch()
	s.store(s.move(0, 1))
	s.store(s.move(1, 1))
	takeBack(s)
	same(t, "an event after a minute, once both have moved", s.after(time.Minute), false)
}

func TestOnlyAQuickMatchWithABankIsAborted(t *testing.T) {
	for _, s := range []*stage{quickRace(t, `,"clock":600`, raceDef{}), startRace(t, `,"bank":900`, raceDef{})} {
		same(t, "an event after a minute", s.after(time.Minute), false)
		s.store(s.Resign(0))
		s.wantState(1, "reason,rated,abort_ms", `"resigned"`)
	}
}

func TestATableIsRatedFromItsStart(t *testing.T) {
	s := quickRace(t, `,"seats":3`, raceDef{StandIn: true})
	s.store(s.Leave(Asker{"p0", 0}))
	for s.computerMoves(); s.Phase() == Playing; s.computerMoves() {
		s.store(s.move(s.play.Turn()[0], 1))
	}
	s.wantRecord("rated,results.0,ranks.0", `true,"lost",3`)

	s = quickRace(t, `,"seats":3`, raceDef{StandIn: true})
	for seat := range 3 {
		s.store(s.Resign(seat))
	}
	s.wantRecord("rated,reason", `"abandoned"`)
}

func TestAnEventFromBeforeTheseRulesDoesWhatItDid(t *testing.T) {
	stored := func(s *stage, entries ...string) *stage {
		for _, entry := range entries {
			s.journal, s.stamps = append(s.journal, []byte(entry)), append(s.stamps, s.now+1000)
		}
		same(t, "the error of a load", s.reload(s.catalog...), nil)
		return s
	}
	quick := func() *stage { return quickRace(t, `,"bank":60,"increment":10`, raceDef{}) }
	stored(quick(), `{"op":"resign"}`).wantRecord("format,reason", `1,"resigned"`)
	stored(quick(), `{"op":"timeout"}`).wantRecord("format,reason", `1,"timeout"`)
	stored(quick(), `{"op":"remove","player":{"id":"p0"},"reason":"removed"}`).wantRecord("format,reason", `1,"resigned"`)
	stored(quick(), `{"op":"move","move":1}`, `{"op":"offer","kind":"undo"}`, `{"op":"offer","seat":1,"kind":"undo"}`).
		wantState(0, "view,banks_ms", "[0,0],[69000,60000]")
	stored(startRace(t, `,"bots":1`, raceDef{StandIn: true}), `{"op":"timeout"}`).wantRecord("reason", `"abandoned"`)
	stored(quickRace(t, `,"seats":3`, raceDef{}), `{"op":"resign"}`).wantRecord("rated", "")
}

func TestAMatchIsUntouchedUntilItsOnlyPersonMoves(t *testing.T) {
	s := startRace(t, `,"bots":1,"clock":10`, raceDef{New: newPatientRace})
	s.after(10 * time.Second)
	s.store(s.Resign(0))
	s.wantState(0, "phase,untouched", `"finished",true`)
	s.begin()
	s.wantState(0, "untouched", "true")
	s.store(s.move(0, 1))
	s.wantState(0, "untouched", "")
	startRace(t, ``, raceDef{}).wantState(0, "untouched", "")
}
