package tournaments

import (
	"cmp"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

const (
	// maxLive is how many matches a follower is offered to watch.
	maxLive = 6
	// A follower is sent the podium, which in a knockout has two in third place, or an arena's first ten.
	podium, arenaLeaders = 4, 10
)

// message is what a follower is sent. Its size does not grow with the tournament.
type message struct {
	Type string `json:"type"`
	Heading
	StartsMS int64  `json:"starts_ms,omitempty"`
	EndsMS   int64  `json:"ends_ms,omitempty"`
	Room     string `json:"room,omitempty"`
	Entered  int    `json:"entered"`
	// Undecided is the number of this round's pairings with no result yet. Live has the first few that can be watched.
	Undecided int                 `json:"undecided"`
	Live      []live              `json:"live"`
	Leaders   []protocol.Standing `json:"leaders"`
	You       *own                `json:"you,omitempty"`
	Barred    bool                `json:"barred,omitempty"`
}

type live struct {
	Room  string   `json:"room"`
	Names []string `json:"names"`
}

// own is an entrant's part in the round.
type own struct {
	protocol.Standing
	// Opponent is the first of Opponents, which is left out if there is only one.
	Opponent  *protocol.Player  `json:"opponent,omitempty"`
	Opponents []protocol.Player `json:"opponents,omitempty"`
	Result    string            `json:"result,omitempty"`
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
	b, leaders := &messages{own: map[string]*own{}, barred: map[string]bool{}}, podium
	if t.isArena() {
		leaders = arenaLeaders
	}
	b.shared = message{Type: "tournament", Heading: v.Heading, Entered: len(v.Players), Live: []live{}, Leaders: v.Players[:min(leaders, len(v.Players))]}
	names := make([]protocol.Player, len(v.Players)) // by position
	for _, standing := range v.Players {
		names[standing.Seed-1] = protocol.Player{ID: standing.ID, Name: standing.Name}
		b.own[standing.ID] = &own{Standing: standing, Out: t.format().Decisive && t.Phase != open}
	}
	for player, last := range t.lastPairings(names) {
		o := b.own[names[player].ID]
		o.Last, o.Absent = last, t.Entrants[player].isAbsent()
	}
	for _, player := range t.Barred {
		b.barred[player] = true
	}
	for _, p := range t.round() {
		b.addPairing(p, names)
	}
	return b
}

func (b *messages) addPairing(p pairing, names []protocol.Player) {
	match := live{Room: p.Room}
	for _, player := range p.Players {
		if player == formats.Nobody {
			break
		}
		o := b.own[names[player].ID]
		match.Names = append(match.Names, o.Name)
		o.Draws, o.Reason = p.Draws, p.Reason
		o.Out = o.Out && p.Scores != nil && p.ofTwo().GoesOn() != player
		for _, other := range p.opponents(player) {
			o.Opponent = cmp.Or(o.Opponent, &names[other])
			if len(p.Players) > 2 {
				o.Opponents = append(o.Opponents, names[other])
			}
		}
		if p.Scores != nil {
			o.Result = p.resultOf(player)
		} else if !o.Withdrawn {
			o.room = p.madeRoom()
		}
	}
	if p.undecided() {
		b.shared.Undecided++
		if p.Made && len(b.shared.Live) < maxLive {
			b.shared.Live = append(b.shared.Live, match)
		}
	}
}

func (b *messages) messageFor(player string, now int64) []byte {
	m := b.shared
	m.You, m.Barred = b.own[player], b.barred[player]
	if m.You != nil {
		m.Room = m.You.room
	}
	if m.Phase == open {
		m.StartsMS = max(0, m.Starts-now)
	} else if m.Phase == running && !m.Finishing {
		m.EndsMS = max(0, m.Ends-now)
	}
	return protocol.Encode(m)
}
