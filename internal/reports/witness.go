package reports

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/table"
)

const (
	maxLines = 20
	// maxPeople is how many of those who sat or spoke a witness remembers.
	maxPeople = 256
)

var (
	errSelf     = protocol.BadRequest.Englishf("you cannot report yourself")
	errComputer = protocol.BadRequest.Englishf("the computer cannot be reported")
	errStranger = protocol.NotFound.Errorf("the server does not know of that player in this room, so it cannot take the report")
)

// Witness is a room's memory of who sat or spoke there, and of its last lines. Unlike the chat that newcomers get, it keeps the
// lines of players who have been barred or erased. It is never stored, and its JSON passes between nodes. It is not safe for concurrent use.
type Witness struct {
	People []visitor `json:"people,omitempty"` // the one last seen is last
	Lines  []said    `json:"lines,omitempty"`
}

// visitor is someone who sat or spoke. Match and Seat say where they last played, which a table forgets at their erasure.
type visitor struct {
	person
	Match string `json:"match,omitempty"`
	Seat  int    `json:"seat,omitempty"`
}

func (w *Witness) find(player string) int {
	return slices.IndexFunc(w.People, func(v visitor) bool { return v.ID == player })
}

// meet notes that someone is there, and keeps the later of their names.
func (w *Witness) meet(p person) *visitor {
	met := visitor{person: p}
	if i := w.find(p.ID); i >= 0 {
		met = w.People[i]
		w.People = slices.Delete(w.People, i, i+1)
	}
	if p.At > met.At {
		met.person = p
	}
	if len(w.People) == maxPeople {
		w.People = slices.Delete(w.People, 0, 1)
	}
	w.People = append(w.People, met)
	return &w.People[len(w.People)-1]
}

// See notes who sits at a table, and who played its last match.
func (w *Witness) See(t *table.Table) {
	if t.Match != nil {
		for seat, p := range t.Match.Seats {
			if p.Person() {
				met := w.meet(person{p.ID, p.Name, record.Began(t.Match.Match)})
				met.Match, met.Seat = t.Match.Match, seat
			}
		}
	}
	for _, seat := range t.Seats {
		if p := seat.Player; p != nil && p.Person() {
			if met := w.meet(person{p.ID, p.Name, seat.Since}); !met.erased() {
				met.Name = p.Name // a rename leaves Since as it was
			}
		}
	}
}

// Hear notes a line of chat.
func (w *Witness) Hear(l table.ChatLine) {
	from := person{l.From, gjson.GetBytes(l.Message, "from.name").Str, l.At}
	w.meet(from)
	w.keep(said{ID: l.ID, At: l.At, From: from, Text: gjson.GetBytes(l.Message, "text").Str, Aside: l.Aside})
}

func (w *Witness) keep(line said) {
	if slices.ContainsFunc(w.Lines, func(held said) bool { return held.ID == line.ID }) {
		return
	}
	w.Lines = append(w.Lines, line)
	slices.SortStableFunc(w.Lines, func(a, b said) int { return cmp.Compare(a.At, b.At) })
	if len(w.Lines) > maxLines {
		w.Lines = slices.Delete(w.Lines, 0, 1)
	}
}

// Learn adds what the same room's witness on another node knows.
func (w *Witness) Learn(other *Witness) {
	for _, v := range other.People {
		if met := w.meet(v.person); met.Match == "" {
			met.Match, met.Seat = v.Match, v.Seat
		}
	}
	for _, line := range other.Lines {
		w.keep(line)
	}
}

// Named lists the players whose names the witness has.
func (w *Witness) Named() (players []string) {
	for _, v := range w.People {
		if !v.erased() {
			players = append(players, v.ID)
		}
	}
	return players
}

// Erase takes out a player's name. They can still be reported.
func (w *Witness) Erase(mark erasure.Mark) {
	if i := w.find(mark.Player); i >= 0 {
		eraseFrom(w.Lines, mark, w.People[i].erase(mark))
	}
}

// Testify gives the evidence for one player's report about another, or refuses the report.
func (w *Witness) Testify(t *table.Table, room string, by protocol.Player, about string, now int64) (Evidence, error) {
	w.See(t)
	isComputer := func(s table.Seat) bool { return s.Player != nil && s.Player.Bot && s.Player.ID == about }
	i := slices.IndexFunc(w.People, func(v visitor) bool { return v.ID == about || v.playedLast(t) && t.Match.Seats[v.Seat].ID == about })
	switch {
	case about == by.ID || i >= 0 && w.People[i].ID == by.ID:
		return Evidence{}, errSelf
	case i < 0 && slices.ContainsFunc(t.Seats, isComputer):
		return Evidence{}, errComputer
	case i < 0:
		return Evidence{}, errStranger
	}
	reported := w.People[i]
	e := Evidence{At: now, Room: room, By: person{by.ID, by.Name, now}, About: reported.person, Lines: slices.Clone(w.Lines)}
	if reported.playedLast(t) {
		e.Typed = t.Typed(reported.Seat)
	}
	return e, nil
}

// playedLast is true of a player of the table's running or last match.
func (v visitor) playedLast(t *table.Table) bool { return t.Match != nil && v.Match == t.Match.Match }
