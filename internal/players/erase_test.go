package players

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func (s *scene) erase(mark erasure.Mark) {
	s.t.Helper()
	testbed.Must(s.t, errors.Join(s.Erase(s.t.Context(), mark), s.archive.Erase(s.t.Context(), mark)))
}

func (s *scene) markOf(player string) erasure.Mark {
	return erasure.Mark{Player: player, At: s.shared.Now()}
}

func (s *scene) wantErased(player string) {
	s.t.Helper()
	held := fmt.Sprintf("%s %v %v", storetest.Got(s.shared.Get(profileKey(player))), storetest.Got(s.Best("game")), storetest.Got(s.Leaderboard("game")))
	storetest.Same(s.t, "whether "+held+" names "+player, strings.Contains(strings.ToLower(held), player), false)
	storetest.Same(s.t, "the points of the chart", s.lines(chartIndex("game", player)), 0)
	storetest.Same(s.t, "the error for the page", storetest.ErrorOf(s.Player(player)), errNoPlayer)
}

func TestErasureGoesOnAfterACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(step int, node *Players) error {
			ada := fmt.Sprint("ada", step)
			s.play(s.ended(time.Minute, ada, "lin"))
			code, mark := storetest.Got(s.Link(ada, Identity{"token", "Ada"})), s.markOf(ada)
			mark.At += 1000 // since the store's clock may be corrected
			err := node.Erase(t.Context(), mark)
			s.erase(mark)
			s.wantErased(ada)
			_, _, errLink := s.Redeem(code)
			storetest.Same(t, "the error for her link", errLink, ErrBadLink)
			storetest.Same(t, "her opponent's matches", storetest.Got(s.Rating("lin", "game")).Played, s.matches)
			return err
		})
	})
}

func TestAPointThatIsWrittenDuringAnErasureGoesInItsSecondPass(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(time.Minute, "ada", "lin"))
		point, mark := storetest.Got(s.Chart("ada", "game"))[0], s.markOf("ada")
		s.erase(mark)
		testbed.Must(t, s.shared.Write(store.Batch{Add: chartLines("game", "ada", point)}))
		storetest.Same(t, "the points that are shown meanwhile", len(storetest.Got(s.Chart("ada", "game"))), 0)
		s.erase(mark)
		s.wantErased("ada")
	})
}

func TestAMatchThatEndsAfterAnErasureCountsOnlyForTheOthers(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m, mark := s.ended(time.Minute, "lin", "ada"), s.markOf("ada")
		s.erase(mark)
		m.Ended = mark.At + 1
		testbed.Must(t, errors.Join(s.MatchEnded(m), s.AddTally("game", Standing{"ada", "ADA", Tally{Won: 1}}, mark.At, "mark")))
		s.wantErased("ada")
		storetest.Same(t, "the ratings", s.rating("lin")+s.rating("ada"), firstWin+newcomer)
		storetest.Same(t, "her change", storetest.Got(s.Changes(m.Match))[1], (*Change)(nil))
	})
}

func TestAnErasureSparesWhatCameAfterIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(time.Hour, "lin", "ada"))
		mark := erasure.Mark{Player: "ada", At: s.shared.Now() - 1000}
		s.erase(mark)
		s.play(s.ended(0, "ada", "kim"))
		code := storetest.Got(s.Link("ada", Identity{"token", "Ada"}))
		s.erase(mark)
		storetest.Same(t, "her rating and standing", s.rating("ada")+s.tally("ada"), firstWin+"{1 0 0}")
		storetest.Same(t, "her points", len(storetest.Got(s.Chart("ada", "game"))), 1)
		who, _, err := s.Redeem(code)
		storetest.Reads(t, "her link", []any{who, err}, "[{token Ada} <nil>]")
	})
}

func TestAnErasureThatIsCarriedOutLateSparesWhatCameAfterIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(time.Hour, "lin", "ada"))
		mark := erasure.Mark{Player: "ada", At: s.shared.Now() - 1000}
		stored := store.Document{Key: erasure.MarkKey("ada"), Data: []byte(store.Stamp(mark.At))}
		testbed.Must(t, s.shared.Write(store.Batch{Documents: []store.Document{stored}}))
		s.play(s.ended(0, "ada", "kim"))
		s.erase(mark)
		storetest.Same(t, "her rating and standing", s.rating("ada")+s.tally("ada"), firstWin+"{1 0 0}")
		storetest.Same(t, "her points", len(storetest.Got(s.Chart("ada", "game"))), 1)
	})
}

func TestAHelloThatAnErasureOvertakesStoresNoName(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(time.Minute, "ada", "lin"))
		late := nodeOn(storetest.Overtaken{Store: s.shared, By: sync.OnceFunc(func() { s.erase(s.markOf("ada")) })}, 0)
		testbed.Must(t, late.Greeted(protocol.Player{ID: "ada", Name: "Ada"}, s.shared.Now(), false))
		testbed.Must(t, s.Greeted(protocol.Player{ID: "ada", Name: "Ada"}, s.shared.Now(), false))
		s.wantErased("ada")
	})
}
