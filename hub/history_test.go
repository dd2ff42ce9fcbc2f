package hub_test

import (
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAHistoryHasEachSeatsOwnReason(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		history := "/api/players/" + ada.ID + "/matches"
		finished := func(s testbed.State) bool { return s.Phase == "finished" }

		lin.Join(ada.Create("dice", fields{"public": true})).WantOK()
		resignedMatch(ada, lin)
		b.shows(t, history, "matches.#.out", `[[null,"resigned"]]`)

		ada.Create("dice", fields{"public": true, "bots": 1, "clock": 1})
		ada.Ready().WantOK()
		same(t, "the state's reasons", ada.Await("the timeout", finished).Get("out").Raw, `["timeout",null]`)
		b.shows(t, history, "matches.#.out", `[["timeout",null],[null,"resigned"]]`)
	})
}

func TestAMatchFromWhichTheHostRemovedSomeoneIsInNoHistory(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		lin.Join(ada.Create("dice", fields{"public": true, "host": true})).WantOK()
		testbed.StartMatch(ada, lin)
		ada.Send("remove", fields{"player": lin.ID}).WantOK()
		match := ada.Await("the end", func(s testbed.State) bool { return s.Phase == "finished" }).Match
		b.Get(t, "/api/matches/"+match)
		for _, player := range []string{ada.ID, lin.ID} {
			same(t, "the history", b.Get(t, "/api/players/"+player+"/matches"), `{"matches":[]}`)
		}
	})
}
