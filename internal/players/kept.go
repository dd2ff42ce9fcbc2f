package players

import (
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// Most of a leaderboard's cost is in its profiles, so a node keeps those that it has just read. They hold while the
// index has the same lines and no name has changed. Each read asks the store about both, so no reader gets an old board.

const (
	// keptFor frees the memory, and bounds how long a name is old if its change could not be noted.
	keptFor = 10 * time.Second
	// namesKey has a new value after each change of a name that a leaderboard may show.
	namesKey = "boards:names"
)

// noteNames must come after the write to the profile, or a reader in between would keep the old name.
func (p *Players) noteNames() error {
	note := store.Document{Key: namesKey, Data: []byte(rand.Text()), Overwrite: true, Life: 2 * keptFor}
	return p.store.Write(store.Batch{Documents: []store.Document{note}, Lazy: true})
}

// partKey names one of the reads that go down a leaderboard.
type partKey struct {
	index  string
	number int
}

// keptPart has the profiles of some lines, as of a value of namesKey.
type keptPart struct {
	names    string
	lines    []string
	profiles []*profile
}

// keptParts is safe for concurrent use. Readers share the profiles, and must not change them.
type keptParts struct {
	mu    sync.Mutex
	parts map[partKey]keptPart
}

func (k *keptParts) find(key partKey, names string, lines []string) (profiles []*profile, found bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	part := k.parts[key]
	return part.profiles, part.names == names && slices.Equal(part.lines, lines)
}

func (k *keptParts) keep(key partKey, part keptPart) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if _, replaces := k.parts[key]; !replaces {
		time.AfterFunc(keptFor, func() { k.drop(key) })
	}
	k.parts[key] = part
}

func (k *keptParts) drop(key partKey) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.parts, key)
}
