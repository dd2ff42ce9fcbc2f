package tournaments

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Each player has an index of the tournaments that they may be in. A line is noted before
// the tournament changes, so that has the last word. It is a stamp, the code and the player's part.

const hosts, plays = "hosts", "plays"

// perDay is how many of a day's tournaments one player may have each part in.
var perDay = map[string]int{hosts: 50, plays: 100}

// maxListed is how many of a player's latest are looked at for their list.
const maxListed = 20

func notesIndex(player string) string { return "tournaments:" + player }

// noteLines date a note well after its tournament began, so that it outlasts the tournament's document.
func noteLines(player, note string) []store.Line {
	created, _ := store.SplitPlace(note)
	return documents.Dated(created+store.Prolonged.Milliseconds(), notesIndex(player), note)
}

func (all *Tournaments) note(player string, t *tournament, part string) error {
	note, dayAgo := store.Stamp(t.Created)+t.Code+" "+part, all.Store.Now()-(24*time.Hour).Milliseconds()
	today, err := all.Store.Lines(notesIndex(player), store.Stamp(dayAgo), perDay[hosts]+perDay[plays])
	if err != nil || slices.Contains(today, note) {
		return err
	}
	if len(slices.DeleteFunc(today, func(other string) bool { return !strings.HasSuffix(other, part) })) >= perDay[part] {
		return protocol.RateLimited.Errorf("one player %s at most %d tournaments a day; try again tomorrow", strings.Replace(part, plays, "enters", 1), perDay[part])
	}
	return all.Store.Index(nil, noteLines(player, note))
}

func codeIn(note string) string {
	_, rest := store.SplitPlace(note)
	code, _, _ := strings.Cut(rest, " ")
	return code
}

// MayHave reports whether a tournament is among a player's latest, without loading it.
func (all *Tournaments) MayHave(code, player string) bool {
	notes, _ := all.Store.LinesBefore(notesIndex(player), "", maxListed)
	return slices.ContainsFunc(notes, func(note string) bool { return codeIn(note) == code })
}

// Of gives the latest tournaments that a player hosts or has entered, each as the message that they would get as its follower.
func (all *Tournaments) Of(player string) (messages []json.RawMessage, err error) {
	notes, err := all.Store.LinesBefore(notesIndex(player), "", maxListed)
	for _, note := range slices.CompactFunc(notes, func(a, b string) bool { return codeIn(a) == codeIn(b) }) {
		failure := all.use(codeIn(note), func(d *director) error {
			err := d.catchUp()
			if err == nil && (d.state.Host == player || d.state.find(player) >= 0) {
				messages = append(messages, d.show().bulletin.messageFor(player))
			}
			return err
		})
		if created, _ := store.SplitPlace(note); errors.Is(failure, errNotFound) && created < all.Store.Now()-store.RoomLife.Milliseconds() {
			failure = all.Store.Index(noteLines(player, note), nil)
		}
		if !errors.Is(failure, errNotFound) {
			err = errors.Join(err, failure)
		}
	}
	return messages, err
}

// Erase takes a player's name out of each of their tournaments that was made before this time.
func (all *Tournaments) Erase(player string, before int64) error {
	for {
		notes, err := all.Store.LinesBefore(notesIndex(player), store.Stamp(before+1), maxListed)
		if len(notes) == 0 {
			return err
		}
		for _, note := range notes {
			if err := all.use(codeIn(note), func(d *director) error { return d.unname(player) }); err != nil && !errors.Is(err, errNotFound) {
				return err
			}
			if err := all.Store.Index(noteLines(player, note), nil); err != nil {
				return err
			}
		}
	}
}

func (d *director) unname(player string) error {
	err := d.change(func(t *tournament) (*event, error) { return t.unname(player), nil })
	if err != nil || d.state.Phase != finished && !d.isFiled {
		return err
	}
	_, err = documents.Update(d.all.Store, documentKey(d.code), func(stored *filed) int64 {
		if stored.Tournament == nil || stored.Tournament.unname(player) == nil {
			return 0
		}
		*stored = filed{stored.Seq + 1, stored.Tournament.unname(player).Whole}
		return 1 // it keeps its date
	})
	d.readAt = time.Time{}
	return err
}
