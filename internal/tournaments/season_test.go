package tournaments

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

// form is what a host fills in, for a Swiss of dice.
type form struct {
	name, after string
	starts      time.Duration // from now
	public      bool
}

func (f form) asked() (*protocol.Organize, protocol.Terms) {
	asked := &protocol.Organize{Name: f.name, Format: "swiss", After: f.after, Public: f.public}
	if f.starts != 0 {
		asked.Starts = new(time.Now().Add(f.starts).UnixMilli())
	}
	return asked, protocol.Terms{Game: "dice", Clock: 600}
}

func (n *node) submit(host string, f form) (string, error) {
	asked, terms := f.asked()
	return n.Organize(host, asked, terms, func() error { return nil })
}

func (n *node) hosted(f form, players ...string) string {
	n.t.Helper()
	code, err := n.submit("host", f)
	testbed.Must(n.t, err)
	for _, player := range players {
		testbed.Must(n.t, n.enter(code, player))
	}
	return code
}

func (n *node) correct(code string, f form) error {
	asked, terms := f.asked()
	return n.Amend(code, "host", asked, terms, nil)
}

// week is a tournament that the second player wins.
func (n *node) week(name, after, loser, winner string) string {
	code := n.hosted(form{name: name, after: after}, loser, winner)
	n.finish(code, n.begin(code))
	return code
}

func (n *node) season(code, path string) string {
	n.t.Helper()
	season, err := n.Season(code)
	testbed.Must(n.t, err)
	return gjson.GetBytes(protocol.Encode(season), path).Raw
}

const seasonNames, seasonRows = "tournaments.#.name", "players.#.[rank,name,points,played,results]"

func TestASeasonAddsUpATournamentAndAllBeforeIt(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		first := n.week("1", "", "ada", "lin")
		second := n.week("2", strings.ToLower(first), "kim", "ada")
		branch := n.week("2b", first, "kim", "lin")
		next := n.hosted(form{name: "3", after: second}, "ada", "sam")
		testbed.Must(t, n.Rename(second, "host", "ada", "Ada L"))
		n.restart()
		same(t, "the tournaments", n.season(next, seasonNames), `["1","2","3"]`)
		same(t, "the table", n.season(next, seasonRows), `[[1,"Ada L",1,2,[0,1,null]],[1,"LIN",1,1,[1,null,null]],[3,"KIM",0,1,[null,0,null]]]`)
		same(t, "the other branch", n.season(branch, seasonNames), `["1","2b"]`)
		same(t, "the first one's season", n.season(first, seasonNames), `["1"]`)
	})
}

func TestASeasonLeavesOutTheErasedAndTheRemoved(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		first := n.week("1", "", "ada", "lin")
		second := n.hosted(form{name: "2", after: first}, "ada", "kim")
		room := n.begin(second)
		testbed.Must(t, n.Withdraw(second, "host", "ada"))
		n.finish(second, room)
		testbed.Must(t, n.eraser.Erase("lin"))
		same(t, "the table", n.season(second, seasonRows), `[[1,"KIM",1,1,[null,1]],[2,"ADA",0,1,[0,null]]]`)
	})
}

func TestASeasonOutlastsTournamentsInItsMiddle(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		first := n.week("1", "", "ada", "lin")
		deleted := n.week("2", first, "ada", "lin")
		neverBegun := n.hosted(form{name: "3", after: deleted})
		last := n.hosted(form{name: "4", after: neverBegun, starts: 7 * 24 * time.Hour})
		testbed.Must(t, n.Delete(deleted, "host"))
		n.skip(48 * time.Hour)
		testbed.Must(t, n.correct(last, form{name: "Four", after: neverBegun}))
		same(t, "the tournaments", n.season(last, seasonNames), `["1","Four"]`)
		_, err := n.Season(deleted)
		same(t, "the deleted one has no season", protocol.NotFound.Is(err), true)
	})
}

func TestATournamentFollowsOnlyAnEarlierOneOfItsHost(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		first := n.hosted(form{name: "1"})
		second := n.hosted(form{name: "2", after: first})
		third := n.hosted(form{name: "3", after: second})
		others, err := n.submit("kim", form{name: "Kim's"})
		testbed.Must(t, err)
		n.pass(1)
		later := n.hosted(form{name: "later"})
		for _, after := range []string{"?", "K7QW2M", others, first, third, later} {
			same(t, "the refusal of "+after, protocol.BadOptions.Is(n.correct(first, form{name: "1", after: after})), true)
		}
		_, err = n.submit("kim", form{name: "Kim's", after: first})
		same(t, "the refusal of another host's", protocol.BadOptions.Is(err), true)
		testbed.Must(t, n.correct(second, form{name: "2"}))
		same(t, "the season once it is cut", n.season(third, seasonNames), `["2","3"]`)
	})
}

func TestASeasonHasALimit(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		var last string
		for i := range maxSeason {
			if i%perDay[hosts] == 0 {
				n.skip(25 * time.Hour)
			}
			last = n.hosted(form{name: fmt.Sprint(i), after: last, starts: 7 * 24 * time.Hour})
		}
		same(t, "the length", n.season(last, "tournaments.#"), fmt.Sprint(maxSeason))
		_, err := n.submit("host", form{name: "One more", after: last})
		same(t, "the refusal", strings.Contains(fmt.Sprint(err), "a season has at most 120"), true)
	})
}

func TestAPlayersListKeepsATournamentUntilItsStart(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		const fortnight = 14 * 24 * time.Hour
		planned := n.hosted(form{name: "Final", starts: fortnight}, "ada")
		postponed := n.hosted(form{name: "Semi"}, "ada")
		testbed.Must(t, n.correct(postponed, form{name: "Semi", starts: fortnight}))
		n.skip(fortnight - time.Hour)
		for range maxListed {
			n.hosted(form{name: "Cup"}, "ada")
		}
		for _, player := range []string{"host", "ada"} {
			own, err := n.Of(player)
			testbed.Must(t, err)
			same(t, "the length of the list", len(own), maxListed+2)
			same(t, "both are theirs", n.MayHave(planned, player) && n.MayHave(postponed, player), true)
		}
	})
}
