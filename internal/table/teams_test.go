package table

import (
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

var sixPlayers = []string{"p0", "p1", "p2", "p3", "p4", "p5"}

func (s *stage) layOut(layout protocol.Layout) (*Event, error) {
	return s.OrderSeats(s.as("p0"), layout, Absences{})
}

func TestOnlyTeamsThatCanBePlayedAreChosen(t *testing.T) {
	s := newRoom(t, `"game":"clues","seats":6`, clues.Game)
	for _, c := range []struct {
		teams []int
		want  string
	}{
		{nil, "nothing"},
		{[]int{0, 1, 0, 1, 0, 1}, "nothing"},
		{[]int{0, 1, 0, 1, 1, 1}, "change"},
		{[]int{0, 1, 0, 0, 0, 0}, "bad_options"},
		{[]int{0, 1, 0, 1, 0, 2}, "bad_options"},
		{[]int{0, 1, 0, 1, 0}, "bad_options"},
		{[]int{}, "bad_options"},
	} {
		same(t, string(protocol.Encode(c.teams)), effect(s.layOut(protocol.Layout{Order: sixPlayers, Teams: c.teams})), c.want)
	}
	dice := newRoom(t, `"game":"dice"`)
	same(t, "teams in dice", effect(dice.layOut(protocol.Layout{Order: sixPlayers[:2], Teams: []int{0, 1}})), "bad_options")
}

func TestUnevenTeamsHoldForTheMatchItsRecordAndTheRematch(t *testing.T) {
	s := newRoom(t, `"game":"clues","seats":6`, clues.Game)
	s.store(s.layOut(protocol.Layout{Order: sixPlayers, Teams: []int{0, 1, 0, 1, 0, 0}}))
	s.begin()
	s.store(s.move(0, map[string]any{"clue": "xyzzy", "count": 1}))
	s.wantState(5, "teams,turn,vital", `[0,1,0,1,0,0],[2,4,5],[0,1,3]`)
	s.store(s.Resign(2))
	s.store(s.Resign(4))
	s.wantState(4, "vital,you.lost", `[0,1,3,5],true`)
	s.store(s.Resign(5))
	s.wantState(4, "results,vital,you.lost", `["lost","won","lost","won","lost","lost"]`)
	same(t, "the check of the record", s.verify(), nil)

	forged := s.Record()
	forged.Teams = []int{0, 1, 0, 1, 0, 1}
	if _, err := record.Verify(forged.Encode(), []*games.Game{clues.Game}); err == nil {
		t.Error("the record verifies with other teams")
	}

	s.begin().wantState(0, "teams", `[0,1,0,1,0,0]`)
	s.store(s.Resign(0))
	s.store(s.layOut(protocol.Layout{Order: sixPlayers}))
	s.wantState(0, "teams", `[0,1,0,1,0,1]`)
}

func TestHeldSeatsStartNoMatchUntilTheyAreLetGo(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).begin()
	s.store(s.Resign(1))
	swapped := []string{"p1", "p0"}
	s.store(s.layOut(protocol.Layout{Order: swapped, Hold: true}))
	s.store(s.Ready(0, "", nil))
	s.store(s.Ready(1, "", nil))
	s.wantState(0, "phase,held", `"waiting",true`)
	same(t, "the start while the seats are held", s.Start(nil, everyone, s.now), nil)

	s.store(s.layOut(protocol.Layout{Order: swapped}))
	s.store(s.Start(nil, everyone, s.now), nil)
	s.wantState(0, "phase,held,seats.#.id", `"playing",["p1","p0"]`)
}

func TestEverySeatIsVitalUnlessTheGamePlaysOn(t *testing.T) {
	startRace(t, `,"seats":3`, raceDef{}).wantState(0, "vital", "[0,1,2]")
	startRace(t, `,"seats":3`, raceDef{StandIn: true}).wantState(0, "vital", "")
}

func TestTheLastToComeToATeamGameIsChoosingUntilTheyNameASeat(t *testing.T) {
	last := Player{ID: "p4", Name: "Player 4"}
	const choosing = "seats.#(choosing==true)#.id"
	for name, choose := range map[string]func(s *stage) (*Event, error){
		"their own seat": func(s *stage) (*Event, error) { return s.Sit("", last, new(4)) },
		"another seat":   func(s *stage) (*Event, error) { return s.Sit("", last, new(0)) },
		"ready":          func(s *stage) (*Event, error) { return s.Ready(4, "", nil) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newRoom(t, `"game":"clues","seats":5`, clues.Game)
			s.store(s.Leave(s.as("p0")))
			s.store(s.Sit("", Player{ID: "p4", Name: "Renamed"}, nil))
			s.wantState(1, choosing, `["p4"]`)
			s.store(choose(s))
			s.wantState(1, choosing, `[]`)
		})
	}
	newRoom(t, `"game":"dice"`).wantState(0, choosing, `[]`)
}
