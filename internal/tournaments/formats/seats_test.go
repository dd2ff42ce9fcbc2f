package formats

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// history has each player's seats, such as "0110".
type history []string

func seatsOf(f Field, withForfeits bool) history {
	h := make(history, len(f.Withdrawn))
	for _, p := range slices.Concat(f.Rounds...) {
		if p.Players[1] != Nobody && (withForfeits || !p.Forfeit) {
			h[p.Players[0]] += "0"
			h[p.Players[1]] += "1"
		}
	}
	return h
}

// faults counts how many of two players break a rule by sitting in this order.
func (h history) faults(first, second, maxLead int) (faults int) {
	for seat, player := range map[string]int{"0": first, "1": second} {
		seats := h[player] + seat
		if strings.HasSuffix(seats, seat+seat+seat) || 2*strings.Count(seats, seat)-len(seats) > maxLead {
			faults++
		}
	}
	return faults
}

func (h history) faultsIn(round []Pairing, maxLead int) (faults int) {
	for _, p := range round {
		if p.Players[1] != Nobody {
			faults += h.faults(p.Players[0], p.Players[1], maxLead)
		}
	}
	return faults
}

// fairRoundExists tries every round of a Swiss.
func fairRoundExists(t *testing.T, f Field, h history) bool {
	players, met := stillIn(f), meetings(t, f)
	if len(players)%2 == 1 {
		players = append(players, Nobody)
	}
	return impossible > cheapest(len(players), func(i, j int) int {
		a, b := players[i], players[j]
		if met[[2]int{a, b}] || b != Nobody && h.faults(a, b, 2) > 0 && h.faults(b, a, 2) > 0 {
			return impossible
		}
		return 0
	})
}

var roughLucks = []luck{{}, {draws: 30}, {forfeits: 15}, {draws: 10, withdrawals: 10, forfeits: 10}, {doubleLosses: 10, withdrawals: 30, forfeits: 40}}

func TestASwissBreaksARuleOnSeatsOnlyIfEveryRoundWould(t *testing.T) {
	t.Parallel()
	forced := 0
	for players := 2; players <= 14; players++ {
		for seed := range uint64(150) {
			f := fieldOf(players)
			f.Asked = players
			play(t, ByName["swiss"], f, roughLucks[seed%5], seed, func(f Field, round []Pairing) {
				if h := seatsOf(f, false); h.faultsIn(round, 2) > 0 {
					forced++
					same(t, fmt.Sprint("whether a fair round could follow ", h), fairRoundExists(t, f, h), false)
				}
			})
		}
	}
	if forced == 0 {
		t.Fatal("no round was forced to break a rule")
	}
}

func TestALargeSwissKeepsTheRulesOnSeats(t *testing.T) {
	t.Parallel()
	for _, players := range []int{21, 33, 64, 65, 100, 257, 1024} {
		f := fieldOf(players)
		f.Asked = 9
		play(t, ByName["swiss"], f, roughLucks[players%4], 1, func(f Field, round []Pairing) {
			same(t, fmt.Sprint("the faults among ", players), seatsOf(f, false).faultsIn(round, 2), 0)
		})
	}
}

func TestASwissThatTheBetterSeedsWinKeepsTheRulesOnSeats(t *testing.T) {
	t.Parallel()
	for players := 2; players <= 40; players++ {
		f := fieldOf(players)
		for round := nextSwiss(f); round != nil; round = nextSwiss(f) {
			same(t, fmt.Sprint("the faults among ", players), seatsOf(f, true).faultsIn(round, 2), 0)
			f.Rounds = append(f.Rounds, wonBySeeds(round))
		}
	}
}

func wonBySeeds(round []Pairing) []Pairing {
	for i, p := range round {
		round[i].Scores = &[2]int{Won, Lost}
		if p.Players[1] != Nobody && p.Players[1] < p.Players[0] {
			round[i].Scores = &[2]int{Lost, Won}
		}
	}
	return round
}

func TestWhoeverLeavesARoundRobinNobodyHasASeatThreeTimesRunning(t *testing.T) {
	t.Parallel()
	for players := 2; players <= 20; players++ {
		for leaver := range players {
			for leavesAfter := 1; leavesAfter <= players; leavesAfter++ {
				f := fieldOf(players)
				for round := nextRoundRobin(f); round != nil; round = nextRoundRobin(f) {
					f.Rounds = append(f.Rounds, wonBySeeds(round))
					f.Withdrawn[leaver] = len(f.Rounds) >= leavesAfter
				}
				if h := fmt.Sprint(seatsOf(f, true)); strings.Contains(h, "000") || strings.Contains(h, "111") {
					t.Errorf("of %d players, %d leaves after round %d: %s", players, leaver, leavesAfter, h)
				}
			}
		}
	}
}

func TestARoundRobinGivesAThirdSeatRunningOnlyIfEveryRoundLeftWould(t *testing.T) {
	t.Parallel()
	tournaments, spoilt := 0, 0
	for players := 2; players <= 20; players++ {
		for seed := range uint64(50) {
			faults := 0
			play(t, ByName["round_robin"], fieldOf(players), roughLucks[seed%5], seed, func(f Field, round []Pairing) {
				h := seatsOf(f, false)
				if h.faultsIn(round, anyLead) == 0 {
					return
				}
				faults++
				for _, other := range roundsLeft(f) {
					clashes := slices.ContainsFunc(other, func(p Pairing) bool {
						return min(h.faults(p.Players[0], p.Players[1], anyLead), h.faults(p.Players[1], p.Players[0], anyLead)) > 0
					})
					same(t, fmt.Sprint("whether ", other, " breaks the rule too after ", h), clashes, true)
				}
			})
			tournaments++
			spoilt += min(1, faults)
		}
	}
	if spoilt > tournaments/40 { // where a match in seven is forfeited, two who have had a seat twice can be left to meet
		t.Errorf("%d of %d tournaments break the rule", spoilt, tournaments)
	}
}
