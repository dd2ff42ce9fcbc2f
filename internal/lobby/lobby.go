package lobby

import (
	"bytes"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// life is how long a snapshot is served before the next is built.
	life = time.Second
	// PushEvery is how often [Lobby.Push] must be called.
	PushEvery = life / 4
	// ShareEvery is how often a node in a cluster must call [Lobby.ShareRooms].
	ShareEvery = life / 8

	maxRooms = 50
)

// Config is what a lobby is built from.
type Config struct {
	Store store.Store
	// Rooms gives this node's public rooms.
	Rooms func() []*protocol.Listing
	// Tournaments, if given, gives the public tournaments of all nodes.
	Tournaments func() ([]protocol.TournamentListing, error)
	// HideNames leaves only the numbers of those who are online.
	HideNames bool
}

// Lobby is safe for concurrent use.
type Lobby struct {
	// Set once.
	cfg Config

	// Guarded by building.
	building sync.Mutex
	latest   *snapshot
	builtAt  time.Time

	// Guarded by mu.
	mu          sync.Mutex
	subscribers map[Conn]*subscriber
}

// snapshot is the lobby until it next changes.
type snapshot struct{ message []byte }

// New gives a lobby with no subscribers.
func New(cfg Config) *Lobby { return &Lobby{cfg: cfg, subscribers: map[Conn]*subscriber{}} }

// ShareRooms gives the store this node's part of the lobby.
func (l *Lobby) ShareRooms() { l.cfg.Store.List(protocol.Encode(best(l.cfg.Rooms()))) }

// Message gives the lobby message as JSON, which the caller must not change.
func (l *Lobby) Message() ([]byte, error) {
	current, err := l.current()
	if err != nil {
		return nil, err
	}
	return current.message, nil
}

func (l *Lobby) current() (*snapshot, error) {
	l.building.Lock()
	defer l.building.Unlock()
	if time.Since(l.builtAt) < life {
		return l.latest, nil
	}
	began := time.Now()
	l.ShareRooms()
	census, err := l.cfg.Store.Census()
	if err != nil {
		return nil, err
	}
	composed := compose(census)
	if l.cfg.Tournaments != nil {
		if composed.Tournaments, err = l.cfg.Tournaments(); err != nil {
			return nil, err
		}
	}
	if l.cfg.HideNames {
		dropNames(&composed)
	}
	message := protocol.Encode(composed)
	if l.latest == nil || !bytes.Equal(message, l.latest.message) {
		l.latest = &snapshot{message}
	}
	l.builtAt = began
	return l.latest, nil
}
