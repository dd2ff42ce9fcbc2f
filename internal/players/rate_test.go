package players

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// What one match makes of two newcomers.
const firstWin, firstLoss, newcomer = "{1662.31 290.32 1}", "{1337.69 290.32 1}", "{1500 350 0}"

func TestAMatchCountsOnceThroughACrashAtEachStep(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(step int, node *Players) error {
			ada, lin := fmt.Sprint("ada", step), fmt.Sprint("lin", step)
			m := s.ended(0, ada, lin)
			err := node.MatchEnded(m)
			s.play(s.play(m))
			storetest.Same(t, "the ratings", s.rating(ada)+s.rating(lin), firstWin+firstLoss)
			storetest.Same(t, "the winner's change", fmt.Sprint(*storetest.Got(s.Changes(m.Match))[0]), "{"+newcomer+" "+firstWin+"}")
			storetest.Same(t, "the points of the charts", len(storetest.Got(s.Chart(ada, "game")))+len(storetest.Got(s.Chart(lin, "game"))), 2)
			storetest.Same(t, "the length of the leaderboard", len(storetest.Got(s.Best("game"))), 2*step+2)
			storetest.Same(t, "the standings", s.tally(ada)+s.tally(lin), "{1 0 0}{0 1 0}")
			storetest.Same(t, "the lines of the board by wins", s.lines(winsIndex("game")), 2*step+2)
			return err
		})
	})
}

func TestALineThatACrashLeftOnTheLeaderboardGoes(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		s.crashAtEachStep(func(_ int, node *Players) error {
			m := s.ended(0, "ada", "lin")
			err := node.MatchEnded(m)
			s.play(m)
			best := storetest.Got(s.Best("game"))
			storetest.Same(t, "the players, their lines and the leader's matches",
				[]int{len(best), s.lines(ratingsIndex("game")), best[0].Played}, []int{2, 2, s.matches})
			storetest.Reads(t, "the board by wins", storetest.Got(s.Leaderboard("game")), fmt.Sprintf("[{ada ADA {%d 0 0}} {lin LIN {0 %[1]d 0}}]", s.matches))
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
				node := nodeOn(s.shared, 0)
				nodes.Go(func() error { return node.MatchEnded(m) })
			}
		}
		testbed.Must(t, nodes.Wait())
		want := rating{Rating: ratings.New}
		for ; want.Played < matches; want.Played++ {
			want.Rating = want.After([]ratings.Outcome{{Against: ratings.New, Score: 1}})
		}
		storetest.Same(t, "the winner's rating", storetest.Got(s.Rating("ada", "game")), want.shown())
		storetest.Same(t, "the points of her chart", len(storetest.Got(s.Chart("ada", "game"))), matches)
		storetest.Same(t, "the length of the leaderboard", len(storetest.Got(s.Best("game"))), matches+1)
		storetest.Same(t, "her standing", storetest.Got(s.Leaderboard("game"))[0], Standing{"ada", "ADA", Tally{Won: matches}})
	})
}

func TestAMatchThatIsFiledAgainMuchLaterDoesNotCountAgain(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		first := s.play(s.ended(time.Hour, "ada", "lin"))
		for range maxRecent {
			s.play(s.ended(0, "lin", "ada"))
		}
		before := s.rating("ada") + s.tally("ada")
		s.play(first)
		storetest.Same(t, "the rating and the standing", s.rating("ada")+s.tally("ada"), before)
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
			storetest.Same(t, player+"'s rating", storetest.Got(s.Rating(player, "game")), rating{Rating: ratings.New.After(outcomes), Played: 1}.shown())
		}
	})
}

func TestTheLeaderboardHasTheBestHundredAsOfToday(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		// The index has the ten active winners among the idle ones, who have since fallen below them.
		var filing errgroup.Group
		play := func(m features.Match) { filing.Go(func() error { return s.MatchEnded(m) }) }
		for i := range 110 {
			idle := s.ended(300*week, fmt.Sprint("idle", i), fmt.Sprint("gone", i))
			active := s.ended(0, fmt.Sprint("active", i), fmt.Sprint("busy", i))
			if i >= 10 {
				active.Results = draw
			}
			play(active)
			play(idle)
		}
		testbed.Must(t, filing.Wait())
		storetest.Same(t, "an idle winner's rating", s.rating("idle0"), "{1662.31 341.87 1}")
		s.play(s.ended(2000*week, "ancient", "older"))
		storetest.Same(t, "a rating that has long been idle", s.rating("ancient"), "{1662.31 350 1}")

		best := storetest.Got(s.Best("game"))
		storetest.Same(t, "the leaderboard's length", len(best), 100)
		storetest.Same(t, "its tenth and eleventh", fmt.Sprint(best[9].Rating, best[10].Rating), firstWin+" {1662.31 341.87 1}")
		storetest.Same(t, "whether it is in order", slices.IsSortedFunc(best, func(a, b Ranked) int { return cmp.Compare(b.floor, a.floor) }), true)
	})
}

func TestAMatchIsRatedAndCountedOnlyAsItSays(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		friendly, drawn, private := s.ended(0, "ada", "bot1"), s.ended(0, "kim", "joe"), s.ended(0, "ada", "kim")
		friendly.Rated, friendly.Seats[1].Bot = false, true
		drawn.Counted, drawn.Results = false, draw
		private.Rated, private.Counted = false, false
		for _, m := range []features.Match{friendly, drawn, private} {
			s.play(m)
		}
		storetest.Same(t, "the ratings", s.rating("ada")+s.rating("kim"), newcomer+"{1500 290.32 1}")
		storetest.Reads(t, "the board by wins", storetest.Got(s.Leaderboard("game")), "[{ada ADA {1 0 0}}]")
		storetest.Same(t, "another game's board", len(storetest.Got(s.Leaderboard("gam"))), 0)
		storetest.Same(t, "whether the friendly match has changes", storetest.ErrorOf(s.Changes(friendly.Match)) == nil, false)
	})
}

func TestAMatchWhoseMarkWasLostCountsOnceHoweverManyFollowIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		first := s.play(s.ended(0, "ada", "lin"))
		testbed.Must(t, s.shared.Write(store.Batch{Documents: []store.Document{
			{Key: CountedMark(first.Match).Key, Overwrite: true}, {Key: ratedKey(first.Match), Overwrite: true},
		}}))
		for range 2 * maxRecent {
			s.play(s.ended(0, "ada", "lin"))
		}
		s.play(first)
		ada := storetest.Got(s.profile("ada"))
		storetest.Same(t, "her rated matches and wins", []int{ada.Ratings["game"].Played, ada.Standings["game"].Won}, []int{s.matches, s.matches})
		storetest.Same(t, "whether her list stays short", len(ada.Standings["game"].Recent) < maxRecent, true)
	})
}

func TestAnEmptySeatIsNobodysOpponentAndHasNoProfile(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *scene) {
		m := s.ended(0, "ada", "", "lin")
		m.Seats[1].Empty, m.Results[1], m.Ranks = true, "", []int{1, 0, 2}
		s.play(m)
		for player, score := range map[string]float64{"ada": 1, "lin": 0} {
			want := rating{Rating: ratings.New.After([]ratings.Outcome{{Against: ratings.New, Score: score}}), Played: 1}
			storetest.Same(t, player+"'s rating", storetest.Got(s.Rating(player, "game")), want.shown())
		}
		storetest.Reads(t, "the tallies", []string{s.tally("ada"), s.tally("")}, "[{1 0 0} {0 0 0}]")
	})
}
