package games_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// ableTally scores each seat's bid, lowest best, and lets a seat that has bid change it to 0.
type ableTally struct{ *tally }

func (s ableTally) Asides(seat int) []int {
	if s.Bids[seat] == 0 {
		return nil
	}
	return []int{0}
}

func (s ableTally) Why(_, bid int) string {
	if bid < 0 {
		return ""
	}
	return "that is too high"
}

func (s ableTally) Scores() (scores []games.Score) {
	for seat := range s.seats {
		scores = append(scores, games.Score{Points: s.Bids[seat], Rank: 10 * s.Bids[seat]})
	}
	return scores
}

func (s ableTally) Results() (results []games.Result) {
	best := slices.MinFunc(s.Scores(), func(a, b games.Score) int { return a.Rank - b.Rank })
	for _, score := range s.Scores() {
		results = append(results, map[bool]games.Result{true: games.Won, false: games.Lost}[score == best])
	}
	return results
}

func (ableTally) Default(seat int) (int, bool)            { return 2, seat == 0 }
func (ableTally) Limit(clock time.Duration) time.Duration { return clock / 2 }
func (ableTally) Ending() string                          { return "all_bid" }
func (ableTally) DrawnOnTime(seat int) bool               { return seat == 1 }

// startAble begins a match of four.
func startAble(changes ...func(*games.Def[int, tallyView])) *engine.Match {
	def := tallyDef()
	def.Seats = func(games.Options) []int { return []int{4} }
	def.New = func(setup games.Setup, _ *games.Rand) games.State[int, tallyView] { return ableTally{newTally(setup)} }
	for _, change := range changes {
		change(&def)
	}
	return engine.Of(games.Define(def)).Start(engine.Deal{Salts: make([]string, 4)})
}

func bid(t *testing.T, m *engine.Match, bids ...string) {
	t.Helper()
	for seat, bid := range bids {
		play(t, m, seat, bid)
	}
}

func wantText(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func asText(data json.RawMessage, _ error) string { return string(data) }

func TestEqualsShareARank(t *testing.T) {
	m := startAble()
	bid(t, m, "1", "0", "1")
	wantText(t, "[]", m.Scores(), m.Ending())
	play(t, m, 3, "2")
	wantText(t, "[{1 2} {0 1} {1 2} {2 4}] all_bid", m.Scores(), m.Ending())
}

func TestAStandInPlaysOnAndPassesItsWinToTheNextBest(t *testing.T) {
	m := startAble(func(d *games.Def[int, tallyView]) { d.StandIn = true })
	wantText(t, "<nil> [0 1 2 3] false", m.Forfeit(1), m.Turn(), m.CanForfeit(1))
	bid(t, m, "1", "0", "1", "2")
	wantText(t, "[won lost won lost] [{1 1} {0 4} {1 1} {2 3}]", m.Results(), m.Scores())
}

func TestAForfeitLosesForTheTeam(t *testing.T) {
	m := startAble(func(d *games.Def[int, tallyView]) { d.Teams = func(games.Setup) []int { return []int{0, 1, 0, 1} } })
	wantText(t, "<nil> [lost won lost won] [{0 4} {0 1} {0 3} {0 1}]", m.TimeOut(0), m.Results(), m.Scores(), m.Ending())
}

func TestATimeoutMayBeADraw(t *testing.T) {
	m := startAble()
	wantText(t, "<nil> [draw draw draw draw]", m.TimeOut(1), m.Results())
	wantText(t, "the match is over the match is over", m.TimeOut(1), m.Draw())
	m = startAble()
	wantText(t, "<nil> [lost lost won won]", m.TimeOut(0, 1), m.Results())
}

func TestADrawLeavesThoseWhoAreOutLost(t *testing.T) {
	m := engine.Of(games.Define(openTallyDef())).Start(knownDeal())
	play(t, m, 0, "2")
	wantText(t, "<nil> [lost draw]", m.Draw(), m.Results())
}

func TestAsidesAreForSeatsOutOfTurn(t *testing.T) {
	m := startAble()
	bid(t, m, "1")
	wantText(t, "[0]", asText(m.Asides(0)), asText(m.Asides(1)), asText(m.Asides(games.Spectator)))
	wantText(t, "that is too high", m.Play(0, []byte("2")))
	play(t, m, 0, "0")
	wantText(t, "it is not that seat's turn", m.Play(0, []byte("0")), asText(m.Asides(0)))
}

func TestAnIllegalMoveHasTheGamesReason(t *testing.T) {
	for move, want := range map[string]string{"7": "that is too high", "-1": "that is not a legal move", `"x"`: "that is not how a move is written; one looks like 0"} {
		if err := startAble().Play(0, []byte(move)); !errors.Is(err, engine.ErrIllegalMove) || err.Error() != want {
			t.Errorf("%s gives %v, want %s", move, err, want)
		}
	}
}

func TestDefaultsAndLimitsAreTheGamesOwn(t *testing.T) {
	able, plain := startAble(), engine.Of(games.Define(tallyDef())).Start(knownDeal())
	wantText(t, "30s true 2", able.Limit(time.Minute), able.PlaysUnattended(), asText(able.Default(0)), asText(able.Default(1)))
	wantText(t, "1m0s false", plain.Limit(time.Minute), plain.PlaysUnattended(), asText(plain.Default(0)))
}

func TestATurnBannerFallsBackOnTheUsualWords(t *testing.T) {
	m := startAble(func(d *games.Def[int, tallyView]) {
		d.TurnBanner = func(view tallyView, turn []int) string { return strings.Repeat("!", len(view.Bids)%3*len(turn)) }
	})
	for seat, want := range []string{"Make your moves", "!!!", "!!!!", "Player 4, It is your turn!!"} {
		wantText(t, want, m.Banner())
		play(t, m, seat, "0")
	}
}

func TestATakebackRepeatsTheDrawsAndStopsAtAForfeit(t *testing.T) {
	m := startAble(func(d *games.Def[int, tallyView]) { d.Offers, d.StandIn = []games.Offer{games.OfferUndo}, true })
	bid(t, m, "1")
	wantText(t, "<nil> that seat has no move to take back", m.Forfeit(3), m.Undo(0))
	play(t, m, 1, "2")
	drawn := viewOf[tallyView](t, m, 0).Draws
	play(t, m, 2, "2")
	wantText(t, "<nil> [1 2 3] false", m.Undo(1), m.Turn(), m.CanForfeit(3))
	play(t, m, 2, "0")
	wantText(t, fmt.Sprint(drawn), viewOf[tallyView](t, m, 0).Draws)

	without := startAble()
	bid(t, without, "1")
	wantText(t, "false", without.CanUndo(0))
}

func TestThinkMayFailInAnyWay(t *testing.T) {
	think := func(ctx context.Context, level int) string {
		move, err := startAble(func(d *games.Def[int, tallyView]) {
			d.Think = func(ctx context.Context, turn games.Turn[int, tallyView]) (int, error) {
				switch turn.Level {
				case 2:
					panic("no idea")
				case 3:
					return 0, ctx.Err()
				}
				return turn.Moves[turn.View.Viewer.Seat], nil
			}
		}).Think(ctx, 2, level, time.Second)
		text, _, _ := strings.Cut(fmt.Sprint(string(move), " ", err), "\n")
		return text
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	wantText(t, "2 <nil>", think(t.Context(), 1))
	wantText(t, "panic: no idea", think(t.Context(), 2))
	wantText(t, "context canceled", think(ended, 3))
}

func TestExportGetsASpectatorsLastView(t *testing.T) {
	m := startAble(func(d *games.Def[int, tallyView]) {
		d.Export = &games.Export[tallyView]{Extension: "txt", MediaType: "text/plain", Write: func(view tallyView, story games.Story) []byte {
			return fmt.Append(nil, story.Match, view.Viewer)
		}}
	})
	file, mediaType := m.Export(games.Story{Match: "m1"})
	none, _ := startAble().Export(games.Story{})
	wantText(t, "m1{-1 true} text/plain true", string(file), mediaType, none == nil)
}

type hand struct {
	Pass [3]string `json:"pass"`
	More []string  `json:"more"`
}

type anyHand struct{ *tally }

func (anyHand) Moves(int) []hand             { return []hand{{}} }
func (anyHand) Legal(int, hand) bool         { return true }
func (anyHand) Apply(int, hand, *games.Rand) {}

func TestAListMustFitItsArray(t *testing.T) {
	m := engine.Of(games.Define(games.Def[hand, tallyView]{ID: "hand", Title: "Hand", New: func(setup games.Setup, _ *games.Rand) games.State[hand, tallyView] {
		return anyHand{newTally(setup)}
	}})).Start(knownDeal())
	for move, legal := range map[string]bool{
		`{"pass":["a","b","c"],"more":["d"]}`: true,
		`{"pass":["a","b","c"],"other":[1]}`:  true,
		`{"pass":["a","b","c","d","e"]}`:      false,
		`{"PASS":["a","b","c","d"]}`:          false,
		`{"pass":["a"]}`:                      false,
		`{"pass":[]}`:                         false,
	} {
		if _, err := m.Check(0, []byte(move)); (err == nil) != legal {
			t.Errorf("%s gives %v", move, err)
		}
	}
}

func TestDefineRefusesFaultyPowers(t *testing.T) {
	type def = games.Def[int, tallyView]
	clock := func(c games.Clock) func(*def) { return func(d *def) { d.Clocks = []games.Clock{c} } }
	for want, change := range map[string]func(*def){
		"those of a Think":       func(d *def) { d.Levels = 3 },
		"people only":            func(d *def) { d.PeopleOnly, d.StandIn = true, true },
		"its Export needs":       func(d *def) { d.Export = &games.Export[tallyView]{Extension: ".pgn"} },
		"its Offers":             func(d *def) { d.Offers = []games.Offer{"truce"} },
		"its Teams are [0]":      func(d *def) { d.Teams = func(games.Setup) []int { return []int{0} } },
		"the clock must be":      clock(games.Clock{Seconds: -1}),
		"the bank must be":       clock(games.Clock{Bank: 10801}),
		"the increment must be":  clock(games.Clock{Bank: 1, Increment: 181}),
		"days must be":           clock(games.Clock{Days: 15}),
		"increment needs a bank": clock(games.Clock{Increment: 1}),
		"only one of":            clock(games.Clock{Bank: 1, Days: 1}),
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s", got)
				}
			}()
			startAble(change)
		})
	}
}

// wordyTally has typed more, and longer, texts than a report takes.
type wordyTally struct{ *tally }

func (wordyTally) Typed(seat int) []string {
	return append(make([]string, 30), fmt.Sprint("seat ", seat), strings.Repeat("é", 600))
}

func TestOnlyASeatsLastTypedTextsAreQuotedAndEachIsCut(t *testing.T) {
	typed := startAble(func(def *games.Def[int, tallyView]) {
		def.New = func(setup games.Setup, _ *games.Rand) games.State[int, tallyView] { return wordyTally{newTally(setup)} }
	}).Typed(1)
	if len(typed) != 20 || typed[18] != "seat 1" || typed[19] != strings.Repeat("é", 500) {
		t.Errorf("the texts are %q", typed)
	}
	if typed := startAble().Typed(1); typed != nil {
		t.Errorf("a game with no typed text gives %q", typed)
	}
}
