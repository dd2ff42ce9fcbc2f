package embedded

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// journal keys its entries by position. A cut writes over the first, and
// deletes nothing: what is left of earlier matches is known by its lower seq.
type journal struct {
	// Set once.
	s        *Store
	room     string
	listener store.Listener
	write    *write

	// Owned by the caller, and by the sweeper while it holds s.sweeping.
	loaded     bool
	prolonged  bool
	summarized bool // the store may have a summary
	last       uint64
	length     int
	pending    []store.Entry
}

// Attach implements [store.Journals].
func (s *Store) Attach(room string, listener store.Listener) store.Journal {
	j := &journal{s: s, room: room, listener: listener, summarized: true}
	j.write = newWrite(j.writePending)
	s.attached.Store(room, j)
	return j
}

// Read implements [store.Journals].
func (s *Store) Read(room string) (entries []store.Entry, err error) {
	var damage error
	err = s.scan(key("j", room), func(_, value string) bool {
		var e store.Entry
		if e, damage = store.ParseEntry(value); damage != nil {
			return false
		}
		// An earlier match's entry is passed over. If newer ones follow it, a write was lost, and the room must see the hole.
		if len(entries) == 0 || e.Seq >= entries[0].Seq {
			entries = append(entries, e)
		}
		return true
	})
	if pebble.IsCorruptionError(err) {
		err = fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return entries, errors.Join(err, damage)
}

// ReadAll implements [store.Journals].
func (s *Store) ReadAll(rooms []string, each func(string, []store.Entry, error)) {
	for _, room := range rooms {
		entries, err := s.Read(room)
		each(room, entries, err)
	}
}

// Drain implements [store.Store]. Here the next start is a gap for every room.
func (*Store) Drain() {}

func (j *journal) Sync(last uint64, _ store.Viewers) (store.Status, error) {
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	status := j.s.status()
	if !j.loaded || last != j.last {
		entries, err := j.s.Read(j.room)
		if err != nil {
			return status, err
		}
		j.loaded, j.last, j.length, status.Entries = true, 0, len(entries), entries
		if len(entries) > 0 {
			j.last = entries[len(entries)-1].ID
		}
	}
	status.Same = last == j.last
	if status.Same {
		status.Entries = nil
	}
	return status, nil
}

func (j *journal) Append(after uint64, cut bool, entries ...store.Entry) (int64, error) {
	j.s.sweeping.RLock()
	defer j.s.sweeping.RUnlock()
	if !j.loaded || after != j.last {
		return 0, store.ErrBehind
	}
	now := j.s.Now()
	j.pending = append(j.pending[:0], entries...)
	for i := range j.pending {
		if j.pending[i].At == 0 {
			j.pending[i].At = now
		}
	}
	if cut {
		j.length = 0
	}
	if err := j.s.commit(j.write); err != nil {
		j.loaded = false
		return 0, err
	}
	j.last = entries[len(entries)-1].ID
	return now, nil
}

func (j *journal) writePending(b *pebble.Batch) {
	for _, e := range j.pending {
		j.s.scratch = e.AppendTo(j.s.scratch[:0])
		set(b, binary.BigEndian.AppendUint32(key("j", j.room, ""), uint32(j.length)), j.s.scratch)
		j.length++
	}
	if j.summarized {
		j.summarized = false
		remove(b, key("u", j.room))
	}
	if j.prolonged {
		set(b, key("P", j.room), nil)
	}
}

func (j *journal) Prolong() { j.prolonged = true }

func (*journal) Say([]byte) func()     { return nil }
func (*journal) Recall([]byte)         {}
func (*journal) Recount(store.Viewers) {}

func (j *journal) Close() { j.s.attached.CompareAndDelete(j.room, j) }
