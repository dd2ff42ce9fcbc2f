package rooms

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed/toys"
)

// play makes a move with the number that the guest was last shown.
func (g *guest) play(move string) outcome { return g.move(int(g.latest("state", "you.n").Int()), move) }

func TestWaitsRunWithNobodyThereAndStartAfreshAfterARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, `"game":"poll","clock":0`)
		ada.play("yes").want("ok")
		pass(15 * time.Second)
		n.restart(time.Minute)
		lin = n.guest(lin.player.Name)
		lin.join(code).want("ok")
		lin.seesNow("[view.stage,wait_ms]", "[1,20000]")
		lin.play("yes").want("ok")
		lin.visit.End()
		n.restart(time.Minute)
		pass(2 * time.Minute)
		same(t, "the matches that have ended", len(n.endings()), 1)
		record := lin.verified()
		same(t, "the end", record.Get("[reason,view.votes]").Raw, `["played",[0,1]]`)
	})
}

func TestAMoveAfterItsWaitDoesNotCount(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := startTwo(n, n, `"game":"poll"`)
		ada.play("yes").want("ok")
		pass(toys.PollWait + toys.PollRest)
		lin.move(0, "yes").want("stale_move")
		lin.seesNow("view", `{"stage":3,"votes":[0,0]}`)
	})
}

// idle only ever waits.
type idle struct{}

func (idle) Turn() []int                 { return nil }
func (idle) Moves(int) []int             { return nil }
func (idle) Apply(int, int, *games.Rand) {}
func (idle) View(games.Viewer) int       { return 0 }
func (idle) Results() []games.Result     { return nil }
func (idle) Wait() games.Wait            { return games.Wait{Length: time.Millisecond} }
func (idle) Elapse(*games.Rand)          {}

var idleGame = games.Define(games.Def[int, int]{
	ID: "idle", Title: "Idle", New: func(games.Setup, *games.Rand) games.State[int, int] { return idle{} },
})

func TestAMatchThatOnlyWaitsComesToAnEnd(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, _ := startTwo(n, n, `"game":"idle"`)
		pass(time.Hour)
		same(t, "why Ada left", ada.latest("left", "reason").Str, protocol.LeftFailed)
	})
}

func (g *guest) stateBytes() (n int) {
	for _, state := range g.received("state") {
		n += len(state.Raw)
	}
	return n
}

func TestSixtyPlayersAreSentLittleAndShownTheirOwnMovesAtOnce(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		host, class := n.guest("Host"), make([]*guest, 60)
		code := host.create(`"game":"poll","seats":60,"sit":false,"host":true`)
		for i := range class {
			class[i] = n.guest(fmt.Sprintf("Pupil with a long name%02d", i))
			class[i].join(code).want("ok")
			class[i].ask("ready", "").want("ok")
			class[i].seesNow("you.seat", strconv.Itoa(i))
		}
		class[0].play("yes").want("ok")
		before := make([]int, len(class))
		for i, pupil := range class {
			pupil.seesNow("view.stage", "1")
			before[i] = pupil.stateBytes()
		}
		for i, pupil := range class[:50] {
			pass(200 * time.Millisecond)
			pupil.play("yes").want("ok")
			pupil.seesNow(fmt.Sprint("view.votes.", i), "1")
			host.seesNow(fmt.Sprint("view.votes.", i), "1")
		}
		pass(9 * time.Second)
		class[59].seesNow("view.votes.#(==1)#|#", "50") // what was held back has come by itself
		pass(time.Second + toys.PollRest)
		most := 0
		for i, pupil := range class {
			pupil.seesNow("view.stage", "3")
			most = max(most, pupil.stateBytes()-before[i])
		}
		t.Logf("a round takes %d bytes at most", most)
		same(t, "whether a round takes under 40 KB", most < 40_000, true)
	})
}
