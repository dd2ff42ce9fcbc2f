package protocol

import (
	"fmt"
	"slices"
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

var bookingFields = []string{"game", "options", "players", "tag", "level", "clock", "bank", "increment", "days"}

// DecodeBooking reads the body of POST /admin/rooms, which is a JSON object. It refuses any other field, as likely a misspelt one.
func DecodeBooking(data []byte) (Booking, error) {
	f := &fields{object: string(data)}
	for name := range gjson.Parse(f.object).ForEach {
		if !slices.Contains(bookingFields, name.Str) {
			return Booking{}, BadRequest.Englishf("there is no field %.40q; the fields are %s", name.Str, strings.Join(bookingFields, ", "))
		}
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
