package hub

import (
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// online counts each player's connections to this node.
type online struct {
	mu    sync.Mutex
	conns map[string]int
}

func (h *Hub) arrive(player protocol.Player) error {
	p := &h.online
	p.mu.Lock()
	defer p.mu.Unlock()
	if most := h.limits.ConnsPerPlayer; most > 0 && p.conns[player.ID] >= most {
		return protocol.RateLimited.Limitf("--max-conns-per-player raises the limit", "you have %d connections open, which is the most; close one first", most)
	}
	if p.conns == nil {
		p.conns = map[string]int{}
	}
	p.conns[player.ID]++
	h.store.Arrive(store.Player{ID: player.ID, Name: player.Name})
	return nil
}

func (h *Hub) depart(player protocol.Player) {
	p := &h.online
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns[player.ID]--
	if p.conns[player.ID] == 0 {
		delete(p.conns, player.ID)
		h.store.Depart(player.ID)
	}
}
