package tournaments

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// How a director keeps its tournament in step with the store: with the journal until it has finished, and then with a document.

// rereadEvery is how soon a node sees a change to a finished tournament, which only an erasure makes.
const rereadEvery = 2 * time.Second

var errNotFound = protocol.NotFound.Errorf("there is no tournament with that code; it may have expired, or the code may be mistyped")

// journalName is no room's code.
func journalName(code string) string { return "tournament-" + code }
func documentKey(code string) string { return "tournament:" + code }

// filed is a finished tournament's document.
type filed struct {
	Seq        int64       `json:"seq"`
	Tournament *tournament `json:"tournament"`
}

// followed is an entry that another node has stored.
type followed struct {
	after uint64
	entry store.Entry
}

// catchUp takes in what other nodes have stored. A tournament that there is none of is errNotFound.
func (d *director) catchUp() error {
	for len(d.news) > 0 {
		if n := <-d.news; d.journal.Follow(n.after, n.entry) != nil {
			d.journal.ReadAgain() // which meets the same fault, and reports it
		}
	}
	if d.stale.Swap(false) {
		d.journal.ReadAgain()
	}
	err := d.journal.CatchUp()
	if errors.Is(err, journal.ErrForked) || errors.Is(err, journal.ErrExpired) {
		// The store's branch will do for a tournament, whose rooms tell their outcomes again.
		d.journal, d.isFiled, d.readAt, d.shown = journal.New(d.stored, machine{d}), false, time.Time{}, nil
		err = d.journal.CatchUp()
	}
	if err != nil {
		return err
	}
	return d.readDocument()
}

// readDocument does nothing while the journal has the tournament.
func (d *director) readDocument() error {
	if d.journal.Len() > 0 && !d.isFiled || time.Since(d.readAt) < rereadEvery {
		return nil
	}
	document, err := documents.Get[filed](d.all.Store, documentKey(d.code))
	if err != nil {
		return err
	}
	if document.Tournament == nil {
		d.journal.ReadAgain() // since another node may be about to make it
		return errNotFound
	}
	if err := document.Tournament.checkFormat(); err != nil {
		return err
	}
	document.Tournament.Barred = protocol.PossibleIDs(document.Tournament.Barred)
	d.state, d.seq, d.isFiled, d.readAt, d.shown = *document.Tournament, document.Seq, true, time.Now(), nil
	return nil
}

// change stores what decide gives, on the latest state.
func (d *director) change(decide func(*tournament) (*event, error)) error {
	if err := d.catchUp(); err != nil {
		return err
	}
	return d.journal.Change(time.Now(), func() (*event, error) {
		if err := d.readDocument(); err != nil {
			return nil, err
		}
		if e, err := decide(&d.state); err != nil || !d.isFiled {
			return e, err
		}
		return nil, nil
	}, d.commit)
}

// commit first sees to it that another node takes over, if this one dies before it has done what the event calls for.
func (d *director) commit(e *event) error {
	if d.state.Phase == running || e.Whole != nil && e.Whole.Phase == running {
		d.journal.Prolong()
		if e.Whole != nil || len(e.Entrants) > 0 || e.needsRooms() {
			if err := d.remind(takeOverIn); err != nil {
				return err
			}
		}
	}
	if err := d.journal.Append(e); err != nil {
		return err
	}
	d.responsible = true
	d.tending.take(e)
	d.poke()
	return nil
}

func (e *event) needsRooms() bool {
	for _, p := range e.Pairings {
		if !p.Made {
			return true
		}
	}
	return false
}

// file makes a document of a tournament that has finished, and gives the event that leaves nothing else in its journal.
func (d *director) file() (*event, error) {
	_, err := documents.Update(d.all.Store, documentKey(d.code), func(stored *filed) int64 {
		if stored.Tournament != nil && stored.Tournament.Created == d.state.Created && stored.Seq >= d.seq {
			return 0
		}
		*stored = filed{d.seq, &d.state}
		return d.journal.Last().At
	})
	return &event{Filed: true}, err
}

// machine is how the journal and the store reach a director.
type machine struct{ *director }

func (machine) Decode(data []byte) (*event, error) { return decode(data) }
func (machine) Viewers() store.Viewers             { return store.Viewers{} }
func (machine) Synced(store.Status)                {}
func (m machine) WroteBack()                       { _ = m.remind(takeOverIn) }

func (m machine) Apply(e *event, _ int64, _ bool) error {
	if m.isFiled, m.shown = e.Filed, nil; !e.Filed {
		m.state.apply(e)
		m.seq = m.journal.Last().Seq
	}
	if m.state.Phase == running {
		m.journal.Prolong()
	}
	return nil
}

func (machine) Heard([]byte)          {}
func (machine) Recounted(string, int) {}

func (m machine) Appended(after uint64, entry store.Entry) {
	select {
	case m.news <- followed{after, entry}:
		m.poke()
	default:
		m.Stale()
	}
}

func (m machine) Stale() {
	m.stale.Store(true)
	m.poke()
}
