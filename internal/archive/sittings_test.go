package archive

import (
	"fmt"
	"strings"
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

// hand is a match of a sitting, whose last seat is empty. An empty sitting is none.
func hand(at int64, sitting string, public bool) features.Match {
	r := storetest.Record(at, "ada", "lin")
	r.Seats, r.Results, r.Sitting = append(r.Seats, record.Player{Empty: true}), append(r.Results, ""), sitting
	return ended(r, public)
}

// stock files a hand for each of some milliseconds, in one write.
func (s *scene) stock(from, count int64, sitting string, public bool) {
	var all store.Batch
	for at := from; at < from+count; at++ {
		m := hand(1e12+at, sitting, public)
		one := Filing(storetest.Got(record.ReadHeader(m.Data)), m.Data, public)
		all.Documents, all.Add = append(all.Documents, one.Documents...), append(all.Add, one.Add...)
	}
	testbed.Must(s.t, s.shared.Write(all))
}

// sittings gives each page of Ada's, with each entry as its end and its count.
func (s *scene) sittings(withPrivate bool) (pages [][]string) {
	for cursor, more := "", true; more; more = cursor != "" {
		page, entries := storetest.Got(s.Sittings("ada", cursor, withPrivate)), []string{}
		for _, m := range page.Matches {
			entries = append(entries, fmt.Sprint(m.Ended-1e12, "x", m.Count))
		}
		pages, cursor = append(pages, entries), page.Next
	}
	return pages
}

// metered counts what is read.
type metered struct {
	store.Store
	lines, records int
}

func (m *metered) Lines(index string, part store.Range) ([]string, error) {
	lines, err := m.Store.Lines(index, part)
	m.lines += len(lines)
	return lines, err
}

func (m *metered) Get(keys ...string) ([][]byte, error) {
	m.records += strings.Count(strings.Join(keys, " "), RecordKind)
	return m.Store.Get(keys...)
}

func TestASittingIsOneEntryWhateverEndsDuringIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.stock(1, 1, "", true)
		s.stock(10, 600, "long", true)
		s.stock(700, 60, "", true) // so that the sitting lies on both sides of a page's end
		s.stock(800, 3, "secret", false)
		s.stock(1000, 400, "long", true)
		s.stock(1500, 1, "long", false)

		own := s.sittings(true)
		storetest.Reads(t, "her pages", []any{len(own), len(own[0]), own[0][:3], len(own[1]), own[1][11:]}, "[2 50 [1500x1001 802x3 759x0] 13 [700x0 1x0]]")
		storetest.Reads(t, "what others see first", s.sittings(false)[0][:2], "[1399x1000 759x0]")

		hands := 0
		for cursor, more := "", true; more; more = cursor != "" {
			page := storetest.Got(s.Sitting("ada", "long", cursor, false))
			hands, cursor = hands+len(page.Matches), page.Next
		}
		storetest.Same(t, "the public hands", hands, 1000)
		storetest.Reads(t, "what others see of a private sitting", storetest.Got(s.Sitting("ada", "secret", "", false)).Matches, "[]")
		storetest.Reads(t, "the lines of the empty seat", s.lines(""), "[0 0]")
		last := storetest.Got(s.History("ada", "", false)).Matches[0]
		storetest.Same(t, "whether a hand is found public", storetest.Got(IsPublic(s.shared.Lines, last.Header)), true)
	})
}

func TestAPageOfLongSittingsEndsEarly(t *testing.T) {
	shared := &metered{Store: storetest.Open(t, t.TempDir())}
	s := &scene{nodeOn(shared), t, shared}
	for i := range int64(7) {
		s.stock(i*1000, 1000, fmt.Sprint("s", i), true)
	}
	storetest.Got(s.Sittings("ada", "", true))
	storetest.Reads(t, "the records read, and whether the lines are few", []any{shared.records, shared.lines <= MaxCount+linesAtOnce}, "[5 true]")
	storetest.Reads(t, "the pages", s.sittings(true), "[[6999x1000 5999x1000 4999x1000 3999x1000 2999x1000] [1999x1000 999x1000]]")
}

func TestPruningShortensASittingAndAnErasureLeavesNoneOfIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		now := s.shared.Now() - 1e12
		s.stock(1, 5, "evening", true)
		s.stock(now-10, 2, "evening", true)
		storetest.Got(New(documents.Store{Store: s.shared, Keep: documents.KeepFor(time.Hour)}, erasure.NewMarks(s.shared)).Prune())
		storetest.Reads(t, "her page", s.sittings(false), fmt.Sprintf("[[%dx2]]", now-9))

		testbed.Must(t, s.Erase(t.Context(), s.mark("ada")))
		for _, index := range []string{historyIndex("ada"), publicIndex("ada")} {
			storetest.Reads(t, "her lines of the sitting", storetest.Got(s.shared.Lines(sittingIndex(index, "evening"), store.Range{})), "[]")
		}
		storetest.Reads(t, "her page", s.sittings(true), "[[]]")
		entry := storetest.Got(s.Sittings("lin", "", false)).Matches[0]
		storetest.Reads(t, "his entry", []any{entry.Count, entry.People(), string(protocol.Encode(entry.Results))}, `[2 [lin] ["won","lost",null]]`)
	})
}

func TestNoReadOfSittingsHidesAFailureOfTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.stock(1, 2, "evening", true)
		storetest.CrashAtEachStep(t, s.shared, func(_ int, doomed store.Store) error {
			page, err := nodeOn(doomed).Sittings("ada", store.Stamp(2e12), true)
			storetest.Same(t, "whether it has the sitting or an error", err != nil || page.Matches[0].Count == 2, true)
			return err
		})
	})
}
