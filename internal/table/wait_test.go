package table

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed/toys"
)

// seatSees checks a path into the frame of a seat, with everyone online.
func (s *stage) seatSees(seat int, path, want string) {
	s.t.Helper()
	frame := s.AppendTail(s.AppendHead(nil, Scene{Online: everyone, Absences: Absences{Now: s.now}}), seat)
	same(s.t, path, gjson.GetBytes(frame, path).String(), want)
}

// tickAfter lets time pass, and gives the event that it calls for.
func (s *stage) tickAfter(d time.Duration) (*Event, error) {
	s.now += d.Milliseconds()
	return s.Tick(Service{Now: s.now, Served: s.now}, everyone), nil
}

func (s *stage) wantNothingAfter(d time.Duration) {
	s.t.Helper()
	if e, _ := s.tickAfter(d); e != nil {
		s.t.Fatalf("time calls for %s", e.Op)
	}
}

func openPoll(t *testing.T, fields string) *stage {
	s := newRoom(t, `"game":"poll",`+fields, toys.Poll).begin()
	s.now += 1000
	s.store(s.move(0, "yes"))
	return s
}

func TestAWaitTakesThePlaceOfAnyClock(t *testing.T) {
	for _, clock := range []string{`"clock":0`, `"clock":5`, `"bank":10,"increment":1`, `"days":1`} {
		s := openPoll(t, clock)
		s.wantNothingAfter(15 * time.Second)
		s.store(s.move(1, "yes"))
		s.seatSees(0, "[wait_ms,clock_ms,turn]", "[5000,[0]]")
		same(t, "the turn to announce", s.TurnID(), "")
		same(t, "the deadline in the head", s.Head().Deadline, 0)
		if s.Bank > 0 {
			s.seatSees(0, "banks_ms", "[10000,10000]") // the opening took a second, and brought one
		}
		s.store(s.Whole(), nil)
		s.wantNothingAfter(5*time.Second - time.Millisecond)
		s.store(s.tickAfter(time.Millisecond))
		s.seatSees(0, "[phase,wait_ms,turn]", `["playing",5000,[]]`)
		for s.Phase() == Playing {
			s.store(s.tickAfter(s.WaitLength()))
		}
		s.seatSees(0, "[reason,wait_ms,view.votes]", `["played",[0,1]]`)
		same(t, "the last step", gjson.GetBytes(s.Record().Encode(), "moves.5").Raw, `{"elapsed":true}`)
		same(t, "the fault in the record", s.verify(), nil)
	}
}

func TestAMoveThatMissedItsWaitCannotCountForTheNext(t *testing.T) {
	s := openPoll(t, `"clock":0`)
	n := s.Seats[1].N
	same(t, "too late, just before the end", s.TooLate(s.now+19_999, 0), false)
	same(t, "too late, at the end", s.TooLate(s.now+20_000, 0), true)
	s.store(s.tickAfter(toys.PollWait))
	s.store(s.tickAfter(toys.PollRest))
	same(t, "the answer", codeOf(s.Move(1, n, protocol.Encode("yes"), 0)), protocol.StaleMove)
}

func TestAWaitStartsAfreshAfterAnOutage(t *testing.T) {
	s := openPoll(t, `"days":1`)
	s.now += 60_000
	s.store(s.Tick(Service{Now: s.now, Served: s.now, Gap: s.now}, everyone), nil)
	s.seatSees(0, "[wait_ms,view.stage]", "[20000,1]")
}

func TestNobodyHoldsUpAWait(t *testing.T) {
	s := openPoll(t, `"clock":0`)
	gone := Absences{Now: s.now + 600_000, Since: map[string]int64{"p1": 1}}
	same(t, "the answer", codeOf(s.Remove(Asker{ID: "p0"}, "p1", false, false, gone)), protocol.Forbidden)
}

func TestAWaitEndsWithoutTheComputer(t *testing.T) {
	s := openPoll(t, `"bots":1`)
	same(t, "whether the computer is asked", s.Question() != nil, true)
	s.store(s.tickAfter(toys.PollWait))
	s.seatSees(0, "view.stage", "2")
}

func TestACueChangesOnlyWithWhatConcernsItsSeat(t *testing.T) {
	s := openPoll(t, `"seats":60`)
	mover, other := s.Cue(1), s.Cue(2)
	move := must(s.move(1, "yes"))
	s.store(move, nil)
	same(t, "whether a move is minor", move.IsMinor(), true)
	same(t, "whether the mover's cue stays", s.Cue(1) == mover, false)
	same(t, "whether another's stays", s.Cue(2) == other, true)
	mover = s.Cue(1)
	s.store(s.tickAfter(toys.PollWait))
	same(t, "whether a cue outlasts the wait", s.Cue(1) == mover, false)
}
