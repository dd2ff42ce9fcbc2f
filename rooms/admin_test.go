package rooms

import (
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAClosedMatchStaysWithoutAResult(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, lin, code := startTwo(n, n, `"game":"dice","clock":10`)
		testbed.Must(t, n.CloseRoom(code))
		lin.gets("left", "reason", "closed")
		n.restart(time.Second)
		pass(time.Minute)
		same(t, "the matches that ended", len(n.endings()), 0)
		ada.join(code).want("room_not_found")
		ada.outcome(n.CloseRoom(code)).want("room_not_found")
		ada.outcome(n.CloseRoom("K7QW2M")).want("room_not_found")
	})
}

func TestARoomIsNotClosedOverAResultThatIsNotFiled(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		ada, _, code := startTwo(n, n, `"game":"dice"`)
		match := ada.latest("state", "match").Str
		n.store.cannotFile.Store(true)
		ada.ask("resign", "").want("ok")
		ada.outcome(n.CloseRoom(code)).want("unavailable")
		n.store.cannotFile.Store(false)
		testbed.Must(t, n.CloseRoom(code))
		same(t, "the reason", n.reasonOnRecord(match), "resigned")
	})
}

func TestOccupiedRoomsAreListedThoughAGameHangs(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		game, ada, lin := n.addSlowGame(0), n.guest("Ada"), n.guest("Lin")
		defer close(game.stuck)
		lin.create(`"game":"dice"`) // which the next leaves empty
		want := []string{ada.create(slowRoom), lin.create(`"game":"rps"`) + "rps"}
		startMatch(ada)
		go ada.visit.Ask(request("move", `"n":0,"move":"hang"`), ada)
		pass(time.Second)
		var got []string
		for page := n.Occupied("", 1); len(page) > 0; page = n.Occupied(page[0].Room, 1) {
			got = append(got, page[0].Room+page[0].Game)
		}
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("the rooms are %v, want %v", got, want)
		}
	})
}
