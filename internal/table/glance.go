package table

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"
)

// Glance is who sits in a room, read from its events without running its game.
// It needs only a few of their fields, so it also serves for a room whose game
// or events this program lacks.
type Glance struct {
	// Game is empty if there is no such room, or it has ended.
	Game  string
	Host  string
	seats []string // the id in each
}

// GlanceAtSummary reads it from the JSON of [Table.Summary] instead.
func GlanceAtSummary(data []byte) Glance {
	summary := gjson.Parse(string(data))
	g := Glance{Game: summary.Get("game").Str, Host: summary.Get("host").Str}
	for _, seat := range summary.Get("seats").ForEach {
		if !seat.Get("bot").Bool() {
			g.seats = append(g.seats, seat.Get("id").Str)
		}
	}
	return g
}

// Take adds a stored event.
func (g *Glance) Take(data []byte) {
	if bytes.HasPrefix(data, []byte(`{"op":"move"`)) {
		return
	}
	e := gjson.Parse(string(data))
	if host := e.Get("host"); host.Exists() {
		g.Host = host.Str
	}
	switch e.Get("op").Str {
	case opTable:
		*g = Glance{Game: e.Get("table.game").Str, Host: e.Get("table.host").Str}
		for _, seat := range e.Get("table.seats").ForEach {
			g.seats = append(g.seats, personIn(seat))
		}
	case opSit:
		g.seat(int(e.Get("seat").Int()), personIn(e))
	case opFree:
		g.seat(int(e.Get("seat").Int()), "")
	case opRemove:
		g.seat(slices.Index(g.seats, personIn(e)), "")
	case opClose:
		*g = Glance{}
	}
}

func (g *Glance) seat(seat int, player string) {
	if seat >= 0 && seat < len(g.seats) {
		g.seats[seat] = player
	}
}

func personIn(holder gjson.Result) string {
	if holder.Get("player.bot").Bool() {
		return ""
	}
	return holder.Get("player.id").Str
}

// Has reports whether a player has a seat.
func (g *Glance) Has(player string) bool { return slices.Contains(g.seats, player) }
