package gametest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// able is a relay with every power. The seat that is not to move may add 0.
type able struct{ relay }

func (a *able) Apply(seat, add int, rng *games.Rand) {
	if add > 0 {
		a.relay.Apply(seat, add, rng)
	}
}

func (*able) Asides(int) []int                        { return []int{0} }
func (a *able) Default(int) (int, bool)               { return 1, a.count < 5 }
func (*able) Limit(clock time.Duration) time.Duration { return 2 * clock }
func (*able) Why(int, int) string                     { return "add 1 or 2" }
func (*able) Ending() string                          { return "reached_ten" }
func (*able) Scores() []games.Score                   { return []games.Score{{Points: 5}, {Points: 5}} }
func (a *able) DrawnOnTime(int) bool                  { return a.count%2 == 0 }

func withEveryField(d *games.Def[int, any]) {
	d.Offers, d.Levels = []games.Offer{games.OfferDraw, games.OfferUndo}, 2
	d.Teams = func(games.Setup) []int { return []int{0, 1} }
	d.Think = func(_ context.Context, turn games.Turn[int, any]) (int, error) { return turn.Level, nil }
	d.Export = &games.Export[any]{Extension: "txt", MediaType: "text/plain", Write: func(view any, _ games.Story) []byte { return fmt.Append(nil, view) }}
}

func withStandIns(d *games.Def[int, any]) { d.StandIn = true }

func withNoChance(d *games.Def[int, any]) { d.NoChance = true }

// certain draws nothing, and drawsAtTheEnd only with its last move.
type (
	certain       struct{ relay }
	drawsAtTheEnd struct{ certain }
)

func (*certain) begin(*games.Rand)         {}
func (*certain) Hidden(games.Viewer) []any { return nil }

func (d *drawsAtTheEnd) Apply(seat, add int, rng *games.Rand) {
	if d.relay.Apply(seat, add, rng); d.count >= 10 {
		rng.IntN(2)
	}
}

type (
	leaksInAsides  struct{ able }
	leaksInReason  struct{ able }
	leaksInPoints  struct{ able }
	leaksInDefault struct{ able }
	leaksInLimit   struct{ able }
	leaksInEnding  struct{ able }
	hidesFromJSON  struct{ able }
	illegalAside   struct{ able }
	asidePanics    struct{ able }
	illegalDefault struct{ able }
	noTime         struct{ able }
	ranksDisagree  struct{ able }
	oneWins        struct{ relay }
	wordyEnding    struct{ able }
	judgePanics    struct{ able }
	clones         struct{ able }
	sharesItsClone struct{ able }
)

func (c *clones) Clone() games.State[int, any]         { return new(*c) }
func (s *sharesItsClone) Clone() games.State[int, any] { return s }

func (l *leaksInAsides) Asides(int) []int { return []int{0, -1 - l.secret} }
func (l *leaksInReason) Why(int, int) string {
	return fmt.Sprint("the secret is odd: ", l.secret%2 == 1)
}
func (l *leaksInPoints) Scores() []games.Score              { return []games.Score{{Points: l.secret}, {}} }
func (l *leaksInDefault) Default(int) (int, bool)           { return 1 + l.secret%2, true }
func (l *leaksInLimit) Limit(d time.Duration) time.Duration { return d + time.Duration(l.secret) }
func (l *leaksInEnding) Ending() string                     { return fmt.Sprint(l.secret) }
func (h *hidesFromJSON) View(games.Viewer) any              { return unsent{h.secret} }
func (*illegalAside) Legal(_, add int) bool                 { return add > 0 }
func (a *asidePanics) Apply(_, add int, _ *games.Rand)      { a.count += 2 / add }
func (*illegalDefault) Default(int) (int, bool)             { return 7, true }
func (*noTime) Limit(time.Duration) time.Duration           { return 0 }
func (*ranksDisagree) Results() []games.Result              { return []games.Result{games.Lost, games.Won} }
func (*oneWins) Results() []games.Result                    { return []games.Result{games.Lost, games.Won} }
func (*wordyEnding) Ending() string                         { return "Ten was reached!" }
func (*judgePanics) DrawnOnTime(int) bool                   { panic("no judge") }

func TestGamesWithEveryPowerPass(t *testing.T) {
	Run(t, with(def[able](), withEveryField))
	Run(t, with(def[clones](), withEveryField))
	Run(t, with(def[able](), withStandIns))
	Run(t, with(def[certain](), withNoChance))
}

func TestBrokenPowersFail(t *testing.T) {
	thinking := func(think func() (int, error)) *games.Game {
		return with(def[relay](), func(d *games.Def[int, any]) {
			d.Think = func(context.Context, games.Turn[int, any]) (int, error) { return think() }
		})
	}
	for name, c := range map[string]struct {
		game *games.Game
		want string
	}{
		"a clone that is no copy":      {with(def[sharesItsClone](), withEveryField), "what Clone shares"},
		"a secret in the asides":       {games.Define(def[leaksInAsides]()), "can see entry 0"},
		"a secret in a reason":         {games.Define(def[leaksInReason]()), "in the reason for refusing"},
		"a secret in the points":       {games.Define(def[leaksInPoints]()), "can see entry 0"},
		"a secret in the default move": {games.Define(def[leaksInDefault]()), "can see entry 0"},
		"a secret in the clock":        {games.Define(def[leaksInLimit]()), "can see entry 0"},
		"a secret in the ending":       {games.Define(def[leaksInEnding]()), "can see entry 0"},
		"a secret in one seat's banner": {with(def[hidesFromJSON](), func(d *games.Def[int, any]) {
			d.TurnBanner = func(view any, _ []int) string { return fmt.Sprint(view) }
		}), "a spectator can see entry 0"},
		"no chance, but a deal":      {with(def[relay](), withNoChance), "it has NoChance"},
		"no chance, but a last draw": {with(def[drawsAtTheEnd](), withNoChance), "it has NoChance"},
		"an aside that is illegal":   {games.Define(def[illegalAside]()), "listed move 0 is not legal"},
		"an aside that panics":       {games.Define(def[asidePanics]()), "divide by zero"},
		"a default that is illegal":  {games.Define(def[illegalDefault]()), "default move 7 is refused"},
		"a decision with no time":    {games.Define(def[noTime]()), "its Limit is 0s"},
		"ranks against the results":  {games.Define(def[ranksDisagree]()), "do not agree with the ranks"},
		"an ending that is no word":  {games.Define(def[wordyEnding]()), "is not a word"},
		"a timeout that panics":      {games.Define(def[judgePanics]()), "no judge"},
		"a thinker that fails":       {thinking(func() (int, error) { return 0, errors.New("no engine") }), "no engine"},
		"a thinker that panics":      {thinking(func() (int, error) { panic("out of ideas") }), "out of ideas"},
		"a thinker that cheats":      {thinking(func() (int, error) { return 9, nil }), "plays 9"},
		"teammates with other results": {with(def[oneWins](), func(d *games.Def[int, any]) {
			d.Teams = func(games.Setup) []int { return []int{0, 0} }
		}), "are one team"},
		"a computer that cannot stand in for seat 0": {with(def[relay](), func(d *games.Def[int, any]) {
			d.StandIn, d.Computer = true, func(_ any, seat int, _ []int, _ *games.Rand) int { return seat }
		}), "the computer in seat 0 plays 0"},
		"an empty export": {with(def[relay](), func(d *games.Def[int, any]) {
			d.Export = &games.Export[any]{Extension: "txt", MediaType: "text/plain", Write: func(any, games.Story) []byte { return nil }}
		}), "empty file"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := check(t, c.game, matches); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want a failure with %q", err, c.want)
			}
		})
	}
}

func TestTheNumberOfMatchesIsKept(t *testing.T) {
	thoughts := 0
	game := with(def[relay](), func(d *games.Def[int, any]) {
		d.Think = func(context.Context, games.Turn[int, any]) (int, error) { thoughts++; return 1, nil }
	})
	if RunMatches(t, game, 2); thoughts != 0 {
		t.Error("the third match, which is the first with the computer, was played")
	}
	if RunMatches(t, game, 3); thoughts == 0 {
		t.Error("the third match was not played")
	}
	if check(t, game, 0) == nil {
		t.Error("no matches passed for a check")
	}
}
