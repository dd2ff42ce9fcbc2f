package rooms

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/challenges"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/thinkers"
)

// JobKind is that of a room's reminder, whose key is its code.
const JobKind = "room"

const wakesAtOnce = 64

// Config is what a [House] needs. A limit of 0 is none.
type Config struct {
	Store store.Store
	Jobs  *jobs.Runner
	Marks *erasure.Marks
	Games []*games.Game
	Log   zerolog.Logger

	MaxSpectators     int
	MaxRoomsPerPlayer int

	// Features is told of each match that ends, perhaps several times and on several nodes.
	Features *features.List
	// Record gives the stored record of a match, which is empty if there is none.
	Record func(match string) ([]byte, error)
	// OnTurn, if given, stores the event that a turn of days has begun. It may get each several times, on any node.
	OnTurn func(protocol.Event) error
	// Notify, if given, stores a notice of a challenge or of a turn of days. It may get each several times, on any node.
	Notify func(protocol.Notice) error
	// Challenges says who may challenge whom. A create with invite needs it.
	Challenges *challenges.Challenges
	// OnNoMatch, if given, is told of a tournament's room that has ended without a match. It must not block.
	OnNoMatch func(protocol.Outcome)
	// Entrant gives the name that a player has in a tournament, if any, and whether its host has removed them. A tournament's rooms need it.
	Entrant func(tournament, player string) (name string, removed bool, err error)

	// OnMove is told how long each move took to store, and then to hand to the players' sockets.
	OnMove func(storing, delivering time.Duration)
	// OnEnd, if given, is told of each match that this node ends.
	OnEnd func(protocol.Ending)
	// OnBroken, if given, is told of each panic in a game, and each room that does not replay. It must not block.
	OnBroken func(protocol.Breakage)
	// Dev replays a running match under whatever rules its game has now, for an author who is changing them.
	Dev bool
}

// House has the rooms that are in this node's memory. It loads others when
// someone enters them, or when something in them is due.
type House struct {
	// Set once.
	cfg   Config
	rooms *actor.Registry[*room]
	// headReads and loads bound the work of listing players' rooms.
	headReads, loads *semaphore.Weighted
	thinkers         *thinkers.Pool

	listings sync.Map // code → *protocol.Listing
	// chatLimit is the most chat that any room allows.
	chatLimit atomic.Pointer[string]
}

// NewHouse makes a house with no room in memory.
func NewHouse(cfg Config) *House {
	h := &House{
		cfg: cfg, headReads: semaphore.NewWeighted(maxHeadReads), loads: semaphore.NewWeighted(maxLoads),
		thinkers: thinkers.NewPool(thinkers.Limit),
	}
	h.chatLimit.Store(new(protocol.ChatOn))
	h.rooms = actor.NewRegistry(actor.Config{Store: cfg.Store, Log: cfg.Log, Kind: JobKind}, h.newRoom)
	cfg.Jobs.Handle(JobKind, wakesAtOnce, h.wake)
	return h
}

// in runs a request as a task of a room, which it brings into memory if need be.
func (h *House) in(code string, work func(*room) error) error {
	return h.rooms.Do(context.Background(), code, work)
}

// wake is the job of a room's reminder.
func (h *House) wake(ctx context.Context, code string) (next int64, err error) {
	next, err = h.rooms.Wake(ctx, code)
	switch now := h.cfg.Store.Now(); {
	case protocol.RoomNotFound.Is(err):
		return 0, nil
	case errors.Is(err, errHandedOver):
		return now + remindAgain.Milliseconds(), nil
	case protocol.UnknownGame.Is(err): // which the room has logged
		return now + time.Minute.Milliseconds(), nil
	}
	return next, err
}

// Len counts the rooms in memory.
func (h *House) Len() int { return h.rooms.Len() }

// Listings has the public rooms with a connection on this node, in no order.
func (h *House) Listings() (listings []*protocol.Listing) {
	for _, listing := range h.listings.Range {
		listings = append(listings, listing.(*protocol.Listing))
	}
	return listings
}

// Close stops every room and waits for them, but not for a game that does not return. The rooms live on in the store.
func (h *House) Close() { h.rooms.Close() }

// isOutage is true of an error that says nothing of the room, and may pass.
func isOutage(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || protocol.Unavailable.Is(err)
}
