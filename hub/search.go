package hub

import "github.com/parlor/parlor/internal/admin"

// FoundPlayer is a player whom [Hub.Search] has found, with the fields ID, Name, Online, Member, Banned and Played.
// Played is the end of their last match in Unix milliseconds, or 0.
type FoundPlayer = admin.FoundPlayer

// Search gives a page of the players whose name has this text, whatever its case or accents, as [Hub.Rooms] does
// of rooms. It finds those who are offline too. With very many players, a page may be empty and still have a next.
func (h *Hub) Search(name, cursor string) (players []FoundPlayer, next string, err error) {
	players, next, err = h.parts.admin.Search(name, cursor)
	return players, next, withKind(err)
}

// Rename gives the player with this id a name, on their connections, seats, page, leaderboards
// and tournament entries. They cannot go back to the old name, but the records of finished matches keep it.
func (h *Hub) Rename(player, name string) error { return withKind(h.parts.admin.Rename(player, name)) }
