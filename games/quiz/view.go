package quiz

import "github.com/parlor/parlor/games"

// view goes to up to 60 phones many times in a question, so it has nothing that a board can work out.
type view struct {
	// Number is the question's, from 1 to Total.
	Number   int      `json:"number"`
	Total    int      `json:"total"`
	Seconds  int      `json:"seconds"`
	Question string   `json:"question"`
	Answers  []string `json:"answers"`
	// Answered is the number of players who have answered.
	Answered int `json:"answered"`
	// Chosen is the place of the viewer's own answer.
	Chosen *int `json:"chosen,omitempty"`
	// Right is the place of the right answer, and Counts has how many chose each. Both are nil while the question is open.
	Right  *int  `json:"right"`
	Counts []int `json:"counts,omitempty"`
	Points []int `json:"points"`
}

func (m *match) View(viewer games.Viewer) view {
	v := view{
		Number: m.number, Total: m.total, Seconds: m.seconds, Question: m.question, Answers: m.answers,
		Counts: m.counts, Points: make([]int, len(m.players)),
	}
	if m.counts != nil {
		v.Right = new(m.right)
	}
	for seat, p := range m.players {
		v.Points[seat] = p.points
		if p.answered {
			v.Answered++
		}
		if p.answered && seat == viewer.Seat {
			v.Chosen = new(p.chosen)
		}
	}
	return v
}

func (m *match) Hidden(viewer games.Viewer) []any {
	hidden := []any{&m.later}
	for seat := range m.players {
		if seat != viewer.Seat {
			hidden = append(hidden, &m.players[seat].chosen)
		}
	}
	if m.counts == nil {
		hidden = append(hidden, &m.right)
	}
	return hidden
}

func banner(v view, _ []int) string {
	switch {
	case v.Right == nil:
		return "Which answer is right?"
	case v.Number < v.Total:
		return "Next question coming"
	}
	return "That was the last question"
}
