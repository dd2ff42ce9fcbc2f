package games_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// auction takes bids from its seats in any order. A wait ends each of its two lots, and nobody may bid between them.
type auction struct {
	setup  games.Setup
	length time.Duration
	carry  games.Carry
	stage  int
	bids   []int
}

func (a *auction) Turn() (seats []int) {
	for seat := range a.bids {
		if (a.stage == 0 || a.stage == 2) && !slices.Contains(a.setup.Empty, seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (a *auction) Wait() games.Wait {
	if a.stage == 3 {
		return games.Wait{Stage: 3}
	}
	return games.Wait{Length: a.length, Stage: a.stage}
}

func (a *auction) Moves(int) []int                    { return []int{1, 2} }
func (a *auction) Apply(seat, bid int, _ *games.Rand) { a.bids[seat] += bid }
func (a *auction) Elapse(*games.Rand)                 { a.stage++ }
func (a *auction) View(games.Viewer) string           { return fmt.Sprint(a.stage, a.bids) }
func (a *auction) Results() []games.Result            { return []games.Result{won, won, lost} }
func (a *auction) Carry() games.Carry                 { return a.carry }
func (a *auction) Scores() []games.Score {
	return []games.Score{{Points: 5, Rank: 2}, {Points: 9, Rank: 1}, {Points: 1, Rank: 3}}
}

func startAuction(rules auction, empty ...int) *engine.Match {
	return engine.Of(games.Define(games.Def[int, string]{
		ID: "auction", Title: "Auction", Offers: []games.Offer{games.OfferUndo}, Continuous: true,
		New: func(setup games.Setup, _ *games.Rand) games.State[int, string] {
			return &auction{setup: setup, length: rules.length, carry: rules.carry, bids: make([]int, setup.Seats)}
		},
	})).Start(engine.Deal{Salts: make([]string, 3), Empty: empty})
}

func elapse(t *testing.T, m *engine.Match, times int) {
	t.Helper()
	for range times {
		wantError(t, m.Elapse(), nil)
	}
}

func wantBroken(t *testing.T, want string, do func()) {
	t.Helper()
	var err error
	func() {
		defer engine.Recover(&err)
		do()
	}()
	if !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAMatchGoesOnWhileItWaitsForNobody(t *testing.T) {
	m := startAuction(auction{length: time.Second})
	elapse(t, m, 1)
	same(t, "the wait", m.Wait(), games.Wait{Length: time.Second, Stage: 1})
	same(t, "turn, end and banner", fmt.Sprintf("%v %v %s", m.Turn(), m.Over(), m.Banner()), "[] false Please wait")
	wantError(t, m.Play(0, []byte("1")), engine.ErrNotYourTurn)
	elapse(t, m, 2)
	same(t, "the wait at the end", m.Wait(), games.Wait{})
	wantError(t, m.Elapse(), engine.ErrOver)
}

func TestAForfeitEndsAWait(t *testing.T) {
	m := startAuction(auction{length: time.Second})
	elapse(t, m, 1)
	forfeit(t, m, 0)
	same(t, "the wait", m.Wait(), games.Wait{})
	same(t, "the results", m.Results(), []games.Result{lost, won, won})
}

func TestAWaitHasBounds(t *testing.T) {
	same(t, "whether no wait can elapse", startAuction(auction{}).Elapse() == nil, false)
	for _, length := range []time.Duration{-1, time.Hour + 1} {
		wantBroken(t, "a wait must be", func() { startAuction(auction{length: length}) })
	}
}

func TestATakebackStopsAtTheEndOfAWait(t *testing.T) {
	m := startAuction(auction{length: time.Second})
	wantError(t, m.Play(0, []byte("1")), nil)
	elapse(t, m, 2)
	same(t, "whether a move before the wait can be taken back", m.CanUndo(0), false)
	wantError(t, m.Play(0, []byte("2")), nil)
	wantError(t, m.Undo(0), nil)
	same(t, "the view", text(m.View(0)), `"2 [1 0 0]"`)
	same(t, "the wait", m.Wait().Stage, 2)
}

func TestAnEmptySeatHasNoPartInAMatch(t *testing.T) {
	m := startAuction(auction{length: time.Second, carry: games.Carry{Table: "t", Seats: []any{1, 2, nil}}}, 1)
	wantError(t, m.Play(1, []byte("1")), engine.ErrNotYourTurn)
	wantError(t, m.Forfeit(1), engine.ErrOut)
	same(t, "what is carried before the end", m.Carry(), games.Carried{})
	elapse(t, m, 3)
	same(t, "the results", m.Results(), []games.Result{won, "", lost})
	same(t, "the scores", m.Scores(), []games.Score{{Points: 5, Rank: 1}, {}, {Points: 1, Rank: 2}})
	same(t, "what is carried", text(json.Marshal(m.Carry())), `{"table":"t","seats":[1,null,null]}`)
}

func TestAnEmptySeatHasNoResultInAMatchThatIsCutShort(t *testing.T) {
	m := startAuction(auction{}, 1)
	forfeit(t, m, 0)
	same(t, "the results of a forfeit", m.Results(), []games.Result{lost, "", won})
	same(t, "its scores", m.Scores(), []games.Score{{Points: 5, Rank: 2}, {}, {Points: 1, Rank: 1}})
	m = startAuction(auction{}, 1)
	wantError(t, m.Draw(), nil)
	same(t, "the results of a draw", m.Results(), []games.Result{draw, "", draw})
}

func TestACarryThatCannotBeKeptBreaksTheGame(t *testing.T) {
	for want, carry := range map[string]games.Carry{
		"1 values for 3 seats": {Seats: []any{1}},
		"16384 are allowed":    {Table: strings.Repeat("x", 16<<10)},
		"unsupported type":     {Table: 1i},
	} {
		m := startAuction(auction{carry: carry})
		forfeit(t, m, 0)
		wantBroken(t, want, func() { m.Carry() })
	}
}

func TestCarriedSaysWhetherThereWasAnything(t *testing.T) {
	var carried games.Carried
	wantError(t, json.Unmarshal([]byte(`{"seats":[7,null,"x"]}`), &carried), nil)
	for seat, want := range []string{"true 7", "false 100", "false 100", "false 100"} {
		chips := 100
		found := carried.ReadSeat(seat, &chips)
		same(t, fmt.Sprint("seat ", seat), fmt.Sprint(found, chips), want)
	}
	var button int
	same(t, "whether the table had any", carried.ReadTable(&button), false)
	carried.Table = []byte("3")
	same(t, "whether it has now", carried.ReadTable(&button), true)
	same(t, "the button", button, 3)
}

func shuffled(rng *games.Rand, letters string) string {
	order := []byte(letters)
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return string(order)
}

func TestShuffleGivesEveryOrderEqually(t *testing.T) {
	const each = 1000
	rng, counts := new(games.Rand), map[string]float64{}
	for range 24 * each {
		counts[shuffled(rng, "abcd")]++
	}
	chiSquare := 0.0
	for _, count := range counts {
		chiSquare += (count - each) * (count - each) / each
	}
	if len(counts) != 24 || chiSquare > 49.7 { // which 23 degrees of freedom pass once in a thousand
		t.Errorf("chi-square is %.1f for %v", chiSquare, counts)
	}
}

// Records replay from these draws. The order was worked out from docs/fairness.md, in Python.
func TestShuffleNeverChangesItsDraws(t *testing.T) {
	rng := new(games.Rand)
	same(t, "none and one, which draw nothing", shuffled(rng, "")+shuffled(rng, "a"), "a")
	same(t, "the order", shuffled(rng, "abcdefghij"), "efdgijcabh")
}

func TestCleanTextAndItsLength(t *testing.T) {
	for typed, want := range map[string]string{
		"  two \t words\n": "two words", "Cafe\u0301": "Caf\u00e9", "a\u202eb\x00": "ab", "\u200b ": "", "<b>": "<b>",
	} {
		same(t, fmt.Sprintf("%q", typed), games.CleanText(typed), want)
	}
	same(t, "the length of a family and an accent", games.TextLength("👨\u200d👩\u200d👧e\u0301"), 2)
}
