package tournaments

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// How a director keeps its tournament in step with the store: with the journal while there is one, and then with the document.

var errNotFound = protocol.NotFound.Errorf("there is no tournament with that code; it may have expired, or the code may be mistyped")

func documentKey(code string) string { return "tournament:" + code }

// document is a finished tournament.
type document struct {
	Seq        int64       `json:"seq"`
	Tournament *tournament `json:"tournament"`
}

// catchUp takes in what other nodes have stored, and their erasures. It gives errNotFound if there is no such tournament.
func (d *director) catchUp() error {
	err := d.journal.CatchUp()
	if isOutdated(err) {
		d.forget()
		err = d.journal.CatchUp()
	}
	if err == nil && d.state.Code == "" {
		err = d.readDocument()
	}
	if err != nil {
		return err
	}
	if d.state.Deleted {
		return d.gone()
	}
	if d.state.Ended != 0 && d.all.cfg.Store.Outlived(d.state.Ended) {
		return errNotFound
	}
	return d.honourErasures()
}

// isOutdated is true of an error after which this node's copy of the journal is of no use.
func isOutdated(err error) bool {
	return errors.Is(err, journal.ErrForked) || errors.Is(err, journal.ErrExpired)
}

// forget has the director start again from the store. Either branch of a fork will do, since rooms tell their outcomes again.
func (d *director) forget() {
	d.journal.Reset()
	d.state, d.erasures, d.filed, d.rooms.checkAll = tournament{}, erasure.Check{}, 0, true
}

func (d *director) readDocument() error {
	stored, at, err := documents.Get[document](d.all.cfg.Store, documentKey(d.shell.Name()))
	if err != nil {
		return err
	}
	if stored.Tournament == nil {
		return errNotFound
	}
	if err := stored.Tournament.checkFormat(); err != nil {
		return err
	}
	d.state.apply(&event{Whole: stored.Tournament}, at)
	d.state.Ended, d.state.BaseSeq = at, stored.Seq
	d.seq, d.filed, d.shown = stored.Seq, stored.Seq, nil
	return nil
}

// change stores the event that a request calls for, on the latest state.
func (d *director) change(decide func(*tournament) (*event, error)) error {
	if err := d.catchUp(); err != nil {
		return err
	}
	return d.decide(decide)
}

func (d *director) decide(decide func(*tournament) (*event, error)) error {
	onLatest := func() (*event, error) {
		if d.state.Deleted {
			return nil, errNotFound
		}
		return decide(&d.state)
	}
	return d.journal.Change(time.Now(), onLatest, func(e *event) error {
		if d.journal.Len() > 0 {
			return d.commit(e)
		}
		// Only the document is left, so the journal starts again from it, and the request is decided again.
		if err := d.commit(&event{Whole: new(d.state)}); err != nil {
			return err
		}
		return store.ErrBehind
	})
}

// commit first sees to it that another node takes over, if this one dies before it has done what the event calls for.
func (d *director) commit(e *event) error {
	if e.Erases || d.state.Phase == running || d.state.Starts != 0 || e.Whole != nil && (e.Whole.Phase != open || e.Whole.Starts != 0) {
		if err := d.shell.Remind(d.journal.Now() + dueEvery.Milliseconds()); err != nil {
			return err
		}
	}
	save := d.journal.Append
	if e.Cuts() {
		save = d.journal.Replace
	}
	if err := save(e); err != nil {
		return err
	}
	d.responsible = true
	d.rooms.adopt(e)
	return nil
}

// unfiled is true while the document may lack the finished tournament. After an erasure it waits for the rewrite.
func (d *director) unfiled() bool {
	return d.state.Phase == finished && d.journal.Len() == 1 && d.filed != d.seq
}

func (d *director) file() error {
	if !d.unfiled() {
		return nil
	}
	_, err := documents.Update(d.all.cfg.Store, documentKey(d.state.Code), func(stored *document) documents.Edit {
		if stored.Tournament != nil && stored.Tournament.Created == d.state.Created && stored.Seq >= d.seq {
			return documents.Edit{}
		}
		*stored = document{d.seq, &d.state}
		return documents.Edit{At: cmp.Or(d.state.Ended, d.journal.Last().At)}
	})
	if err == nil {
		d.filed = d.seq
	}
	return err
}

// machine is how the journal reaches a director.
type machine struct{ *director }

func (machine) Decode(data []byte) (*event, error) {
	e, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return e, nil
}

func (m machine) Apply(e *event, at int64, _ bool) error {
	m.state.apply(e, at)
	m.seq, m.shown = m.state.BaseSeq+m.journal.Last().Seq, nil
	return nil
}

func (machine) Head(*event) []byte       { return nil }
func (m machine) Viewers() store.Viewers { return store.Viewers{Online: m.presence.here} }

func (m machine) Life(e *event) time.Duration {
	t := &m.state
	if e != nil && e.Whole != nil {
		t = e.Whole
	}
	erased := t.erasedAt != 0 || e != nil && e.Erases
	if t.Phase == running || t.Phase == open && t.Starts != 0 || t.Phase == finished && (erased || t.Deleted) {
		return journal.LongLife
	}
	return journal.Life
}

// Synced has the rooms and the document checked at the first read, and after any gap on any node.
func (m machine) Synced(read store.Status) {
	m.presence.elsewhere = read.Viewers
	if gaps := [2]int64{read.Gap, read.AnyGap}; gaps != m.gaps {
		m.gaps, m.rooms.checkAll, m.listed = gaps, true, ""
		if m.journal.Len() > 0 {
			m.filed = 0
		}
	}
}

func (m machine) WroteBack() {
	m.filed, m.erasures, m.responsible, m.rooms.checkAll = 0, erasure.Check{}, true, true
	m.notesLost, m.listed = true, ""
	m.shell.DoubtReminder()
	_ = m.shell.Remind(m.Due()) // or the next event does
}
