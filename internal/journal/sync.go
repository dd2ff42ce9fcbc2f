package journal

import (
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/store"
)

var (
	// ErrForked means that the journal cannot go on, and should be sealed.
	ErrForked = errors.New("the store lost entries, and play went on without them")
	// ErrExpired means that the store has dropped the journal for its age.
	ErrExpired = errors.New("the journal has expired")
)

// Behind reports whether the replica must read the store before it can be trusted.
func (r *Replica[E]) Behind() bool { return r.behind }

// ReadAgain makes the next [Replica.CatchUp] read the store.
func (r *Replica[E]) ReadAgain() { r.behind = true }

// Reset forgets the entries, so that the next [Replica.CatchUp] takes whatever the store has.
func (r *Replica[E]) Reset() { *r = *New(r.stored, r.machine) }

// CatchUp brings the machine and the store to the same journal, if the replica may be behind.
func (r *Replica[E]) CatchUp() error {
	for r.behind {
		began := time.Now()
		read, err := r.stored.Sync(r.Last().ID, r.machine.Viewers())
		if err != nil {
			return err
		}
		r.clock, r.durable = r.clock.Corrected(read.Now, began), read.Durable
		switch agreed, err := r.reconcile(read); {
		case err != nil:
			return err
		case agreed && read.Settle > 0:
			time.Sleep(read.Settle)
		case agreed:
			r.behind, r.readAt, read.Entries = false, began, nil
			r.machine.Synced(read)
		}
	}
	return nil
}

// reconcile acts on a read, and reports whether that left the machine and the store agreed.
func (r *Replica[E]) reconcile(read store.Status) (agreed bool, err error) {
	var none E
	stored := entries(read.Entries)
	if read.Same {
		return true, nil
	}
	if len(stored) == 0 && read.Now-r.Last().At > r.machine.Life(none).Milliseconds() {
		return false, ErrExpired
	}
	switch r.entries.compare(stored) {
	case writeBack:
		if r.durable {
			return false, fmt.Errorf("%w: entry %d is missing", store.ErrDamaged, r.Last().Seq)
		}
		change := r.change(stored.last().ID, none, r.entries...)
		change.Cut = true
		if _, err := r.stored.Append(change); err != nil && !errors.Is(err, store.ErrBehind) {
			return false, err
		}
		r.machine.WroteBack()
		return false, nil
	case forked:
		r.entries = stored // which is the branch that must be sealed
		return false, ErrForked
	default:
		return true, r.adopt(stored)
	}
}

// adopt applies what the store's journal has beyond this node's, which is all of it after a cut.
func (r *Replica[E]) adopt(stored entries) error {
	if !r.entries.begins(stored) {
		r.entries = nil
	}
	defer func() { r.later = 0 }()
	fresh := stored[len(r.entries):]
	for i, entry := range fresh {
		r.later = len(fresh) - i - 1
		event, err := r.machine.Decode(entry.Data)
		if err != nil {
			return err
		}
		if want := r.Last().Seq + 1; len(r.entries) > 0 && entry.Seq != want {
			return fmt.Errorf("%w: entry %d is missing", store.ErrDamaged, want)
		}
		if err := r.apply(event, entry); err != nil {
			return err
		}
	}
	return nil
}
