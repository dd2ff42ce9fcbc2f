package store_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func filing(id int, ago time.Duration, winner, loser string) store.Filing {
	return store.Filing{
		Match: fmt.Sprint("m", id), Game: "dice", Ended: time.Now().Add(-ago).UnixMilli(), Listed: []string{winner, loser},
		Counted: []store.Standing{{Player: store.Player{ID: winner, Name: "W"}, Won: 1}, {Player: store.Player{ID: loser, Name: "L"}, Lost: 1}},
		Record:  fmt.Appendf(nil, `{"record":%d}`, id), Summary: fmt.Append(nil, id),
	}
}

func matchesAt(places ...string) string {
	var matches []string
	for _, place := range places {
		_, match := store.SplitPlace(place)
		matches = append(matches, match)
	}
	return fmt.Sprint(matches)
}

func TestTheArchive(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		same(t, "the error for no record", errorOf(s.Record("m0")), store.ErrNotFound)
		var filers sync.WaitGroup
		for i := range 53 { // some are older than any mark that they have counted
			f := filing(i, time.Duration(53-i)*time.Hour, "ada", []string{"lin", "sam"}[i%2])
			for range 3 {
				filers.Go(func() {
					if err := s.File(f); err != nil {
						t.Error(err)
					}
				})
			}
		}
		filers.Wait()
		private := filing(99, 0, "ada", "lin")
		private.Listed, private.Counted = nil, nil
		testbed.Must(t, s.File(private))
		s.reopen(0)

		same(t, "a record", string(got(s.Record("m99"))), `{"record":99}`)
		same(t, "several records", fmt.Sprintf("%s", got(s.Records([]string{"m2", "m60", "m1"}))), `[{"record":2}  {"record":1}]`)
		reads(t, "the leaderboard", got(s.Leaderboard("dice", store.BoardSize)), "[{{ada W} 53 0 0} {{sam L} 0 26 0} {{lin L} 0 27 0}]")
		same(t, "another game's leaderboard", len(got(s.Leaderboard("dic", store.BoardSize))), 0)
		page := got(s.History("ada", "", 50))
		same(t, "the first page", matchesAt(page[0], page[49]), "[m52 m3]")
		same(t, "the last page", matchesAt(got(s.History("ada", page[49], 50))...), "[m2 m1 m0]")
		after := got(s.Filings(page[49], 2))
		same(t, "the filings after a place", fmt.Sprintf("%s %s", after[0].Record, after[1].Record), `{"record":4} {"record":5}`)
		same(t, "all filings", len(got(s.Filings("", 100))), 54)
	})
}

func TestPruning(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		old := filing(0, 3*time.Hour, "ada", "lin")
		testbed.Must(t, s.File(filing(1000, 0, "ada", "sam")))
		testbed.Must(t, s.File(old))
		for i := range 220 {
			testbed.Must(t, s.File(store.Filing{Match: fmt.Sprint("x", i), Ended: old.Ended - 1, Record: []byte(`{"seats":[{"id":"ada"}]}`)}))
		}
		same(t, "whether there is more to prune when all is kept", got(s.Prune()), false)
		same(t, "the private history", len(got(s.Lines(store.PrivateIndex("ada"), "", 1000))), 220)

		s.reopen(time.Hour)
		for got(s.Prune()) {
		}
		testbed.Must(t, s.File(old)) // as its room does when it is loaded
		same(t, "the error for an old record", errorOf(s.Record("m0")), store.ErrNotFound)
		got(s.Record("m1000"))
		same(t, "the history", matchesAt(got(s.History("ada", "", 50))...), "[m1000]")
		same(t, "the private history", len(got(s.Lines(store.PrivateIndex("ada"), "", 1))), 0)
		reads(t, "the leaderboard", got(s.Leaderboard("dice", store.BoardSize)), "[{{ada W} 2 0 0} {{sam L} 0 1 0}]")
	})
}

func TestAmendingAFiling(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		old := filing(1, time.Hour, "ada", "lin")
		testbed.Must(t, s.File(old))
		same(t, "the filing", got(s.Filing(old.Place())), old)
		same(t, "the error for no filing", errorOf(s.Filing(old.Place()+"0")), store.ErrNotFound)

		amended := old
		amended.Listed, amended.Counted, amended.Record, amended.Summary = old.Listed[1:], old.Counted[1:], []byte("{}"), []byte("new")
		for range 2 {
			testbed.Must(t, s.Amend(amended))
			testbed.Must(t, s.Unlist("ada", old.Place()))
		}
		same(t, "the amended filing", got(s.Filing(old.Place())), amended)
		reads(t, "the lengths of the histories, and of the filings",
			[]int{len(got(s.History("ada", "", 9))), len(got(s.History("lin", "", 9))), len(got(s.Filings("", 9)))}, "[0 1 1]")

		testbed.Must(t, s.DropStanding("dice", "lin", old.Ended-1))
		testbed.Must(t, s.DropStanding("dice", "ada", old.Ended))
		reads(t, "the leaderboard", got(s.Leaderboard("dice", store.BoardSize)), "[{{lin L} 0 1 0}]")
	})
}
