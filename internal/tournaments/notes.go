package tournaments

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// Each player has an index of the tournaments that they may be in. A line is noted before
// the tournament changes, so that has the last word. It is a stamp, the code and the player's part.

const hosts, plays = "hosts", "plays"

// perDay is how many of a day's tournaments one player may have each part in.
var perDay = map[string]int{hosts: 50, plays: 100}

// noteOutlasts is in the stored lines of the notes, so it never changes.
const noteOutlasts = 14 * 24 * time.Hour

// maxListed is how many of a player's latest are looked at for their list.
const maxListed = 20

func notesIndex(player string) string { return "tournaments:" + player }

// noteLines date a note well after its tournament began, so that it outlasts the tournament's document.
func noteLines(player, note string) []store.Line {
	created, _ := store.CutStamp(note)
	return documents.Dated(created+noteOutlasts.Milliseconds(), notesIndex(player), note)
}

func (t *tournament) note(part string) string { return store.Stamp(t.Created) + t.Code + " " + part }

func (all *Tournaments) note(player string, t *tournament, part string) error {
	note, dayAgo := t.note(part), all.cfg.Store.Now()-(24*time.Hour).Milliseconds()
	today, err := all.cfg.Store.Lines(notesIndex(player), store.Range{After: store.Stamp(dayAgo), Limit: perDay[hosts] + perDay[plays]})
	if err != nil || slices.Contains(today, note) {
		return err
	}
	if len(slices.DeleteFunc(today, func(other string) bool { return !strings.HasSuffix(other, part) })) >= perDay[part] {
		if part == hosts {
			return protocol.RateLimited.Errorf("one player hosts at most %d tournaments a day; try again tomorrow", perDay[part])
		}
		return protocol.RateLimited.Errorf("one player enters at most %d tournaments a day; try again tomorrow", perDay[part])
	}
	return all.cfg.Store.Write(store.Batch{Add: noteLines(player, note), Lazy: true})
}

// restoreNotes follows a write-back, since the store has lost the notes along with the entries.
func (d *director) restoreNotes() error {
	if !d.notesLost {
		return nil
	}
	t, batch := &d.state, store.Batch{Lazy: true}
	if t.Host != "" {
		batch.Add = noteLines(t.Host, t.note(hosts))
	}
	for _, player := range t.Leavers {
		batch.Add = append(batch.Add, noteLines(player, t.note(plays))...)
	}
	for i, e := range t.Entrants {
		if e.ID != record.Nobody(i).ID {
			batch.Add = append(batch.Add, noteLines(e.ID, t.note(plays))...)
		}
	}
	err := d.all.cfg.Store.Write(batch)
	d.notesLost = err != nil
	return err
}

func codeIn(note string) string {
	_, rest := store.CutStamp(note)
	code, _, _ := strings.Cut(rest, " ")
	return code
}

func (all *Tournaments) latestNotes(player string) ([]string, error) {
	return all.cfg.Store.Lines(notesIndex(player), store.Range{Limit: maxListed, Reverse: true})
}

func (all *Tournaments) forget(player, note string) error {
	return all.cfg.Store.Write(store.Batch{Remove: noteLines(player, note), Lazy: true})
}

// MayHave reports whether a tournament is among a player's latest, without loading it.
func (all *Tournaments) MayHave(code, player string) bool {
	notes, _ := all.latestNotes(player)
	return slices.ContainsFunc(notes, func(note string) bool { return codeIn(note) == code })
}

// Of gives the latest tournaments that a player hosts or has entered, each as the message that they would get as its follower.
func (all *Tournaments) Of(player string) (messages []json.RawMessage, err error) {
	notes, err := all.latestNotes(player)
	for _, note := range slices.CompactFunc(notes, func(a, b string) bool { return codeIn(a) == codeIn(b) }) {
		message, failure := all.ownMessage(codeIn(note), player)
		if message != nil {
			messages = append(messages, message)
		}
		if created, _ := store.CutStamp(note); errors.Is(failure, errNotFound) && created < all.cfg.Store.Now()-journal.Life.Milliseconds() {
			failure = all.forget(player, note)
		}
		if !errors.Is(failure, errNotFound) {
			err = errors.Join(err, failure)
		}
	}
	return messages, err
}

// ownMessage gives a tournament as its follower gets it, or nil if the player is neither its host nor an entrant.
func (all *Tournaments) ownMessage(code, player string) (message json.RawMessage, err error) {
	err = all.use(code, func(d *director) error {
		err := d.catchUp()
		if err == nil && (d.state.Host == player || d.state.find(player) >= 0) {
			message = d.messageFor(player)
		}
		return err
	})
	return message, err
}
