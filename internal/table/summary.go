package table

import (
	"github.com/parlor/parlor/internal/places"
)

// Summary is what the table tells those of its people who are elsewhere.
func (t *Table) Summary() places.Summary {
	s := places.Summary{Game: t.Game, Options: t.options, Phase: t.Phase(), Host: t.Host}
	if deadline, running := t.Deadline(); running && s.Phase == Playing {
		s.Deadline = deadline
	}
	if t.Match != nil {
		s.Match = t.Match.Match
	}
	for i, seat := range t.Seats {
		if seat.free() {
			continue
		}
		p := places.Seat{ID: seat.Player.ID, Name: seat.Player.Name, Bot: seat.Player.Bot}
		if t.Match != nil && t.Match.Seats[i].ID == p.ID {
			p.ToMove, p.Out = t.toMove(i) && !t.standsIn(i), t.out[i]
			if s.Phase == Finished {
				p.Result = string(t.Match.Results[i])
			}
		}
		s.Seats = append(s.Seats, p)
	}
	return s
}
