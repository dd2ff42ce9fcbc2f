package players

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestNoReadHidesAFailureOfTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(0, "ada", "lin"))
		for _, read := range []func(*Players) (any, error){
			func(p *Players) (any, error) { return p.Player("ada") },
			func(p *Players) (any, error) { return p.Best("game") },
			func(p *Players) (any, error) { return p.Chart("ada", "game") },
			func(p *Players) (any, error) { return p.Leaderboard("game") },
		} {
			s.crashAtEachStep(func(_ int, node *Players) error {
				answer, err := read(node)
				if err == nil {
					storetest.Same(t, "the answer", string(protocol.Encode(answer)), string(protocol.Encode(storetest.Got(read(s.Players)))))
				}
				return err
			})
		}
	})
}

func TestKeepDropsWhatIdlePlayersLeft(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		old, recent := s.play(s.ended(3*week, "ada", "lin")), s.ended(0, "ada", "kim")
		recent.Game, s.Players = "other", nodeOn(s.shared, week)
		s.play(recent)
		storetest.CrashAtEachStep(t, s.shared, func(_ int, doomed store.Store) error { return storetest.ErrorOf(nodeOn(doomed, week).archive.Prune()) })
		s.play(old)
		storetest.Reads(t, "the documents of the idle player and the old match", storetest.Got(s.shared.Get(profileKey("lin"), ratedKey(old.Match))), "[[] []]")
		for _, index := range []string{ratingsIndex("game"), winsIndex("game"), chartIndex("game", "ada")} {
			storetest.Same(t, "the lines of "+index, s.lines(index), 0)
		}
		active := storetest.Got(s.profile("ada"))
		storetest.Reads(t, "how many ratings and standings the active player has", []int{len(active.Ratings), len(active.Standings)}, "[1 1]")
		storetest.Same(t, "the other game's leaderboard", len(storetest.Got(s.Best("other"))), 2)
	})
}

func TestAnOldDateThatACrashLeftPrunesNoActivePlayer(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(step int, node *Players) error {
			ada := fmt.Sprint("ada", step)
			old, drawn := s.ended(3*week, ada), s.ended(0, ada)
			old.Rated, drawn.Rated, drawn.Results = false, false, draw[:1]
			s.play(old)
			err := node.MatchEnded(drawn)
			s.play(drawn)
			storetest.Got(nodeOn(s.shared, week).archive.Prune())
			storetest.Same(t, "the length of the leaderboard", len(storetest.Got(s.Leaderboard("game"))), step+1)
			return err
		})
	})
}

// meanwhile has something happen just after an index is read.
type meanwhile struct {
	store.Store
	happen func()
}

func (m meanwhile) Lines(index string, part store.Range) ([]string, error) {
	defer m.happen()
	return m.Store.Lines(index, part)
}

func TestPlayersWhoFinishAMatchAsTheBoardIsReadStayOnIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		play := func() { s.play(s.ended(0, "ada", "lin")) }
		play()
		storetest.Reads(t, "the board", storetest.Got(nodeOn(meanwhile{s.shared, play}, 0).Leaderboard("game")), "[{ada ADA {2 0 0}} {lin LIN {0 2 0}}]")
	})
}

func TestAHelloRenamesOnlyThoseWhoHavePlayed(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		friendly := s.ended(0, "kim", "joe")
		friendly.Rated, friendly.Counted = false, false
		s.play(friendly)
		s.play(s.ended(0, "ada", "lin"))
		var names []string
		for _, id := range []string{"ada", "kim", "seated", "stranger"} {
			testbed.Must(t, s.Greeted(protocol.Player{ID: id, Name: "New"}, s.shared.Now(), id == "seated"))
			names = append(names, storetest.Got(s.profile(id)).Name)
		}
		storetest.Same(t, "the stored names", names, []string{"New", "New", "New", ""})
		storetest.Same(t, "the names that are shown", storetest.Got(s.Leaderboard("game"))[0].Name+storetest.Got(s.Best("game"))[0].Name+storetest.Got(s.Player("joe")).Name, "NewNewJOE")
		storetest.Same(t, "the error for one who has finished no match", storetest.ErrorOf(s.Player("seated")), errNoPlayer)
	})
}

func TestOnlyOneOfTwoDevicesCanUseALink(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		code := storetest.Got(s.Link("ada", Identity{"token", "Ada"}))
		_, second, err := s.Redeem(code)
		testbed.Must(t, err)
		s.crashAtEachStep(func(_ int, node *Players) error {
			_, use, err := node.Redeem(code)
			if err != nil {
				return err
			}
			return use()
		})
		storetest.Same(t, "the second device's error", second(), ErrBadLink)
	})
}
