package players

import (
	"slices"
	"time"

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

// noteAgainAfter is how old a profile's date may be before [Players.TookPart] renews it.
const noteAgainAfter = 24 * time.Hour

// TookPart gives a player who sits, chats or enters a tournament a profile, so that the owner can find them later.
func (p *Players) TookPart(player protocol.Player, greetedAt int64) error {
	known, at, err := documents.Get[profile](p.store, profileKey(player.ID))
	if err != nil || known.Name != "" && p.store.Now()-at < noteAgainAfter.Milliseconds() {
		return err
	}
	_, err = documents.Update(p.store, profileKey(player.ID), func(stored *profile) documents.Edit {
		if stored.Erased >= greetedAt {
			return documents.Edit{}
		}
		stored.name(record.Player{ID: player.ID, Name: player.Name})
		// The line is added each time, since a crash may have come between the profile and its line.
		return documents.Edit{At: p.store.Now(), Add: Listing(profileKey(player.ID)), Lazy: true}
	})
	return err
}

// ErrNameRemoved refuses a name that the owner has taken from this player.
var ErrNameRemoved = protocol.BadName.Errorf("the owner of this site has taken that name from you; choose another")

// maxRemoved is how many such names a profile keeps.
const maxRemoved = 16

// Rename stores a player's name, unless they have been erased since their connection said hello.
func (p *Players) Rename(player protocol.Player, greetedAt int64) error {
	var changed, removed bool
	renamed, err := p.update(player.ID, func(stored *profile) documents.Edit {
		removed = slices.Contains(stored.Removed, Fold(player.Name))
		changed = !removed && stored.Name != player.Name && stored.Erased < greetedAt
		if !changed {
			return documents.Edit{}
		}
		stored.ID, stored.Name = player.ID, player.Name
		return documents.Edit{At: p.store.Now()}
	})
	switch {
	case err == nil && removed:
		return ErrNameRemoved
	case err == nil && changed:
		return p.showOnBoards(renamed)
	}
	return err
}

// Impose is the owner's rename. The player cannot go back to their stored name, nor to these others that they have gone by.
func (p *Players) Impose(player protocol.Player, others ...string) error {
	renamed, err := p.update(player.ID, func(stored *profile) documents.Edit {
		for _, old := range slices.Concat(others, []string{stored.Name}) {
			if old != "" && old != GuestName && !slices.Contains(stored.Removed, Fold(old)) {
				stored.Removed = append(stored.Removed, Fold(old))
			}
		}
		stored.Removed = slices.DeleteFunc(stored.Removed, func(old string) bool { return old == Fold(player.Name) })
		stored.Removed = stored.Removed[max(0, len(stored.Removed)-maxRemoved):]
		stored.ID, stored.Name = player.ID, player.Name
		return documents.Edit{At: p.store.Now()}
	})
	if err != nil {
		return err
	}
	return p.showOnBoards(renamed)
}

func (p *Players) showOnBoards(renamed profile) error {
	if len(renamed.Standings)+len(renamed.Ratings) == 0 {
		return nil
	}
	return p.noteNames()
}
