package clues

import (
	"slices"

	"github.com/parlor/parlor/games"
)

type view struct {
	Words [tableSize]string `json:"words"`
	Shown [tableSize]bool   `json:"shown"`
	// Key is nil for each word whose owner the viewer may not know.
	Key         [tableSize]*owner `json:"key"`
	Team        int               `json:"team"`
	Clue        *clue             `json:"clue"`
	GuessesLeft int               `json:"guesses_left"`
	// Given has the latest clues, the oldest first.
	Given []givenClue `json:"given"`
	Last  *step       `json:"last"`
	// Teams has each seat's team, unless the teams alternate.
	Teams []int `json:"teams,omitempty"`
}

type clue struct {
	Word  string `json:"word"`
	Count int    `json:"count"`
}

type givenClue struct {
	Team int `json:"team"`
	clue
}

// step is a move and who made it.
type step struct {
	Seat int  `json:"seat"`
	Move move `json:"move"`
}

func seesKey(viewer games.Viewer) bool { return viewer.Over || givesClues(viewer.Seat) }

func (m *match) View(viewer games.Viewer) view {
	v := view{Team: m.team, Clue: m.clue, GuessesLeft: m.guessesLeft, Given: append([]givenClue{}, m.given...), Last: m.last}
	if !slices.Equal(m.teams, alternating(len(m.teams))) {
		v.Teams = m.teams
	}
	known := m.shown
	if seesKey(viewer) {
		known = m.key
	}
	for place, w := range m.words {
		v.Words[place], v.Shown[place] = w.text, m.shown[place] != ""
		if known[place] != "" {
			v.Key[place] = &known[place]
		}
	}
	return v
}

func (m *match) Hidden(viewer games.Viewer) []any {
	if seesKey(viewer) {
		return nil
	}
	return []any{&m.key}
}

func banner(v view, _ []int) string {
	if v.Clue == nil {
		return []string{"Red to give a clue", "Blue to give a clue"}[v.Team]
	}
	return []string{"Red to guess", "Blue to guess"}[v.Team]
}
