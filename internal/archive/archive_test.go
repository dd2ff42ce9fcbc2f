package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// scene is a store, and one node on it that never fails.
type scene struct {
	*Archive
	t      *testing.T
	shared store.Store
}

func onEachStore(t *testing.T, test func(t *testing.T, s *scene)) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) { test(t, &scene{nodeOn(shared), t, shared}) })
}

func nodeOn(s store.Store) *Archive { return New(documents.Store{Store: s}, erasure.NewMarks(s)) }

func ended(r *record.Record, public bool) features.Match {
	return features.Match{Record: r, Data: protocol.Encode(r), Public: public}
}

func (s *scene) file(at int64, public bool, players ...string) features.Match {
	s.t.Helper()
	m := ended(storetest.Record(at, players...), public)
	testbed.Must(s.t, s.MatchEnded(m))
	return m
}

// lines counts a player's lines in their whole history and in their public one.
func (s *scene) lines(player string) []int {
	return []int{len(storetest.Got(s.shared.Lines(historyIndex(player), store.Range{}))), len(storetest.Got(s.shared.Lines(publicIndex(player), store.Range{})))}
}

func (s *scene) mark(player string) erasure.Mark {
	mark := erasure.Mark{Player: player, At: s.shared.Now()}
	testbed.Must(s.t, s.shared.Write(store.Batch{Documents: []store.Document{{Key: erasure.MarkKey(player), Data: []byte(store.Stamp(mark.At))}}}))
	return mark
}

// wantErased reads the store itself, where no mark hides anything.
func (s *scene) wantErased(player string, matches ...features.Match) {
	s.t.Helper()
	for _, m := range matches {
		stored := storetest.Got(s.StoredRecord(m.Match))
		header := storetest.Got(record.ReadHeader(stored))
		if slices.Contains(header.People(), player) || bytes.Contains(stored, []byte(strings.ToUpper(player))) {
			s.t.Fatalf("%s is in the record %s", player, stored)
		}
	}
	storetest.Reads(s.t, player+"'s lines", s.lines(player), "[0 0]")
}

func TestARecordIsNeverOverwrittenAndIsListedOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		first := s.file(1000, true, "ada", "lin")
		other := storetest.Record(2000, "lin", "ada")
		other.Match = first.Match
		testbed.Must(t, s.MatchEnded(ended(other, true)))
		storetest.Same(t, "the record", storetest.Got(s.Record(first.Match)), first.Data)
		storetest.Reads(t, "her lines", s.lines("ada"), "[1 1]")
		storetest.Same(t, "the length of no record", len(storetest.Got(s.Record("none"))), 0)
	})
}

func TestAMatchIsFiledThroughACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		storetest.CrashAtEachStep(t, s.shared, func(step int, doomed store.Store) error {
			r := storetest.Record(int64(1000+step), "ada", "bot1")
			r.Seats[1].Bot = true
			err := nodeOn(doomed).MatchEnded(ended(r, true))
			testbed.Must(t, s.MatchEnded(ended(r, true)))
			storetest.Same(t, "her lines and the computer's", append(s.lines("ada"), s.lines("bot1")...), []int{step + 1, step + 1, 0, 0})
			storetest.Same(t, "her last match", storetest.Got(s.LastMatch("ada")).Match, r.Match)
			return err
		})
	})
}

func TestPublicAndPrivateMatchesArePagedAsOneHistory(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		var all, shown []string
		for i := range 150 {
			r := storetest.Record(int64(1e12+i), "ada", "lin")
			r.Ended = int64(2e12 + i/4) // so a page ends among matches that ended together
			public := i%3 == 0 && i < 90 || i >= 120
			all = append(all, r.Match)
			if public {
				shown = append(shown, r.Match)
			}
			testbed.Must(t, s.MatchEnded(ended(r, public)))
		}
		for withPrivate, want := range map[bool][]string{true: all, false: shown} {
			var matches []string
			for cursor, left := "", len(want); left > 0; left -= PageSize {
				page := storetest.Got(s.History("ada", cursor, withPrivate))
				storetest.Same(t, "a page's length", len(page.Matches), min(left, PageSize))
				storetest.Same(t, "whether it has a next", page.Next != "", left > PageSize)
				for _, m := range page.Matches {
					storetest.Same(t, "whether a match is private", m.Private, !slices.Contains(shown, m.Match))
					matches = append(matches, m.Match)
				}
				cursor = page.Next
			}
			slices.Reverse(matches)
			storetest.Same(t, "the matches", matches, want)
		}
	})
}

func TestNoReadHidesAFailureOfTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.file(1000, true, "ada", "lin")
		s.mark("lin")
		for _, read := range []func(*Archive) (any, error){
			func(a *Archive) (any, error) { return a.Record(m.Match) },
			func(a *Archive) (any, error) { return a.History("ada", "", true) },
			func(a *Archive) (any, error) { return a.LastMatch("ada") },
		} {
			storetest.CrashAtEachStep(t, s.shared, func(_ int, doomed store.Store) error {
				answer, err := read(nodeOn(doomed))
				if err == nil {
					storetest.Same(t, "the answer", answer, storetest.Got(read(s.Archive)))
				}
				return err
			})
		}
	})
}

func TestPruningLeavesNothingOfAnOldMatch(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.file(s.shared.Now(), true, "ada", "sam")
		storetest.CrashAtEachStep(t, s.shared, func(_ int, doomed store.Store) error {
			old, private := s.file(1000, true, "ada"), s.file(1000, false, "ada")
			storetest.Same(t, "whether there is more to prune when all is kept", storetest.Got(s.Prune()), false)
			crashing, pruning := nodeOn(doomed), nodeOn(s.shared)
			crashing.store.Keep, pruning.store.Keep = documents.KeepFor(time.Hour), documents.KeepFor(time.Hour)
			err := storetest.ErrorOf(crashing.Prune())
			storetest.Got(pruning.Prune())
			testbed.Must(t, pruning.MatchEnded(old)) // as its room does when it is loaded
			storetest.Same(t, "the old records' lengths", len(storetest.Got(s.Record(old.Match)))+len(storetest.Got(s.Record(private.Match))), 0)
			storetest.Reads(t, "her lines", s.lines("ada"), "[1 1]")
			return err
		})
	})
}

func TestErasureGoesOnAfterACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		storetest.CrashAtEachStep(t, s.shared, func(step int, doomed store.Store) error {
			ada := fmt.Sprint("ada", step)
			public, private, mark := s.file(1000, true, ada, "lin"), s.file(1000, false, "lin", ada), s.mark(ada)
			err := nodeOn(doomed).Erase(t.Context(), mark)
			testbed.Must(t, s.Erase(t.Context(), mark))
			s.wantErased(ada, public, private)
			storetest.Same(t, "her opponent's lines", s.lines("lin"), []int{2*step + 2, step + 1})
			return err
		})
	})
}

func TestNoReadNamesAPlayerWhoseErasureIsUnderWayAndNoRepeatBringsHerBack(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m, mark := s.file(1000, true, "ada", "lin"), s.mark("ada")
		testbed.Must(t, s.MatchEnded(m))
		read := fmt.Sprint(string(storetest.Got(s.Record(m.Match))), storetest.Got(s.History("lin", "", true)))
		storetest.Reads(t, "how often "+read+" names her and nobody", []int{strings.Count(read, "ADA"), strings.Count(read, record.DeletedName)}, "[0 2]")
		storetest.Same(t, "her matches", len(storetest.Got(s.History("ada", "", true)).Matches), 0)
		storetest.Same(t, "her last match", storetest.Got(s.LastMatch("ada")), (*Match)(nil))

		testbed.Must(t, errors.Join(s.Erase(t.Context(), mark), s.MatchEnded(m)))
		s.wantErased("ada", m)
		storetest.Reads(t, "her opponent's lines", s.lines("lin"), "[1 1]")
	})
}

// overtaken is a store on which something else happens just before lines are added to a record that stands.
type overtaken struct {
	store.Store
	by func()
}

func (o overtaken) Write(batch store.Batch) error {
	if len(batch.Documents) == 0 && len(batch.Add) > 0 {
		o.by()
	}
	return o.Store.Write(batch)
}

func TestARepeatThatAnErasureOvertakesLeavesNoLine(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.file(1000, true, "ada", "lin")
		erase := func() { testbed.Must(t, s.Erase(t.Context(), s.mark("ada"))) }
		testbed.Must(t, nodeOn(overtaken{s.shared, erase}).MatchEnded(m))
		s.wantErased("ada", m)
		storetest.Reads(t, "his lines", s.lines("lin"), "[1 1]")
	})
}

func TestTwoPlayersOfAMatchAreErasedAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m, ada, lin := s.file(1000, true, "kim", "ada", "lin"), s.mark("ada"), s.mark("lin")
		late := nodeOn(storetest.Overtaken{Store: s.shared, By: sync.OnceFunc(func() { _ = s.Erase(t.Context(), lin) })})
		testbed.Must(t, late.Erase(t.Context(), ada))
		s.wantErased("ada", m)
		s.wantErased("lin", m)
		storetest.Reads(t, "the third player's lines", s.lines("kim"), "[1 1]")
	})
}

func TestAnErasureGoesByWhenAMatchBegan(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		for range 201 { // more than one read of the history
			s.file(1000, false, "lin", "ada")
		}
		mark := s.mark("ada")
		running := storetest.Record(mark.At, "ada", "lin")
		running.Ended += 1000
		after := s.file(mark.At+1, true, "ada", "kim")
		testbed.Must(t, errors.Join(s.MatchEnded(ended(running, true)), s.Erase(t.Context(), mark)))
		storetest.Reads(t, "her lines", s.lines("ada"), "[1 1]")
		storetest.Same(t, "her later record", storetest.Got(s.Record(after.Match)), after.Data)
	})
}

func TestWhatWasFiledCanBeToldFromTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		for _, public := range []bool{true, false} {
			m := s.file(1000, public, "ada", "lin")
			header := storetest.Got(record.ReadHeader(m.Data))
			storetest.Same(t, "whether the match is public", storetest.Got(IsPublic(s.shared.Lines, header)), public)
			for _, line := range Filing(header, m.Data, public).Add {
				storetest.Same(t, "whether this is filed: "+line.Index, IsFiled(line), true)
			}
		}
		storetest.Same(t, "whether a profile's date is filed", IsFiled(documents.Date(1000, "player:ada")), false)
	})
}

func TestAnErasureStopsWithItsContext(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.file(1000, true, "ada", "lin")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		storetest.Same(t, "whether it was cancelled", errors.Is(s.Erase(ctx, s.mark("ada")), context.Canceled), true)
		storetest.Reads(t, "her lines", s.lines("ada"), "[1 1]")
	})
}
