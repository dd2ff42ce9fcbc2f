package poker

import (
	"testing"

	"github.com/parlor/parlor/games"
)

func TestEachAllInWinsOnlyWhatItCovered(t *testing.T) {
	s := newScene(t, "", 50, 200, 500, 1000).play("3:1000 0:call 1:call 2:call").wantShown(0, 1, 2, 3)
	for _, cards := range []int{0, 3, 4} {
		want(t, "the cards on the table", len(s.seen().Board), cards)
		want(t, "the banner", banner(s.seen(), s.Turn()), "All in")
		s.play("wait")
	}
	s.wantEnd(200, 450, 600, 500)
	want(t, "the pots", s.seen().Pots, []pot{
		{200, []int{0, 1, 2, 3}, []share{{0, 200}}}, {450, []int{1, 2, 3}, []share{{1, 450}}}, {600, []int{2, 3}, []share{{2, 600}}},
	})
	want(t, "the results", s.Results(), []games.Result{games.Won, games.Won, games.Won, games.Lost})
	want(t, "the scores", s.Scores(), []games.Score{{Points: 150, Rank: -150}, {Points: 250, Rank: -250}, {Points: 100, Rank: -100}, {Points: -500, Rank: 501}})
}

func TestFoldedChipsMakeNoSidePot(t *testing.T) {
	s := newScene(t, "", 1000, 1000, 1000, 1000).play("3:30 0:call 1:fold 2:fold")
	want(t, "the pots", s.seen().Pots, []pot{{75, []int{0, 3}, []share{}}})
}

func TestOddChipsGoToTheWinnersNearestTheButtonsLeft(t *testing.T) {
	const royalBoard = "2C 3C 2D 3D 2H 3H 4C 4D AS KS QS JS TS"
	newScene(t, royalBoard, 1000, 1000, 1000, 1000).play("3:call 0:call 1:fold 2:check").checkDown().wantShown(0, 2, 3).wantEnd(1001, 995, 1002, 1002)

	s := newScene(t, royalBoard, 1000, 1000, 1000, 1000).play("3:fold 0:fold 1:call 2:check").checkDown()
	want(t, "the results", s.Results(), []games.Result{games.Lost, games.Draw, games.Draw, games.Lost})
}

func TestABeatenHandIsMucked(t *testing.T) {
	const toTheRiver = "0:call 1:call 2:check 1:check 2:check 0:check 1:check 2:check 0:check "
	hand := func(river string) scene { return newScene(t, "", 1000, 1000, 1000).play(toTheRiver + river) }

	s := hand("1:check 2:check 0:check").wantShown(0, 1).wantEnd(1020, 990, 990)
	want(t, "what they did", s.seen().Did, []action{check, check, muck})
	hand("1:check 2:10 0:call 1:call").wantShown(0, 2)
	hand("1:10 2:call 0:20 1:call 2:call").wantShown(0)
}

func TestARaiseBeforeTheRiverDoesNotShowFirst(t *testing.T) {
	newScene(t, "", 1000, 1000).play("0:50 1:call").checkDown().wantShown(0, 1)
}

func TestAllShowOnceAnAllInIsCalledAndTheBettingIsOver(t *testing.T) {
	s := newScene(t, "", 50, 1000, 1000).play("0:50 1:call 2:call 1:100 2:call").wantShown()
	s.checkDown().wantShown(0, 1, 2).wantEnd(150, 1050, 850)
}

func TestResigningFolds(t *testing.T) {
	for _, c := range []struct {
		name, steps string
		stacks      []int
	}{
		{"in turn", "0:resign 1:fold", []int{100, 995, 1005}},
		{"out of turn", "2:resign 1:resign", []int{115, 995, 990}},
		{"after a raise, which still has to be called", "0:50 0:resign 1:call 2:fold", []int{50, 1060, 990}},
		{"after a raise that nobody calls", "0:50 0:resign 1:fold", []int{50, 995, 1055}},
		{"while all in", "0:100 1:call 2:fold wait 0:resign", []int{0, 1110, 990}},
		{"with the best hand of three", "0:100 1:1000 2:call 0:resign wait wait wait", []int{0, 2100, 0}},
		{"when the side pot has nobody else", "0:100 1:1000 2:call 1:resign 2:resign", []int{300, 0, 1800}},
	} {
		t.Run(c.name, func(t *testing.T) { newScene(t, "", 100, 1000, 1000).play(c.steps).wantEnd(c.stacks...) })
	}
}

func TestTheLastTwoResigningAtOnceLoseNoChip(t *testing.T) {
	newScene(t, "", 1000, 1000).play("0:resign 1:resign").wantEnd(995, 1005)
}
