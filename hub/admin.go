package hub

import (
	"time"

	"github.com/parlor/parlor/internal/admin"
)

type (
	// LiveRoom is a room that has a connection, with the fields Room, Game, Phase, Seats and Spectators.
	// Game and Phase are empty if the room does not answer, as when its game is in an endless loop.
	LiveRoom = admin.LiveRoom
	// LiveSeat is whoever has a seat in a [LiveRoom], with the fields ID, Name, Bot and Online. A free seat is nil.
	LiveSeat = admin.LiveSeat
	// LivePlayer is a player who is connected from an IP address, with the fields ID, Name and Address.
	LivePlayer = admin.LivePlayer
	// Ban keeps someone out. Its Who is a player's id, an IPv4 address or an IPv6 /64. Its Until is
	// its end in Unix milliseconds, or 0 if it has none.
	Ban = admin.Ban
)

// Rooms gives a page of the rooms that have a connection on any node, private ones too. The cursor
// is empty for the first page, and otherwise the next of the page before. The last page has no next.
func (h *Hub) Rooms(cursor string) (rooms []LiveRoom, next string, err error) {
	rooms, next, err = h.parts.admin.Rooms(cursor)
	return rooms, next, withKind(err)
}

// Players gives a page of the players who are connected to any node, as [Hub.Rooms] does of rooms.
// A player is listed once for each address that they are connected from.
func (h *Hub) Players(cursor string) (players []LivePlayer, next string, err error) {
	players, next, err = h.parts.admin.Players(cursor)
	return players, next, withKind(err)
}

// Bans gives a page of the bans that hold, as [Hub.Rooms] does of rooms.
func (h *Hub) Bans(cursor string) (bans []Ban, next string, err error) {
	bans, next, err = h.parts.admin.Bans(cursor)
	return bans, next, withKind(err)
}

// CloseRoom sends everyone out of a room on every node, for good. A match that is running gets
// no result. The code may be written as people type it.
func (h *Hub) CloseRoom(code string) error { return withKind(h.parts.admin.CloseRoom(code)) }

// Ban closes the connections of a player or an address on every node, and refuses their
// hello for this long, or with 0 for good. Meanwhile a player is on no leaderboard.
// Who is a player's id or an IP address, which for IPv6 stands for its /64.
func (h *Hub) Ban(who string, length time.Duration) error {
	return withKind(h.parts.admin.Ban(who, length))
}

// Pardon ends the ban of a player or an address, if there is one.
func (h *Hub) Pardon(who string) error { return withKind(h.parts.admin.Pardon(who)) }

// Erase takes a player out of their rooms and deletes their data, as they can themselves. It neither makes nor ends a ban.
func (h *Hub) Erase(player string) error { return withKind(h.parts.admin.Erase(player)) }
