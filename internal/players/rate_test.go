package players

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/testbed"
)

// What one match makes of two newcomers.
const firstWin, firstLoss, newcomer = "{1662.31 290.32 1}", "{1337.69 290.32 1}", "{1500 350 0}"

func TestAMatchCountsOnceThroughACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(step int, node *Players) error {
			ada, lin := fmt.Sprint("ada", step), fmt.Sprint("lin", step)
			m := s.ended(0, ada, lin)
			err := node.File(public(m))
			if err == nil {
				err = node.rate(m.Match)
			}
			s.play(s.play(m))
			same(t, "the ratings", s.rating(ada)+s.rating(lin), firstWin+firstLoss)
			same(t, "the winner's change", fmt.Sprint(*got(s.Changes(m.Match))[0]), "{"+newcomer+" "+firstWin+"}")
			same(t, "the points of the charts", len(got(s.Chart(ada, "chess")))+len(got(s.Chart(lin, "chess"))), 2)
			same(t, "the length of the leaderboard", len(got(s.Best("chess"))), 2*step+2)
			return err
		})
	})
}

func TestALineThatACrashLeftOnTheLeaderboardGoes(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(_ int, node *Players) error {
			m := s.ended(0, "ada", "lin")
			testbed.Must(t, s.File(public(m)))
			err := node.rate(m.Match)
			s.play(m)
			best := got(s.Best("chess"))
			same(t, "the players, their lines and the leader's matches",
				[]int{len(best), len(got(s.shared.Lines(boardIndex("chess"), "", 9))), best[0].Played}, []int{2, 2, s.matches})
			return err
		})
	})
}

func TestMatchesThatEndAtOnceOnSeveralNodesAllCount(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		const matches = 8
		var nodes errgroup.Group
		for i := range matches {
			m := s.ended(0, "ada", fmt.Sprint("lin", i))
			for range 2 {
				node := nodeOn(s.shared)
				nodes.Go(func() error { return cmp.Or(node.File(public(m)), node.rate(m.Match)) })
			}
		}
		testbed.Must(t, nodes.Wait())
		want := rating{Rating: ratings.New}
		for ; want.Played < matches; want.Played++ {
			want.Rating = want.After([]ratings.Outcome{{Against: ratings.New, Score: 1}})
		}
		same(t, "the winner's rating", got(s.Rating("ada", "chess")), want.shown())
		same(t, "the points of her chart", len(got(s.Chart("ada", "chess"))), matches)
		same(t, "the length of the leaderboard", len(got(s.Best("chess"))), matches+1)
	})
}

func TestAMatchThatIsFiledAgainMuchLaterDoesNotCountAgain(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		first := s.play(s.ended(time.Hour, "ada", "lin"))
		for range maxRecent {
			s.play(s.ended(0, "lin", "ada"))
		}
		before := s.rating("ada")
		s.play(first)
		same(t, "the rating", s.rating("ada"), before)
	})
}

func TestFourSeatsGoByRankAndAnAwaySeatIsLast(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.ended(0, "ada", "lin", "kim", "joe")
		m.Ranks, m.Away = []int{1, 2, 2, 4}, []int{0}
		s.play(m)
		for player, scores := range map[string][]float64{"ada": {0, 0, 0}, "lin": {1, 0.5, 1}, "kim": {1, 0.5, 1}, "joe": {1, 0, 0}} {
			var outcomes []ratings.Outcome
			for _, score := range scores {
				outcomes = append(outcomes, ratings.Outcome{Against: ratings.New, Score: score})
			}
			same(t, player+"'s rating", got(s.Rating(player, "chess")), rating{Rating: ratings.New.After(outcomes), Played: 1}.shown())
		}
	})
}

func TestOnlyARatedMatchThatHasARecordCounts(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		friendly, drawn := s.ended(0, "ada", "lin"), s.ended(0, "kim", "joe")
		friendly.Rated, drawn.Results = false, []string{"draw", "draw"}
		testbed.Must(t, cmp.Or(s.File(public(friendly)), s.File(public(drawn)), s.rate("pruned")))
		testbed.Eventually(t, "the draw to count", func() bool { return s.RateWhatIsDue() == nil && errorOf(s.Changes(drawn.Match)) == nil })
		same(t, "the ratings", s.rating("ada")+s.rating("kim"), newcomer+"{1500 290.32 1}")
		same(t, "whether the friendly match has changes", errorOf(s.Changes(friendly.Match)) == nil, false)
	})
}

func TestTheLeaderboardHasTheBestHundredAsOfToday(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		// The index has the ten active winners among the idle ones, who have since fallen below them.
		var filing errgroup.Group
		play := func(m Match) { filing.Go(func() error { return cmp.Or(s.File(public(m)), s.rate(m.Match)) }) }
		for i := range 110 {
			idle := s.ended(300*week, fmt.Sprint("idle", i), fmt.Sprint("gone", i))
			active := s.ended(0, fmt.Sprint("active", i), fmt.Sprint("busy", i))
			if i >= 10 {
				active.Results = []string{"draw", "draw"}
			}
			play(active)
			play(idle)
		}
		testbed.Must(t, filing.Wait())
		same(t, "an idle winner's rating", s.rating("idle0"), "{1662.31 341.87 1}")
		s.play(s.ended(2000*week, "ancient", "older"))
		same(t, "a rating that has long been idle", s.rating("ancient"), "{1662.31 350 1}")

		best := got(s.Best("chess"))
		same(t, "the leaderboard's length", len(best), 100)
		same(t, "its tenth and eleventh", fmt.Sprint(best[9].Rating, best[10].Rating), firstWin+" {1662.31 341.87 1}")
		same(t, "whether it is in order", slices.IsSortedFunc(best, func(a, b Ranked) int { return cmp.Compare(b.floor, a.floor) }), true)
	})
}
