package session

import (
	"cmp"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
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

// arrival is a connection, and what its player is to be called there.
type arrival struct {
	session *session
	name    string
	listed  bool
	untold  bool // the session has yet to take up a rename
}

func (o *online) arrive(s *session, player protocol.Player, listed bool) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.most > 0 && len(o.conns[player.ID]) >= o.most {
		return protocol.RateLimited.Limitf("--max-conns-per-player raises the limit", "you have %d connections open, which is the most; close one first", o.most)
	}
	o.conns[player.ID] = append(o.conns[player.ID], arrival{session: s, name: player.Name, listed: listed})
	o.announce(player.ID)
	return nil
}

func (o *online) depart(s *session, player protocol.Player) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.conns[player.ID] = slices.DeleteFunc(o.conns[player.ID], func(a arrival) bool { return a.session == s })
	if len(o.conns[player.ID]) > 0 {
		o.announce(player.ID)
		return
	}
	delete(o.conns, player.ID)
	o.store.Depart(player.ID)
}

// announce names a player in the lobby as the latest of their listed connections does, or not at all.
func (o *online) announce(player string) {
	shown := store.Player{ID: player}
	for _, a := range o.conns[player] {
		if a.listed {
			shown.Name = a.name
		}
	}
	o.store.Arrive(shown)
}

// rename notes a change for each of a player's sessions, and gives them. Each must then call takeRename.
func (o *online) rename(change renaming) (sessions []*session) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range o.conns[change.Player] {
		a := &o.conns[change.Player][i]
		a.name, a.untold = cmp.Or(change.Name, a.name), true
		if change.Listed != nil {
			a.listed = *change.Listed
		}
		sessions = append(sessions, a.session)
	}
	return sessions
}

// correctName notes the name that right makes of a session's. If that is a change, the session must then call takeRename.
func (o *online) correctName(s *session, player string, right func(name string) string) (changed bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.conns[player], func(a arrival) bool { return a.session == s })
	if i < 0 {
		return false
	}
	a := &o.conns[player][i]
	name := right(a.name)
	if name == a.name {
		return false
	}
	a.name, a.untold = name, true
	return true
}

// takeRename gives a session's latest name, if there has been a rename since it last asked.
func (o *online) takeRename(s *session, player string) (name string, renamed bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.conns[player], func(a arrival) bool { return a.session == s && a.untold })
	if i < 0 {
		return "", false
	}
	o.conns[player][i].untold = false
	o.announce(player)
	return o.conns[player][i].name, true
}

func (o *online) sessions(player string) (all []*session) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, a := range o.conns[player] {
		all = append(all, a.session)
	}
	return all
}

// upTo gives a player's sessions that said hello before their erasure.
func (o *online) upTo(mark erasure.Mark) (earlier []*session) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, a := range o.conns[mark.Player] {
		if a.session.greetedAt <= mark.At {
			earlier = append(earlier, a.session)
		}
	}
	return earlier
}
