package protocol

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Booking is a site's request for an arranged match.
type Booking struct {
	// Table has the game, options, clock and level.
	Table *Table
	// Players has someone for each seat. The computer has only Bot.
	Players []Player
	Tag     string
}

// DecodeBooking reads the body of POST /admin/rooms.
func DecodeBooking(data []byte) (Booking, error) {
	f := &fields{object: strings.TrimSpace(string(data))}
	if !json.Valid(data) || f.object[0] != '{' {
		return Booking{}, BadRequest.Errorf("the body must be one JSON object")
	}
	b := Booking{Table: readTable(f), Tag: f.text("tag")}
	b.Table.Level = f.maybeInt("level")
	readClock(b.Table, f)
	const each = `{"id": …, "name": …} or "bot"`
	players := f.get("players")
	if !players.IsArray() {
		f.refuse("players", "a list with "+each+" for each seat")
	}
	for i, seat := range players.Array() {
		id, name, bot := seat.Get("id"), seat.Get("name"), seat.Str == BotSeat
		if !bot && !seat.IsObject() {
			f.refuse(fmt.Sprintf("players[%d]", i), each)
		} else if !bot && id.Type != gjson.String {
			f.refuse(fmt.Sprintf("players[%d].id", i), "a string")
		}
		b.Players = append(b.Players, Player{ID: strings.Clone(id.Str), Name: strings.Clone(name.Str), Bot: bot})
	}
	return b, f.err
}
