package places

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	// retryEvery paces a follower whose rooms cannot be read.
	retryEvery = time.Second
	// tellEvery is the least time between two lists for a follower, however busy their rooms.
	tellEvery = 250 * time.Millisecond
)

// Source is the part of a store that a [Tracker] needs.
type Source interface {
	Subscribe(topic string, hear func(message []byte))
	Now() int64
}

// Tracker tells this node's followers of their places.
type Tracker struct {
	// Set once.
	source   Source
	readNews func(ctx context.Context, player string) ([]News, error)

	reading sync.WaitGroup

	// Guarded by mu, as is all of each follower.
	mu        sync.Mutex
	followers map[string][]*Follower // by player
	outdated  map[*Follower]struct{}
	flushing  bool // a timer will tell those that are outdated
}

// NewTracker makes a tracker that gets each of a player's rooms from read.
func NewTracker(source Source, read func(ctx context.Context, player string) ([]News, error)) *Tracker {
	t := &Tracker{source: source, readNews: read, followers: map[string][]*Follower{}, outdated: map[*Follower]struct{}{}}
	source.Subscribe(Topic, t.hear)
	return t
}

// Follower is one connection's list of places.
type Follower struct {
	player string
	send   func(message []byte)
	// rooms also has those that the player has lost, until no read is under way that could bring them back.
	rooms map[string]*News
	// stopRead is nil unless a read is under way.
	stopRead context.CancelFunc
}

// Follow sends a player's places as soon as they have been read, and again when they change. Send must not block.
func (t *Tracker) Follow(player string, send func(message []byte)) *Follower {
	f := &Follower{player: player, send: send}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.followers[player] = append(t.followers[player], f)
	t.readAfresh(f)
	return f
}

// Unfollow takes nil too.
func (t *Tracker) Unfollow(f *Follower) {
	if f == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	f.endRead()
	delete(t.outdated, f)
	t.followers[f.player] = slices.DeleteFunc(t.followers[f.player], func(other *Follower) bool { return other == f })
	if len(t.followers[f.player]) == 0 {
		delete(t.followers, f.player)
	}
}

func (f *Follower) endRead() {
	if f.stopRead != nil {
		f.stopRead()
		f.stopRead = nil
	}
}

func (t *Tracker) readAfresh(f *Follower) {
	f.endRead()
	ctx, stop := context.WithCancel(context.Background())
	f.rooms, f.stopRead = map[string]*News{}, stop
	t.reading.Go(func() {
		for !t.read(ctx, f) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(retryEvery):
			}
		}
	})
}

func (t *Tracker) read(ctx context.Context, f *Follower) (done bool) {
	rooms, err := t.readNews(ctx, f.player)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil || ctx.Err() != nil {
		return false
	}
	for i, read := range rooms {
		if heard := f.rooms[read.Room]; heard == nil || heard.Seq < read.Seq {
			f.rooms[read.Room] = &rooms[i]
		}
	}
	f.endRead()
	t.tell(f)
	return true
}

func (t *Tracker) hear(message []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if message == nil {
		for _, followers := range t.followers {
			for _, f := range followers {
				t.readAfresh(f)
			}
		}
	}
	news := &News{}
	if len(t.followers) == 0 || json.Unmarshal(message, news) != nil {
		return
	}
	for _, player := range append(news.People(), news.Former...) {
		for _, f := range t.followers[player] {
			known := f.rooms[news.Room]
			if known != nil && known.Seq > news.Seq {
				continue
			}
			f.rooms[news.Room] = news
			if !news.spares(player, known) {
				t.outdated[f] = struct{}{}
			}
		}
	}
	if len(t.outdated) > 0 && !t.flushing {
		t.flushing = true
		time.AfterFunc(tellEvery, t.flush)
	}
}

// flush sends the lists that have changed.
func (t *Tracker) flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flushing = false
	for f := range t.outdated {
		if f.stopRead == nil {
			t.tell(f)
		}
	}
}

func (t *Tracker) tell(f *Follower) {
	delete(t.outdated, f)
	message, now := protocol.Places{Type: "places", Places: []protocol.Place{}}, t.source.Now()
	for _, code := range slices.Sorted(maps.Keys(f.rooms)) {
		if place, has := f.rooms[code].PlaceOf(f.player, now); has {
			message.Places = append(message.Places, place)
		} else {
			delete(f.rooms, code)
		}
	}
	f.send(protocol.Encode(message))
}

// Wait returns once the reads of those who have been unfollowed have ended.
func (t *Tracker) Wait() { t.reading.Wait() }
