package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

// raffle is sound, unless it is given a fault. Each seat may stake a chip before a wait ends.
// After a second wait, the seat with a secret number takes the pot. Chips carry over.
type raffle struct {
	fault  string
	setup  games.Setup
	chips  []int
	staked []bool
	pot    int
	total  int
	stage  int // 0 while it takes stakes, 1 while it draws, and then 2
	winner int
	secret int
	moved  bool
}

type raffleView struct {
	Chips  []int
	Staked []bool
	Empty  []int
	Pot    int
	Stage  int
	Note   any
}

func (r *raffle) in(seat int) bool { return !slices.Contains(r.setup.Empty, seat) }

func (r *raffle) Turn() (seats []int) {
	for seat, staked := range r.staked {
		if r.stage == 0 && !staked && (r.in(seat) || r.fault == "empty seat moves") {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (r *raffle) Moves(int) []int {
	if r.fault == "stuck" && r.moved {
		return nil
	}
	return []int{0, 1}
}

func (r *raffle) Apply(seat, stake int, _ *games.Rand) {
	r.staked[seat], r.chips[seat], r.pot = true, r.chips[seat]-stake, r.pot+stake
	r.moved = true
	if len(r.Turn()) == 0 {
		r.stage = 1
	}
}

func (r *raffle) Wait() games.Wait {
	switch {
	case r.stage == 2:
		return games.Wait{}
	case r.fault == "long wait":
		return games.Wait{Length: 2 * time.Hour}
	case r.fault == "secret in the wait":
		return games.Wait{Length: time.Second, Stage: r.secret}
	}
	return games.Wait{Length: time.Second, Stage: r.stage}
}

func (r *raffle) Elapse(*games.Rand) {
	switch {
	case r.fault == "waits for ever" && r.stage == 1, r.fault == "waits for moves" && r.stage == 0:
		return
	case r.fault == "early end loses a chip" && r.stage == 0 && r.pot > 0:
		r.pot--
	}
	r.stage++
	if r.stage < 2 {
		return
	}
	for r.winner = r.secret % len(r.chips); !r.in(r.winner) && r.fault != "empty seat wins"; {
		r.winner = (r.winner + 1) % len(r.chips)
	}
	r.chips[r.winner], r.pot = r.chips[r.winner]+r.pot, 0
}

func (r *raffle) View(viewer games.Viewer) raffleView {
	v := raffleView{Chips: slices.Clone(r.chips), Staked: slices.Clone(r.staked), Empty: r.setup.Empty, Pot: r.pot, Stage: r.stage}
	text, _ := r.setup.Options["prizes"].(string)
	switch {
	case r.fault == "shows all at the end" && viewer.Over:
		v.Note = r.secret
	case r.fault == "shows the text" && viewer.Over:
		v.Note = text
	case r.fault == "shows every row":
		v.Note = games.Rows(text)
	}
	return v
}

func (r *raffle) Results() []games.Result {
	results := slices.Repeat([]games.Result{games.Lost}, len(r.chips))
	results[r.winner] = games.Won
	return results
}

func (r *raffle) Hidden(viewer games.Viewer) []any {
	if viewer.Over && r.fault == "shows all at the end" {
		return nil
	}
	return []any{&r.secret}
}

func (r *raffle) Check() error {
	if sum(r.chips)+r.pot != r.total {
		return errors.New("a chip is lost")
	}
	return nil
}

func (r *raffle) Carry() games.Carry {
	carry := games.Carry{Table: r.winner}
	for _, chips := range r.chips {
		carry.Seats = append(carry.Seats, chips)
	}
	switch r.fault {
	case "carries the secret":
		carry.Table = r.secret
	case "carries what JSON drops":
		carry.Table = unsent{1}
	case "carries too much":
		carry.Seats[0] = strings.Repeat("x", 1024)
	}
	return carry
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func newRaffle(fault string, setup games.Setup, rng *games.Rand) *raffle {
	r := &raffle{fault: fault, setup: setup, staked: make([]bool, setup.Seats), secret: rng.IntN(1000)}
	r.chips = slices.Repeat([]int{setup.Options["chips"].(int)}, setup.Seats)
	newcomers := 0
	for seat := range r.chips {
		if !setup.Carried.ReadSeat(seat, &r.chips[seat]) && r.in(seat) {
			newcomers++
		}
	}
	var lastWinner int
	later := setup.Carried.ReadTable(&lastWinner)
	switch {
	case fault == "no newcomer" && later && newcomers == 1 && setup.Empty == nil:
		panic("who is this?")
	case fault == "lowest number" && setup.Options["chips"] == 2, fault == "highest number" && setup.Options["chips"] == 99:
		panic("out of bounds")
	case fault == "an example" && setup.Options["prizes"] != "":
		panic("what prizes?")
	case fault == "full house" && setup.Seats == 60:
		panic("too many")
	}
	r.total = sum(r.chips)
	return r
}

func imagineRaffle(fault string, v raffleView, rng *games.Rand) *raffle {
	r := &raffle{
		setup: games.Setup{Empty: v.Empty}, chips: slices.Clone(v.Chips), staked: slices.Clone(v.Staked),
		pot: v.Pot, total: sum(v.Chips) + v.Pot, stage: v.Stage, secret: rng.IntN(1000),
	}
	switch fault {
	case "imagines another turn":
		clear(r.staked)
	case "imagines another view":
		r.pot, r.total = r.pot+1, r.total+1
	case "imagines against its Check":
		r.total++
	case "imagines with the view's list":
		r.chips = v.Chips
	case "imagines no end":
		r.fault = "waits for ever"
	case "imagines a dead end":
		r.fault = "stuck"
	}
	return r
}

func raffleDef(fault string) games.Def[int, raffleView] {
	d := games.Def[int, raffleView]{
		ID: "raffle", Title: "Raffle", Sealed: true, Continuous: true,
		Seats: func(games.Options) []int { return []int{2, 4} },
		Options: []games.Option{
			{Name: "chips", Kind: games.Number, Min: 2, Max: 99, Default: 10},
			{
				Name: "prizes", Kind: games.Lines, Secret: true, Examples: []games.Example{{Label: "Pets", Text: "a <cat>\na dog"}},
				Read: func(text string) (games.Preview, error) { return games.Preview{Rows: games.Rows(text)}, nil },
			},
		},
		New: func(setup games.Setup, rng *games.Rand) games.State[int, raffleView] {
			return newRaffle(fault, setup, rng)
		},
	}
	if strings.HasPrefix(fault, "imagines") {
		d.Imagine = func(v raffleView, _ int, rng *games.Rand) games.State[int, raffleView] {
			return imagineRaffle(fault, v, rng)
		}
	}
	return d
}

func wantFailure(t *testing.T, err error, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %.600v, want a failure with %q", err, want)
	}
}

func TestAGameWithEveryPowerOfAnEveningPasses(t *testing.T) {
	Run(t, games.Define(raffleDef("")))
	RunMatches(t, games.Define(raffleDef("imagines well")), 40)
}

func TestEachFaultOfAnEveningIsFound(t *testing.T) {
	for fault, want := range map[string]string{
		"long wait":                     "a wait must be from 0 to 1h",
		"waits for ever":                "does not end",
		"waits for moves":               "if nobody moves during its waits",
		"early end loses a chip":        "its Check finds a fault: a chip is lost",
		"secret in the wait":            "a spectator can see entry 0",
		"empty seat moves":              "is to move, but is empty",
		"empty seat wins":               "wins, but is empty",
		"no newcomer":                   "who is this?",
		"carries the secret":            `carried {"table":`,
		"carries what JSON drops":       "does not survive JSON",
		"carries too much":              "where 1024 are allowed",
		"shows all at the end":          "a spectator can see entry 0",
		"shows the text":                "can see all of the secret option prizes",
		"shows every row":               "after 0 moves, a spectator can see all of the secret option",
		"lowest number":                 "out of bounds",
		"highest number":                "out of bounds",
		"an example":                    "what prizes?",
		"imagines another turn":         "and is imagined as",
		"imagines another view":         "does not fit its view",
		"imagines against its Check":    "cannot be played out: its Check finds a fault",
		"imagines with the view's list": "Imagine must copy",
		"imagines no end":               "cannot be played out: the match does not end",
		"imagines a dead end":           "has no move",
	} {
		t.Run(fault, func(t *testing.T) { wantFailure(t, check(t, games.Define(raffleDef(fault)), matches), want) })
	}
}

func TestAKeptMatchHasItsWaitsAndWhatWasCarried(t *testing.T) {
	for fault, has := range map[string]string{"early end loses a chip": " elapsed", "no newcomer": " carried {", "empty seat wins": " elapsed"} {
		game := games.Define(raffleDef(fault))
		failure := check(t, game, matches)
		kept := keptFrom(t, failure)
		if !strings.Contains(kept, has) {
			t.Errorf("%s: the match is kept as %s", fault, kept)
		}
		firstLine, _, _ := strings.Cut(failure.Error(), "\n")
		wantFailure(t, checkKeptMatch(t, game, kept), firstLine)
		Replay(t, games.Define(raffleDef("")), kept)
	}
	wantFailure(t, checkKeptMatch(t, games.Define(raffleDef("")), "seed 0, 2 seats, options {} carried ["), "in what was carried")
}

func TestPlayersMoveAndComeBackWithWhatTheyHad(t *testing.T) {
	moved, cameBack := false, false
	for first := uint64(0); first < matches; first += runLength {
		var r room
		r.bring(2, nil, first)
		r.keep(games.Carried{Seats: []json.RawMessage{[]byte("1"), []byte("2")}})
		left := false
		for seed := first + 1; seed < first+runLength; seed++ {
			now := fmt.Sprintf("%s", r.bring(2, nil, seed).Seats)
			moved, cameBack = moved || now == "[2 1]", cameBack || left && strings.Contains(now, "1")
			left = left || !strings.Contains(now, "1")
		}
	}
	if !moved || !cameBack {
		t.Errorf("players changed seats: %v; one came back: %v", moved, cameBack)
	}
}

func TestManySeatsAreSampled(t *testing.T) {
	played := map[int]int{}
	d := raffleDef("")
	d.Options[1].Examples = nil
	d.Seats = func(games.Options) (counts []int) {
		for n := 2; n <= 60; n++ {
			counts = append(counts, n)
		}
		return counts
	}
	for _, fault := range []string{"full house", "secret in the wait"} {
		d.New = func(setup games.Setup, rng *games.Rand) games.State[int, raffleView] {
			played[setup.Seats]++
			if setup.Seats < 60 {
				return newRaffle("", setup, rng)
			}
			return newRaffle(fault, setup, rng)
		}
		wantFailure(t, check(t, games.Define(d), eachKind), "60 seats")
	}
	if len(played) != 4 {
		t.Errorf("these numbers of seats were played: %v", played)
	}
}

func TestOptionsThatCheckRefusesAreNotPlayed(t *testing.T) {
	d := raffleDef("lowest number")
	d.Check = func(options games.Options) error {
		if options["chips"] == 2 {
			return games.Refuse("that is too few")
		}
		return nil
	}
	RunMatches(t, games.Define(d), eachKind)
	d.Check = func(options games.Options) error {
		if options["prizes"] != "" {
			return games.Refuse("no pets")
		}
		return nil
	}
	wantFailure(t, check(t, games.Define(d), 1), `refuses the example "Pets"`)
}

func TestASealedGameMustDeclareItsSecrets(t *testing.T) {
	wantFailure(t, check(t, with(def[relay](), func(d *games.Def[int, any]) {
		d.Sealed = true
		d.New = func(games.Setup, *games.Rand) games.State[int, any] { return struct{ games.State[int, any] }{&relay{}} }
	}), 1), "must declare its secrets")
}
