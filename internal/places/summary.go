// Package places keeps players up to date with their rooms while they are elsewhere.
//
// Nothing polls. A room that changes while one of its people is away leaves a
// [Summary] in the store, which also passes it to every node's [Tracker].
package places

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

// Summary is a room as of one entry of its journal. Its JSON is stored, until the journal changes.
type Summary struct {
	Room string `json:"room"`
	Seq  int64  `json:"seq"`

	Game     string          `json:"game,omitempty"`
	Options  json.RawMessage `json:"options,omitempty"`
	Phase    string          `json:"phase,omitempty"`
	Match    string          `json:"match,omitempty"`
	Deadline int64           `json:"deadline,omitempty"`
	Host     string          `json:"host,omitempty"`
	Seats    []Seat          `json:"seats,omitempty"` // those that are taken

	// Present has the ids of those who have the room open. They are not told of each change.
	Present []string `json:"present,omitempty"`
	// Away has the time since which each of the others has been gone, for the next node to load the room.
	Away map[string]int64 `json:"away,omitempty"`
	// Former has those who have lost their place since the last summary.
	Former []string `json:"former,omitempty"`
}

// Seat is someone at the table.
type Seat struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitempty"`
	ToMove bool   `json:"to_move,omitempty"`
	Result string `json:"result,omitempty"`
	Out    string `json:"out,omitempty"`
}

// concerned lists, perhaps twice, everyone whose places the summary changes.
func (s *Summary) concerned() []string {
	ids := append(slices.Clone(s.Former), s.Host)
	for _, seat := range s.Seats {
		ids = append(ids, seat.ID)
	}
	return ids
}

// placeOf gives the room as one player is told of it, if they sit there or are its host.
func (s *Summary) placeOf(player string, now int64) (p protocol.Place, has bool) {
	p = protocol.Place{
		Room: s.Room, Game: s.Game, Options: s.Options, Phase: s.Phase, Match: s.Match,
		Host: s.Host == player, Attended: slices.Contains(s.Present, player), With: []protocol.Player{},
	}
	if s.Deadline != 0 {
		p.ClockMS = max(1, s.Deadline-now) // 0 would mean no clock
	}
	for _, seat := range s.Seats {
		if seat.ID == player && !seat.Bot {
			p.Seated, p.YourTurn, p.Result, p.Out = true, seat.ToMove, seat.Result, seat.Out
		} else {
			p.With = append(p.With, protocol.Player{ID: seat.ID, Name: seat.Name, Bot: seat.Bot})
		}
	}
	return p, p.Seated || p.Host
}
