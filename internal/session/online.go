package session

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// online has each player's connections to this node.
type online struct {
	// Set once.
	store store.Store
	most  int // for each player, or 0 for any number

	// Guarded by mu.
	mu    sync.Mutex
	conns map[string][]arrival // oldest first
}

type arrival struct {
	session *session
	at      int64
}

func (o *online) arrive(s *session, player protocol.Player) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.most > 0 && len(o.conns[player.ID]) >= o.most {
		return protocol.RateLimited.Limitf("--max-conns-per-player raises the limit", "you have %d connections open, which is the most; close one first", o.most)
	}
	o.conns[player.ID] = append(o.conns[player.ID], arrival{s, o.store.Now()})
	o.store.Arrive(store.Player{ID: player.ID, Name: player.Name})
	return nil
}

func (o *online) depart(s *session, player protocol.Player) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.conns[player.ID] = slices.DeleteFunc(o.conns[player.ID], func(a arrival) bool { return a.session == s })
	if len(o.conns[player.ID]) == 0 {
		delete(o.conns, player.ID)
		o.store.Depart(player.ID)
	}
}

// erase takes a name out of the list of who is online, unless the player has said hello since the mark.
// It gives their sessions from before the mark.
func (o *online) erase(mark erasure.Mark) (earlier []*session) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, a := range o.conns[mark.Player] {
		if a.at > mark.At {
			return earlier
		}
		earlier = append(earlier, a.session)
	}
	if len(earlier) > 0 {
		o.store.Arrive(store.Player{ID: mark.Player, Name: record.DeletedName})
	}
	return earlier
}
