package table

import (
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/internal/protocol"
)

func TestCreateTakesOneClock(t *testing.T) {
	for fields, want := range map[string]protocol.Code{
		`"bank":1`: "ok", `"bank":10800,"increment":180`: "ok", `"days":14`: "ok", `"bank":5,"increment":0`: "ok", `"level":1`: "ok",
		`"bank":0`: "bad_options", `"days":0`: "bad_options", `"days":15`: "bad_options", `"increment":0`: "bad_options",
		`"clock":0,"bank":5`: "bad_options", `"bank":5,"days":1`: "bad_options", `"bank":5,"increment":-1`: "bad_options",
		`"level":0`: "bad_options", `"level":2`: "bad_options",
	} {
		same(t, fields, refusalOf(dice.Game, "create", fields), want)
	}
}

func TestAQuickMatchHasOneOfItsGamesClocks(t *testing.T) {
	game := defineRace(raceDef{Clocks: []games.Clock{{Bank: 300, Increment: 3}, {Bank: 60}}})
	for fields, want := range map[string]protocol.Code{
		`"bank":60`: "ok", `"bank":60,"increment":0`: "ok", `"bank":300`: "bad_options", `"clock":60`: "bad_options", `"bank":"60"`: "bad_options",
	} {
		same(t, fields, refusalOf(game, "queue", fields), want)
		same(t, fields+" for a game with no clocks of its own", refusalOf(dice.Game, "queue", fields), "ok")
	}
	catalog := []*games.Game{game, dice.Game}
	pool := must(PoolFor(catalog, &protocol.Table{Game: "race"}))
	room := must(pool.Plan(catalog, "race"))
	same(t, "the fault in storing it", room.Apply(room.Whole(), 1, catalog), nil)
	same(t, "the default clock", room.control(), games.Clock{Bank: 300, Increment: 3})
	same(t, "the room's pool", room.Pool(), pool)
	same(t, "a released game's pool", must(PoolFor(catalog, &protocol.Table{Game: "dice"})), Pool{Options: "{}", Seats: 2})
}

func TestABankRunsOnlyOnItsSeatsTurn(t *testing.T) {
	s := startRace(t, `,"bank":10,"increment":2`, raceDef{})
	s.after(3 * time.Second)
	s.wantState(0, "bank,increment,banks_ms,clock_ms", "10,2,[7000,10000],7000")
	s.store(s.move(1, 0))
	s.store(s.offer(1, games.OfferDraw, true))
	s.store(s.move(0, 1))
	same(t, "a timeout before the bank is empty", s.after(9999*time.Millisecond), false)
	s.wantState(0, "banks_ms,clock_ms", "[9000,1],1")
	s.after(time.Millisecond + maxLag)
	s.wantState(0, "results,reason,out,banks_ms", `["won","lost"],"timeout",[null,"timeout"],[9000,0]`)
	s.wantRecord("format,bank,increment,moves.1.ms,moves.1.banks_ms", "2,10,2,3000,[9000,10000]")
}

func TestOnlyTheSeatWithAnEmptyBankTimesOut(t *testing.T) {
	s := newRoom(t, `"game":"rps","options":{"best_of":3},"bank":10`).begin()
	s.store(s.move(0, "rock"))
	s.after(4 * time.Second)
	s.store(s.move(1, "rock"))
	s.after(time.Minute) // by when both are empty
	s.wantRecord("format,results", `2,["won","lost"]`)

	s = newRoom(t, `"game":"rps","bank":10`).begin()
	s.after(10*time.Second + maxLag)
	s.wantRecord("format,results", `1,["lost","lost"]`)
}

func TestLagIsForgivenUpToItsLimits(t *testing.T) {
	s := startRace(t, `,"bank":5`, raceDef{})
	exchange := func(took, lag time.Duration) {
		s.now, s.lag = s.now+took.Milliseconds(), lag
		s.store(s.move(0, 1))
		s.lag = 0
		s.store(s.move(1, 1))
	}
	exchange(160*time.Millisecond, 150*time.Millisecond)
	s.wantState(0, "banks_ms", "[4990,5000]")
	exchange(50*time.Millisecond, 150*time.Millisecond) // which uses up only the 50
	s.wantState(0, "banks_ms", "[4990,5000]")
	exchange(time.Second, time.Second)
	s.wantState(0, "banks_ms", "[4490,5000]")

	empty := s.now + 4490
	deadline, _ := s.Deadline()
	same(t, "the wait for a timeout, with 300 ms of a fifth left", deadline-empty, 300)
	same(t, "whether a move is late with lag", s.TooLate(empty+100, 150*time.Millisecond), false)
	same(t, "whether it is late without", s.TooLate(empty+100, 0), true)
	exchange(time.Second, time.Second)
	exchange(time.Second, time.Second)
	s.wantState(0, "banks_ms", "[2790,5000]")
	s.store(s.Resign(0))
	s.wantRecord("moves.0.ms", "10")
	s.begin()
	exchange(time.Second, time.Second)
	s.wantState(0, "banks_ms", "[4500,5000]")
}

func TestTheComputersBankStaysFull(t *testing.T) {
	s := startRace(t, `,"bank":10,"increment":2,"bots":1`, raceDef{Pause: time.Second})
	s.store(s.move(0, 1))
	q := s.Question()
	same(t, "the computer's budget against 12 s", q.Budget, 120*time.Millisecond)
	same(t, "its pause", q.NotBefore-s.now, 120)
	same(t, "a timeout while it thinks", s.after(time.Hour), false)
	s.wantState(0, "banks_ms", "[12000,10000]")
	s.computerMoves()
	s.wantState(0, "banks_ms", "[12000,10000]")
}

func TestAGapGivesABankThatDecisionsTimeBack(t *testing.T) {
	s := startRace(t, `,"bank":10`, raceDef{})
	s.after(2 * time.Second)
	s.store(s.move(0, 1))
	s.store(s.move(1, 1))
	s.now += 60_000
	service := Service{Now: s.now, Gap: s.now - 500, Served: s.now}
	s.store(s.Tick(service, everyone), nil)
	s.wantState(0, "banks_ms", "[8000,10000]")
	same(t, "a second event for that gap", s.Tick(service, everyone), nil)
}

func TestDaysKeepTheirDeadlineUnlessItPassedInAGap(t *testing.T) {
	s := newRoom(t, `"game":"dice","days":3`)
	s.store(s.Ready(0, "", nil))
	s.store(s.Start(must(s.Ready(1, "", nil)), func(string) bool { return false }, s.now), nil)
	s.now += day.Milliseconds()
	same(t, "an event for a gap before the deadline", s.Tick(Service{Now: s.now, Gap: s.now, Served: s.now}, everyone), nil)
	s.store(Resume(), nil) // as follows an append that is in doubt
	s.wantState(0, "days,clock_ms", "3,172800000")

	s.now += 5 * day.Milliseconds()
	s.store(s.Tick(Service{Now: s.now, Gap: s.now - 60_000, Served: s.now}, everyone), nil)
	s.wantState(0, "clock_ms", "3540000")
	s.after(59 * time.Minute)
	s.wantRecord("format,days,reason", `1,3,"timeout"`)
}

func TestAGameMayMakeATimeoutADraw(t *testing.T) {
	s := startRace(t, ``, raceDef{})
	for _, move := range [][2]int{{0, 2}, {1, 1}, {0, 1}, {1, 1}} {
		s.store(s.move(move[0], move[1]))
	}
	s.after(time.Minute)
	s.wantRecord("format,results,reason,ranks,ending", `2,["draw","draw"],"timeout",[1,1]`)
}
