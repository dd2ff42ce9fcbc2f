package players

import (
	"slices"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// Name gives the name that a player was last known by, or nothing. It also reports whether they have been erased.
func (p *Players) Name(player string) (name string, erased bool, err error) {
	known, err := p.honouredProfile(player)
	if known.Name == "" && err == nil {
		_, err = p.nameFromLastMatch(&known, player)
	}
	return known.Name, known.Erased != 0, err
}

// nameFromLastMatch fills in the name of a profile that has none, and reports whether the player has finished a match.
func (p *Players) nameFromLastMatch(known *profile, player string) (played bool, err error) {
	last, err := p.archive.LastMatch(player)
	if last != nil {
		known.name(last.Seats[slices.IndexFunc(last.Seats, func(seat record.Player) bool { return seat.ID == player })])
	}
	return last != nil, err
}

// GuestName is what a page says in hello for a visitor who has given no name.
const GuestName = "Guest"

// Greeted notes the name in a hello that began at this time, if the player has a name here, a seat or a finished match.
func (p *Players) Greeted(player protocol.Player, at int64, seated bool) error {
	if player.Name == GuestName {
		return nil
	}
	known, err := p.profile(player.ID)
	if err != nil || known.Name == player.Name {
		return err
	}
	if known.Name == "" && !seated {
		if last, err := p.archive.LastMatch(player.ID); last == nil {
			return err
		}
	}
	return p.Rename(player, at)
}

// Rename stores a player's name, unless they have been erased since their connection said hello.
func (p *Players) Rename(player protocol.Player, greetedAt int64) error {
	changed := false
	renamed, err := documents.Update(p.store, profileKey(player.ID), func(stored *profile) documents.Edit {
		changed = stored.Name != player.Name && stored.Erased < greetedAt
		if !changed {
			return documents.Edit{}
		}
		stored.ID, stored.Name = player.ID, player.Name
		return documents.Edit{At: p.store.Now()}
	})
	if err != nil || !changed || len(renamed.Standings)+len(renamed.Ratings) == 0 {
		return err
	}
	return p.noteNames()
}
