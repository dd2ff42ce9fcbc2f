// Package places keeps players up to date with their rooms while they are elsewhere.
//
// A player's list is read once, from the [Head] of each room. After that nothing polls: a room that
// changes while one of its people is away publishes [News], which every node's [Tracker] hears.
package places

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

// Topic has the JSON of each piece of [News].
const Topic = "places"

// LargeTable is the fewest seats at which a room spares its players the changes that do not concern them.
const LargeTable = 17

// Head is what is stored beside a room's journal. Its game, host, challenge and seated players are stored with the entry that
// changes them, and so are never stale. The rest is known only once the game has run, and holds while the head is
// current. A room that has ended has the zero Head.
type Head struct {
	Game  string `json:"game,omitempty"`
	Host  string `json:"host,omitempty"`
	Seats []Seat `json:"seats,omitempty"` // those that are taken

	Challenge Challenge `json:"challenge,omitzero"`

	Options   json.RawMessage `json:"options,omitempty"`
	Phase     string          `json:"phase,omitempty"`
	Match     string          `json:"match,omitempty"`
	Deadline  int64           `json:"deadline,omitempty"`
	Reason    string          `json:"reason,omitempty"`
	Rated     bool            `json:"rated,omitempty"`
	Abortable bool            `json:"abortable,omitempty"`
	// WaitEnds is when the seats that are awaited in a tournament's room lose.
	WaitEnds int64 `json:"wait_ends,omitempty"`
	// Clock is the time control of a challenge that waits.
	Clock json.RawMessage `json:"clock,omitempty"`
}

// Challenge is one that waits, or has been declined. From is the challenger's id.
type Challenge struct {
	From string          `json:"from"`
	To   protocol.Invite `json:"to"`
}

// Invited gives the id of the player whose answer the room waits for, or nothing.
func (h *Head) Invited() string {
	if h.Challenge.To.Declined {
		return ""
	}
	return h.Challenge.To.ID
}

// Seat is someone at the table.
type Seat struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Bot     bool   `json:"bot,omitempty"`
	ToMove  bool   `json:"to_move,omitempty"`
	Awaited bool   `json:"awaited,omitempty"`
	Result  string `json:"result,omitempty"`
	Out     string `json:"out,omitempty"`
}

// IsSeated reports whether a player has a seat.
func (h *Head) IsSeated(player string) bool {
	return slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.ID == player && !s.Bot })
}

// People lists those who have a seat, the host, and whoever is invited.
func (h *Head) People() (players []string) {
	for _, seat := range h.Seats {
		if !seat.Bot {
			players = append(players, seat.ID)
		}
	}
	if h.Host != "" && !h.IsSeated(h.Host) {
		players = append(players, h.Host)
	}
	if invited := h.Invited(); invited != "" {
		players = append(players, invited)
	}
	return players
}

// News is a room as of one entry of its journal.
type News struct {
	Room string `json:"room"`
	Seq  int64  `json:"seq"`
	Head
	// Present has the ids of those who have the room open. They are not told of each change.
	Present []string `json:"present,omitempty"`
	// Former has those who have lost their place since the last news.
	Former []string `json:"former,omitempty"`
}

// spares reports whether a player need not be told of this news, because they have a large room open and its match goes on.
func (n *News) spares(player string, known *News) bool {
	return known != nil && len(n.Seats) >= LargeTable && n.Match == known.Match && n.Phase == known.Phase &&
		slices.Contains(n.Present, player) && slices.Contains(known.Present, player)
}

// PlaceOf gives the room as one player is told of it, if they sit there, are its host or are invited.
func (n *News) PlaceOf(player string, now int64) (p protocol.Place, has bool) {
	p = protocol.Place{
		Room: n.Room, Game: n.Game, Options: n.Options, Phase: n.Phase, Match: n.Match, Reason: n.Reason, Rated: n.Rated, Abortable: n.Abortable,
		Host: n.Host == player, Attended: slices.Contains(n.Present, player), With: []protocol.Player{},
	}
	if n.Deadline != 0 {
		p.ClockMS = max(1, n.Deadline-now) // 0 would mean no clock
	}
	for _, seat := range n.Seats {
		if seat.ID == player && !seat.Bot {
			p.Seated, p.YourTurn, p.Result, p.Out = true, seat.ToMove, seat.Result, seat.Out
			if seat.Awaited {
				p.WaitMS = max(1, n.WaitEnds-now)
			}
		} else {
			p.With = append(p.With, protocol.Player{ID: seat.ID, Name: seat.Name, Bot: seat.Bot})
		}
	}
	switch player {
	case n.Challenge.From:
		p.Invite = new(n.Challenge.To)
	case n.Invited():
		p.Invited, p.Clock = true, n.Clock
		if from := slices.IndexFunc(p.With, func(other protocol.Player) bool { return other.ID == n.Challenge.From }); from >= 0 {
			p.From = &p.With[from]
		}
	}
	return p, p.Seated || p.Host || p.Invited
}
