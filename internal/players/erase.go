package players

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

const (
	// markLife is how much longer than a record the mark of an erasure is kept. It outlasts any room that could file the name again.
	markLife   = store.JournalLife + store.Prolonged + 24*time.Hour
	eraseBatch = 50
	// eraseTries is more than the writes of one match that can be under way as a mark is made.
	eraseTries = 16
)

// settleIn is when an erasure looks once more, for a match that another node was filing as it began.
var settleIn = timing.Settable("settle", 20*time.Second)

// Erase deletes a player's profile and ratings, and makes the rest of their erasure due. They must have left their rooms.
func (p *Players) Erase(player string) error {
	if err := p.Store.Schedule(erasuresDue, player, p.Store.Now()+settleIn.Milliseconds()); err != nil {
		return err
	}
	_ = p.RateWhatIsDue() // so that whoever they have just resigned to has beaten their rating, and not a newcomer's
	now := p.Store.Now()
	_, err := documents.Update(p.Store, profileKey(alias(player)), func(stored *profile) int64 {
		// The lines go first, since only the profile says which they are, and a crash may follow it.
		for game, r := range stored.Ratings {
			_ = p.Store.Index(boardLines(game, alias(player), r), nil) // or the next read of the leaderboard does
		}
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
		places, _, err := p.places(player, cursor, eraseBatch, true)
		if len(places) == 0 {
			return settled, err
		}
		var batch errgroup.Group // at once, to share writes to the disk
		for _, place := range slices.Compact(places) {
			batch.Go(func() error { return p.eraseFrom(place, player, known.Erased) })
			cursor = place
		}
		if err := batch.Wait(); err != nil {
			return false, err
		}
	}
}

// eraseFrom checks its work. A write that began before the mark puts the name back, with the player's
// line for the second look to find; but if it lands just before that line is taken out, only this check sees it.
func (p *Players) eraseFrom(place, player string, erased int64) error {
	if _, match := store.SplitPlace(place); began(match) > erased {
		return nil
	}
	for try := range eraseTries {
		f, err := p.Store.Filing(place)
		switch {
		case errors.Is(err, store.ErrNotFound):
			return p.Store.Unlist(player, place)
		case err != nil || try > 0 && !slices.Contains(named(&f), player):
			return err
		}
		if err := p.amend(f, player, erased); err != nil {
			return err
		}
	}
	return fmt.Errorf("an erased name keeps coming back to the match at %s", place)
}

// amend leaves the player's own line to the last, since that is how a try after a crash finds the match.
func (p *Players) amend(f store.Filing, player string, erased int64) error {
	// Every erasure counts, or two at once would each put the other's name back.
	err := errors.Join(p.honourErasures(&f), p.Store.DropStanding(f.Game, player, max(erased, f.Ended)), p.dropPoint(player, f))
	if err == nil {
		err = p.Store.Amend(f)
	}
	if err != nil {
		return err
	}
	return p.Store.Unlist(player, f.Place())
}
