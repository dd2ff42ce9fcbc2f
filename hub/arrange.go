package hub

import (
	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// Arrangement is one match between players whom the site has chosen.
type Arrangement struct {
	Game string
	// Options that are left out have their defaults.
	Options games.Options
	// Players has someone for each seat, in order.
	Players []Seat
	// Clock is by default a minute for each decision, or none if only one person plays. The zero Clock is none.
	Clock *games.Clock
	// Level is the computer's strength, in a game with levels. The default is 1.
	Level int
	// Tag is the site's own name for the match, of up to 256 bytes. Players don't see it, and [Ending] repeats it.
	Tag string
}

// Seat is a person, or the computer.
type Seat struct {
	// ID is the one in the player's welcome, such as "u:" and the subject of their JWT.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Bot is true for the computer, which an [Arrangement] need not name.
	Bot bool `json:"bot,omitempty"`
	// Empty is true, in an [Ending], of a seat that was not in a continuous game's match. It has no id and no name.
	Empty bool `json:"empty,omitempty"`
}

// Arrange makes a room whose seats are its players' alone, and gives its code. Its page is "r/" and that code.
// The same tag gives the same room for as long as that lasts, on any node, so a call with a tag is safe to repeat.
func (h *Hub) Arrange(a Arrangement) (room string, err error) {
	asked := &protocol.Table{Game: a.Game, Options: a.Options, Level: unlessZero(a.Level)}
	if c := a.Clock; c != nil {
		asked.Clock = unlessZero(c.Seconds)
		asked.Bank = unlessZero(c.Bank)
		asked.Increment = unlessZero(c.Increment)
		asked.Days = unlessZero(c.Days)
		if !asked.NamesClock() {
			asked.Clock = new(0)
		}
	}
	b := protocol.Booking{Table: asked, Tag: a.Tag}
	for _, seat := range a.Players {
		b.Players = append(b.Players, protocol.Player{ID: seat.ID, Name: seat.Name, Bot: seat.Bot})
	}
	room, err = h.parts.admin.Arrange(b)
	return room, withKind(err)
}

func unlessZero(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}
