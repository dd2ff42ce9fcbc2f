package poker

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestPlayStartsAfterTheBigBlindAndThenAfterTheButton(t *testing.T) {
	s := newScene(t, "", 1000, 1000, 1000, 1000)
	want(t, "the blinds", s.seen().Bets, []int{0, 5, 10, 0})
	s.wantMoves(3, `["fold","call",{"raise":20},{"raise":1000}]`).play("3:call 0:call 1:call")
	s.wantMoves(2, `["fold","check",{"raise":20},{"raise":1000}]`).play("2:check")
	want(t, "the flop", s.seen().Board, list("2C 3D 7C"))
	want(t, "the pot", s.seen().Pot, 40)
	s.wantMoves(1, `["fold","check",{"raise":10},{"raise":990}]`).checkDown().wantEnd(1030, 990, 990, 990)
}

func TestOfTwoTheButtonPaysTheSmallBlindAndActsFirstOnlyBeforeTheFlop(t *testing.T) {
	s := newScene(t, "", 0, 1000, 0, 1000)
	want(t, "the button", s.seen().Button, 1)
	want(t, "the blinds", s.seen().Bets, []int{0, 5, 0, 10})
	s.play("1:call 3:check 3:check 1:check 3:check 1:check 3:check 1:check").wantEnd(0, 1010, 0, 990)
}

func TestARaiseIsAtLeastTheLastOneOfItsRound(t *testing.T) {
	s := newScene(t, "", 1000, 1000, 1000).play("0:35")
	s.wantMoves(1, `["fold","call",{"raise":60},{"raise":1000}]`).play("1:100")
	s.wantMoves(2, `["fold","call",{"raise":165},{"raise":1000}]`).play("2:call 0:call")
	s.wantMoves(1, `["fold","check",{"raise":10},{"raise":900}]`)
}

func TestAShortAllInReopensTheBettingOnlyForThoseWhoHaveNotActed(t *testing.T) {
	s := newScene(t, "", 1000, 130, 1000).play("0:100")
	s.wantMoves(1, `["fold","call",{"raise":130}]`).play("1:130")
	s.wantMoves(2, `["fold","call",{"raise":220},{"raise":1000}]`).play("2:call")
	s.wantMoves(0, `["fold","call"]`)
	want(t, "why", s.Why(0, raiseTo(500)), "an all-in of less than a full raise does not let you raise again")
}

func TestShortAllInsThatAddUpToARaiseReopenTheBetting(t *testing.T) {
	s := newScene(t, "", 190, 1000, 1000, 1000, 150).play("3:100 4:150 0:190 1:call 2:fold")
	s.wantMoves(3, `["fold","call",{"raise":280},{"raise":1000}]`)
}

func TestAnAllInBetUnderTheBlindDoesNotLetWhoeverCheckedRaise(t *testing.T) {
	s := newScene(t, "", 1000, 1000, 14).play("0:call 1:call 2:check 1:check 2:4")
	s.wantMoves(0, `["fold","call",{"raise":14},{"raise":990}]`).play("0:call").wantMoves(1, `["fold","call"]`)
}

func TestAShortBigBlindStillCostsAWholeOneToCall(t *testing.T) {
	s := newScene(t, "AS AH KS KH QS QH QC 3D 7C 8D 4S", 1000, 1000, 3).play("0:call 1:call")
	want(t, "the pots", s.seen().Pots, []pot{{9, []int{0, 1, 2}, []share{}}, {14, []int{0, 1}, []share{}}})
	s.checkDown().wantEnd(1004, 990, 9)
}

func TestBlindsThatLeaveNothingToDecideAreDealtOut(t *testing.T) {
	newScene(t, "", 1000, 3).wantShown(0, 1).play("wait wait wait").wantEnd(1003, 0)
	newScene(t, "", 4, 1000).play("wait wait wait").wantEnd(8, 996)

	s := newScene(t, "", 1000, 7).wantMoves(0, `["fold","call"]`)
	want(t, "the call", s.seen().Call, 2)
}

func TestWhatNobodyCallsGoesBack(t *testing.T) {
	s := newScene(t, "", 1000, 1000, 1000).play("0:300 1:fold 2:fold").wantEnd(1015, 995, 990).wantShown()
	want(t, "returned", s.seen().Returned, []int{290, 0, 0})
	want(t, "the pots", s.seen().Pots, []pot{{25, []int{0}, []share{{0, 25}}}})

	s = newScene(t, "", 1000, 200).play("0:1000 1:call")
	want(t, "the stacks before the board", s.seen().Stacks, []int{800, 0})
}

func TestAWarOfSmallRaisesEnds(t *testing.T) {
	s := newScene(t, "", 1_000_000, 1_000_000)
	for n := range 2 * maxRaises {
		s.play(fmt.Sprintf("%d:%d", n%2, 20+10*n))
	}
	s.wantMoves(0, `["fold","call",{"raise":1000000}]`)
}

func TestTheClockChecksOrElseFolds(t *testing.T) {
	s := newScene(t, "", 1000, 1000)
	facingABet, _ := s.Default(0)
	free, _ := s.play("0:call").Default(1)
	want(t, "the default moves", []move{facingABet, free}, []move{{action: fold}, {action: check}})
}

func TestARefusalSaysWhy(t *testing.T) {
	for _, c := range []struct{ steps, move, why string }{
		{"", "check", "there is a bet to call, so you cannot check"},
		{"0:call 1:call", "call", "there is no bet to call, but you can check"},
		{"", "19", "you must raise to at least 20"},
		{"", "-20", "you must raise to at least 20"},
		{"", "501", "you can raise to at most 500"},
		{"0:100", "100", "you have too few chips to raise"},
		{"0:500 1:fold", "1000", "everyone else is all in, so you cannot raise"},
		{"", "muck", `a move is "fold", "check", "call" or {"raise": TO}`},
	} {
		s := newScene(t, "", 500, 100, 1000).play(c.steps)
		want(t, c.move+" after "+c.steps, s.Why(s.Turn()[0], parsed(c.move)), c.why)
	}
}

func TestOnlyAWordOrAWholeRaiseIsAMove(t *testing.T) {
	for _, text := range []string{`"raise"`, `{}`, `{"raise":null}`, `{"raise":"20"}`, `{"raise":20.5}`, `{"raise":1e30}`, `{"bet":20}`, `{"raise":20,"fold":1}`, `20`, `["fold"]`} {
		var mv move
		if json.Unmarshal([]byte(text), &mv) == nil {
			t.Errorf("%s is read as %v", text, mv)
		}
	}
}
