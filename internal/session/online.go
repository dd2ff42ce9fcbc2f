package session

import (
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// online counts each player's connections to this node.
type online struct {
	// Set once.
	store store.Store
	most  int // for each player, or 0 for any number

	// Guarded by mu.
	mu    sync.Mutex
	conns map[string]int
}

func (o *online) arrive(player protocol.Player) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.most > 0 && o.conns[player.ID] >= o.most {
		return protocol.RateLimited.Limitf("--max-conns-per-player raises the limit", "you have %d connections open, which is the most; close one first", o.most)
	}
	o.conns[player.ID]++
	o.store.Arrive(store.Player{ID: player.ID, Name: player.Name})
	return nil
}

func (o *online) depart(player protocol.Player) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.conns[player.ID]--
	if o.conns[player.ID] == 0 {
		delete(o.conns, player.ID)
		o.store.Depart(player.ID)
	}
}
