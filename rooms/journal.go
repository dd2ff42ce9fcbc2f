package rooms

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

var errForked = errors.New("the store lost entries, and play went on without them")

// change stores the event that decide gives. Another node may have changed the
// room first, so only a room that has just caught up refuses a request or lets
// one pass that changes nothing.
func (r *room) change(decide func() (*event, error)) error {
	for caughtUp := false; ; caughtUp = true {
		if r.stale {
			if err := r.sync(); err != nil {
				return err
			}
			caughtUp = true
		}
		e, err := decide()
		if e == nil && caughtUp {
			return err
		}
		if e != nil {
			if err := r.commit(e); !errors.Is(err, store.ErrBehind) {
				return err
			}
		}
		r.stale = true
	}
}

// commit stores an event, applies it and shows the result. After
// store.ErrBehind the room has caught up, and the event must be decided again.
func (r *room) commit(e *event) error {
	if e.Op == opTable {
		e.Trail = r.entries.trail()
	}
	last := r.entries.last()
	entry := entryAfter(last, e.encode())
	began := time.Now()
	now, err := r.journal.Append(last.ID, e.Op == opTable, entry)
	if errors.Is(err, store.ErrBehind) {
		if err := r.sync(); err != nil || r.entries.idAt(entry.Seq) == entry.ID { // it was repeated on the way
			return err
		}
		return store.ErrBehind
	}
	if err != nil {
		r.stale, r.inDoubt = true, true
		return err
	}
	stored := time.Now()
	r.clock.set(now)
	entry.At = now
	if err := r.applyEntry(e, entry); err != nil {
		return err
	}
	if entry.At/hour != last.At/hour && last.At != 0 {
		r.noteSeats()
	}
	r.show()
	if e.Op == opMove {
		r.house.onMove(stored.Sub(began), time.Since(stored))
	}
	return nil
}

func entryAfter(last store.Entry, data []byte) store.Entry {
	return store.Entry{ID: rand.Uint64() | 1, Seq: last.Seq + 1, Data: data}
}

const hour = int64(time.Hour / time.Millisecond)

// noteSeats renews the players' notes of this room. One that is missed costs
// no seat, only the room's place in a welcome.
func (r *room) noteSeats() {
	for _, s := range r.table.Seats {
		if s.person() {
			_ = r.house.store.NoteSeat(s.Player.ID, r.code)
		}
	}
}

func (r *room) applyEntry(e *event, entry store.Entry) error {
	if e.Op == opTable {
		clear(r.entries)
		r.entries = r.entries[:0]
	}
	r.entries, r.inDoubt = append(r.entries, entry), false
	return r.table.apply(e, entry.At, r.house.catalog)
}

// follow applies an entry that another node has stored.
func (r *room) follow(after uint64, entry store.Entry) error {
	last := r.entries.last()
	if r.stale || after != last.ID || entry.Seq != last.Seq+1 {
		r.stale = r.stale || r.entries.idAt(entry.Seq) != entry.ID
		return nil
	}
	e, err := decodeEvent(entry.Data)
	if err != nil {
		return err
	}
	if err := r.applyEntry(e, entry); err != nil {
		return err
	}
	r.show()
	return nil
}

// sync brings the room and the store to the same journal, trades news of who is there, and shows the result.
func (r *room) sync() error {
	r.stale = true
	for agreed := false; !agreed; {
		read, err := r.journal.Sync(r.entries.last().ID, r.presence.announce())
		if err != nil {
			return err
		}
		if agreed, err = r.reconcile(read); err != nil {
			return err
		}
		if agreed && read.Settle > 0 {
			time.Sleep(read.Settle)
			agreed = false
		}
	}
	r.stale = false
	if r.presence.learn(r.read.Viewers, r.table.Seats) {
		r.shown = 0
	}
	return r.fileAndShow()
}

// reconcile acts on a read of the store, and reports whether that left the room and the store agreed.
func (r *room) reconcile(read store.Status) (agreed bool, err error) {
	if read.Gap != r.read.Gap {
		r.filed = "" // the record may have been lost with it
	}
	stored := lineage(read.Entries)
	read.Entries = nil
	r.read = read
	r.clock.set(read.Now)
	if read.Same {
		return true, nil
	}
	if len(stored) == 0 && read.Now-r.entries.last().At > store.RoomLife.Milliseconds() {
		r.table.closed = protocol.LeftExpired
		return true, nil
	}
	switch r.entries.compare(stored) {
	case writeBack:
		r.filed = ""
		if _, err := r.journal.Append(stored.last().ID, true, r.entries...); err != nil && !errors.Is(err, store.ErrBehind) {
			return false, err
		}
		r.noteSeats()
		return false, nil
	case forked:
		r.entries = stored // which is the branch that must be told
		return false, errForked
	default:
		r.entries, r.inDoubt = stored, false
		r.table, err = replayJournal(stored, r.house.catalog)
		return true, err
	}
}
