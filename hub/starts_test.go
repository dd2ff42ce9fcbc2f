package hub_test

import (
	"testing"
	"time"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// startsUntilRefused starts and resigns matches against the computer, and gives how many began.
func startsUntilRefused(player *testbed.Client, most int) int {
	player.Create("dice", fields{"bots": 1})
	for started := range most {
		if player.Ready().Want("ok", "rate_limited").Outcome() != "ok" {
			return started
		}
		player.Ready().WantError("wrong_phase") // which starts nothing, and so does not count
		player.Resign().WantOK()
	}
	return most
}

func TestStartingMatchesIsLimitedForAPlayerAndAnAddress(t *testing.T) {
	t.Parallel()
	wantStarts := func(who string, got, burst int, since time.Time, refill time.Duration) {
		t.Helper()
		if most := burst + int(time.Since(since)/refill); got < burst || got > most {
			t.Errorf("%s started %d matches, want %d to %d", who, got, burst, most)
		}
	}
	n, began := open(t, hub.Config{Limits: hub.Limits{Rate: 10_000}}), time.Now()
	ada := n.Hello(t, "Ada")
	started := startsUntilRefused(ada, 200) + startsUntilRefused(ada.Again(n.Site), 200)
	wantStarts("one player, on two connections,", started, 30, began, time.Second)
	same(t, "what another player can start", startsUntilRefused(n.Hello(t, "Lin"), 5), 5)

	small, began := open(t, hub.Config{Limits: hub.Limits{Rate: 10_000, PeoplePerAddress: 1}}), time.Now()
	started = startsUntilRefused(small.Hello(t, "Ada"), 200) + startsUntilRefused(small.Hello(t, "Lin"), 200)
	wantStarts("an address for one person", started, 10, began, 3*time.Second)

	same(t, "what can be started with no rates", startsUntilRefused(open(t, hub.Config{Limits: unlimited}).Hello(t, "Ada"), 50), 50)
}
