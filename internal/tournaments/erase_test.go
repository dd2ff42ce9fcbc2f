package tournaments

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAnErasureShowsAtOnceAndThenLeavesNoNameStored(t *testing.T) {
	for name, past := range map[string]func(n *node, code string){
		"open":     func(*node, string) {},
		"left":     func(n *node, code string) { testbed.Must(n.t, n.Withdraw(code, "ada", "ada")) },
		"running":  func(n *node, code string) { n.begin(code) },
		"finished": func(n *node, code string) { n.finish(code, n.begin(code)) },
		"with its journal expired": func(n *node, code string) {
			n.finish(code, n.begin(code))
			n.skip(journal.Life + time.Hour)
			same(n.t, "the entries", len(n.entries(code)), 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				code := n.withTwo()
				past(n, code)
				testbed.Must(t, n.eraser.Erase("ada"))
				same(t, "whether Ada is shown", strings.Contains(n.field(code, "@this"), "ADA"), false)
				n.restart()
				n.pass(45)
				same(t, "whether her name or id is stored", n.stores(code, "ADA") || n.stores(code, `"ada"`), false)
				same(t, "whether Lin's name is", n.stores(code, "LIN"), true)
				same(t, "whether she has a note of it", n.MayHave(code, "ada"), false)
			})
		})
	}
}

func TestATournamentWhoseNoteIsMissingShowsNoErasedName(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.finish(code, n.begin(code))
		notes, err := n.latestNotes("ada")
		testbed.Must(t, errors.Join(err, n.forget("ada", notes[0]), n.eraser.Erase("ada")))
		n.restart()
		same(t, "the names", n.field(code, "players.#.name"), `["LIN","Deleted player"]`)
		n.pass(25)
		same(t, "whether her name is stored", n.stores(code, "ADA"), false)
	})
}

func TestAnErasureLeavesALaterEntryAndABar(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		again, barring := n.withTwo(), n.withTwo()
		testbed.Must(t, errors.Join(n.Withdraw(barring, "host", "ada"), n.eraser.Erase("ada"), n.enter(again, "ada")))
		n.pass(60) // in which the erasure is carried out again
		n.restart()
		same(t, "the names", n.field(again, "players.#.name"), `["LIN","ADA"]`)
		same(t, "whether she has a note of it", n.MayHave(again, "ada"), true)
		same(t, "her entry where she is barred", reply(nil, n.enter(barring, "ada")), "forbidden")
	})
}

func TestAnErasureWritesNoMoreInALargeTournament(t *testing.T) {
	bytesForEach := func(entrants int) (each int64) {
		scene(t, func(t *testing.T, n *node) {
			players := crowd(entrants)
			code := n.with(players...)
			testbed.Must(t, n.Begin(code, "host"))
			n.pass(1)
			n.store.written.Store(0)
			for _, player := range players {
				testbed.Must(t, n.eraser.Erase(player))
			}
			n.pass(45)
			each = n.store.written.Load() / int64(entrants)
			same(t, "whether a name is stored", n.stores(code, "PLAYER"), false)
		})
		return each
	}
	small, large := bytesForEach(32), bytesForEach(1024)
	t.Logf("an erasure writes %d bytes among 32 entrants, and %d among 1,024", small, large)
	same(t, "whether that grows", large > small*5/4, false)
}
