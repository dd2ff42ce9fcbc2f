package players

import (
	"testing"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// counting counts the documents that are read.
type counting struct {
	store.Store
	read int
}

func (c *counting) Get(keys ...string) ([][]byte, error) {
	c.read += len(keys)
	return c.Store.Get(keys...)
}

// keepingLines loses every removal of a line, as a crash can.
type keepingLines struct{ store.Store }

func (k keepingLines) Write(batch store.Batch) error {
	batch.Remove = nil
	return k.Store.Write(batch)
}

func TestAKeptBoardShowsAnotherNodesChangesAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		counted := &counting{Store: s.shared}
		reader := nodeOn(counted, 0)
		shows := func(after, want string) {
			t.Helper()
			storetest.Reads(t, "the board after "+after, storetest.Got(reader.Leaderboard("game")), want)
		}
		s.play(s.ended(0, "ada", "lin"))
		shows("a match", "[{ada ADA {1 0 0}} {lin LIN {0 1 0}}]")
		counted.read = 0
		shows("no change", "[{ada ADA {1 0 0}} {lin LIN {0 1 0}}]")
		storetest.Same(t, "the documents read for an unchanged board", counted.read, 1)

		s.play(s.ended(0, "ada", "lin"))
		shows("another match", "[{ada ADA {2 0 0}} {lin LIN {0 2 0}}]")
		testbed.Must(t, s.Greeted(protocol.Player{ID: "lin", Name: "New"}, s.shared.Now(), false))
		shows("a new name", "[{ada ADA {2 0 0}} {lin New {0 2 0}}]")
		testbed.Must(t, nodeOn(keepingLines{s.shared}, 0).Erase(t.Context(), erasure.Mark{Player: "ada", At: s.shared.Now()}))
		shows("an erasure that left its line", "[{lin New {0 2 0}}]")
		reader.banned = func(string) bool { return true }
		shows("a ban", "[]")
	})
}
