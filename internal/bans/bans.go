// Package bans keeps the list of who may not connect.
//
// Each ban or pardon is one line of an index, and is published to every node. A node holds them
// all, so that a hello reads nothing. Of two lines about someone the later holds. After a gap a node
// merges its copy with the store's, which writes back whatever Redis has lost. A pardon is kept for
// a month, so that no node that missed it brings the ban back.
package bans

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// index is also the topic.
	index   = "bans"
	maxBans = 10_000
	// keptFor is how long a line stays after its ban has ended.
	keptFor    = 30 * 24 * time.Hour
	mergeEvery = 24 * time.Hour
	retryEvery = 250 * time.Millisecond
)

var errFull = protocol.BadRequest.Englishf("there are %d bans, which is the most; pardon someone first", maxBans)

// Ruling is a ban, or a pardon, which is a ban that ends as it is made.
type Ruling struct {
	Who string
	// At is when it was made, and Until when the ban ends, or 0 if it never does.
	At, Until int64
}

// Line is the ruling as it is stored.
func (r Ruling) Line() store.Line {
	return store.Line{Index: index, Text: fmt.Sprint(r.Who, " ", r.At, " ", r.Until)}
}

// parse reads from the end, since an id may have spaces.
func parse(text string) Ruling {
	rest, until := cutNumber(text)
	who, at := cutNumber(rest)
	return Ruling{who, at, until}
}

func cutNumber(text string) (rest string, number int64) {
	space := strings.LastIndexByte(text, ' ')
	number, _ = strconv.ParseInt(text[space+1:], 10, 64) // as Line wrote it
	return text[:max(0, space)], number
}

// holds is never true of a pardon, even on a node whose clock lags.
func (r Ruling) holds(now int64) bool { return r.Who != "" && r.endsAfter(max(now, r.At)) }

func (r Ruling) endsAfter(at int64) bool { return r.Until == 0 || r.Until > at }

func (r Ruling) follows(other Ruling) bool {
	return other.Who == "" || r.At > other.At || r.At == other.At && r.Until < other.Until
}

// List is this node's copy.
type List struct {
	// Set once.
	store   store.Store
	changed chan struct{}
	missed  chan struct{}

	// Guarded by mu.
	mu      sync.RWMutex
	rulings map[string]Ruling // the latest about each
}

// Open reads the bans. The caller must then call [List.Follow].
func Open(s store.Store) (*List, error) {
	l := &List{store: s, changed: make(chan struct{}, 1), missed: make(chan struct{}, 1), rulings: map[string]Ruling{}}
	s.Subscribe(index, l.hear)
	if err := l.read(func(Ruling) {}); err != nil {
		return nil, fmt.Errorf("cannot read the bans: %w", err)
	}
	return l, nil
}

// Until gives the end of someone's ban, which is 0 if it has none.
func (l *List) Until(who string) (until int64, banned bool) {
	ruling := l.latest(who)
	return ruling.Until, ruling.holds(l.store.Now())
}

// Has reports whether someone is banned.
func (l *List) Has(who string) bool { return l.latest(who).holds(l.store.Now()) }

// All gives the end of each ban, as the store has them now.
func (l *List) All() (map[string]int64, error) {
	err := l.read(func(Ruling) {})
	return l.holding(), err
}

// Add bans someone, in place of any ban before. A length of 0 is for good.
func (l *List) Add(who string, length time.Duration) error {
	if !l.Has(who) && l.full() {
		return errFull
	}
	ruling := l.next(who)
	if length != 0 {
		ruling.Until = ruling.At + length.Milliseconds()
	}
	return l.put(ruling)
}

// Remove ends someone's ban, if they have one.
func (l *List) Remove(who string) error {
	ruling := l.next(who)
	ruling.Until = ruling.At
	return l.put(ruling)
}

func (l *List) next(who string) Ruling {
	return Ruling{Who: who, At: max(l.store.Now(), l.latest(who).At+1)}
}

func (l *List) put(ruling Ruling) error {
	batch := store.Batch{Add: []store.Line{ruling.Line()}}
	earlier := l.latest(ruling.Who)
	if err := l.store.Write(batch); err != nil {
		return err
	}
	if earlier.Who != "" && ruling.follows(earlier) { // only now, so that no failure leaves neither
		_ = l.store.Write(store.Batch{Remove: []store.Line{earlier.Line()}, Lazy: true}) // or the next merge does
	}
	return l.store.Publish(index, []byte(ruling.Line().Text))()
}

func (l *List) latest(who string) Ruling {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.rulings[who]
}

func (l *List) full() bool {
	now := l.store.Now()
	l.mu.RLock()
	defer l.mu.RUnlock()
	// A ruling that has ended makes room, so the search stops as soon as it has found enough of them.
	excess := len(l.rulings) - maxBans
	for _, ruling := range l.rulings {
		if excess < 0 {
			break
		}
		if !ruling.holds(now) {
			excess--
		}
	}
	return excess >= 0
}

func (l *List) holding() map[string]int64 {
	now := l.store.Now()
	l.mu.RLock()
	defer l.mu.RUnlock()
	ends := make(map[string]int64, len(l.rulings))
	for who, ruling := range l.rulings {
		if ruling.holds(now) {
			ends[who] = ruling.Until
		}
	}
	return ends
}

func (l *List) hear(message []byte) {
	if message == nil {
		signal(l.missed)
	} else {
		l.learn(parse(string(message)))
	}
}

func (l *List) learn(ruling Ruling) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ruling.follows(l.rulings[ruling.Who]) {
		l.rulings[ruling.Who] = ruling
		signal(l.changed)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Follow keeps the copy and the store in step until the context ends. It calls onChange after the bans have changed.
func (l *List) Follow(ctx context.Context, onChange func()) {
	merge := time.NewTimer(time.Hour)
	defer merge.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.changed:
			onChange()
		case <-l.missed:
			merge.Reset(0)
		case <-merge.C:
			merge.Reset(mergeEvery)
			if l.merge() != nil { // the store reports its own outages
				merge.Reset(retryEvery)
			}
		}
	}
}

// read learns the stored rulings, and shows each to visit.
func (l *List) read(visit func(Ruling)) error {
	return documents.Each(l.store, index, func(lines []string) error {
		for _, line := range lines {
			ruling := parse(line)
			visit(ruling)
			l.learn(ruling)
		}
		return nil
	})
}

// merge leaves the store with the latest ruling about everyone, and with no other.
func (l *List) merge() error {
	stored := map[Ruling]bool{}
	if err := l.read(func(ruling Ruling) { stored[ruling] = true }); err != nil {
		return err
	}
	old := l.store.Now() - keptFor.Milliseconds()
	l.mu.Lock()
	maps.DeleteFunc(l.rulings, func(_ string, ruling Ruling) bool { return !ruling.endsAfter(old) })
	latest := maps.Clone(l.rulings)
	l.mu.Unlock()
	for _, ruling := range latest {
		if stored[ruling] {
			delete(stored, ruling)
		} else if err := l.put(ruling); err != nil {
			return err
		}
	}
	outdated := store.Batch{Lazy: true}
	for ruling := range stored {
		outdated.Remove = append(outdated.Remove, ruling.Line())
	}
	return l.store.Write(outdated)
}
