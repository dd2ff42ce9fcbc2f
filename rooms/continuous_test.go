package rooms

import (
	"strings"
	"testing"
	"time"
)

const anteRoom = `"game":"ante"`

// payInTurn has these players pay, each once it is their turn, which ends the match.
func payInTurn(players ...*guest) {
	players[0].n.t.Helper()
	for _, g := range players {
		g.sees("you.moves.0", "pay")
		g.play("pay").want("ok")
	}
	for _, g := range players {
		g.sees("phase", finished)
	}
}

func TestAnEveningWithALatecomerAndARestart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := seatTwo(n, n, anteRoom)
		ada.ask("begin", "").want("ok")
		first := ada.latest("state", "match").Str
		sam := n.guest("Sam")
		sam.join(code).want("ok")
		sam.seesNow("[empty,you.moves,view.viewer]", "[[2],-1]")
		payInTurn(ada, lin)
		sam.ask("ready", `"salt":"sam"`).want("ok")
		pass(4 * time.Second)
		lin.ask("pause", "").want("ok")
		payInTurn(ada, lin, sam)
		same(t, "the second record", sam.verified().Get("[sitting,salts,carried]").Raw, `["`+first+`",["","","sam"],{"table":2,"seats":[99,99,null]}]`)

		n.restart(time.Minute)
		ada, lin = n.guest("Ada"), n.guest("Lin")
		ada.join(code).want("ok")
		lin.join(code).want("ok")
		pass(time.Minute)
		ada.seesNow("[phase,next_ms]", `["finished"]`)
		lin.ask("pause", `"on":false`).want("ok")
		ada.seesNow("next_ms", "4000")
		pass(4 * time.Second)
		ada.seesNow("[phase,empty,view.pot,view.chips]", `["playing",[2],5,[98,98,0]]`)
	})
}

func TestAForgottenTableStopsByItself(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada := n.guest("Ada")
		ada.create(anteRoom + `,"bots":2,"clock":10`)
		startMatch(ada)
		pass(time.Hour)
		ada.seesNow("[phase,next_ms,seats.0.paused]", `["finished",true]`)
		same(t, "the matches that were played", len(n.endings()), 1)
	})
}

// spent is a guest who may start no more matches.
type spent struct{ *guest }

func (spent) CountStart() error { return errOutage }

func TestTheLimitOnStartsHoldsOnlyForATablesFirstMatch(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		ada, lin, _ := seatTwo(n, n, anteRoom)
		lin.visit.guest = spent{lin}
		lin.ask("begin", "").want("unavailable")
		ada.ask("begin", "").want("ok")
		payInTurn(ada, lin)
		lin.ask("ready", "").want("ok")
	})
}

func TestAQuickMatchOfAContinuousGameGoesOnAndCounts(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, _ := pairFor(n, anteRoom)
		startMatch(ada, lin)
		ada.ask("resign", "").want("ok")
		payInTurn(lin)
		pass(4 * time.Second)
		payInTurn(ada, lin)
		n.mu.Lock()
		defer n.mu.Unlock()
		same(t, "whether the second match counts", n.counted[ada.latest("state", "match").Str], true)
	})
}

func TestAnErasureFindsWhatARoomHasKept(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, anteRoom+`,"seats":2`)
		payInTurn(ada, lin)
		lin.ask("leave", "").want("ok")
		n.guest("Sam").join(code).want("ok")
		pass(4 * time.Second)
		keeps := func() bool { return strings.Contains(string(n.entries(code)[0].Data), "pLin") }
		same(t, "whether the room keeps Lin's chips", keeps(), true)
		n.erase("pLin")
		same(t, "whether it does after the erasure", keeps(), false)
	})
}
