package tournaments

import (
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// maxLive is how many matches a follower is offered to watch.
const maxLive = 6

// Heading is what every view of a tournament begins with.
type Heading struct {
	Tournament string `json:"tournament"`
	Seq        int64  `json:"seq"`
	Name       string `json:"name"`
	terms
	Format string `json:"format"`
	Phase  string `json:"phase"`
	Round  int    `json:"round"`
	// LastRound is the most rounds that there will be, with the players that it has.
	LastRound  int    `json:"last_round"`
	Host       string `json:"host"`
	EndedEarly string `json:"ended_early,omitempty"`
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

// Paired is a pairing.
type Paired struct {
	Players [2]*string `json:"players"`
	Slot    int        `json:"slot"`
	Room    string     `json:"room,omitempty"`
	Matches []string   `json:"matches"`
	Results []string   `json:"results,omitempty"`
	Reason  string     `json:"reason,omitempty"`
}

func (t *tournament) view(seq int64) *View {
	field := t.field()
	v := &View{
		Heading: Heading{t.Code, seq, t.Name, t.Terms, t.Format, t.Phase, len(t.Rounds), t.format().Rounds(field), t.Host, t.EndedEarly, t.schedule, t.Phase == open},
		Players: t.standings(field), Rounds: make([][]Paired, len(t.Rounds)),
	}
	for i, round := range t.Rounds {
		for _, p := range round {
			v.Rounds[i] = append(v.Rounds[i], t.paired(p))
		}
	}
	return v
}

func (t *tournament) paired(p pairing) Paired {
	shown := Paired{Slot: p.Slot, Matches: append([]string{}, p.Matches...), Reason: p.Reason}
	if p.Made {
		shown.Room = p.Room
	}
	for side, player := range p.Players {
		if player == formats.Nobody {
			break
		}
		shown.Players[side] = new(t.Entrants[player].ID)
		if p.Scores != nil {
			shown.Results = append(shown.Results, []string{formats.Lost: "lost", formats.Draw: "draw", formats.Won: "won"}[p.Scores[side]])
		}
	}
	return shown
}

// message is what a follower is sent. Its size does not grow with the tournament.
type message struct {
	Type string `json:"type"`
	Heading
	Room    string `json:"room,omitempty"`
	Entered int    `json:"entered"`
	// Undecided is the number of this round's pairings with no result yet. Live has the first few that can be watched.
	Undecided int                 `json:"undecided"`
	Live      []live              `json:"live"`
	Leaders   []protocol.Standing `json:"leaders"`
	You       *own                `json:"you,omitempty"`
	Barred    bool                `json:"barred,omitempty"`
}

type live struct {
	Room  string    `json:"room"`
	Names [2]string `json:"names"`
}

// own is an entrant's part in the round.
type own struct {
	protocol.Standing
	Opponent *protocol.Player `json:"opponent,omitempty"`
	Result   string           `json:"result,omitempty"`
	// Draws counts those of this pairing that have been played again.
	Draws int `json:"draws,omitempty"`
	// Out is true once they will be paired no more in a knockout.
	Out    bool                  `json:"out,omitempty"`
	Reason string                `json:"reason,omitempty"`
	Last   *protocol.LastPairing `json:"last,omitempty"`
	Absent bool                  `json:"absent,omitempty"`

	room string
}

// messages has all that followers are sent at one moment.
type messages struct {
	shared message
	own    map[string]*own
	barred map[string]bool
}

func (t *tournament) messages(v *View) *messages {
	const podium = 4 // a knockout has two in third place
	b := &messages{own: map[string]*own{}, barred: map[string]bool{}}
	b.shared = message{Type: "tournament", Heading: v.Heading, Entered: len(v.Players), Live: []live{}, Leaders: v.Players[:min(podium, len(v.Players))]}
	for _, standing := range v.Players {
		b.own[standing.ID] = &own{Standing: standing, Out: t.format().Decisive && t.Phase != open}
	}
	for _, player := range t.Barred {
		b.barred[player] = true
	}
	for _, p := range t.round() {
		shown, names := t.paired(p), [2]string{}
		for side, id := range shown.Players {
			if id == nil {
				break
			}
			o := b.own[*id]
			names[side], o.Draws, o.Out = o.Name, p.Draws, o.Out && p.Scores != nil && p.GoesOn() != p.Players[side]
			if other := shown.Players[1-side]; other != nil {
				o.Opponent = &protocol.Player{ID: *other, Name: b.own[*other].Name}
			}
			if p.Scores != nil {
				o.Result = shown.Results[side]
			} else if !o.Withdrawn {
				o.room = shown.Room
			}
		}
		if p.Scores == nil {
			b.shared.Undecided++
			if p.Made && len(b.shared.Live) < maxLive {
				b.shared.Live = append(b.shared.Live, live{p.Room, names})
			}
		}
	}
	t.tellReasons(b.own)
	return b
}

func (b *messages) messageFor(player string) []byte {
	m := b.shared
	m.You, m.Barred = b.own[player], b.barred[player]
	if m.You != nil {
		m.Room = m.You.room
	}
	return protocol.Encode(m)
}
