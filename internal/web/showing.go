package web

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
)

// Settings is the part of a site that its owner can change while it serves.
type Settings struct {
	Name string
	// Offered has the ids of the games on offer, in order. The page has the others only to show their rooms and records.
	Offered []string
	// MembersOnly only goes into the version, since a page has it from [Config.Login].
	MembersOnly bool
}

// showing is some settings, with what is made of them.
type showing struct {
	Settings
	catalog  *asset // the JSON that lists the games
	manifest func() *asset
	version  string
}

// Show has the site follow these settings from now on. It gives their version, which is in each page that is served under them.
func (s *Site) Show(settings Settings) (version string) {
	lists := map[string][]catalogEntry{}
	for _, id := range settings.Offered {
		lists["games"] = append(lists["games"], s.games[id])
	}
	for _, id := range s.gameIDs {
		if !slices.Contains(settings.Offered, id) {
			lists["others"] = append(lists["others"], s.games[id])
		}
	}
	manifest := sync.OnceValue(func() *asset { return s.home().manifest(settings.Name) })
	shown := &showing{settings, newAsset(protocol.Encode(lists)), manifest, hash(protocol.Encode(settings))}
	s.showing.Store(shown)
	return shown.version
}
