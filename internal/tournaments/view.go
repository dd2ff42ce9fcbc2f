package tournaments

import (
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// Heading is what every view of a tournament begins with.
type Heading struct {
	Tournament string `json:"tournament"`
	Seq        int64  `json:"seq"`
	Name       string `json:"name"`
	terms
	// Typed names the options for which the host has given a text.
	Typed  []string `json:"typed,omitempty"`
	Format string   `json:"format"`
	Phase  string   `json:"phase"`
	Round  int      `json:"round"`
	// LastRound is the most rounds that there will be, with the players that it has.
	LastRound  int    `json:"last_round"`
	Host       string `json:"host"`
	EndedEarly string `json:"ended_early,omitempty"`
	// RoundsAsked is how many rounds the host asked for, if any.
	RoundsAsked int `json:"rounds_asked,omitempty"`
	schedule
	// CanEnter is true while a newcomer would be let in.
	CanEnter bool `json:"can_enter"`
}

// View is all of a tournament.
type View struct {
	Heading
	Players []protocol.Standing `json:"players"`
	Rounds  [][]Paired          `json:"rounds"`
}

// Table is a part of the standings.
type Table struct {
	Heading
	Entered int                 `json:"entered"`
	Players []protocol.Standing `json:"players"`
}

// Paired is a pairing.
type Paired struct {
	Players []*string `json:"players"`
	Slot    int       `json:"slot"`
	Room    string    `json:"room,omitempty"`
	Matches []string  `json:"matches"`
	Results []string  `json:"results,omitempty"`
	Reason  string    `json:"reason,omitempty"`
}

// view leaves out an arena's pairings, which [Tournaments.View] reads.
func (t *tournament) view(seq int64) *View {
	field := t.field()
	v := &View{
		Heading: Heading{
			Tournament: t.Code, Seq: seq, Name: t.Name, terms: t.Terms, Format: t.Format, Phase: t.Phase, Host: t.Host,
			Round: len(t.Rounds), LastRound: t.format().Rounds(field), RoundsAsked: t.Asked, EndedEarly: t.EndedEarly,
			schedule: t.schedule, CanEnter: t.takesEntries() && !t.isFull(),
		},
		Players: t.standings(field), Rounds: make([][]Paired, len(t.Rounds)),
	}
	v.Texts, v.Typed = nil, slices.Sorted(maps.Keys(t.Terms.Texts))
	v.Starts = max(v.Starts, t.beginsAt())
	if !t.isArena() {
		for i, round := range t.Rounds {
			v.Rounds[i] = showRound(round, t.ids())
		}
	}
	return v
}

// ids has the entrants' ids by their positions.
func (t *tournament) ids() []string {
	ids := make([]string, len(t.Entrants))
	for i, e := range t.Entrants {
		ids[i] = e.ID
	}
	return ids
}

func showRound(round []pairing, ids []string) []Paired {
	shown := make([]Paired, len(round))
	for i, p := range round {
		shown[i] = Paired{Players: make([]*string, len(p.Players)), Slot: p.Slot, Room: p.madeRoom(), Matches: append([]string{}, p.Matches...), Reason: p.Reason}
		for side, player := range p.Players {
			if player == formats.Nobody {
				break
			}
			shown[i].Players[side] = &ids[player]
			if p.Scores != nil {
				shown[i].Results = append(shown[i].Results, p.resultOf(player))
			}
		}
	}
	return shown
}

func (p pairing) madeRoom() string {
	if p.Made {
		return p.Room
	}
	return ""
}

var resultOfScore = []string{formats.Lost: "lost", formats.Draw: "draw", formats.Won: "won"}

// resultOf is for a pairing that is decided.
func (p pairing) resultOf(player int) string {
	return resultOfScore[p.Scores[slices.Index(p.Players, player)]]
}

// opponents gives none for a bye.
func (p pairing) opponents(player int) []int {
	return slices.DeleteFunc(slices.Clone(p.Players), func(other int) bool { return other == player || other == formats.Nobody })
}
