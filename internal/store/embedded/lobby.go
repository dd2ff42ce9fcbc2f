package embedded

import (
	"maps"
	"slices"
	"sync"
	"time"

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
	tickets  []store.Ticket // longest-waiting first
	outcomes map[string]outcome
}

// outcome is how a ticket left the queue: in a pairing, or replaced if there is none.
type outcome struct {
	pairing *store.Pairing
	at      time.Time
}

func (l *lobby) openLobby(cfg store.Config) {
	l.onPairing = cfg.OnPairing
	l.online, l.outcomes = map[string]store.Player{}, map[string]outcome{}
}

// Enqueue implements [store.Queue].
func (l *lobby) Enqueue(t store.Ticket, room string) (*store.Pairing, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known, ok := l.outcomes[t.ID]; ok {
		if known.pairing == nil {
			return nil, store.ErrQueued
		}
		return known.pairing, nil
	}
	if err := l.place(t); err != nil {
		return nil, err
	}
	alike := func(other store.Ticket) bool { return other.Pool() == t.Pool() }
	table := slices.DeleteFunc(slices.Clone(l.tickets), func(other store.Ticket) bool { return !alike(other) })
	if len(table) < t.Seats {
		return nil, nil
	}
	pairing := &store.Pairing{Room: room}
	for _, each := range table {
		pairing.Players = append(pairing.Players, each.Player)
		l.outcomes[each.ID] = outcome{pairing, time.Now()}
	}
	l.tickets = slices.DeleteFunc(l.tickets, alike)
	l.onPairing()
	return pairing, nil
}

func (l *lobby) place(t store.Ticket) error {
	at := len(l.tickets)
	if t.Front {
		at = 0
	}
	if i := slices.IndexFunc(l.tickets, func(old store.Ticket) bool { return old.Player.ID == t.Player.ID }); i >= 0 {
		old := l.tickets[i]
		if old.Conn != t.Conn && !t.Replace {
			return store.ErrQueued
		}
		if old.ID != t.ID {
			l.outcomes[old.ID] = outcome{nil, time.Now()}
		}
		l.tickets = slices.Delete(l.tickets, i, i+1)
		if old.Pool() == t.Pool() {
			at = i
		}
	}
	l.tickets = slices.Insert(l.tickets, min(at, len(l.tickets)), t)
	return nil
}

// Dequeue implements [store.Queue].
func (l *lobby) Dequeue(t store.Ticket) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tickets = slices.DeleteFunc(l.tickets, func(other store.Ticket) bool { return other.ID == t.ID })
	return nil
}

func (l *lobby) expireOutcomes() {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.outcomes, func(_ string, o outcome) bool { return time.Since(o.at) > store.OutcomeLife })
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
