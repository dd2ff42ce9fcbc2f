package poker

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func list(text string) (cards []card) {
	for word := range strings.FieldsSeq(text) {
		cards = append(cards, card(strings.IndexByte(suits, word[1])*len(ranks)+strings.IndexByte(ranks, word[0])))
	}
	return cards
}

func encoded(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// setupWith has blinds of 5 and 10. A stack of 0 is an empty seat.
func setupWith(stacks ...int) games.Setup {
	setup := games.Setup{Options: games.Options{"chips": 1000, "blind": 10}, Seats: len(stacks)}
	for seat, chips := range stacks {
		setup.Carried.Seats = append(setup.Carried.Seats, encoded(purse{Chips: chips, BuyIns: 1}))
		if chips == 0 {
			setup.Empty = append(setup.Empty, seat)
		}
	}
	return setup
}

// scene is a hand in which the first player has the button.
type scene struct {
	*match
	t *testing.T
}

// newScene deals the cards in pairs, and then the board. With none given, each seat's hand beats those after it.
func newScene(t *testing.T, cards string, stacks ...int) scene {
	if cards == "" {
		pairs := []string{"AS AH", "KS KH", "QS QH", "JS JH", "TS TH"}[:len(slices.DeleteFunc(slices.Clone(stacks), func(chips int) bool { return chips == 0 }))]
		cards = strings.Join(pairs, " ") + " 2C 3D 7C 8D 4S"
	}
	return scene{deal(setupWith(stacks...), list(cards)), t}
}

func parsed(word string) move {
	if to, err := strconv.Atoi(word); err == nil {
		return raiseTo(to)
	}
	return move{action: action(word)}
}

// play takes steps such as "0:call", "1:40" for a raise, "2:resign" and "wait".
func (s scene) play(steps string) scene {
	s.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		who, what, _ := strings.Cut(step, ":")
		seat, _ := strconv.Atoi(who)
		switch {
		case step == "wait" && s.Wait().Length > 0:
			s.Elapse(nil)
		case what == "resign" && !s.Out(seat):
			s.Forfeit(seat, nil)
		case slices.Equal(s.Turn(), []int{seat}) && s.Legal(seat, parsed(what)):
			s.Apply(seat, parsed(what), nil)
		default:
			s.t.Fatalf("%s is not possible: the turn is %v, and the view %s", step, s.Turn(), encoded(s.seen()))
		}
		if err := s.Check(); err != nil {
			s.t.Fatalf("after %s: %v", step, err)
		}
	}
	return s
}

// checkDown checks until the hand is over.
func (s scene) checkDown() scene {
	s.t.Helper()
	for len(s.Turn()) > 0 {
		s.play(strconv.Itoa(s.Turn()[0]) + ":check")
	}
	return s
}

func (s scene) seen() view {
	return s.View(games.Viewer{Seat: games.Spectator, Over: s.stage == settled})
}

// wantMoves takes the seat to act, and its moves as JSON.
func (s scene) wantMoves(seat int, moves string) scene {
	s.t.Helper()
	want(s.t, "the turn", s.Turn(), []int{seat})
	want(s.t, "the moves", string(encoded(s.Moves(seat))), moves)
	return s
}

func (s scene) wantEnd(stacks ...int) scene {
	s.t.Helper()
	want(s.t, "the stage", s.stage, settled)
	want(s.t, "the stacks", s.seen().Stacks, stacks)
	return s
}

func (s scene) wantShown(seats ...int) scene {
	s.t.Helper()
	var shown []int
	for seat, cards := range s.seen().Shown {
		if cards != nil {
			shown = append(shown, seat)
		}
	}
	want(s.t, "the seats that show", shown, seats)
	return s
}

// next gives the setup of the hand after this one.
func next(m *match, empty ...int) games.Setup {
	setup, carry := setupWith(), m.Carry()
	setup.Seats, setup.Empty, setup.Carried.Table = len(m.players), empty, encoded(carry.Table)
	for _, own := range carry.Seats {
		setup.Carried.Seats = append(setup.Carried.Seats, encoded(own))
	}
	return setup
}
