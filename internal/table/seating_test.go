package table

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

func (s *stage) counts() (n []int) {
	for _, seat := range s.Seats {
		n = append(n, seat.N)
	}
	return n
}

func TestArrangeTakesReadinessAndScoreAlongAndVoidsMovesUnderWay(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).begin()
	s.store(s.move(0, "roll"))
	same(t, "an arrange during the match", effect(s.OrderSeats(s.as("p0"), protocol.Layout{Order: []string{"p1", "p0"}}, Absences{})), "wrong_phase")
	s.store(s.Resign(1))
	s.store(s.Ready(0, "pepper", nil))
	commit := s.shows("commit", Scene{})

	s.store(s.OrderSeats(s.as("p1"), protocol.Layout{Order: []string{"p1", "p0"}}, Absences{}))
	same(t, "the room", s.shows("[phase,seats.#.id,seats.0.ready,seats.1.ready,score.p0,score.p1]", Scene{}), `["waiting",["p1","p0"],true,1,0]`)
	same(t, "the commit", s.shows("commit", Scene{}), commit)
	same(t, "the counts of moves", fmt.Sprint(s.counts()), "[2 2]")
	same(t, "the same arrange again", effect(s.OrderSeats(s.as("p1"), protocol.Layout{Order: []string{"p1", "p0"}}, Absences{})), "nothing")

	s.store(s.Start(must(s.Ready(0, "salt", nil)), everyone, s.now), nil)
	same(t, "the salts", fmt.Sprint(s.Match.Salts), "[salt pepper]")
	for n := range 2 {
		same(t, "a move from before", effect(s.Move(0, n, []byte(`"roll"`), 0)), "stale_move")
	}
}

func TestArrangeNamesEverySeatedPersonOnceInANumberThatTheGameAllows(t *testing.T) {
	s := newRoom(t, casino+`,"bots":1`).hostedBy("screen")
	for _, c := range []struct {
		order []string
		want  string
	}{
		{[]string{"p0"}, "bad_request"},
		{[]string{"p0", "p0"}, "bad_request"},
		{[]string{"p0", "p1", "p1"}, "bad_request"},
		{[]string{"p0", "p1", "screen"}, "bad_request"},
		{[]string{"p0", "p1", "bot2"}, "bad_request"},
		{[]string{"p0", "p1", "", "", "", ""}, "bad_options"},
		{[]string{"p0", "p1", "bot"}, "nothing"},
		{[]string{"p0", "p1"}, "change"},
	} {
		same(t, fmt.Sprintf("%q", c.order), effect(s.OrderSeats(s.as("screen"), protocol.Layout{Order: c.order}, Absences{})), c.want)
	}
	s.store(s.OrderSeats(s.as("screen"), protocol.Layout{Order: []string{"bot", "p1", "bot", "", "p0"}}, Absences{}))
	same(t, "the seats", s.shows("[seats.#.id,seats.3]", Scene{}), `[["bot0","p1","bot2","p0"],null]`)
}

func TestTheComputerCannotHaveEverySeat(t *testing.T) {
	s := newRoom(t, `"game":"dice","bots":1`).hostedBy("screen")
	s.store(s.Leave(s.as("p0")))
	same(t, "a fill", effect(s.Fill(s.as("screen"), Absences{})), "bad_options")
	same(t, "an arrange", effect(s.OrderSeats(s.as("screen"), protocol.Layout{Order: []string{"bot", "bot"}}, Absences{})), "bad_options")
	same(t, "one that leaves a seat", effect(s.OrderSeats(s.as("screen"), protocol.Layout{Order: []string{"bot", ""}}, Absences{})), "change")
}

func TestTheSeatsOfAQuickMatchStayAsTheyAre(t *testing.T) {
	s := newRoom(t, `"game":"dice"`)
	s.Paired = []string{"p0", "p1"}
	same(t, "an arrange", effect(s.OrderSeats(s.as("p0"), protocol.Layout{Order: []string{"p1", "p0"}}, Absences{})), "forbidden")
	s.store(s.Leave(s.as("p1")))
	same(t, "a change of seat", effect(s.Sit("", Player{ID: "p0"}, new(1))), "forbidden")
	same(t, "a newcomer's choice", effect(s.Sit("", Player{ID: "kim"}, new(1))), "change")
}

func TestJoinTakesTheSeatThatItNames(t *testing.T) {
	s := newRoom(t, casino).hostedBy("screen")
	s.store(s.Leave(s.as("p0")))
	s.store(s.Leave(s.as("p2")))
	p1, kim := *s.Seats[1].Player, Player{ID: "kim"}
	for seat, want := range map[int]string{-1: "bad_request", 1: "room_full", 3: "bad_request"} {
		same(t, fmt.Sprint("seat ", seat), effect(s.Sit("", kim, &seat)), want)
	}
	same(t, "one's own seat", effect(s.Sit("", p1, new(1))), "nothing")
	s.store(s.Sit("", kim, new(2)))
	same(t, "the counts after a newcomer", fmt.Sprint(s.counts()), "[0 0 0]")

	s.store(s.Ready(1, "", nil))
	s.store(s.Sit("", p1, new(0)))
	same(t, "the seats", s.shows("[seats.#.id,seats.0.ready,seats.1]", Scene{}), `[["p1","kim"],true,null]`)
	same(t, "the counts after a change of seat", fmt.Sprint(s.counts()), "[1 1 1]")
}

func TestASeatThatIsLeftDuringAMatchCannotBeNamedUntilItIsOver(t *testing.T) {
	s := newRoom(t, casino)
	s.Seed = record.Seed{} // a deal in which nobody has a natural
	s.store(s.Whole(), nil)
	s.begin()
	s.store(s.Leave(s.as("p2")))
	same(t, "a newcomer's join", effect(s.Sit("", Player{ID: "kim"}, new(2))), "wrong_phase")
	same(t, "a change of seat", effect(s.Sit("", Player{ID: "p0"}, new(2))), "wrong_phase")
}
