package tournaments

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// The public tournaments are lines of one index, soonest first. A line only points to its tournament, which has the last word.
// Every director keeps its own line in place, and a reader removes the lines that have been left behind.

const (
	publicIndex = "upcoming"
	// maxListings is how many tournaments the lobby has, of the first maxLookedAt.
	maxListings, maxLookedAt = 20, 100
	// listWithin is how long the lobby waits for all the directors together.
	listWithin = time.Second
)

func publicLines(text string) []store.Line {
	if text == "" {
		return nil
	}
	return []store.Line{{Index: publicIndex, Text: text, Life: 2 * journal.LongLife}}
}

// publicLine is empty if the tournament is not for the lobby, as it is not once its host has been erased.
func (t *tournament) publicLine() string {
	if !t.Public || t.Phase == finished || t.Host == "" {
		return ""
	}
	return store.Stamp(cmp.Or(t.Starts, t.Created)) + t.Code
}

// list brings the tournament's line up to date.
func (d *director) list() error {
	line := d.state.publicLine()
	if line == d.listed {
		return nil
	}
	err := d.all.cfg.Store.Write(store.Batch{Remove: publicLines(d.listed), Add: publicLines(line), Lazy: true})
	if err == nil {
		d.listed = line
	}
	return err
}

// Listings gives the public tournaments that are open or running, soonest first. It leaves out those that shows turns down.
func (all *Tournaments) Listings(shows func(host, game string) bool) ([]protocol.TournamentListing, error) {
	lines, err := all.cfg.Store.Lines(publicIndex, store.Range{Limit: maxLookedAt})
	ctx, cancel := context.WithTimeout(context.Background(), listWithin)
	defer cancel()
	listings := []protocol.TournamentListing{}
	for _, line := range lines {
		found := make(chan protocol.TournamentListing, 1)
		_ = all.directors.Do(ctx, codeIn(line), func(d *director) error { // one tournament's failure is no reason to hide the others
			current, err := d.checkLine(line)
			if t := &d.state; current && shows(t.Host, t.Terms.Game) {
				found <- t.listing()
			}
			return err
		})
		if len(found) > 0 {
			listings = append(listings, <-found)
		}
		if len(listings) == maxListings || ctx.Err() != nil {
			break
		}
	}
	return listings, err
}

// checkLine reports whether a line is the tournament's, and removes one that is not.
func (d *director) checkLine(line string) (current bool, err error) {
	if d.state.publicLine() != line {
		d.journal.ReadAgain() // another node may only just have written the line
	}
	if err = d.catchUp(); err != nil && !errors.Is(err, errNotFound) {
		return false, err
	}
	// The lobby must not keep a forgotten tournament in memory beyond its journal's life.
	alive := err == nil && d.journal.Now()-d.journal.Last().At < machine{d}.Life(nil).Milliseconds()
	if alive && d.state.publicLine() == line {
		d.shell.Use()
		return true, nil
	}
	return false, cmp.Or(d.all.cfg.Store.Write(store.Batch{Remove: publicLines(line), Lazy: true}), err)
}

func (t *tournament) listing() protocol.TournamentListing {
	return protocol.TournamentListing{
		Tournament: t.Code, Name: t.Name, Game: t.Terms.Game, Format: t.Format, Phase: t.Phase,
		Entered: len(t.Entrants), Minutes: t.Minutes, Starts: t.Starts, Rated: t.Terms.Rated,
	}
}
