package table

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/thinkers"
)

func (s *stage) wantFalse(old, changed, want string) {
	s.t.Helper()
	data := strings.Replace(string(protocol.Encode(s.Record())), old, changed, 1)
	if _, err := record.Verify([]byte(data), s.catalog); err == nil || !strings.Contains(err.Error(), want) {
		s.t.Errorf("with %s as %s the error is %v, want %q", old, changed, err, want)
	}
}

func TestDefaultMovesEndAfterSixLapses(t *testing.T) {
	s := startRace(t, `,"clock":10`, raceDef{New: newPatientRace})
	s.after(10 * time.Second)
	s.wantState(0, "view,you.n,clock_ms", "[1,0],1,20000")
	same(t, "the seats that the clock moved for", gjson.GetBytes(s.SpectatorFrame(Scene{Online: everyone}), "auto").Raw, "[0]")
	s.store(s.move(1, 2))
	s.wantState(0, "auto", "")
	for range 5 {
		s.after(20 * time.Second)
	}
	s.wantState(0, "phase", `"playing"`)
	s.after(20 * time.Second)
	s.after(0)
	s.wantState(0, "phase,abandon_ms,clock_ms", `"playing",30000`)
	s.after(pauseFor)
	s.wantRecord("results,reason,moves.0", `["draw","draw"],"abandoned",{"seat":0,"move":1,"auto":true}`)
	s.wantFalse(`"move":1,"auto"`, `"move":2,"auto"`, "the move that is made for that seat here is 1")
	s.wantFalse(`"end":"abandoned"`, `"end":"bored"`, "no way for this game to end")
}

func TestAnEmptyBankThatIsNoForfeitGetsAReprieve(t *testing.T) {
	s := startRace(t, `,"bank":60`, raceDef{New: newPatientRace})
	s.after(time.Minute + maxLag)
	s.wantState(0, "view,banks_ms", "[1,0],[10000,60000]")
}

func TestAStandInPlaysUntilItsPlayerIsBack(t *testing.T) {
	s := startRace(t, `,"bank":60`, raceDef{StandIn: true})
	same(t, "the event for back from one who is there", must(s.Back(0)), nil)
	s.after(time.Minute + maxLag)
	s.wantState(0, "seats.0.away,you.moves,turn,out", "true,[0],[null,null]")
	same(t, "a move while away", codeOf(s.move(0, 1)), "not_your_turn")
	asked := s.Question()
	s.store(s.Back(0))
	same(t, "whether the computer's move is still awaited", s.Awaits(asked), false)
	s.after(reprieve + maxLag)
	s.computerMoves()
	s.store(s.Back(0))
	s.store(s.move(1, 1))
	s.wantState(0, "seats.0.away,you.moves,you.n", "[1,2],1")
}

func TestTheComputerPlaysOutTheSeatOfALeaver(t *testing.T) {
	s := startRace(t, ``, raceDef{StandIn: true, Computer: func([]int, int, []int, *games.Rand) int { return 2 }})
	s.store(s.Resign(0))
	same(t, "back after resigning", codeOf(s.Back(0)), "wrong_phase")
	s.store(s.Leave(Asker{"p0", 0}))
	s.wantState(1, "seats.0,played.0.name", `null,"Player 0"`)
	for s.computerMoves(); s.Phase() == Playing; s.computerMoves() {
		s.store(s.move(1, 1))
	}
	s.wantState(1, "results,reason,ending,points,ranks,out", `["lost","won"],"played","ten",[10,4],[2,1],["resigned",null]`)
	s.wantRecord("format,ending,points,ranks", `2,"ten",[10,4],[2,1]`)
	s.wantFalse(`"move":2,"auto"`, `"move":1,"auto"`, "here is 2")
	s.wantFalse(`"points":[10`, `"points":[11`, "points[0] is 11")
	s.wantFalse(`"format":2`, `"format":1`, "format 1 cannot have it")
}

func TestRemovingAPlayerWhoHasAStandInKeepsTheirSeat(t *testing.T) {
	s := startRace(t, `,"clock":600`, raceDef{StandIn: true})
	s.now += time.Minute.Milliseconds()
	s.store(s.Remove(Asker{"p1", 1}, "p0", false, false, Absences{Now: s.now, Since: map[string]int64{"p0": 1}}))
	s.wantState(1, "seats.0.id,seats.0.away,out", `"p0",true,[null,null]`)
}

func TestAHostCanHaveTheComputerPlayForSomeone(t *testing.T) {
	host, guest := Asker{"p0", 0}, Asker{"p1", 1}
	hosted := func(def raceDef) *stage {
		s := newRoom(t, `"game":"race"`, defineRace(def))
		s.store(&Event{Op: opSettings, Host: &host.ID}, nil)
		same(t, "keep between matches", codeOf(s.StandIn(host, "p1", Absences{})), "wrong_phase")
		return s.begin()
	}
	same(t, "keep in a game with no stand-ins", codeOf(hosted(raceDef{}).StandIn(host, "p1", Absences{})), "bad_request")
	s := hosted(raceDef{StandIn: true})
	same(t, "keep from a guest", codeOf(s.StandIn(guest, "p0", Absences{})), "forbidden")
	same(t, "keep from a spectator", codeOf(s.StandIn(Asker{"p9", -1}, "p1", Absences{})), "forbidden")
	s.store(s.StandIn(host, "p1", Absences{}))
	s.wantState(0, "seats.1.id,seats.1.away,out,removed", `"p1",true,[null,null]`)
	same(t, "the event for asking twice", must(s.StandIn(host, "p1", Absences{})), nil)
	s.store(s.Back(1))
	s.wantState(0, "seats.1.away", "")
}

func TestAPlayerWhoIsSentOutWasRemovedAndDidNotResign(t *testing.T) {
	for _, byHost := range []bool{true, false} {
		s := startRace(t, `,"clock":600`, raceDef{})
		if byHost {
			s.store(&Event{Op: opSettings, Host: new("p1")}, nil)
		}
		s.now += time.Minute.Milliseconds()
		s.store(s.Remove(Asker{"p1", 1}, "p0", false, false, Absences{Now: s.now, Since: map[string]int64{"p0": 1}}))
		s.wantState(1, "results,reason,out", `["lost","won"],"removed",["removed",null]`)
		s.wantRecord("format,moves", `3,[{"seat":0,"forfeit":"removed"}]`)
		s.wantFalse(`"format":3`, `"format":2`, "format 2 cannot have it")
	}
}

func TestAsidesAreLimitedAndTouchNoClock(t *testing.T) {
	s := startRace(t, ``, raceDef{})
	s.after(time.Second)
	for range maxAsides {
		s.store(s.move(1, 0))
	}
	s.wantState(1, "you.asides,you.moves,you.n,clock_ms", "[0],20,59000")
	same(t, "one aside too many", codeOf(s.move(1, 0)), "rate_limited")
	_, err := s.move(0, 7)
	same(t, "the game's reason", protocol.Refusal(err).Message, "go 1 or 2 steps")
	s.store(s.move(0, 1))
	s.store(s.move(1, 1))
	s.store(s.move(1, 0))
}

func TestAGameForPeopleOnlyRefusesTheComputer(t *testing.T) {
	game := defineRace(raceDef{PeopleOnly: true, Teams: func(setup games.Setup) []int { return []int{0, 1, 0}[:setup.Seats] }})
	same(t, "bots", refusalOf(game, "create", `"bots":1`), "bad_options")
	s, who := newRoom(t, `"game":"race"`, game), Asker{"p0", 0}
	same(t, "fill", codeOf(s.Fill(who, Absences{})), "bad_options")
	same(t, "a bot's seat", codeOf(s.OrderSeats(who, protocol.Layout{Order: []string{"p0", "p1", "bot"}}, Absences{})), "bad_options")
	s.store(s.OrderSeats(who, protocol.Layout{Order: []string{"p0", "p1", ""}}, Absences{}))
	s.wantState(0, "teams", "[0,1,0]")
}

func TestAThinkerThatFailsCostsOnePlainMove(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	thoughts := []func(games.Turn[int, []int]) (int, error){
		func(turn games.Turn[int, []int]) (int, error) { turn.View[1] = 99; return turn.Level, nil },
		func(games.Turn[int, []int]) (int, error) { return 0, errors.New("no engine") },
		func(games.Turn[int, []int]) (int, error) { panic("no idea") },
		func(games.Turn[int, []int]) (int, error) { return 7, nil },
		func(games.Turn[int, []int]) (int, error) { giveUp(); <-t.Context().Done(); return 2, nil },
	}
	var thought func(games.Turn[int, []int]) (int, error)
	s := startRace(t, `,"bots":1,"level":2`, raceDef{
		Levels: 2, Computer: func([]int, int, []int, *games.Rand) int { return 1 },
		Think: func(_ context.Context, turn games.Turn[int, []int]) (int, error) { return thought(turn) },
	})
	computer, failures := &Computer{}, 0
	for _, thought = range thoughts {
		s.store(s.move(0, 1))
		s.store(s.Accept(must(computer.Answer(ctx, s.Question(), thinkers.NewPool(thinkers.Limit), func(error) { failures++ }))), nil)
	}
	same(t, "the failures", failures, 4)
	s.wantState(0, "view,level", "[5,6],2")
	s.store(s.Resign(0))
	s.wantRecord("level", "2")
}
