package blackjack

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRandomMatches(t *testing.T) { gametest.Run(t, Game) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

// cards reads ranks such as "A5K", with T for ten.
func cards(text string) (h hand) {
	for _, rank := range text {
		h = append(h, card(strings.IndexRune("A23456789TJQK", rank)*len(suits)))
	}
	return h
}

// table is a match just dealt, whose deck holds nothing but the rank next.
func table(casino bool, hands, dealer, next string) *match {
	m := &match{casino: casino, dealer: cards(dealer), deck: deck(cards(strings.Repeat(next, 20)))}
	for own := range strings.FieldsSeq(hands) {
		m.players = append(m.players, player{hand: cards(own)})
	}
	m.playDealer(new(games.Rand))
	return m
}

// scene is a whole match. Each move, or "resign", is made by the seat whose turn it is.
type scene struct {
	hands, dealer, next, moves string
	dealerTotal                int
	results                    string
}

func (s scene) check(t *testing.T, casino bool) {
	m := table(casino, s.hands, s.dealer, s.next)
	for choice := range strings.FieldsSeq(s.moves) {
		switch turn := m.Turn(); {
		case turn == nil:
			t.Fatalf("the match is over before %s", choice)
		case choice == "resign":
			m.Forfeit(turn[0], new(games.Rand))
		default:
			m.Apply(turn[0], move(choice), new(games.Rand))
		}
	}
	if m.Turn() != nil {
		t.Fatalf("seat %v is still to move", m.Turn())
	}
	if total, results := m.total(m.dealer), fmt.Sprint(m.Results()); total != s.dealerTotal || results != "["+s.results+"]" {
		t.Errorf("the dealer has %d and the results are %s, want %d and [%s]", total, results, s.dealerTotal, s.results)
	}
}

func TestSimple(t *testing.T) {
	for name, s := range map[string]scene{
		"over 21 loses at once":              {"KQ", "23", "2", "hit", 5, "lost"},
		"21 wins at once":                    {"KQ", "KQ", "A", "hit", 20, "won"},
		"an ace is 1":                        {"AK", "66", "5", "stay", 12, "lost"},
		"the dealer's ace is 1":              {"K5", "A9", "3", "stay", 16, "lost"},
		"the dealer stops as soon as it can": {"23", "22", "2", "stay", 6, "lost"},
		"the dealer draws on an equal total": {"KQ", "KQ", "2", "stay", 22, "won"},
		"the dealer may reach 21":            {"KQ", "KQ", "A", "stay", 21, "lost"},
		"resigning draws nothing":            {"KQ", "23", "K", "resign", 5, "lost"},
	} {
		t.Run(name, func(t *testing.T) { s.check(t, false) })
	}
}

func TestCasino(t *testing.T) {
	for name, s := range map[string]scene{
		"a soft ace is 11":                          {"A9", "K9", "2", "stay", 19, "won"},
		"a soft ace falls to 1":                     {"A7", "K8", "K", "hit stay", 18, "draw"},
		"only one ace of many is 11":                {"AA", "K7", "A", "hit hit hit hit hit stay", 17, "draw"},
		"21 stays by itself":                        {"K6", "K7", "5", "hit", 17, "won"},
		"a natural beats three-card 21":             {"AK", "K6", "5", "", 21, "won"},
		"the dealer's natural beats three-card 21":  {"K6", "AK", "5", "hit", 21, "lost"},
		"two naturals draw":                         {"AK", "AQ", "5", "", 21, "draw"},
		"three-card 21s draw":                       {"K6", "K6", "5", "hit", 21, "draw"},
		"the dealer draws on 16, even when ahead":   {"K2", "K6", "K", "stay", 26, "won"},
		"the dealer stands on soft 17":              {"K8", "A6", "4", "stay", 17, "won"},
		"the dealer's ace falls to 1":               {"K8", "A5", "6", "stay", 18, "draw"},
		"the dealer rests when no seat is in":       {"K6 K7", "23", "K", "hit resign", 5, "lost lost"},
		"a bust seat loses to a bust dealer":        {"K6 K2", "K6", "K", "hit stay", 26, "lost won"},
		"each seat plays against the dealer alone":  {"K9 AK K8 K7 KQ", "K8", "2", "stay stay stay resign", 18, "won won draw lost lost"},
		"a forfeit leaves the next seat to play on": {"KQ K9", "K2", "5", "resign stay", 17, "lost won"},
	} {
		t.Run(name, func(t *testing.T) { s.check(t, true) })
	}
}

func TestOnlyASeatThatHasLostIsOut(t *testing.T) {
	m := table(true, "K6 K7 K8 K9", "K8", "K")
	m.Apply(0, hit, new(games.Rand))
	m.Apply(1, stay, new(games.Rand))
	m.Forfeit(3, new(games.Rand))
	if out := []bool{m.Out(0), m.Out(1), m.Out(2), m.Out(3)}; !slices.Equal(out, []bool{true, false, false, true}) {
		t.Errorf("out: %v", out)
	}
}

func TestDealAndWhatIsHiddenOfIt(t *testing.T) {
	const (
		own    = `{"hands":[{"cards":[{"name":"Four of Spades","value":4},{"name":"Five of Clubs","value":5}],"total":9}],"dealer":{"cards":`
		first  = `{"name":"Two of Spades","value":2}`
		second = `{"name":"Seven of Hearts","value":7}`
	)
	for variant, running := range map[string]string{"simple": `[null,null]`, "casino": `[` + first + `,null]`} {
		deal := engine.Deal{Options: games.Options{"variant": variant}, Salts: []string{"x1:y2"}}
		for i := range deal.Seed {
			deal.Seed[i] = byte(i)
		}
		m := engine.Of(Game).Start(deal)
		wantView(t, m, own+running+`,"total":null}}`)
		if err := m.Forfeit(0); err != nil {
			t.Fatal(err)
		}
		wantView(t, m, own+`[`+first+`,`+second+`],"total":9}}`)
	}
}

func wantView(t *testing.T, m *engine.Match, want string) {
	t.Helper()
	if got, err := m.View(0); err != nil || string(got) != want {
		t.Errorf("the view is %s, %v\nwant %s", got, err, want)
	}
}

func TestComputerPlaysBasicStrategy(t *testing.T) {
	for _, c := range []struct {
		own, dealer string
		want        move
	}{
		{"65", "6K", hit},
		{"K2", "3K", hit}, {"K2", "4K", stay}, {"K3", "2K", stay},
		{"K6", "6K", stay}, {"K6", "7K", hit}, {"K6", "A5", hit}, {"K7", "A5", stay},
		{"A6", "6K", hit}, {"A7", "8K", stay}, {"A7", "9K", hit}, {"A7", "A5", hit}, {"A8", "KK", stay},
		{"A6K", "KK", stay},
	} {
		v := table(true, "K9 "+c.own, c.dealer, "2").View(games.Viewer{Seat: 1})
		if got := basicStrategy(v, 1, nil, nil); got != c.want {
			t.Errorf("with %s against %c it plays %s, want %s", c.own, c.dealer[0], got, c.want)
		}
	}
}

func TestComputerStaysOn17AgainstHiddenCards(t *testing.T) {
	for own, want := range map[string]move{"K6": hit, "K7": stay} {
		if got := basicStrategy(table(false, own, "66", "2").View(games.Viewer{}), 0, nil, nil); got != want {
			t.Errorf("with %s it plays %s, want %s", own, got, want)
		}
	}
}
