// Package rps is rock-paper-scissors, with or without lizard and Spock.
package rps

import (
	"embed"

	"github.com/parlor/parlor/games"
)

//go:embed *.js board.css lang
var board embed.FS

// Game is Rock Paper Scissors, for two seats.
var Game = games.Define(games.Def[pick, view]{
	ID:      "rps",
	Title:   "Rock Paper Scissors",
	Icon:    "✌️",
	Summary: "Both pick at once, in secret. Rock beats scissors, scissors beat paper, and paper beats rock.",
	Options: []games.Option{
		{Name: "variant", Label: "Variant", Choices: []games.Choice{
			{Value: "classic", Label: "Classic"}, {Value: "spock", Label: "Lizard Spock"},
		}},
		{Name: "best_of", Label: "Best of", Choices: []games.Choice{
			{Value: 1, Label: "1"}, {Value: 3, Label: "3"}, {Value: 5, Label: "5"},
		}},
	},
	New:    start,
	Banner: func(view) string { return "Both players, make your pick!!" },
	Board:  board,
})

type pick string

const (
	none     pick = ""
	rock     pick = "rock"
	paper    pick = "paper"
	scissors pick = "scissors"
	lizard   pick = "lizard"
	spock    pick = "spock"
)

// beats says why the first pick of a pair beats the second.
var beats = map[[2]pick]string{
	{scissors, paper}:  "Scissors cuts Paper",
	{paper, rock}:      "Paper covers Rock",
	{rock, lizard}:     "Rock crushes Lizard",
	{lizard, spock}:    "Lizard poisons Spock",
	{spock, scissors}:  "Spock smashes Scissors",
	{scissors, lizard}: "Scissors decapitates Lizard",
	{lizard, paper}:    "Lizard eats Paper",
	{paper, spock}:     "Paper disproves Spock",
	{spock, rock}:      "Spock vaporizes Rock",
	{rock, scissors}:   "Rock crushes Scissors",
}

type round struct {
	Picks  [2]pick `json:"picks"`
	Winner *int    `json:"winner"`
	Why    string  `json:"why"`
}

type view struct {
	Picked [2]bool `json:"picked"`
	Pick   *pick   `json:"pick"`
	Scores [2]int  `json:"scores"`
	Rounds []round `json:"rounds"`
}

type match struct {
	choices []pick
	bestOf  int

	picks  [2]pick
	scores [2]int
	rounds []round
}

func start(setup games.Setup, _ *games.Rand) games.State[pick, view] {
	m := &match{choices: []pick{rock, paper, scissors}, bestOf: setup.Options["best_of"].(int), rounds: []round{}}
	if setup.Options["variant"] == "spock" {
		m.choices = append(m.choices, lizard, spock)
	}
	return m
}

func (m *match) over() bool {
	if m.bestOf == 1 {
		return len(m.rounds) == 1 // even after a tie
	}
	return max(m.scores[0], m.scores[1]) > m.bestOf/2
}

func (m *match) Turn() (seats []int) {
	for seat, p := range m.picks {
		if p == none && !m.over() {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *match) Moves(int) []pick { return m.choices }

func (m *match) Apply(seat int, p pick, _ *games.Rand) {
	m.picks[seat] = p
	if m.picks[1-seat] != none {
		m.reveal()
	}
}

func (m *match) reveal() {
	r := round{Picks: m.picks}
	for seat := range m.picks {
		if why, won := beats[[2]pick{m.picks[seat], m.picks[1-seat]}]; won {
			r.Winner, r.Why = &seat, why
			m.scores[seat]++
		}
	}
	m.rounds = append(m.rounds, r)
	m.picks = [2]pick{}
}

func (m *match) View(viewer games.Viewer) view {
	v := view{Scores: m.scores, Rounds: m.rounds}
	for seat, p := range m.picks {
		v.Picked[seat] = p != none
		if p != none && seat == viewer.Seat && !viewer.Over {
			v.Pick = &p
		}
	}
	return v
}

func (m *match) Hidden(viewer games.Viewer) (secrets []any) {
	for seat, p := range m.picks {
		if p != none && seat != viewer.Seat {
			secrets = append(secrets, &m.picks[seat])
		}
	}
	return secrets
}

func (m *match) Results() []games.Result {
	return []games.Result{games.Compare(m.scores[0], m.scores[1]), games.Compare(m.scores[1], m.scores[0])}
}
