package tournaments

import (
	"errors"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

// rewrite changes a tournament's journal in the store, and does not tell its director.
func (n *node) rewrite(code string, change func([]store.Entry) []store.Entry) {
	entries := n.entries(code)
	testbed.Must(n.t, n.use(code, func(d *director) error {
		_, err := d.shell.Stored().Append(store.Change{After: d.journal.Last().ID, Entries: change(entries), Cut: true, Purge: true, Life: journal.Life})
		return err
	}))
}

func TestEntriesThatWereKeptWithoutTheirDataAreNotWrittenBack(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.rewrite(code, func(entries []store.Entry) []store.Entry { return entries[:1] })
		var err error
		_ = n.use(code, func(d *director) error {
			d.journal.ReadAgain()
			err = d.journal.CatchUp()
			return nil
		})
		same(t, "whether the journal counts as damaged", errors.Is(err, store.ErrDamaged), true)
		same(t, "the stored entries", len(n.entries(code)), 1)
	})
}

func TestATournamentThatIsWrittenBackHasNoErasedName(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.store.lossy.Store(true)
		code := n.withTwo()
		n.rewrite(code, func(entries []store.Entry) []store.Entry { return entries[:1] })
		mark := store.Document{Key: erasure.MarkKey("ada"), Data: []byte(store.Stamp(n.store.Now()))} // of which this node has not heard
		testbed.Must(t, n.store.Write(store.Batch{Documents: []store.Document{mark}}))
		same(t, "the names", n.field(code, "players.#.name"), `["LIN"]`)
		n.pass(25)
		same(t, "whether her name is stored", n.stores(code, "ADA"), false)
	})
}

func TestAfterAForkATournamentGoesOnFromTheStoresBranch(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.rewrite(code, func(entries []store.Entry) []store.Entry {
			entries[2].ID++
			entries[2].Data = (&event{Enters: &entrant{ID: "sam"}}).Encode(nil)
			return entries
		})
		same(t, "the answer to the request that finds it", reply(nil, n.Withdraw(code, "ada", "ada")), "unavailable")
		same(t, "the players", n.field(code, "players.#.id"), `["ada","sam"]`)
	})
}

func TestAFollowerIsToldOfATournamentThatCannotBeRead(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code, told := n.withTwo(), make(chan []byte, 2)
		follower, err := n.Follow(code, "ada", func(message []byte) { told <- message })
		testbed.Must(t, err)
		defer follower.Stop()
		<-told
		n.rewrite(code, func(entries []store.Entry) []store.Entry {
			return append(entries, store.Entry{ID: 1, Seq: 4, Data: []byte("garbled")})
		})
		_, err = n.View(code)
		same(t, "the answer", reply(nil, err), "unavailable")
		same(t, "what the follower is told", gjson.GetBytes(<-told, "code").Str, "unavailable")
	})
}
