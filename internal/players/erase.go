package players

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
)

const (
	// markLife is how much longer than a record the mark of an erasure is kept. It outlasts any room that could file the name again.
	markLife = store.JournalLife + store.Prolonged + 24*time.Hour
	// settleIn is when an erasure looks once more, for a match that another node was filing as it began.
	settleIn   = 20 * time.Second
	eraseBatch = 50
)

// Erase deletes a player's profile and ratings, and makes the rest of their erasure due. They must have left their rooms.
func (p *Players) Erase(player string) error {
	if err := p.Store.Schedule(erasuresDue, player, p.Store.Now()+settleIn.Milliseconds()); err != nil {
		return err
	}
	known, err := p.profile(player)
	if err != nil {
		return err
	}
	if err := p.eraseRatings(player, known); err != nil {
		return err
	}
	now := p.Store.Now()
	_, err = documents.Update(p.Store, profileKey(alias(player)), func(stored *profile) int64 {
		*stored = profile{Erased: now}
		return now + markLife.Milliseconds()
	})
	if err != nil {
		return err
	}
	// A match's id dates it to the second, and none that begins after this call may look older than the mark.
	defer time.Sleep(time.Duration(1050-now%1000) * time.Millisecond)
	return p.Store.Schedule(erasuresDue, player, now)
}

// erase takes a player out of the archive, and reports whether that is complete.
func (p *Players) erase(player string) (done bool, err error) {
	known, err := p.profile(player)
	if err != nil || known.Erased == 0 { // the request failed before its mark
		return true, err
	}
	if p.EraseMore != nil {
		if err := p.EraseMore(player, known.Erased); err != nil {
			return false, err
		}
	}
	settled := p.adoptionOver.Load() && p.Store.Now() > known.Erased+settleIn.Milliseconds()
	for cursor := ""; ; {
		places, err := p.places(player, cursor, eraseBatch, true)
		if len(places) == 0 {
			return settled, err
		}
		for _, cursor = range places {
			if err := p.eraseFrom(cursor, player, known.Erased); err != nil {
				return false, err
			}
		}
	}
}

func (p *Players) eraseFrom(place, player string, erased int64) error {
	_, match := store.SplitPlace(place)
	if began(match) > erased {
		return nil
	}
	own := []store.Line{{Index: store.PrivateIndex(player), Text: place}}
	old, err := p.Store.Filing(place)
	if errors.Is(err, store.ErrNotFound) {
		return p.Store.Index(own, nil)
	}
	if err != nil {
		return err
	}
	if len(old.Counted) > 0 {
		if err := p.Store.DropStanding(old.Game, player, max(erased, old.Ended)); err != nil {
			return err
		}
	}
	// Every erasure counts, or two at once would each put the other's name back.
	amended := old
	if err := p.honourErasures(&amended); err != nil {
		return err
	}
	if err := p.Store.Amend(old, amended); err != nil {
		return err
	}
	return p.Store.Index(own, nil) // which an Amend that was cut short leaves
}
