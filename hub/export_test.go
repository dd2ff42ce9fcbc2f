package hub_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func exportOf(match string) string { return "/api/matches/" + match + "/export" }

func TestAnExportHasTheRatingsOnceTheyHaveCounted(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		match := ratedGame(ada, lin)
		testbed.Eventually(t, "the ratings", func() bool { return strings.Contains(a.Get(t, exportOf(match)), "Elo") })
		for _, want := range []string{`[Event "Rated game"]`, `[WhiteElo "1500"]`, `RatingDiff "+162"]`, `RatingDiff "-162"]`, ` resigned"]`, `[UTCTime "`} {
			contains(t, a.Get(t, exportOf(match)), want)
		}

		same(t, "the status", a.as(ada).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		testbed.Eventually(t, "her name and rating to go", func() bool {
			file := a.Get(t, exportOf(match))
			return !strings.Contains(file, `"Ada"`) && strings.Count(file, "Elo") == 1
		})
	})
}

func TestAnExportHasTheComputerTheClockAndALinkUnderTheMount(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	ada := n.Hello(t, "Ada")
	ada.Send("create", fields{"game": "chess", "bots": 1, "level": 2, "clock": 90}).WantOK()
	testbed.StartMatch(ada)
	ada.Resign().WantOK()
	match := ada.Await("the end", testbed.State.Finished).Match

	site := serveHandler(t, http.StripPrefix("/play", n.hub))
	file := site.Get(t, "/play"+exportOf(match)+"?x=1")
	for _, want := range []string{`[Site "` + site.URL + "/play/m/" + match + `"]`, `[BlackType "program"]`, `[BlackLevel "2"]`, `[TimeControl "1/90"]`} {
		contains(t, file, want)
	}
	contains(t, n.Get(t, exportOf(match)), `[Site "`+n.URL+"/m/"+match+`"]`)
}

func TestAnExportHasTheTournamentAndTheRound(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 3, fields{"format": "knockout", "game": "chess"})
		c.host.Send("begin", c.at).WantOK()
		c.beat(2, 3, 1)
		file := b.Get(t, exportOf(c.beat(1, 2, 2)))
		contains(t, file, `[Event "Friday cup"]`)
		contains(t, file, `[Round "2"]`)
	})
}
