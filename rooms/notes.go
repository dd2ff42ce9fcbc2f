package rooms

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Each player has an index of notes about rooms. A note is one of these words and a room's code.
const (
	// noteIn is for a room where the player may sit, be the host or be invited. The room's head has the last word.
	noteIn = "in "
	// noteNamed is for a room that may have the player's name. It stays after they have left, for an erasure to find.
	noteNamed = "named "
)

const (
	// renewEvery is how often a room that changes renews its notes, which outlast it by a little more than that.
	renewEvery   = time.Hour
	noteOutlasts = renewEvery + 10*time.Minute
	notesAtOnce  = 1000
)

func notesIndex(player string) string { return "rooms:" + documents.Alias(player) }

func tagKey(tag string) string { return fmt.Sprintf("tag/%x", sha256.Sum256([]byte(tag))) }

func note(player, word, room string, roomLife time.Duration) store.Line {
	return store.Line{Index: notesIndex(player), Text: word + room, Life: roomLife + noteOutlasts}
}

// Notes gives all that leads to a room from outside its journal: its players' notes, and its tag.
func Notes(room string, t *table.Table) store.Batch {
	batch, life := store.Batch{Lazy: true}, lifeOf(t)
	seating, _ := t.SeatingAfter(nil)
	for _, player := range seating.People() {
		batch.Add = append(batch.Add, note(player, noteIn, room, life))
	}
	for _, player := range t.Named() {
		batch.Add = append(batch.Add, note(player, noteNamed, room, life))
	}
	if t.Tag != "" {
		batch.Documents = []store.Document{{Key: tagKey(t.Tag), Data: []byte(room), Overwrite: true, Life: life + noteOutlasts}}
	}
	return batch
}

// notedRooms gives the codes in a player's notes of one kind.
func notedRooms(s store.Documents, player, word string) (codes []string, err error) {
	for part := (store.Range{After: word, Before: word + "\x7f", Limit: notesAtOnce}); ; {
		lines, err := s.Lines(notesIndex(player), part)
		for _, line := range lines {
			codes, part.After = append(codes, strings.TrimPrefix(line, word)), line
		}
		if len(lines) < notesAtOnce {
			return codes, err
		}
	}
}

// notes keeps one room's notes.
type notes struct {
	// Set once.
	store store.Documents
	room  string

	stale     bool     // they may be missing, or expire before the room
	changedAt int64    // the time of the journal's last entry
	named     []string // the players in any of the journal's entries, who may have left since
}

// add comes before these players' seats are stored. The append that follows brings the notes to the disk.
func (n *notes) add(t *table.Table, players []string) error {
	batch := store.Batch{Lazy: true}
	for _, player := range players {
		batch.Add = append(batch.Add, note(player, noteIn, n.room, lifeOf(t)), note(player, noteNamed, n.room, lifeOf(t)))
	}
	if batch.Empty() {
		return nil
	}
	return n.store.Write(batch)
}

// addNamed comes before an entry that has the name of a player who may have no seat.
func (n *notes) addNamed(t *table.Table, player string) error {
	return n.store.Write(store.Batch{Add: []store.Line{note(player, noteNamed, n.room, lifeOf(t))}, Lazy: true})
}

// forget follows these players' leaving. A note that is left behind is passed over on reading, and expires.
func (n *notes) forget(players ...string) {
	batch := store.Batch{Lazy: true}
	for _, player := range players {
		batch.Remove = append(batch.Remove, note(player, noteIn, n.room, 0))
	}
	if !batch.Empty() {
		_ = n.store.Write(batch)
	}
}

// follow is given each entry once the table has it. The node that wrote the entry renews the notes.
func (n *notes) follow(t *table.Table, e *table.Event, at int64, wrote bool) {
	switch {
	case e.Cuts():
		n.named = t.Named()
	case e.Player != nil && !slices.Contains(n.named, e.Player.ID):
		n.named = append(n.named, e.Player.ID)
	case e.Line != nil && !slices.Contains(n.named, e.Line.From):
		n.named = append(n.named, e.Line.From)
	}
	if wrote && n.changedAt != 0 && period(n.changedAt) != period(at) {
		n.stale = true
	}
	n.changedAt = at
}

// renewBefore comes before an append, so that no crash leaves a room that outlasts its notes. It is not worth refusing a move for.
func (n *notes) renewBefore(t *table.Table, now int64) {
	if n.changedAt != 0 && period(n.changedAt) != period(now) {
		n.stale, n.changedAt = true, now
		_ = n.renewIfStale(t)
	}
}

func period(at int64) int64 { return at / renewEvery.Milliseconds() }

func (n *notes) renewIfStale(t *table.Table) error {
	if !n.stale {
		return nil
	}
	batch := Notes(n.room, t)
	for _, player := range without(n.named, t.Named()) {
		batch.Add = append(batch.Add, note(player, noteNamed, n.room, lifeOf(t)))
	}
	if t.Tag != "" {
		known, err := n.store.Get(tagKey(t.Tag))
		if err != nil {
			return err
		}
		if len(known[0]) > 0 && string(known[0]) != n.room { // it expired in a long outage, and another room has it now
			batch.Documents = nil
		}
	}
	err := n.store.Write(batch)
	n.stale = err != nil
	return err
}

func without(players, others []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(player string) bool { return slices.Contains(others, player) })
}
