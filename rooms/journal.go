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
	entry := entryAfter(last, protocol.Encode(e))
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
	err = r.show()
	if e.Op == opMove {
		r.house.onMove(stored.Sub(began), time.Since(stored))
	}
	return err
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
	return r.show()
}

// sync brings the room and the store to the same journal, trades news of who is there, and shows the result.
func (r *room) sync() (err error) {
	for r.stale = true; r.stale; {
		if r.read, err = r.journal.Sync(r.entries.last().ID, r.presence.announce()); err != nil {
			return err
		}
		r.clock.set(r.read.Now)
		stored := lineage(r.read.Entries)
		r.read.Entries = nil
		if r.stale = false; !r.read.Same {
			err = r.reconcile(stored)
		}
		if err != nil && !errors.Is(err, store.ErrBehind) {
			r.stale = true
			return err
		}
		if !r.stale && r.read.Settle > 0 {
			time.Sleep(r.read.Settle)
			r.stale = true
		}
	}
	if r.presence.learn(r.read.Viewers) {
		r.shown = 0
	}
	return r.show()
}

func (r *room) reconcile(stored lineage) (err error) {
	last := r.entries.last()
	switch verdict := r.entries.compare(stored); {
	case len(stored) == 0 && r.read.Now-last.At > store.RoomLife.Milliseconds():
		r.table.closed = protocol.LeftExpired
	case verdict == writeBack:
		r.stale, r.filed = true, ""
		if _, err = r.journal.Append(stored.last().ID, true, r.entries...); err == nil {
			r.noteSeats()
		}
	case verdict == forked:
		r.entries = stored // which is the branch that must be told
		return errForked
	default:
		r.entries, r.inDoubt = stored, false
		r.table, err = replayJournal(stored, r.house.catalog)
	}
	return err
}
