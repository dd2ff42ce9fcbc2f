package hub_test

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// champion gives a player who has won one rated match, and so stands at 1662, and the loser, at 1338.
func champion(t *testing.T, a, b node) (winner, loser *testbed.Client) {
	winner, loser = a.Hello(t, "Winner"), b.Hello(t, "Loser")
	ratedGame(winner, loser)
	a.shows(t, "/api/ratings?game=chess", "players.#.rating", "[1662.31,1337.69]")
	return winner.Again(a.Site), loser.Again(b.Site)
}

func TestDistantRatingsMeetOnceTheRangeHasWidened(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		winner, _ := champion(t, a, b)
		newcomer, began := b.Hello(t, "Newcomer"), time.Now()
		meet("chess", winner, newcomer)
		same(t, "the newcomer's room", newcomer.State().Room, winner.State().Room)
		if waited := time.Since(began); waited < 2*time.Second-time.Millisecond {
			t.Fatalf("ratings 162 apart met after %v", waited)
		}
	})
}

func TestCloseRatingsMeetAheadOfALongerWait(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		winner, loser := champion(t, a, b)
		rival := b.Hello(t, "Rival")
		ratedGame(rival, a.Hello(t, "Kim"))
		b.shows(t, "/api/players/"+rival.ID, "ratings.chess.rating", "1662.31")
		rival = rival.Again(b.Site)

		loser.Queue("chess").WantOK()
		meet("chess", winner, rival)
		same(t, "the rival's room", rival.State().Room, winner.State().Room)
		a.shows(t, "/api/lobby", "[queues,waiting.#.count]", `[{"chess":1},[1]]`)
		loser.Again(a.Site).Queue("dice").WantError("already_queued")
	})
}

func TestRatedSeatsAreDrawnByLot(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		firstToQueue := map[bool]bool{} // whether they had seat 0
		for try := 0; try < 40 && len(firstToQueue) < 2; try++ {
			ada := a.Hello(t, "Ada")
			white, _ := meet("chess", ada, b.Hello(t, "Lin"))
			firstToQueue[white == ada] = true
		}
		same(t, "how many seats the first to queue has had", len(firstToQueue), 2)
	})
}
