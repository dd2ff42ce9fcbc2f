package hub

import "github.com/parlor/parlor/internal/members"

type (
	// Member is someone on the owner's list, with the fields ID and Name.
	Member = members.Member
	// Card is a new member, with the fields ID, Name and Key. The key is the member's auth, and cannot be read again later.
	Card = members.Card
)

// AddMembers makes a member for each name, or for none of them, and gives their cards in the same order.
// Two members may have the same name. A server has up to 2,000.
func (h *Hub) AddMembers(names []string) ([]Card, error) {
	cards, err := h.parts.admin.AddMembers(names)
	return cards, withKind(err)
}

// MakeMember makes a member of the guest or the former member with this id, who keeps their results. The guest's token stops working.
func (h *Hub) MakeMember(id, name string) (Card, error) {
	card, err := h.parts.admin.MakeMember(id, name)
	return card, withKind(err)
}

// Members gives a page of the members, in the order of their names, as [Hub.Rooms] does of rooms.
func (h *Hub) Members(cursor string) (page []Member, next string, err error) {
	page, next, err = h.parts.admin.Members(cursor)
	return page, next, withKind(err)
}

// RenameMember changes a member's name, on their connections, seats and page and on the leaderboards too.
func (h *Hub) RenameMember(id, name string) error {
	return withKind(h.parts.admin.RenameMember(id, name))
}

// NewKey gives a member a new key. The old one stops working, and its connections close on every node.
func (h *Hub) NewKey(id string) (string, error) {
	key, err := h.parts.admin.NewKey(id)
	return key, withKind(err)
}

// RemoveMember is [Hub.NewKey] with no new key. The member's results stay until [Hub.Erase].
func (h *Hub) RemoveMember(id string) error { return withKind(h.parts.admin.RemoveMember(id)) }
