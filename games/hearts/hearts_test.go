package hearts

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 12) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

func list(text string) cards {
	cs := cards{}
	for word := range strings.FieldsSeq(text) {
		cs = append(cs, card(word))
	}
	return cs
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func dealt(to int) *match {
	return start(games.Setup{Options: games.Options{"to": to}}, &games.Rand{}).(*match)
}

// position has seat 0 to play. The seats before it have played to the trick.
func position(hand, played, gone string) *match {
	m := &match{to: 100}
	m.hands[0], m.gone = list(hand).sorted(), list(gone)
	for i, c := range list(played) {
		m.trick = append(m.trick, play{seats - len(list(played)) + i, c})
	}
	return m
}

// lastTrick has seat 0 to lead, and one card for each seat.
func lastTrick(held string, taken, points [seats]int) *match {
	m := &match{to: 100, points: points, round: round{taken: taken, gone: deck.without(list(held)...)}}
	for seat, c := range list(held) {
		m.hands[seat] = cards{c}
	}
	return m
}

func (m *match) do(t *testing.T, seat int, move cards) {
	t.Helper()
	if why := m.Why(seat, move); why != "" {
		t.Fatalf("seat %d cannot move %v: %s", seat, move, why)
	}
	m.Apply(seat, move, &games.Rand{})
}

func (m *match) firstMoves(t *testing.T, n int) {
	t.Helper()
	for range n {
		seat := m.Turn()[0]
		m.do(t, seat, m.Moves(seat)[0])
	}
}

func (m *match) seenBy(seat int) view { return m.View(games.Viewer{Seat: seat}) }

const (
	noHeartGone = "2C 3C 4C 5C"
	heartGone   = noHeartGone + " 2D 3D 4D 2H"
)

func TestWhatMayBePlayed(t *testing.T) {
	for _, c := range []struct{ name, hand, trick, gone, allowed, rule string }{
		{"the first lead", "2C AC 3D", "", "", "2C", "two of clubs"},
		{"following suit", "9C AC 3D 4H", "6C", noHeartGone, "9C AC", "clubs were led"},
		{"following the lead, not the last card", "9C 3D", "6D 7C", noHeartGone, "3D", "diamonds were led"},
		{"following on the first trick", "9C 3D 4H", "2C", "", "9C", "follow suit"},
		{"a discard on the first trick", "3D 4H QS KS", "2C", "", "3D KS", "first trick"},
		{"only points on the first trick", "4H AH QS", "2C", "", "4H AH QS", ""},
		{"a later discard", "3D 4H QS", "6C", noHeartGone, "3D 4H QS", ""},
		{"a lead before any heart", "3D 4H QS", "", noHeartGone, "3D QS", "no heart may be led"},
		{"the queen does not break hearts", "3D 4H", "", noHeartGone + " 2S 3S 4S QS", "3D", "no heart may be led"},
		{"only hearts and the queen left", "4H AH QS", "", noHeartGone, "QS", "no heart may be led"},
		{"only hearts left", "4H AH", "", noHeartGone, "4H AH", ""},
		{"a lead after a heart", "9D 4H", "", heartGone, "9D 4H", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := position(c.hand, c.trick, c.gone)
			want(t, "moves", slices.Concat(m.Moves(0)...), list(c.allowed))
			for _, held := range list(c.hand) {
				allowed := list(c.allowed).has(held)
				want(t, "legality of "+string(held), m.Legal(0, cards{held}), allowed)
				if why := m.Why(0, cards{held}); !allowed && !strings.Contains(why, c.rule) {
					t.Errorf("%s is refused with %q", held, why)
				}
			}
		})
	}
}

func TestSenselessMovesAreExplained(t *testing.T) {
	m := position("2C 3C 4C 5C", "", "")
	for _, c := range []struct {
		passing bool
		move    cards
		why     string
	}{
		{true, list("2C 3C"), "pass three cards"},
		{true, list("2C 3C 4C 5C"), "pass three cards"},
		{true, list("2C 3C 2C"), "different"},
		{true, list("2C 3C AS"), "AS is not in your hand"},
		{false, nil, "play one card"},
		{false, list("2C 3C 4C"), "play one card"},
		{false, list("2c"), "such as QS"},
		{false, cards{""}, "such as QS"},
	} {
		m.passing = c.passing
		if why := m.Why(0, c.move); !strings.Contains(why, c.why) {
			t.Errorf("%q is refused with %q, want %q", c.move, why, c.why)
		}
	}
}

func TestPassGoesLeftRightAcrossAndThenNowhere(t *testing.T) {
	m := dealt(1000)
	for _, c := range []struct {
		name string
		to   int
	}{{"left", 1}, {"right", 3}, {"across", 2}, {}, {"left", 1}} {
		want(t, "the cards dealt", slices.Concat(m.hands[:]...).sorted(), deck)
		if c.name == "" {
			want(t, "pass", m.seenBy(0).Pass, nil)
		} else {
			want(t, "banner", banner(m.seenBy(games.Spectator), m.Turn()), "Pass three cards "+c.name)
			want(t, "turn", m.Turn(), []int{0, 1, 2, 3})
			given := m.Moves(0)[0]
			m.firstMoves(t, seats)
			want(t, "received", m.seenBy(c.to).Received, given)
			want(t, "not arrived", given.without(m.hands[c.to]...), cards{})
			want(t, "no longer held", given.without(m.hands[0]...), given)
		}
		want(t, "the first lead", m.Moves(m.Turn()[0]), []cards{{twoOfClubs}})
		want(t, "the leader has the two", m.hands[m.Turn()[0]].has(twoOfClubs), true)
		m.firstMoves(t, len(deck))
	}
}

func TestPassCanBeChangedUntilTheLastSeatHasPassed(t *testing.T) {
	m := dealt(100)
	hand := m.seenBy(0).Hand
	m.firstMoves(t, 3)
	want(t, "turn", m.Turn(), []int{3})
	want(t, "a hand that has passed", m.seenBy(0).Hand, hand)
	want(t, "received early", m.seenBy(1).Received, cards{})
	want(t, "has asides", len(m.Asides(0)) > 0, true)

	m.do(t, 0, cards{hand[12], hand[0], hand[5]})
	want(t, "turn after the change", m.Turn(), []int{3})
	m.firstMoves(t, 1)
	want(t, "received", m.seenBy(1).Received, cards{hand[0], hand[5], hand[12]})
	want(t, "asides", m.Asides(0), nil)
}

func TestHighestCardOfTheSuitLedTakesTheTrickAndLeads(t *testing.T) {
	m := position("AH 2S", "9D TD QS", noHeartGone)
	want(t, "banner", banner(m.seenBy(0), m.Turn()), "Player 1 to play")
	m.do(t, 0, list("AH"))
	v := m.seenBy(games.Spectator)
	want(t, "banner", banner(v, m.Turn()), "Player 3 to lead")
	want(t, "trick", v.Trick, trick{})
	want(t, "last", v.Last.cards(), list("9D TD QS AH"))
	want(t, "taken", v.Taken, [seats]int{0, 0, 14, 0})
	want(t, "points", v.Points, [seats]int{})
}

func TestEndOfAHand(t *testing.T) {
	type four = [seats]int
	const won, lost = games.Won, games.Lost
	for _, c := range []struct {
		name                 string
		taken, before, after four
		results              []games.Result
	}{
		{"one short of the end", four{2, 13, 10, 0}, four{96, 0, 0, 8}, four{99, 13, 10, 8}, nil},
		{"just reaching it", four{2, 13, 10, 0}, four{97, 0, 0, 7}, four{100, 13, 10, 7}, []games.Result{lost, lost, lost, won}},
		{"a tie", four{2, 13, 10, 0}, four{99, 7, 10, 40}, four{102, 20, 20, 40}, []games.Result{lost, won, won, lost}},
		{"shooting the moon", four{25, 0, 0, 0}, four{90, 1, 2, 3}, four{90, 27, 28, 29}, nil},
		{"a moon that ends it", four{25, 0, 0, 0}, four{40, 80, 20, 16}, four{40, 106, 46, 42}, []games.Result{won, lost, lost, lost}},
		{"missing the moon by one", four{24, 1, 0, 0}, four{}, four{25, 1, 0, 0}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := lastTrick("AC 2D 3C 2H", c.taken, c.before)
			m.firstMoves(t, seats)
			want(t, "points", m.seenBy(0).Points, c.after)
			for seat, score := range m.Scores() {
				want(t, "score", score, games.Score{Points: c.after[seat], Rank: c.after[seat]})
				want(t, "sheet", m.seenBy(0).Sheet[0][seat], c.after[seat]-c.before[seat])
			}
			if c.results == nil {
				want(t, "the next hand", len(m.seenBy(0).Hand), 13)
				return
			}
			want(t, "turn", m.Turn(), nil)
			want(t, "hand", m.seenBy(0).Hand, cards{})
			want(t, "results", m.Results(), c.results)
		})
	}
}

func TestSpectatorSeesNoCardOfAPass(t *testing.T) {
	m := dealt(50)
	m.firstMoves(t, 1)
	text, _ := json.Marshal(m.seenBy(games.Spectator))
	want(t, "view", string(text), `{"hand":[],"passed":[],"received":[],"pass":"left","has_passed":[true,false,false,false],`+
		`"trick":[],"last":[],"gone":[],"taken":[0,0,0,0],"sheet":[],"points":[0,0,0,0],"to":50}`)
}
