package rooms

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/crew"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/thinkers"
)

// closeWithin is how long Close waits for a room, whose game may never return.
const closeWithin = 3 * time.Second

var (
	errClosing   = protocol.Unavailable.Errorf("the server is restarting; try again in a moment")
	errAbandoned = errors.New("the server stopped without this room")
)

// Config is what a [House] needs. A limit of 0 is none.
type Config struct {
	Store store.Store
	Games []*games.Game
	Log   zerolog.Logger

	MaxSpectators     int
	MaxRoomsPerPlayer int
	// Chat is the most that any room allows: "on", which is the default, "phrases" or "off".
	Chat string
	// File, if given, files a match in place of the store.
	File func(store.Filing) error
	// Announce, if given, stores an event for the site's back end. It may get each several times, on any node.
	Announce func(protocol.Event) error
	// OnMove is told how long each move took to store, and then to hand to the players' sockets.
	OnMove func(storing, delivering time.Duration)
	// OnEnd, if given, is told of each match that this node ends.
	OnEnd func(protocol.Ending)
	// OnOutcome, if given, is told how a tournament's room came out, perhaps several times. It must not block.
	OnOutcome func(protocol.Outcome)
	// OnBroken, if given, is told of each panic in a game, and each room that does not replay. It must not block.
	OnBroken func(protocol.Breakage)
}

// House has the rooms that are in this node's memory. It loads others when
// someone enters them, or when something in them is due.
type House struct {
	// Set once.
	cfg            Config
	store          store.Store
	glances, loads *semaphore.Weighted
	thinkers       *thinkers.Pool
	// open ends when the house closes.
	open context.Context
	shut context.CancelFunc

	crew     crew.Crew
	running  sync.WaitGroup
	listings sync.Map // code → *protocol.Listing

	// Guarded by mu.
	mu    sync.Mutex
	rooms map[string]*room
}

// NewHouse makes a house with no room in memory.
func NewHouse(cfg Config) *House {
	h := &House{cfg: cfg, store: cfg.Store, glances: semaphore.NewWeighted(maxGlances), loads: semaphore.NewWeighted(maxLoads), rooms: map[string]*room{}}
	h.thinkers = thinkers.NewPool(thinkers.Limit)
	if cfg.File == nil {
		h.cfg.File = cfg.Store.File
	}
	h.open, h.shut = context.WithCancel(context.Background())
	h.running.Go(h.wakeWhatIsDue)
	h.running.Go(h.adoptReleasedRooms)
	return h
}

// in runs work as a task of a room, which it brings into memory if need be.
func (h *House) in(code string, canWait bool, work func(*room) error) error {
	outcome := make(chan error, 1)
	for {
		r := h.room(code)
		if r == nil {
			return errClosing
		}
		r.inbox.post(task{do: func() error { return work(r) }, done: func(err error) { outcome <- err }, canWait: canWait})
		if err := <-outcome; !errors.Is(err, errGone) {
			return err
		}
		select {
		case <-r.released:
		case <-h.open.Done():
		}
	}
}

// room is nil once the house is closed.
func (h *House) room(code string) *room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.open.Err() != nil {
		return nil
	}
	if h.rooms[code] == nil {
		h.rooms[code] = newRoom(h, code)
		h.running.Add(1)
		h.rooms[code].inbox.staff()
	}
	return h.rooms[code]
}

func (h *House) release(r *room) {
	h.listings.Delete(r.code)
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
	for _, listing := range h.listings.Range {
		listings = append(listings, listing.(*protocol.Listing))
	}
	return listings
}

// Close stops every room and waits for them, but not for a game
// that does not return. The rooms live on in the store.
func (h *House) Close() {
	defer h.crew.Dismiss()
	h.mu.Lock()
	h.shut()
	for _, r := range h.rooms {
		r.inbox.post(task{do: func() error { r.gone = true; return nil }})
	}
	h.mu.Unlock()

	stopped := make(chan struct{})
	go func() { h.running.Wait(); close(stopped) }()
	select {
	case <-stopped:
	case <-time.After(closeWithin):
		h.abandonRooms()
	}
}

func (h *House) abandonRooms() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for code, r := range h.rooms {
		h.cfg.Log.Error().Str("room", code).Msg("stopping without a room that does not answer; its game may be in an endless loop")
		r.inbox.close()
	}
}

// pause waits, and is false if the house closed meanwhile.
func (h *House) pause(d time.Duration) bool {
	select {
	case <-h.open.Done():
		return false
	case <-time.After(d):
		return true
	}
}
