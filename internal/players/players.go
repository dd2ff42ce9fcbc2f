// Package players is what outlasts a player's browser: a name, a history, ratings, and the way to another device.
//
// A player who has done nothing has nothing stored. A match's end writes only its
// filing, unless it is rated; a profile is made by the first hello after it.
package players

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync/atomic"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Players is this node's way to them all.
type Players struct {
	Store documents.Store
	// ReleasedGone reports whether no node of the first release is at work.
	ReleasedGone func() bool
	// EraseMore, if given, takes a player's name out of what other features made before this time.
	EraseMore func(player string, before int64) error
	// Banned, if given, keeps a player off the leaderboards.
	Banned func(player string) bool

	adoptionOver atomic.Bool
}

// profile is a player's document.
type profile struct {
	ID      string            `json:"id,omitempty"`
	Name    string            `json:"name,omitempty"`
	Ratings map[string]rating `json:"ratings,omitempty"` // by game
	// Erased is when the player last had their data deleted. It holds for every match that began before.
	Erased int64 `json:"erased,omitempty"`
}

// alias stands for a player in keys, so that what outlasts their erasure does not have their id.
func alias(player string) string {
	sum := sha256.Sum256([]byte(player))
	return hex.EncodeToString(sum[:12])
}

func profileKey(alias string) string { return "player:" + alias }

func (p *Players) profile(player string) (profile, error) {
	return documents.Get[profile](p.Store, profileKey(alias(player)))
}

func (p *Players) profiles(players []string) ([]profile, error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = profileKey(alias(player))
	}
	return documents.GetAll[profile](p.Store, keys)
}

// Greeted notes the name in a hello, if the player has a seat or has finished a match.
func (p *Players) Greeted(player protocol.Player, seated bool) error {
	known, err := p.profile(player.ID)
	if err != nil || known.Name == player.Name {
		return err
	}
	if known.Name == "" && !seated {
		if last, err := p.lastMatch(player.ID, known); last == "" {
			return err
		}
	}
	_, err = documents.Update(p.Store, profileKey(alias(player.ID)), func(stored *profile) int64 {
		if stored.Erased != known.Erased {
			return 0
		}
		stored.ID, stored.Name = player.ID, player.Name
		return p.Store.Now()
	})
	return err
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
	last, err := p.lastMatch(id, known)
	if err != nil {
		return Player{}, err
	}
	player := Player{ID: id, Name: known.Name, Ratings: map[string]Rating{}}
	if last == "" {
		return player, errNoPlayer
	}
	if player.Name == "" {
		m, err := p.match(last)
		if err != nil {
			return player, err
		}
		if seat := slices.IndexFunc(m.Seats, func(s seat) bool { return s.ID == id }); seat >= 0 {
			player.Name = m.Seats[seat].Name
		}
	}
	for game := range known.Ratings {
		if r := p.ratingAt(known, game, p.Store.Now()); r.Played > 0 {
			player.Ratings[game] = r.shown()
		}
	}
	return player, nil
}

// Leaderboard gives a game's best by their wins, under today's names.
func (p *Players) Leaderboard(game string) ([]store.Standing, error) {
	standings, err := p.standings(game)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(standings))
	for i, standing := range standings {
		ids[i] = standing.ID
	}
	profiles, err := p.profiles(ids)
	for i, known := range profiles {
		if known.Name != "" {
			standings[i].Name = known.Name
		}
	}
	return append([]store.Standing{}, standings...), err
}

func (p *Players) banned(player string) bool { return p.Banned != nil && p.Banned(player) }

// standings reads further down for as long as banned players leave the board short.
func (p *Players) standings(game string) ([]store.Standing, error) {
	for n := store.BoardSize; ; n *= 2 {
		read, err := p.Store.Leaderboard(game, n)
		shown := slices.DeleteFunc(read, func(s store.Standing) bool { return p.banned(s.ID) })
		if len(read) < n || len(shown) >= store.BoardSize {
			return shown[:min(len(shown), store.BoardSize)], err
		}
	}
}
