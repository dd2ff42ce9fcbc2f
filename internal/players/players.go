// Package players is what outlasts a player's browser: a name, standings, ratings, and the way to another device.
//
// A player who has done nothing has nothing stored. Their profile is made by a rename, a link code, or their first
// seat, chat line or entry in a tournament. A leaderboard is an index whose lines are checked against the
// profiles, so it has today's names.
package players

import (
	"cmp"

	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// Players is this node's way to them all.
type Players struct {
	store   documents.Store
	archive *archive.Archive
	banned  func(player string) bool
	kept    keptParts
}

// New makes it. A player who is banned is on no leaderboard.
func New(store documents.Store, matches *archive.Archive, banned func(player string) bool) *Players {
	return &Players{store: store, archive: matches, banned: banned, kept: keptParts{parts: map[partKey]keptPart{}}}
}

// profile is a player's document.
type profile struct {
	ID        string              `json:"id,omitempty"`
	Name      string              `json:"name,omitempty"`
	Standings map[string]standing `json:"standings,omitempty"` // by game
	Ratings   map[string]rating   `json:"ratings,omitempty"`   // by game
	// Removed has the latest names that the owner has taken from the player, folded.
	Removed []string `json:"removed,omitempty"`
	// Erased is when the player last had their data deleted. No match that began before counts.
	Erased int64 `json:"erased,omitempty"`
	// Charts has the games that were rated before an erasure, so that its next pass finds their charts.
	Charts []string `json:"charts,omitempty"`
}

// ProfileKind begins the key of every profile.
const ProfileKind = "player:"

func profileKey(player string) string { return ProfileKind + documents.Alias(player) }

func (p *Players) profile(player string) (profile, error) {
	known, _, err := documents.Get[profile](p.store, profileKey(player))
	return known, err
}

// update changes a player's profile, and lists it for searches once it has a name.
func (p *Players) update(player string, change func(*profile) documents.Edit) (profile, error) {
	return documents.Update(p.store, profileKey(player), func(stored *profile) documents.Edit {
		hadName := stored.Name != ""
		edit := change(stored)
		if !hadName && stored.Name != "" && edit.At != 0 {
			edit.Add = append(edit.Add, Listing(profileKey(player))...)
		}
		return edit
	})
}

// name gives a profile that has no name the one from a match.
func (known *profile) name(player record.Player) {
	if known.Name == "" {
		known.ID, known.Name = player.ID, player.Name
	}
}

// Player is what anyone may know of one.
type Player struct {
	ID      string            `json:"id"`
	Name    string            `json:"name"`
	Ratings map[string]Rating `json:"ratings"`
}

var errNoPlayer = protocol.NotFound.Errorf("no player with that id has finished a match here")

// Player describes someone who has finished a match.
func (p *Players) Player(id string) (Player, error) {
	known, err := p.profile(id)
	if err != nil {
		return Player{}, err
	}
	if played, err := p.nameFromLastMatch(&known, id); !played {
		return Player{}, cmp.Or(err, errNoPlayer)
	}
	player := Player{ID: id, Name: known.Name, Ratings: map[string]Rating{}}
	for game := range known.Ratings {
		if r := p.ratingAt(known, game, p.store.Now()); r.Played > 0 {
			player.Ratings[game] = r.shown()
		}
	}
	return player, nil
}
