package table

import (
	"testing"
	"time"
)

// pausedRace has a stand-in in both people's seats.
func pausedRace(t *testing.T) *stage {
	s := startRace(t, `,"bank":60`, raceDef{StandIn: true})
	s.store(&Event{Op: opAway, Seat: 1}, nil)
	s.after(time.Minute + maxLag)
	s.wantState(0, "phase,abandon_ms", `"playing",30000`)
	s.after(0)
	return s
}

func TestATableWaitsBeforeItIsAbandoned(t *testing.T) {
	s := pausedRace(t)
	same(t, "the computer's question", s.Question(), nil)
	same(t, "an event before the time is up", s.after(pauseFor-time.Millisecond), false)
	s.wantState(0, "abandon_ms,clock_ms,banks_ms,you.moves", "1,[10000,60000],[1,2]")
	s.after(time.Millisecond)
	s.wantState(0, "results,reason,abandon_ms,banks_ms", `["draw","draw"],"abandoned",[10000,60000]`)
	s.wantRecord("format", "2")
}

func TestAWaitingTableGoesOnForWhoeverIsBackOrMoves(t *testing.T) {
	s := pausedRace(t)
	s.after(20 * time.Second)
	s.store(s.Back(1))
	s.computerMoves()
	s.wantState(1, "abandon_ms,turn,banks_ms,seats.#.away", "[1],[10000,60000],[true]")

	s = pausedRace(t)
	s.after(20 * time.Second)
	s.store(s.move(0, 1))
	s.wantState(0, "abandon_ms,view,banks_ms,seats.0.away", "[1,0],[10000,60000]")
}

func TestBackEndsTheWaitAfterSixDefaultMoves(t *testing.T) {
	s := startRace(t, `,"clock":10`, raceDef{New: newPatientRace})
	for range maxLapses + 1 {
		s.after(20 * time.Second)
	}
	s.store(s.Back(1))
	s.after(20 * time.Second)
	s.wantState(0, "phase,abandon_ms", `"playing"`)
}

func TestTheWaitStartsAfreshAfterAnOutage(t *testing.T) {
	s := pausedRace(t)
	s.now += time.Hour.Milliseconds()
	s.store(s.Tick(Service{Now: s.now, Gap: s.now, Served: s.now}, func(string) bool { return false }), nil)
	s.wantState(0, "abandon_ms", "30000")
}

func TestATableDoesNotWaitForNobody(t *testing.T) {
	s := startRace(t, `,"seats":3,"bots":1`, raceDef{StandIn: true})
	s.store(s.Resign(1))
	s.after(time.Minute)
	s.store(s.Tick(Service{Now: s.now, Served: s.now}, func(player string) bool { return player == "p1" }), nil)
	s.wantState(0, "results,reason,seats.0.away", `["draw","lost","draw"],"abandoned"`)

	s = startRace(t, `,"bots":1`, raceDef{StandIn: true})
	s.store(s.Resign(0))
	s.wantState(0, "reason", `"abandoned"`)
}
