package main

import (
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
)

// Run plays hundreds of matches, and checks what must hold in any game.
func TestRandomMatches(t *testing.T) { gametest.Run(t, game) }

func TestHoldingScoresThePotAndPassesTheTurn(t *testing.T) {
	m := &match{pot: 9}
	m.Apply(0, hold, nil)
	if m.scores != [2]int{9, 0} || m.pot != 0 || !slices.Equal(m.Turn(), []int{1}) {
		t.Errorf("the match is %+v", m)
	}
}

func TestReachingTheGoalWins(t *testing.T) {
	m := &match{seat: 1, pot: goal}
	m.Apply(1, hold, nil)
	if m.Turn() != nil || !slices.Equal(m.Results(), []games.Result{games.Lost, games.Won}) {
		t.Errorf("the turn is %v and the results are %v", m.Turn(), m.Results())
	}
}
