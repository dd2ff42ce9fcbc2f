package reversi

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

func TestRandomMatches(t *testing.T) { gametest.RunMatches(t, Game, 40) }

func TestGoldenRecords(t *testing.T) { gametest.Golden(t, Game, "testdata") }

func TestRulesAreUnchanged(t *testing.T) { gametest.Unchanged(t, Game, "testdata/rules.txt") }

// after plays squares such as "f5 d6" from the start.
func after(squares string) *match {
	m := start()
	for name := range strings.FieldsSeq(squares) {
		m.Apply(m.seat, int(name[1]-'1')*8+int(name[0]-'a'), nil)
	}
	return m
}

func lines(m match, moves int) (count int) {
	if moves == 0 {
		return 1
	}
	for _, square := range m.Moves(m.seat) {
		next := m
		next.Apply(m.seat, square, nil)
		count += lines(next, moves-1)
	}
	return count
}

func TestOpeningsAreAsManyAsPublished(t *testing.T) {
	for moves, want := range []int{1, 4, 12, 56, 244, 1396, 8200, 55092} {
		if got := lines(*start(), moves); got != want {
			t.Errorf("there are %d lines of %d moves, want %d", got, moves, want)
		}
	}
}

// trapped finds the discs that a move turns over, square by square.
func trapped(v view, seat, square int) (discs []int) {
	for way := range 9 {
		var run []int
		for x, y := square%8+way%3-1, square/8+way/3-1; v.Board[square] == nil && min(x, y) >= 0 && max(x, y) < 8; x, y = x+way%3-1, y+way/3-1 {
			owner := v.Board[y*8+x]
			if owner != nil && *owner == seat {
				discs = append(discs, run...)
			}
			if owner == nil || *owner == seat {
				break
			}
			run = append(run, y*8+x)
		}
	}
	return discs
}

func TestMovesAgreeWithAWalkOverTheSquares(t *testing.T) {
	rng := &games.Rand{}
	for range 50 {
		for m := start(); m.Turn() != nil; {
			v, seat := m.View(games.Viewer{}), m.seat
			var legal []int
			for square := range v.Board {
				if trapped(v, seat, square) != nil {
					legal = append(legal, square)
				}
			}
			if got := m.Moves(seat); fmt.Sprint(got) != fmt.Sprint(legal) {
				t.Fatalf("in %+v the moves are %v, want %v", m, got, legal)
			}
			square, want := legal[rng.IntN(len(legal))], m.discs
			for _, disc := range append(trapped(v, seat, square), square) {
				want[seat] |= 1 << disc
				want[1-seat] &^= 1 << disc
			}
			if m.Apply(seat, square, nil); m.discs != want {
				t.Fatalf("after %d the discs are %x, want %x", square, m.discs, want)
			}
		}
	}
}

func TestTheStart(t *testing.T) {
	m := start()
	centre, _ := json.Marshal(m.View(games.Viewer{}).Board)
	want := "[" + strings.Repeat("null,", 27) + "1,0," + strings.Repeat("null,", 6) + "0,1" + strings.Repeat(",null", 27) + "]"
	if string(centre) != want || fmt.Sprint(m.Turn(), m.Moves(0)) != "[0] [19 26 37 44]" {
		t.Errorf("the board is %s, and %v may play %v", centre, m.Turn(), m.Moves(0))
	}
}

func TestASeatWithNoMoveIsPassedOver(t *testing.T) {
	const toThePass = "d3 c3 b3 b2 f5 a3 a1 c1"
	for squares, want := range map[string]string{
		"d3":              "White to move",
		toThePass:         "Black must pass. White moves again",
		toThePass + " e3": "Black to move",
	} {
		m := after(squares)
		if got := banner(m.View(games.Viewer{}), m.Turn()); got != want {
			t.Errorf("after %s the banner is %q, want %q", squares, got, want)
		}
	}
}

func TestTheMatchEndsWhenNeitherSeatCanMove(t *testing.T) {
	m := after("e6 f4 e3 f6 g5 d6 e7 f5 c5")
	if got := fmt.Sprint(m.Turn(), m.Results(), m.passed); got != "[] [won lost] false" {
		t.Errorf("the turn, the results and the pass are %s", got)
	}
}
