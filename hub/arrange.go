package hub

import (
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

const maxTag = 256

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
}

// Arrange makes a room whose seats are its players' alone, and gives its code. Its page is "r/" and that code.
// The same tag gives the same room for a day, on any node, so a call with a tag is safe to repeat.
func (h *Hub) Arrange(a Arrangement) (room string, err error) {
	if !h.gate.enter() {
		return "", errDraining
	}
	defer h.gate.leave()
	asked := &protocol.Table{Game: a.Game, Options: a.Options, Level: unlessZero(a.Level)}
	if c := a.Clock; c != nil {
		asked.Clock, asked.Bank, asked.Increment, asked.Days = unlessZero(c.Seconds), unlessZero(c.Bank), unlessZero(c.Increment), unlessZero(c.Days)
		if !asked.NamesClock() {
			asked.Clock = new(0)
		}
	}
	b := protocol.Booking{Table: asked, Tag: a.Tag}
	for _, seat := range a.Players {
		b.Players = append(b.Players, protocol.Player{ID: seat.ID, Name: seat.Name, Bot: seat.Bot})
	}
	return h.book(b)
}

func unlessZero(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}

func (h *Hub) serveArrangement(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r)
	if err != nil {
		return err
	}
	b, err := protocol.DecodeBooking(body)
	if err != nil {
		return err
	}
	room, err := h.book(b)
	if err != nil {
		return err
	}
	return writeJSON(w, protocol.Encode(map[string]string{"room": room}))
}

func (h *Hub) book(b protocol.Booking) (room string, err error) {
	if err := h.checkOffered(b.Table.Game); err != nil {
		return "", err
	}
	if len(b.Tag) > maxTag || !utf8.ValidString(b.Tag) {
		return "", badField("tag", fmt.Sprintf("at most %d bytes of UTF-8", maxTag))
	}
	for i := range b.Players {
		p := &b.Players[i]
		switch p.Name = protocol.FitName(p.Name); {
		case p.Bot:
		case !validPlayerID.MatchString(p.ID):
			return "", badField(fmt.Sprintf("players[%d].id", i), "a player's id as their welcome has it, such as u: and the sub of their JWT")
		case p.Name == "":
			return "", badField(fmt.Sprintf("players[%d].name", i), "a string with a visible character")
		}
	}
	if room, err = h.house.Book(b); err == nil {
		h.activity.Info().Str("room", room).Str("game", b.Table.Game).Msg("the site arranged a match")
	}
	return room, err
}
