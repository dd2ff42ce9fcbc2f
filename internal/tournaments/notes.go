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

// timed comes before the part in the note of a tournament that has a start time.
const timed = " timed"

// These are in the stored lines of the notes, so they never change.
const noteOutlasts, timedNoteOutlasts = 14 * 24 * time.Hour, 28 * 24 * time.Hour

const (
	// maxListed is how many of a player's latest notes are looked at for their list.
	maxListed = 20
	// Their list also has up to maxAwaited tournaments with a start time, from among maxSearched notes before those.
	maxAwaited, maxSearched = 50, 1000
)

func notesIndex(player string) string { return "tournaments:" + player }

// noteLines date a note well after its tournament began, so that it outlasts the tournament's document.
func noteLines(player, note string) []store.Line {
	created, _ := store.CutStamp(note)
	outlasts := noteOutlasts
	if isTimed(note) {
		outlasts = timedNoteOutlasts
	}
	return documents.Dated(created+outlasts.Milliseconds(), notesIndex(player), note)
}

func isTimed(note string) bool { return strings.Contains(note, timed) }

func (t *tournament) note(part string) string {
	if t.Starts != 0 {
		return store.Stamp(t.Created) + t.Code + timed + " " + part
	}
	return store.Stamp(t.Created) + t.Code + " " + part
}

func (all *Tournaments) note(player string, t *tournament, part string) error {
	note, dayAgo := t.note(part), all.cfg.Store.Now()-(24*time.Hour).Milliseconds()
	today, err := all.cfg.Store.Lines(notesIndex(player), store.Range{After: store.Stamp(dayAgo), Limit: 2 * (perDay[hosts] + perDay[plays])})
	if err != nil || slices.Contains(today, note) {
		return err
	}
	today = slices.DeleteFunc(today, func(other string) bool { return !strings.HasSuffix(other, part) })
	if len(slices.CompactFunc(today, sameTournament)) >= perDay[part] {
		if part == hosts {
			return protocol.RateLimited.Errorf("one player hosts at most %d tournaments a day; try again tomorrow", perDay[part])
		}
		return protocol.RateLimited.Errorf("one player enters at most %d tournaments a day; try again tomorrow", perDay[part])
	}
	return all.cfg.Store.Write(store.Batch{Add: noteLines(player, note), Lazy: true})
}

// restoreNotes follows a write-back, since the store has lost the notes along with the entries.
// It follows an amend too, which may have given the tournament a start time. A player then has both kinds of note.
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

func sameTournament(a, b string) bool { return codeIn(a) == codeIn(b) }

// latestNotes gives a player's latest notes, and then earlier ones of tournaments that may be yet to come.
func (all *Tournaments) latestNotes(player string) ([]string, error) {
	notes, err := all.cfg.Store.Lines(notesIndex(player), store.Range{Limit: maxListed, Reverse: true})
	since := store.Stamp(all.cfg.Store.Now() - timedNoteOutlasts.Milliseconds())
	if len(notes) < maxListed || notes[maxListed-1] < since {
		return notes, err
	}
	earlier, err := all.cfg.Store.Lines(notesIndex(player), store.Range{After: since, Before: notes[maxListed-1], Limit: maxSearched, Reverse: true})
	earlier = slices.CompactFunc(slices.DeleteFunc(earlier, func(note string) bool { return !isTimed(note) }), sameTournament)
	return append(notes, earlier[:min(len(earlier), maxAwaited)]...), err
}

func (all *Tournaments) forget(player, note string) error {
	return all.cfg.Store.Write(store.Batch{Remove: noteLines(player, note), Lazy: true})
}

// MayHave reports whether a tournament is among a player's latest, without loading it.
func (all *Tournaments) MayHave(code, player string) bool {
	notes, _ := all.latestNotes(player)
	return slices.ContainsFunc(notes, func(note string) bool { return codeIn(note) == code })
}

// Of gives the latest tournaments that a player hosts or has entered, and those that may be yet to come.
// Each is the message that they would get as its follower.
func (all *Tournaments) Of(player string) (messages []json.RawMessage, err error) {
	notes, err := all.latestNotes(player)
	for _, note := range slices.CompactFunc(notes, sameTournament) {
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
