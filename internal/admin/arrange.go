package admin

import (
	"fmt"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

const maxTag = 256

// Arrange makes a room whose seats are its players' alone, and gives its code.
func (a *Admin) Arrange(b protocol.Booking) (room string, err error) {
	if err := a.cfg.Gate.Enter(); err != nil {
		return "", err
	}
	defer a.cfg.Gate.Leave()
	if err := a.cfg.Catalog.CheckOffered(b.Table.Game); err != nil {
		return "", err
	}
	if len(b.Tag) > maxTag || !utf8.ValidString(b.Tag) {
		return "", router.BadField("tag", fmt.Sprintf("at most %d bytes of UTF-8", maxTag))
	}
	for i := range b.Players {
		p := &b.Players[i]
		p.Name = protocol.FitName(p.Name)
		switch {
		case p.Bot:
		case !protocol.PlayerID.MatchString(p.ID):
			return "", router.BadField(fmt.Sprintf("players[%d].id", i), "a player's id as their welcome has it, such as u: and the sub of their JWT")
		case p.Name == "":
			return "", router.BadField(fmt.Sprintf("players[%d].name", i), "a string with a visible character")
		}
	}
	room, err = a.cfg.House.Book(b)
	if err == nil {
		a.sampled.Info().Str("room", room).Str("game", b.Table.Game).Msg("the site arranged a match")
	}
	return room, err
}
