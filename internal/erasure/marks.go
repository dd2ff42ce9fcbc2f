// Package erasure takes a player's name out of everything, when they or an admin ask.
//
// An erasure is a [Mark]: a player and a time. It holds for all that the player did up to then, and for nothing
// that they do afterwards. What a host or an admin has decided about them, a bar or a ban, stays.
//
// The mark is stored first, and readers honour it at once. Then every feature takes the name out of what it
// has stored, and does so again a little later, for writes that were under way. Whatever holds names in memory
// checks the marks as it is loaded, and again whenever there is a new one. A node keeps the marks of the last
// hour, and has them carried out again if the store may have lost writes.
package erasure

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/store"
)

const (
	topic = "erasure"
	// MarkLife outlasts any room that could still have the name.
	MarkLife = journal.LongLife + 2*24*time.Hour
	// recentFor is how long a node keeps a mark in memory.
	recentFor = time.Hour
)

// Mark says that a player was erased at a time.
type Mark struct {
	Player string
	At     int64
}

// String is the mark as it is published, and the key of its job.
func (m Mark) String() string { return store.Stamp(m.At) + " " + m.Player }

func parseMark(text string) Mark {
	at, player := store.CutStamp(text)
	return Mark{strings.TrimPrefix(player, " "), at}
}

// MarkKind begins the key of every mark.
const MarkKind = "erased:"

// MarkKey is the key of a player's mark, whose data is its stamp.
func MarkKey(player string) string { return MarkKind + documents.Alias(player) }

// Marks is one node's way to the marks.
type Marks struct {
	store store.Store
	// version changes with each new mark, and whenever some may have been missed.
	version atomic.Uint64

	// Guarded by mu.
	mu     sync.Mutex
	recent map[string]recentMark // by player
	missed uint64                // the version when marks were last missed
}

type recentMark struct {
	at    int64
	heard time.Time
}

// NewMarks begins to follow the marks of all nodes.
func NewMarks(s store.Store) *Marks {
	m := &Marks{store: s, recent: map[string]recentMark{}}
	m.missed = m.version.Add(1)
	s.Subscribe(topic, m.hear)
	return m
}

func (m *Marks) hear(message []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if message == nil {
		m.missed = m.version.Add(1)
		return
	}
	if mark := parseMark(string(message)); mark.At > m.recent[mark.Player].at {
		m.recent[mark.Player] = recentMark{mark.At, time.Now()}
		m.version.Add(1)
	}
}

// Follow has hear called with each mark that a node publishes, which may be more than once. Hear must not block, or call the store.
func (m *Marks) Follow(hear func(Mark)) {
	m.store.Subscribe(topic, func(message []byte) {
		if message != nil {
			hear(parseMark(string(message)))
		}
	})
}

// lastHour gives the marks that this node holds, and forgets older ones.
func (m *Marks) lastHour() (marks []Mark) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.recent, func(_ string, mark recentMark) bool { return time.Since(mark.heard) > recentFor })
	for player, mark := range m.recent {
		marks = append(marks, Mark{player, mark.at})
	}
	return marks
}

// put stores a mark, unless the player has a later one, and tells every node.
func (m *Marks) put(mark Mark) error {
	err := documents.Change(m.store, MarkKey(mark.Player), func(old []byte) (store.Batch, error) {
		if string(old) >= store.Stamp(mark.At) {
			return store.Batch{}, nil
		}
		return store.Batch{Documents: []store.Document{{Data: []byte(store.Stamp(mark.At)), Life: MarkLife}}}, nil
	})
	if err != nil {
		return err
	}
	return m.store.Publish(topic, []byte(mark.String()))()
}

// Of gives the marks of those of these players who have one.
func (m *Marks) Of(players []string) ([]Mark, error) {
	keys := make([]string, len(players))
	for i, player := range players {
		keys[i] = MarkKey(player)
	}
	stored, err := m.store.Get(keys...)
	if err != nil {
		return nil, err
	}
	return m.withRecent(players, stored), nil
}

// withRecent gives the later of each player's stored mark, if there are stored ones, and the one in memory.
func (m *Marks) withRecent(players []string, stored [][]byte) (marks []Mark) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i, player := range players {
		at := m.recent[player].at
		if stored != nil {
			at = max(at, parseMark(string(stored[i])).At)
		}
		if at != 0 {
			marks = append(marks, Mark{player, at})
		}
	}
	return marks
}

// Check is how far a holder of names has honoured the marks. The zero Check has honoured none.
type Check struct {
	version uint64
	at      time.Time
}

// Latest gives the Check of a holder whose names are all newer than any mark.
func (m *Marks) Latest() Check { return Check{m.version.Load(), time.Now()} }

// Honour has erase called with the marks of the players whom a holder names, unless there has been no
// new mark since its last check. It reads the store only if this node may not have heard of them all.
func (m *Marks) Honour(check *Check, named func() []string, erase func([]Mark) error) (err error) {
	if check.version == m.version.Load() {
		return nil
	}
	m.mu.Lock()
	latest, heardAll := m.Latest(), check.version >= m.missed && time.Since(check.at) < recentFor
	m.mu.Unlock()
	var marks []Mark
	if heardAll {
		marks = m.withRecent(named(), nil)
	} else {
		marks, err = m.Of(named())
	}
	if err == nil && len(marks) > 0 {
		err = erase(marks)
	}
	if err == nil {
		*check = latest
	}
	return err
}
