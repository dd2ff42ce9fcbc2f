package tournaments

import (
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestOnlyTheHostRenamesAndOnlyAnEntrant(t *testing.T) {
	s := begun(t, "swiss", "abc")
	same(t, "renaming oneself", reply(s.rename("a", "a", "X")), "forbidden")
	same(t, "renaming a stranger", reply(s.rename("host", "z", "X")), "bad_request")
	same(t, "the same name", reply(s.rename("host", "a", "A")), "no change")
	s.store(s.eraseAt(1, "a"), nil)
	same(t, "naming an erased player", reply(s.rename("host", s.Entrants[0].ID, "A")), "bad_request")
}

func TestANewNameReplacesTheOldInAFinishedTournamentAndCanBeErased(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.finish(code, n.begin(code))
		testbed.Must(t, n.Rename(code, "host", "ada", "Zoe"))
		n.restart()
		n.pass(45)
		same(t, "whether the old name is stored", n.stores(code, "ADA"), false)
		same(t, "the names", n.field(code, "players.#.name"), `["LIN","Zoe"]`)
		testbed.Must(t, n.eraser.Erase("ada"))
		n.pass(45)
		same(t, "whether the new name is stored", n.stores(code, "Zoe"), false)
	})
}
