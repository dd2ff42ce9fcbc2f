package embedded

import (
	"cmp"
	"errors"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/RaduBerinde/btreemap"
	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// dueIndex has a copy of the index in memory, by kind, so that a claim that
// finds nothing reads nothing. Leases are only there, and end with the process.
type dueIndex struct {
	mu    sync.Mutex
	kinds map[string]*dueKeys
}

type dueKeys struct {
	at map[string]int64
	// inOrder lets a claim cost the same however many keys wait. Rooms wait for its lock.
	inOrder *btreemap.BTreeMap[dueKey, struct{}]
}

type dueKey struct {
	at  int64
	key string
}

func (a dueKey) compare(b dueKey) int {
	return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.key, b.key))
}

func (d *dueKeys) set(key string, at int64) {
	d.drop(key)
	d.at[key] = at
	d.inOrder.ReplaceOrInsert(dueKey{at, key}, struct{}{})
}

func (d *dueKeys) drop(key string) {
	d.inOrder.Delete(dueKey{d.at[key], key})
	delete(d.at, key)
}

// withDue calls use with one kind's keys, which it reads from the disk the first time.
func (s *Store) withDue(kind string, use func(*dueKeys) error) error {
	s.due.mu.Lock()
	defer s.due.mu.Unlock()
	if err := s.Ready(); err != nil {
		return err
	}
	if s.due.kinds[kind] == nil {
		keys := &dueKeys{map[string]int64{}, btreemap.New[dueKey, struct{}](16, dueKey.compare)}
		if err := s.scan(key("d", kind), func(key, at string) bool { keys.set(key, parseStamp(at)); return true }); err != nil {
			return err
		}
		if s.due.kinds == nil {
			s.due.kinds = map[string]*dueKeys{}
		}
		s.due.kinds[kind] = keys
	}
	return use(s.due.kinds[kind])
}

// Schedule implements [store.Due]. It reaches the disk with the next append or document, if not before.
// If a crash comes first, the key is due when it was before.
func (s *Store) Schedule(kind, name string, at int64) error {
	return s.withDue(kind, func(keys *dueKeys) error {
		keys.set(name, at)
		s.writes.add(newWrite(func(b *pebble.Batch) { set(b, key("d", kind, name), []byte(store.Stamp(at))) }))
		if at <= s.Now() { // what is urgent should not wait for a reminder of it after a crash
			s.writes.flush()
		}
		return nil
	})
}

// Claim implements [store.Due].
func (s *Store) Claim(kind string, n int, lease time.Duration) (claimed []string, err error) {
	err = s.withDue(kind, func(keys *dueKeys) error {
		now := s.Now()
		for due := range keys.inOrder.Ascend(btreemap.Min[dueKey](), btreemap.LT(dueKey{at: now + 1})) {
			if len(claimed) == n {
				break
			}
			claimed = append(claimed, due.key)
		}
		for _, key := range claimed {
			keys.set(key, now+lease.Milliseconds())
		}
		return nil
	})
	return claimed, err
}

// Done implements [store.Due].
func (s *Store) Done(kind, name string) {
	_ = s.withDue(kind, func(keys *dueKeys) error {
		keys.drop(name)
		s.writes.add(newWrite(func(b *pebble.Batch) { remove(b, key("d", kind, name)) }))
		return nil
	})
}

// Adopt implements [store.Due]. It has work only at the first start of a release with the index.
func (s *Store) Adopt(kind string, _ <-chan struct{}) error {
	if _, err := s.get(key("a", kind)); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	rooms := map[string]bool{}
	err := s.scan(key("j"), func(rest, _ string) bool {
		room, _, _ := strings.Cut(rest, "/")
		rooms[room] = true
		return true
	})
	for room := range maps.Keys(rooms) {
		err = cmp.Or(err, s.Schedule(kind, room, s.Now()))
	}
	if err != nil {
		return err
	}
	return s.commit(newWrite(func(b *pebble.Batch) { set(b, key("a", kind), nil) }))
}
