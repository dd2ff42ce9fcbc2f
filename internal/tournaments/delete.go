package tournaments

import (
	"cmp"

	"github.com/parlor/parlor/internal/store"
)

// A deleted tournament is replaced by a finished one that has no name and no players. That is stored and filed like any
// other, so it takes the place of every copy. Its rooms are left alone: a match under way is played out, and keeps its record.

// deletion gives the event that deletes the tournament.
func (t *tournament) deletion(now int64) *event {
	return &event{Whole: &tournament{
		Code: t.Code, Format: t.Format, Created: t.Created, Phase: finished, Ended: now, Deleted: true,
		BaseSeq: t.BaseSeq, history: history{Pages: t.Pages},
	}}
}

// Delete deletes a tournament at its host's request.
func (all *Tournaments) Delete(code, asker string) error {
	return all.deleteIf(code, func(t *tournament) bool { return t.Host == asker })
}

// DeleteAsOwner deletes anyone's tournament.
func (all *Tournaments) DeleteAsOwner(code string) error {
	return all.deleteIf(code, func(*tournament) bool { return true })
}

func (all *Tournaments) deleteIf(code string, allowed func(*tournament) bool) error {
	return all.use(code, func(d *director) error {
		return d.change(func(t *tournament) (*event, error) {
			if !allowed(t) {
				return nil, errHostsOnly
			}
			return t.deletion(d.journal.Now()), nil
		})
	})
}

// gone is all that a director still does for a deleted tournament. It gives errNotFound once that is done.
func (d *director) gone() error {
	d.rooms.made, d.rooms.outcomes, d.notesLost = nil, nil, false
	if d.unfiled() && d.state.Pages > 0 {
		var pages store.Batch
		for _, key := range d.state.pageKeys() {
			pages.Documents = append(pages.Documents, store.Document{Key: key, Overwrite: true})
		}
		if err := d.all.cfg.Store.Write(pages); err != nil {
			return err
		}
	}
	return cmp.Or[error](d.file(), d.list(), errNotFound)
}
