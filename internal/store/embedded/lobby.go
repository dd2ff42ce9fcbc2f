package embedded

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/store"
)

// lobby is the queue and presence, which end with the node's connections and so need no disk.
type lobby struct {
	// Set once.
	onPairing func()

	// Guarded by mu.
	mu       sync.Mutex
	listing  []byte
	online   map[string]store.Player
	tickets  []store.Ticket // the front of the queue first
	outcomes map[string]outcome
}

func (l *lobby) openLobby(cfg store.Config) {
	l.onPairing = cfg.OnPairing
	l.online, l.outcomes = map[string]store.Player{}, map[string]outcome{}
}

// Arrive implements [store.Presence].
func (l *lobby) Arrive(player store.Player) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.online[player.ID] = player
}

// Depart implements [store.Presence].
func (l *lobby) Depart(player string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.online, player)
}

// List implements [store.Presence].
func (l *lobby) List(listing []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listing = listing
}

// OthersMayHave implements [store.Presence]. There is no other node.
func (*lobby) OthersMayHave(string) (bool, error) { return false, nil }

// Node implements [store.Presence].
func (*lobby) Node() string { return "only" }

// OtherNodes implements [store.Presence].
func (*lobby) OtherNodes() ([]string, error) { return nil, nil }

// Census implements [store.Presence]. It names the players with the lowest
// ids, so that the list holds still from one look to the next.
func (l *lobby) Census() (store.Census, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	census := store.Census{Online: len(l.online), Tickets: slices.Clone(l.tickets), Listings: [][]byte{l.listing}}
	var ids []string
	for id := range l.online {
		if at, _ := slices.BinarySearch(ids, id); at < store.CensusPlayers {
			ids = slices.Insert(ids[:min(len(ids), store.CensusPlayers-1)], at, id)
		}
	}
	for _, id := range ids {
		census.Players = append(census.Players, l.online[id])
	}
	return census, nil
}
