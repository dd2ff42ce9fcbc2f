package players

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestPublicAndPrivateMatchesArePagedAsOneHistory(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		var all, shown []string
		var filing errgroup.Group
		now := s.shared.Now()
		for i := range 150 {
			m := s.ended(0, "ada", "lin")
			m.Ended = now + int64(i/4) // so a page ends among matches that ended together
			f := private(m)
			if all = append(all, m.Match); i%3 == 0 && i < 90 || i >= 120 {
				f, shown = public(m), append(shown, m.Match)
			}
			filing.Go(func() error { return s.File(f) })
		}
		testbed.Must(t, filing.Wait())
		for withPrivate, want := range map[bool][]string{true: all, false: shown} {
			var matches []string
			for cursor, left := "", len(want); left > 0; left -= store.PageSize {
				page := got(s.History("ada", cursor, withPrivate))
				same(t, "a page's length", len(page.Matches), min(left, store.PageSize))
				same(t, "whether it has a next", page.Next != "", left > store.PageSize)
				for _, m := range page.Matches {
					matches = append(matches, m.Match)
				}
				cursor = page.Next
			}
			slices.Reverse(matches)
			same(t, "the matches", matches, want)
		}
	})
}

// fileAsReleased leaves a private match in nobody's history.
func (s *scene) fileAsReleased(m Match) error {
	return cmp.Or(s.shared.File(private(m)), s.shared.Index(private(m).PrivateLines(), nil))
}

func TestTheFirstReleasesPrivateMatchesAreListedThroughCrashes(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		var filing errgroup.Group
		for range adoptBatch + 5 {
			m := s.ended(time.Hour, "ada", "lin")
			filing.Go(func() error { return s.fileAsReleased(m) })
		}
		testbed.Must(t, filing.Wait())
		s.crashAtEachStep(func(_ int, node *Players) (err error) {
			for err == nil && !node.adoptionOver.Load() {
				err = node.Adopt()
			}
			return err
		})
		same(t, "her matches", len(s.listed("ada")), s.matches)
	})
}

func TestAMatchThatIsBeingPrunedIsNotListed(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.Store.Keep = week
		testbed.Must(t, cmp.Or(s.fileAsReleased(s.ended(2*week, "ada")), s.fileAsReleased(s.ended(time.Hour, "ada")), s.Adopt()))
		same(t, "her matches", len(s.listed("ada")), 1)
	})
}

func TestAMatchThatTheFirstReleaseFilesOutOfOrderIsListed(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		gone := false
		s.ReleasedGone = func() bool { return gone }
		testbed.Must(t, cmp.Or(s.fileAsReleased(s.ended(time.Hour, "ada")), s.fileAsReleased(s.ended(-time.Minute, "ada")), s.Adopt()))
		testbed.Must(t, s.fileAsReleased(s.ended(0, "ada")))
		gone = true
		testbed.Must(t, s.Adopt())
		same(t, "her matches", len(s.listed("ada")), 3)
	})
}

func TestNoReadHidesAFailureOfTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(0, "ada", "lin"))
		testbed.Must(t, s.File(private(s.ended(0, "kim", "joe"))))
		for _, read := range []func(*Players) (any, error){
			func(p *Players) (any, error) { return p.Player("kim") },
			func(p *Players) (any, error) { return p.History("ada", "", true) },
			func(p *Players) (any, error) { return p.Best("chess") },
			func(p *Players) (any, error) { return p.Chart("ada", "chess") },
			func(p *Players) (any, error) { return p.Leaderboard("chess") },
		} {
			s.crashAtEachStep(func(_ int, node *Players) error {
				answer, err := read(node)
				if err == nil {
					same(t, "the answer", answer, got(read(s.Players)))
				}
				return err
			})
		}
	})
}

func TestKeepDropsWhatIdlePlayersLeft(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		old, recent := s.play(s.ended(3*week, "ada", "lin")), s.ended(0, "ada", "kim")
		recent.Game, s.Store.Keep = "hearts", week
		s.play(recent)
		s.crashAtEachStep(func(_ int, node *Players) error {
			node.Store.Keep = week
			return errorOf(node.Store.Prune())
		})
		same(t, "the documents of the idle player and the old match", fmt.Sprintf("%s", got(s.shared.Get(profileKey(alias("lin")), ratedKey(old.Match)))), "[ ]")
		for _, index := range []string{boardIndex("chess"), chartIndex("chess", alias("ada"))} {
			same(t, "the lines of "+index, len(got(s.shared.Lines(index, "", 9))), 0)
		}
		same(t, "how many ratings the active player has stored", len(got(s.profile("ada")).Ratings), 1)
		same(t, "the other game's leaderboard", len(got(s.Best("hearts"))), 2)
	})
}

func TestAHelloThatAnErasureOvertakesStoresNoName(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		testbed.Must(t, s.File(public(s.ended(0, "ada", "lin"))))
		testbed.Must(t, nodeOn(meanwhile{s.shared, func() { s.mark("ada") }}).Greeted(protocol.Player{ID: "ada", Name: "Ada"}, false))
		same(t, "the stored name", got(s.profile("ada")).Name, "")
	})
}

// meanwhile has something happen as a history is read.
type meanwhile struct {
	store.Store
	happen func()
}

func (m meanwhile) History(player, before string, n int) ([]string, error) {
	defer m.happen()
	return m.Store.History(player, before, n)
}

func TestOnlyOneOfTwoDevicesCanUseALink(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		code := got(s.Link(Identity{"token", "Ada"}))
		_, second, err := s.Redeem(code)
		testbed.Must(t, err)
		s.crashAtEachStep(func(_ int, node *Players) error {
			_, use, err := node.Redeem(code)
			if err != nil {
				return err
			}
			return use()
		})
		same(t, "the second device's error", second(), ErrBadLink)
	})
}
