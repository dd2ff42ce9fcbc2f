package players

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

// mark is the part of Erase that the rest follows from, without its wait.
func (s *scene) mark(player string) {
	now := s.shared.Now()
	got(documents.Update(s.Store, profileKey(alias(player)), func(stored *profile) int64 { *stored = profile{Erased: now}; return now }))
}

// wantErased reads the store itself, where no mark hides anything.
func (s *scene) wantErased(player string) {
	s.t.Helper()
	var held strings.Builder
	fmt.Fprint(&held, got(s.shared.Leaderboard("chess", store.BoardSize)))
	for _, f := range got(s.shared.Filings("", 1000)) {
		fmt.Fprintf(&held, "\n%v %v %s %s", f.Listed, f.Counted, f.Record, got(s.shared.Filing(f.Place())).Summary)
	}
	if strings.Contains(strings.ToLower(held.String()), player) {
		s.t.Fatalf("%s is in the archive: %s", player, held.String())
	}
	same(s.t, player+"'s matches and points", len(s.listed(player))+len(got(s.shared.Lines(chartIndex("chess", alias(player)), "", 9))), 0)
}

func TestErasureGoesOnAfterACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(step int, node *Players) error {
			ada := fmt.Sprint("ada", step)
			s.play(s.ended(0, ada, "lin"))
			testbed.Must(t, s.File(private(s.ended(0, "lin", ada))))
			s.mark(ada)
			_, err := node.erase(ada)
			got(s.erase(ada))
			s.wantErased(ada)
			same(t, "her opponent's matches", len(s.listed("lin")), s.matches)
			return err
		})
	})
}

func TestNoReadNamesAPlayerWhoseErasureIsUnderWay(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.play(s.ended(0, "ada", "lin"))
		testbed.Must(t, s.Erase("ada"))
		same(t, "the error for her page", errorOf(s.Player("ada")), errNoPlayer)
		testbed.Must(t, s.Greeted(protocol.Player{ID: "ada", Name: "ADA"}, false))
		read := fmt.Sprint(got(s.profile("ada")), string(got(s.Record(m.Match))), got(s.History("lin", "", true)), got(s.Best("chess")))
		same(t, "whether "+read+" names her", strings.Contains(strings.ToLower(read), "ada"), false)
		same(t, "her matches and points", len(got(s.History("ada", "", true)).Matches)+len(got(s.Chart("ada", "chess"))), 0)
	})
}

func TestAMatchThatIsFiledAgainDoesNotHideFromAnErasure(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.play(s.ended(0, "lin", "sue"))
		s.mark("sue")
		s.play(m)
		same(t, "her opponent's matches meanwhile", len(got(s.History("lin", "", false)).Matches), 1)
		got(s.erase("sue"))
		s.play(m)
		s.wantErased("sue")
		same(t, "her opponent's lines", len(got(s.shared.History("lin", "", 9))), 1)
	})
}

func TestTwoPlayersOfAMatchAreErasedAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(0, "kim", "ada", "lin"))
		filedAgain := s.play(s.ended(0, "ada", "lin"))
		s.mark("ada")
		s.mark("lin")
		s.play(filedAgain)
		got(s.erase("ada"))
		got(s.erase("lin"))
		s.wantErased("ada")
		s.wantErased("lin")

		for range 5 {
			s.play(s.ended(0, "kim", "sue", "joe"))
		}
		var nodes errgroup.Group
		for _, player := range []string{"sue", "joe"} {
			nodes.Go(func() error { s.mark(player); return errorOf(s.erase(player)) })
		}
		testbed.Must(t, nodes.Wait())
		testbed.Must(t, cmp.Or(errorOf(s.erase("sue")), errorOf(s.erase("joe")))) // the second look
		s.wantErased("sue")
		s.wantErased("joe")
		same(t, "the third player's lines", len(got(s.shared.History("kim", "", 99))), 6)
	})
}

func TestANameThatIsWrittenBackDuringItsErasureIsErasedAgain(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		amended, filed := public(s.play(s.ended(0, "joe", "sue", "kim"))), private(s.ended(0, "kim", "ada"))
		testbed.Must(t, s.File(filed))
		s.mark("sue")
		testbed.Must(t, s.honourErasures(&amended))
		for player, staleWrite := range map[string]func() error{
			"joe": func() error { return s.shared.Amend(amended) },
			"ada": func() error { return s.shared.File(filed) },
		} {
			s.mark(player)
			got(nodeOn(overtaken{s.shared, sync.OnceValue(staleWrite)}).erase(player))
			s.wantErased(player)
		}
		kept := got(s.shared.Filing(amended.Place()))
		same(t, "the summary in the third player's history", string(kept.Summary), string(kept.Record))
	})
}

// overtaken is the store as a node has it whose Unlist comes just after another node's write.
type overtaken struct {
	store.Store
	write func() error
}

func (o overtaken) Unlist(player, place string) error {
	return cmp.Or(o.write(), o.Store.Unlist(player, place))
}

func TestAMatchThatEndsAfterAnErasureCountsOnlyForTheOthers(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.ended(time.Minute, "lin", "ada")
		s.mark("ada")
		m.Ended = s.shared.Now() + 1
		s.play(m)
		s.wantErased("ada")
		same(t, "the ratings", s.rating("lin")+s.rating("ada"), firstWin+newcomer)
		same(t, "her change", got(s.Changes(m.Match))[1], (*Change)(nil))
	})
}

func TestAnErasureSparesWhatCameAfterIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		for range eraseBatch + 1 {
			testbed.Must(t, s.shared.File(private(s.ended(time.Hour, "lin", "ada"))))
		}
		s.play(s.ended(0, "lin", "ada"))
		testbed.Must(t, s.Erase("ada"))
		after := s.play(s.ended(0, "ada", "kim"))
		testbed.Must(t, s.EraseWhatIsDue())
		same(t, "her matches", s.listed("ada"), []string{public(after).Place()})
		same(t, "her rating", s.rating("ada"), firstWin)
	})
}

func TestAnErasureIsDoneOnlyOnceNothingCanStillBeFiled(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		same(t, "whether one that failed before its mark is done", got(s.erase("ada")), true)
		s.mark("ada")
		later := nodeOn(ahead{s.shared, settleIn + time.Second})
		same(t, "whether it is done before the first release's matches are listed", got(later.erase("ada")), false)
		testbed.Must(t, cmp.Or(s.Adopt(), later.Adopt()))
		same(t, "whether it is done at once, and later", []bool{got(s.erase("ada")), got(later.erase("ada"))}, []bool{false, true})
	})
}

// ahead is the store at a later time.
type ahead struct {
	store.Store
	by time.Duration
}

func (a ahead) Now() int64 { return a.Store.Now() + a.by.Milliseconds() }
