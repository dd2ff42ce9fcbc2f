// Package journal keeps a state machine in step with its journal in the store.
//
// Any number of nodes may each have a [Replica] of one journal, and none leads.
// The store takes an entry only from a writer that has all before it; one that
// is turned down catches up, and decides again.
package journal

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/store"
)

const (
	// Life is how long a journal lasts after its last change.
	Life = 24 * time.Hour
	// LongLife is for one whose changes may be days apart.
	LongLife = 15 * Life
	// spareLife leaves time for the longest clock to run out before its journal goes.
	spareLife = 5 * time.Minute
)

// Event is a change to a machine. Its zero value is no event.
type Event interface {
	comparable
	// Cuts reports whether the event holds the whole state, and so replaces all before it.
	Cuts() bool
	// Encode gives the event as JSON. One that cuts must have the trail in its field "trail".
	Encode(trail []byte) []byte
}

// Machine is the state that a journal leads to.
type Machine[E Event] interface {
	Decode(data []byte) (E, error)
	// Apply makes a change that was stored at this time. The first of a journal takes the place of all state.
	Apply(event E, at int64, first bool) error
	// Head gives the journal's head as it will be after an event, or nil if the event leaves it as it is.
	// Life gives the journal's life after an event. For no event, both give the present one.
	Head(event E) []byte
	Life(event E) time.Duration
	// Viewers gives what the other nodes are to be told with a read.
	Viewers() store.Viewers
	// Synced follows each read that left the machine and the store agreed.
	Synced(read store.Status)
	// WroteBack follows the return of entries that the store had lost. It may have lost more.
	WroteBack()
}

// Replica is one node's copy of a journal. It is for one goroutine.
type Replica[E Event] struct {
	stored  store.Journal
	machine Machine[E]
	entries entries
	clock   store.Reckoning

	behind  bool      // the store may have entries that this node lacks
	inDoubt bool      // an append failed, and may yet arrive
	durable bool      // the store loses nothing, so entries are kept without their data
	wrote   uint64    // the id of this node's latest entry
	later   int       // the entries of a read that follow the one being applied
	readAt  time.Time // when the last read that succeeded began
}

// New makes a replica, which has yet to catch up.
func New[E Event](stored store.Journal, machine Machine[E]) *Replica[E] {
	return &Replica[E]{stored: stored, machine: machine, behind: true}
}

// Len counts the entries.
func (r *Replica[E]) Len() int { return len(r.entries) }

// Last gives the last entry, which may lack its data, or the zero Entry.
func (r *Replica[E]) Last() store.Entry { return r.entries.last() }

// Wrote reports whether the last entry is this node's.
func (r *Replica[E]) Wrote() bool { return r.wrote == r.Last().ID }

// Later counts the entries that are known to follow the one that the machine is applying.
func (r *Replica[E]) Later() int { return r.later }

// InDoubt reports whether an append has failed that could still arrive. Any other entry keeps it out.
func (r *Replica[E]) InDoubt() bool { return r.inDoubt }

// Time gives the store's time at a moment on this node.
func (r *Replica[E]) Time(at time.Time) int64 { return r.clock.At(at) }

// Now is the store's time.
func (r *Replica[E]) Now() int64 { return r.clock.At(time.Now()) }

// Change answers a request that arrived at this moment. It gives the event that
// decide calls for to commit, which must append it. Another node may have made a
// change first, so a request is refused, or passed as changing nothing, only
// after a read that began later than it arrived. Requests that wait together share that read.
func (r *Replica[E]) Change(arrived time.Time, decide func() (E, error), commit func(E) error) error {
	var none E
	for caughtUp := r.readAt.After(arrived); ; r.behind = true {
		caughtUp = caughtUp || r.behind
		if err := r.CatchUp(); err != nil {
			return err
		}
		event, err := decide()
		if event == none && caughtUp {
			return err
		}
		if event != none {
			if err := commit(event); !errors.Is(err, store.ErrBehind) {
				return err
			}
		}
	}
}

// Append stores an event and applies it. After [store.ErrBehind] the replica
// has caught up, and the event must be decided again.
func (r *Replica[E]) Append(event E) error { return r.append(event, false) }

// Replace is Append for an event that cuts, after which the store keeps nothing of the earlier entries.
func (r *Replica[E]) Replace(event E) error { return r.append(event, true) }

// change is what the store is given for entries that end with this event.
func (r *Replica[E]) change(after uint64, event E, entries ...store.Entry) store.Change {
	return store.Change{After: after, Entries: entries, Head: r.machine.Head(event), Life: r.machine.Life(event) + spareLife}
}

func (r *Replica[E]) append(event E, purge bool) error {
	var trail []byte
	if event.Cuts() {
		trail = r.entries.trail()
	}
	entry, began := r.entries.next(event.Encode(trail)), time.Now()
	change := r.change(r.Last().ID, event, entry)
	change.Cut, change.Purge = event.Cuts(), purge
	r.wrote = entry.ID
	now, err := r.stored.Append(change)
	switch {
	case errors.Is(err, store.ErrBehind):
		r.behind = true
		if err := r.CatchUp(); err != nil || r.entries.idAt(entry.Seq) == entry.ID { // it was repeated on the way
			return err
		}
		return store.ErrBehind
	case err != nil:
		r.behind, r.inDoubt = true, true
		return err
	}
	r.clock, entry.At = r.clock.Corrected(now, began), now
	return r.apply(event, entry)
}

// Follow applies an entry that another node has stored after the entry with this id.
func (r *Replica[E]) Follow(after uint64, entry store.Entry) error {
	if last := r.Last(); r.behind || after != last.ID || entry.Seq != last.Seq+1 {
		r.behind = r.behind || r.entries.idAt(entry.Seq) != entry.ID
		return nil
	}
	event, err := r.machine.Decode(entry.Data)
	if err != nil {
		return err
	}
	return r.apply(event, entry)
}

func (r *Replica[E]) apply(event E, entry store.Entry) error {
	if event.Cuts() {
		clear(r.entries)
		r.entries = r.entries[:0]
	}
	if r.durable {
		entry.Data = nil
	}
	r.entries, r.inDoubt = append(r.entries, entry), false
	return r.machine.Apply(event, entry.At, len(r.entries) == 1)
}

// Seal ends whichever journal the store has with this event, so that nobody goes on from any branch.
func (r *Replica[E]) Seal(event E) {
	data := event.Encode(nil)
	for l := r.entries; len(l) > 0 && string(l.last().Data) != string(data); {
		entry := l.next(data)
		entry.At = r.Now() // or it would have to wait for the store to settle
		if _, err := r.stored.Append(r.change(l.last().ID, event, entry)); !errors.Is(err, store.ErrBehind) {
			return
		}
		read, _ := r.stored.Sync(0, store.Viewers{})
		l = read.Entries
	}
}
