package players

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func (s *scene) search(text string) []protocol.Player {
	found, next, err := s.Search(text, "", 10)
	testbed.Must(s.t, err)
	storetest.Same(s.t, "the next place", next, "")
	return found
}

func (s *scene) listed() int { return len(storetest.Got(s.shared.Lines(everyone, store.Range{}))) }

func TestANameIsFoundWhateverItsCaseOrAccents(t *testing.T) {
	for name, typed := range map[string]string{"Zoë": "ZOE", "Weiß": "weiss", "İpek Işık": "ipekisik", "Łukasz": "lukasz", "Ｍｉ\u200bａ": "mia", "ΟΔΟΣ": "οδός"} {
		storetest.Same(t, name, Fold(name), Fold(typed))
	}
}

func TestASearchReadsOnPastABatch(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		var batch store.Batch
		for i := range 2 * searchBatch {
			key := profileKey(fmt.Sprint(i))
			batch.Documents = append(batch.Documents, store.Document{Key: key, Data: fmt.Appendf(nil, `{"at":1,"data":{"id":"%d","name":"No. %d"}}`, i, i)})
			batch.Add = append(batch.Add, Listing(key)...)
		}
		testbed.Must(t, s.shared.Write(batch))
		storetest.Same(t, "how many are found", len(s.search("999")), 2)
		seen := map[string]int{}
		for after, more := "", true; more; more = after != "" {
			found, next, err := s.Search("no", after, 500)
			testbed.Must(t, err)
			for _, player := range found {
				seen[player.ID]++
			}
			after = next
		}
		storetest.Same(t, "the players on all pages", len(seen), 2*searchBatch)
	})
}

func TestNoLineOutlastsAnErasureOrAPrunedProfile(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(3*week, "old", "lin"))
		ada := protocol.Player{ID: "ada", Name: "Ada"}
		greeted := s.shared.Now() - 1
		for _, player := range []protocol.Player{ada, {ID: "ada", Name: "Another tab"}, {ID: "lin", Name: "LIN"}} {
			testbed.Must(t, s.TookPart(player, greeted))
		}
		storetest.Reads(t, "who is found", s.search("a"), "[{ada Ada false false}]")
		storetest.Got(nodeOn(s.shared, week).archive.Prune(Listing))
		storetest.Same(t, "the lines after pruning", s.listed(), 2)

		mark := erasure.Mark{Player: "ada", At: s.shared.Now()}
		note := store.Document{Key: erasure.MarkKey("ada"), Data: []byte(store.Stamp(mark.At)), Life: time.Hour}
		testbed.Must(t, s.shared.Write(store.Batch{Documents: []store.Document{note}}))
		storetest.Reads(t, "who is found while the erasure is under way", s.search("a"), "[]")
		testbed.Must(t, s.Erase(t.Context(), mark))
		testbed.Must(t, s.TookPart(ada, greeted))
		storetest.Reads(t, "the lines after the erasure", storetest.Got(s.shared.Lines(everyone, store.Range{})), "["+documents.Alias("lin")+"]")
		testbed.Must(t, s.TookPart(ada, mark.At+1))
		storetest.Reads(t, "who is found after coming back", s.search("a"), "[{ada Ada false false}]")
	})
}

func TestAPlayerCannotGoBackToANameThatTheOwnerRemoved(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.play(s.ended(0, "ada", "lin"))
		rename := func(name string) error { return s.Rename(protocol.Player{ID: "ada", Name: name}, s.shared.Now()) }
		testbed.Must(t, s.Impose(protocol.Player{ID: "ada", Name: "Pupil"}, "Rude", GuestName))
		storetest.Same(t, "the name on the board", storetest.Got(s.Leaderboard("game"))[0].Name, "Pupil")
		storetest.Same(t, "the errors", []error{rename("Ada"), rename("r u d e"), rename(GuestName)}, []error{ErrNameRemoved, ErrNameRemoved, nil})
		for i := range 2 * maxRemoved {
			testbed.Must(t, s.Impose(protocol.Player{ID: "ada", Name: fmt.Sprint("Name ", i)}))
		}
		storetest.Same(t, "the names that are kept", len(storetest.Got(s.profile("ada")).Removed), maxRemoved)
		storetest.Same(t, "the last match", storetest.Got(s.LastPlayed("ada")) > 0, true)
	})
}
