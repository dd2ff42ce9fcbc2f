package embedded

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

const repairAdvice = "start a server on it once, which repairs what it can, or restore a backup"

// Source is the directory of a stopped store. It is only read, and no server can start on it meanwhile.
type Source struct{ s *Store }

// OpenSource gives a source that the caller must close.
func OpenSource(dir string) (Source, error) {
	s := &Store{fs: vfs.Default, dir: dir, clock: newClock(timing.Now), readOnly: true}
	s.failed, s.fail = context.WithCancelCause(context.Background())
	for _, step := range []func() error{s.claimToRead, s.checkManifest, s.repairLogs, s.openToRead} {
		if err := step(); err != nil {
			return Source{}, errors.Join(err, s.unlock())
		}
	}
	return Source{s}, nil
}

func (s *Store) claimToRead() error {
	if _, err := s.fs.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such directory")
	}
	version, err := s.readFile(s.fs.PathJoin(s.dir, formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it holds no store; give the directory that the server had as --data")
	}
	if err := cmp.Or(err, store.CheckFormat(string(version))); err != nil {
		return err
	}
	lock, err := lockToRead(s.fs.PathJoin(s.dir, lockFile))
	switch _, cannotOpen := errors.AsType[*fs.PathError](err); {
	case err == nil:
		s.locks = append(s.locks, lock)
	case !cannotOpen:
		return errors.New("a running server is using it; stop that first")
	case !errors.Is(err, fs.ErrNotExist): // a backup has no lock
		return err
	}
	return nil
}

func (s *Store) openToRead() (err error) {
	s.db, err = pebble.Open(s.databasePath(), &pebble.Options{
		FS: checkingFS{unlockedFS{s.fs}}, ReadOnly: true, Logger: newLogger(s.cfg.Log, s.fail), MaxOpenFiles: 100,
		EventListener: &pebble.EventListener{DataCorruption: func(pebble.DataCorruptionInfo) {}},
	})
	return err
}

// Close lets a server have the directory again.
func (from Source) Close() error { return errors.Join(from.s.db.Close(), from.s.unlock()) }

// Export gives take all that the store holds, with the share of it that has been given, and stops at an error.
func (from Source) Export(take func(item store.Item, share float64) error) error {
	s := from.s
	kinds := []struct {
		letter string
		item   func(rest, value string) (store.Item, error) // which may be none
	}{
		{"o", s.exportDocument}, {"i", exportLine}, {"t", s.exportFiling}, {"p", exportTally}, {"s", s.exportSeat},
		{"j", once(s.exportRoom)}, {"j", once(exportLook)}, {"d", exportDue},
	}
	var given, all float64
	var err error
	for _, kind := range kinds {
		err = cmp.Or(err, s.scan(key(kind.letter), func(_, _ string) bool { all++; return true }))
	}
	for i := 0; i < len(kinds) && err == nil; i++ {
		// With no repair to wait for the database, a visit may read it too.
		unread := s.scan(key(kinds[i].letter), func(rest, value string) bool {
			var item store.Item
			given++
			if item, err = kinds[i].item(rest, value); err == nil && item != nil {
				err = take(item, given/all)
			}
			return err == nil
		})
		err = cmp.Or(err, unread)
	}
	if pebble.IsCorruptionError(err) {
		return fmt.Errorf("the data directory is damaged; %s: %w", repairAdvice, err)
	}
	return err
}

func (s *Store) exportDocument(name, value string) (store.Item, error) {
	stamp, data, _ := strings.Cut(value, " ")
	document := store.Document{Key: name, Data: []byte(data)}
	if expiry := parseStamp(stamp); expiry != 0 {
		if document.Life = time.Duration(expiry-s.Now()) * time.Millisecond; document.Life <= 0 {
			return nil, nil
		}
	}
	return document, nil
}

func exportLine(rest, _ string) (store.Item, error) {
	index, text := cutSegment(rest)
	return store.Line{Index: index, Text: text}, nil
}

func (s *Store) exportFiling(place, _ string) (store.Item, error) {
	f, err := s.Filing(place)
	if len(f.Record) == 0 { // a repair could not save it
		return nil, err
	}
	return f, err
}

func exportTally(rest, value string) (store.Item, error) {
	var t storedStanding
	err := json.Unmarshal([]byte(value), &t)
	game, _ := cutSegment(rest)
	return store.Tally{Game: game, Standing: t.Standing, Played: t.Played}, err
}

func (s *Store) exportSeat(rest, noted string) (store.Item, error) {
	player, room := cutSegment(rest)
	return store.SeatNote{Player: player, Room: room, At: parseStamp(noted), Prolonged: s.lifeOf(room) > store.JournalLife}, nil
}

// once makes one item of all the entries of a journal.
func once(item func(room string) (store.Item, error)) func(rest, value string) (store.Item, error) {
	last := ""
	return func(rest, _ string) (store.Item, error) {
		room, _ := cutSegment(rest)
		if room == last {
			return nil, nil
		}
		last = room
		return item(room)
	}
}

func (s *Store) exportRoom(room string) (store.Item, error) {
	entries, err := s.Read(room)
	if err != nil {
		return nil, fmt.Errorf("room %s: %w", room, err)
	}
	return store.Room{Name: room, Entries: entries, Summary: s.Summaries([]string{room})[0], Prolonged: s.lifeOf(room) > store.JournalLife}, nil
}

// exportLook has a node look at a room at once, since the first release made none due.
func exportLook(room string) (store.Item, error) {
	return store.DueKey{Kind: store.RoomsDue, Key: room}, nil
}

func exportDue(rest, at string) (store.Item, error) {
	kind, name := cutSegment(rest)
	return store.DueKey{Kind: kind, Key: name, At: parseStamp(at)}, nil
}
