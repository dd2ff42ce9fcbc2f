package tournaments

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

// An erasure is one small event, which shows at once. The entries before it, and the document, are
// replaced a little later, once for all the erasures since. So many cost no more each than one does.
var rewriteIn = timing.Settable("settle", 20*time.Second)

// Erase implements [features.Feature].
func (all *Tournaments) Erase(ctx context.Context, mark erasure.Mark) error {
	return documents.Each(all.cfg.Store, notesIndex(mark.Player), func(notes []string) error {
		for _, note := range notes {
			if created, _ := store.CutStamp(note); created > mark.At {
				break
			}
			if err := all.eraseFrom(ctx, note, mark); err != nil {
				return err
			}
		}
		return nil
	})
}

// eraseFrom keeps the note for as long as the name is stored. The journal with the small event may expire before
// the document is replaced, if no node is up for weeks, and the erasure's last pass must then find the tournament again.
func (all *Tournaments) eraseFrom(ctx context.Context, note string, mark erasure.Mark) error {
	keepNote, lastPass := make(chan bool, 1), all.cfg.Store.Now() >= mark.At+rewriteIn.Milliseconds()
	err := all.directors.Do(ctx, codeIn(note), func(d *director) error {
		d.shell.Use()
		err := d.change(func(t *tournament) (*event, error) {
			// Even with nothing to take out, an earlier entry may name a player who has left.
			if e := t.erase(mark); e != nil || t.erasedAt != 0 || d.journal.Len() <= 1 {
				return e, nil
			}
			return &event{Erases: true}, nil
		})
		if err == nil && lastPass {
			err = d.rewriteFor(mark)
		}
		if err == nil {
			keepNote <- !lastPass || d.state.find(mark.Player) >= 0
		}
		return err
	})
	if errors.Is(err, errNotFound) || err == nil && !<-keepNote {
		return all.forget(mark.Player, note)
	}
	return err
}

// rewriteFor stores the tournament whole. A pass that is on time leaves alone a rewrite that only much later erasures wait for.
func (d *director) rewriteFor(mark erasure.Mark) error {
	onTime := d.journal.Now() < mark.At+2*rewriteIn.Milliseconds()
	err := d.decide(func(t *tournament) (*event, error) {
		if t.erasedAt == 0 || onTime && t.erasedAt > mark.At+rewriteIn.Milliseconds()/2 {
			return nil, nil
		}
		return &event{Whole: new(*t)}, nil
	})
	if err != nil {
		return err
	}
	return d.file()
}

// honourErasures is for a tournament that an erasure has not reached, or that was written back with the name.
func (d *director) honourErasures() error {
	return d.all.cfg.Marks.Honour(&d.erasures, d.state.named, func(marks []erasure.Mark) error {
		for _, mark := range marks {
			if d.state.erase(mark) == nil {
				continue
			}
			if err := d.decide(func(t *tournament) (*event, error) { return t.erase(mark), nil }); err != nil {
				return err
			}
		}
		return nil
	})
}

// rewriteAt is when the tournament is to be stored whole, or 0 if no erasure calls for that.
func (t *tournament) rewriteAt() int64 {
	if t.erasedAt == 0 {
		return 0
	}
	return t.erasedAt + rewriteIn.Milliseconds()
}
