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

// retryEvery paces a follower whose rooms cannot be read.
const retryEvery = time.Second

// Tracker tells this node's followers of their places. Set its fields before the first Follow.
type Tracker struct {
	// Read gives the summary of each of a player's rooms.
	Read func(ctx context.Context, player string) ([]Summary, error)
	// Now is the store's time.
	Now func() int64

	reading sync.WaitGroup

	// Guarded by mu, as is all of each follower.
	mu        sync.Mutex
	followers map[string][]*Follower // by player
	outdated  map[*Follower]struct{}
}

// Follower is one connection's list of places.
type Follower struct {
	player string
	send   func(message []byte)
	// rooms also has those that the player has lost, until no read is under way that could bring them back.
	rooms map[string]*Summary
	// stopRead is nil unless a read is under way.
	stopRead context.CancelFunc
}

// Follow sends a player's places as soon as they have been read, and again when they change. Send must not block.
func (t *Tracker) Follow(player string, send func(message []byte)) *Follower {
	f := &Follower{player: player, send: send}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.followers == nil {
		t.followers, t.outdated = map[string][]*Follower{}, map[*Follower]struct{}{}
	}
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
	if t.followers[f.player] = slices.DeleteFunc(t.followers[f.player], func(other *Follower) bool { return other == f }); len(t.followers[f.player]) == 0 {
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
	f.rooms, f.stopRead = map[string]*Summary{}, stop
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
	summaries, err := t.Read(ctx, f.player)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil || ctx.Err() != nil {
		return false
	}
	for i, s := range summaries {
		if heard := f.rooms[s.Room]; heard == nil || heard.Seq < s.Seq {
			f.rooms[s.Room] = &summaries[i]
		}
	}
	f.endRead()
	t.tell(f)
	return true
}

// Heard takes a summary from any node, or nil when some may have been missed. It does not block.
func (t *Tracker) Heard(summary []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if summary == nil {
		for _, followers := range t.followers {
			for _, f := range followers {
				t.readAfresh(f)
			}
		}
	}
	var s *Summary
	if len(t.followers) == 0 || json.Unmarshal(summary, &s) != nil || s == nil {
		return
	}
	for _, player := range s.concerned() {
		for _, f := range t.followers[player] {
			if known := f.rooms[s.Room]; known == nil || known.Seq <= s.Seq {
				f.rooms[s.Room], t.outdated[f] = s, struct{}{}
			}
		}
	}
}

// Flush sends the lists that have changed. However busy their rooms, followers get one for each call at most.
func (t *Tracker) Flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for f := range t.outdated {
		if f.stopRead == nil {
			t.tell(f)
		}
	}
}

func (t *Tracker) tell(f *Follower) {
	delete(t.outdated, f)
	message, now := protocol.Places{Type: "places", Places: []protocol.Place{}}, t.Now()
	for _, code := range slices.Sorted(maps.Keys(f.rooms)) {
		if place, has := f.rooms[code].placeOf(f.player, now); has {
			message.Places = append(message.Places, place)
		} else {
			delete(f.rooms, code)
		}
	}
	f.send(protocol.Encode(message))
}

// Wait returns once the reads of those who have been unfollowed have ended.
func (t *Tracker) Wait() { t.reading.Wait() }
