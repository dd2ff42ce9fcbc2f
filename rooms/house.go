package rooms

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

var errClosing = errors.New("the server is stopping")

// Config is what a [House] needs. A limit of 0 is none.
type Config struct {
	Store store.Store
	Games []*games.Game
	Log   zerolog.Logger

	MaxSpectators     int
	MaxRoomsPerPlayer int
	// OnMove is told how long each move took to store, and then to hand to the players' sockets.
	OnMove func(storing, delivering time.Duration)
}

// House has the rooms that are in this node's memory, and loads others on demand.
type House struct {
	// Set once.
	store         store.Store
	catalog       []*games.Game
	log           zerolog.Logger
	maxSpectators int
	maxRooms      int
	onMove        func(storing, delivering time.Duration)

	running    sync.WaitGroup
	unattended atomic.Int64

	// Guarded by mu.
	mu     sync.Mutex
	rooms  map[string]*room
	closed bool
}

// NewHouse makes a house with no room in memory.
func NewHouse(cfg Config) *House {
	return &House{
		store: cfg.Store, catalog: cfg.Games, log: cfg.Log, onMove: cfg.OnMove,
		maxSpectators: cfg.MaxSpectators, maxRooms: cfg.MaxRoomsPerPlayer, rooms: map[string]*room{},
	}
}

// in runs work on a room's goroutine, which it starts if need be.
func (h *House) in(code string, work func(*room) error) error {
	outcome := make(chan error, 1)
	for {
		r := h.room(code)
		if r == nil {
			return errClosing
		}
		r.inbox.post(task{do: func() error { return work(r) }, done: func(err error) { outcome <- err }})
		if err := <-outcome; !errors.Is(err, errGone) {
			return err
		}
		<-r.released
	}
}

func (h *House) room(code string) *room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[code] == nil && !h.closed {
		h.rooms[code] = newRoom(h, code)
		h.running.Go(h.rooms[code].run)
	}
	return h.rooms[code]
}

func (h *House) release(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, r.code)
	close(r.released)
}

// Len counts the rooms in memory.
func (h *House) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.rooms)
}

// Listings has the public rooms with a connection on this node, in no order.
func (h *House) Listings() (listings []*protocol.Listing) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.rooms {
		if listing := r.listing.Load(); listing != nil {
			listings = append(listings, listing)
		}
	}
	return listings
}

// Close stops every room's goroutine and waits for them. The rooms live on in the store.
func (h *House) Close() {
	h.mu.Lock()
	h.closed = true
	for _, r := range h.rooms {
		r.inbox.post(task{do: func() error { r.gone = true; return nil }})
	}
	h.mu.Unlock()
	h.running.Wait()
}
