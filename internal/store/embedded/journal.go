package embedded

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// journal keys its entries by position. A cut writes over the first, and
// deletes nothing: what is left of earlier entries is known by its lower seq.
type journal struct {
	// Set once.
	s        *Store
	name     string
	listener store.Listener
	write    *write

	present atomic.Pointer[[]string]

	// Owned by the caller, and by the sweeper while it holds s.sweeping.
	loaded bool
	last   store.Entry // without its data
	length int
	head   head
	// What the next commit is to store.
	pending   []store.Entry
	newHead   bool
	leftOvers [][]byte
}

// Attach implements [store.Journals].
func (s *Store) Attach(name string, listener store.Listener) store.Journal {
	j := &journal{s: s, name: name, listener: listener}
	j.write = newWrite(j.writePending)
	s.attached.Store(name, j)
	return j
}

// entries reads a journal.
func (s *Store) entries(name string) (entries []store.Entry, err error) {
	var damage error
	err = s.scan(key("j", name), func(_, value string) bool {
		var e store.Entry
		e, damage = store.ParseEntry(value)
		// An entry from before the last cut is passed over. If newer ones follow it, a write was lost, and the reader must see the hole.
		if damage == nil && (len(entries) == 0 || e.Seq >= entries[0].Seq) {
			entries = append(entries, e)
		}
		return damage == nil
	})
	if pebble.IsCorruptionError(err) {
		err = fmt.Errorf("%w: %s", store.ErrDamaged, err.Error()) // and so no outage
	}
	return entries, errors.Join(err, damage)
}

// entryKeys lists all that a journal has on the disk, entries from before its last cut too.
func (s *Store) entryKeys(name string) (keys [][]byte, err error) {
	err = s.scan(key("j", name), func(position, _ string) bool {
		keys = append(keys, key("j", name, position))
		return true
	})
	return keys, err
}

// Drain implements [store.Store]. Here the next start is a gap for every room.
func (*Store) Drain() {}

func (j *journal) Sync(last uint64, viewers store.Viewers) (store.Status, error) {
	j.present.Store(new(viewers.Present()))
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	status := j.s.status()
	if j.loaded && last == j.last.ID {
		status.Same = true
		return status, nil
	}
	entries, err := j.s.entries(j.name)
	if err != nil {
		return status, err
	}
	j.head, err = j.s.head(j.name)
	if err != nil {
		return status, err
	}
	j.loaded, j.length = true, len(entries)
	j.endWith(entries)
	status.Same = last == j.last.ID
	if !status.Same {
		status.Entries = entries
	}
	return status, nil
}

func (j *journal) endWith(entries []store.Entry) {
	j.last = store.Entry{}
	if len(entries) > 0 {
		j.last = entries[len(entries)-1]
		j.last.Data = nil
	}
}

func (j *journal) Append(change store.Change) (now int64, err error) {
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	if err := j.s.Ready(); err != nil {
		return 0, err
	}
	if !j.loaded || change.After != j.last.ID {
		return 0, store.ErrBehind
	}
	j.leftOvers = nil
	if change.Purge {
		j.leftOvers, err = j.s.entryKeys(j.name)
		if err != nil {
			return 0, err
		}
	}
	now = j.s.Now()
	j.pending = append(j.pending[:0], change.Entries...)
	for i := range j.pending {
		if j.pending[i].At == 0 {
			j.pending[i].At = now
		}
	}
	if change.Cut {
		j.length = 0
	}
	j.endWith(j.pending)
	j.newHead = change.Head != nil || change.Life != j.head.life || j.head.current
	j.head.life, j.head.seq, j.head.current = change.Life, j.last.Seq, false
	if change.Head != nil {
		j.head.data = change.Head
	}
	if err := j.s.commit(j.write); err != nil {
		j.loaded = false
		return 0, err
	}
	clear(j.pending) // or a quiet journal would keep its last entry in memory
	return now, nil
}

func (j *journal) writePending(b *pebble.Batch) {
	for _, k := range j.leftOvers {
		remove(b, k)
	}
	for _, e := range j.pending {
		k := binary.BigEndian.AppendUint32(appendKey(j.s.scratch[:0], "j", j.name, ""), uint32(j.length))
		j.s.scratch = e.AppendTo(k)
		set(b, k, j.s.scratch[len(k):])
		j.length++
	}
	if j.newHead {
		j.head.save(b, j.name)
	}
}

func (j *journal) SetHead(last uint64, data []byte) {
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	if !j.loaded || last == 0 || last != j.last.ID || j.s.Ready() != nil {
		return
	}
	j.head = head{life: j.head.life, seq: j.last.Seq, current: true, data: data}
	_ = j.s.apply(pebble.NoSync, func(b *pebble.Batch) { j.head.save(b, j.name) })
}

func (*journal) Say([]byte) func()     { return nil }
func (*journal) Recount(store.Viewers) {}

func (j *journal) Close() { j.s.attached.CompareAndDelete(j.name, j) }
