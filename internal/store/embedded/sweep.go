package embedded

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

const (
	// firstSweep gives players time to come back after the server was down, or asleep, for days.
	firstSweep = time.Minute
	sweepEvery = 10 * time.Minute
	// sweepChunk is how many rooms or notes are deleted while appends wait.
	sweepChunk = 20
)

func (s *Store) sweepLoop() {
	for wait := firstSweep; ; wait = sweepEvery {
		select {
		case <-s.stop:
			return
		case <-time.After(wait):
		}
		if status := s.status(); status.Served < status.Now || !s.older(status.Gap, firstSweep) {
			continue
		}
		if err := s.sweep(); err != nil && s.usable() == nil {
			s.cfg.Log.Error().Err(err).Msg("cannot delete expired rooms")
		}
	}
}

// sweep finds what has expired without a lock, and looks again as it deletes.
func (s *Store) sweep() error {
	rooms, errRooms := s.expiredRooms()
	notes, errNotes := s.expiredNotes()
	documents, errDocuments := s.expiredDocuments()
	return errors.Join(errRooms, errNotes, errDocuments,
		s.deleteEach(rooms, s.deleteRoom), s.deleteEach(notes, s.deleteNote), s.deleteEach(documents, s.deleteDocument))
}

func (s *Store) deleteEach(names []string, drop func(name string) error) (err error) {
	for chunk := range slices.Chunk(names, sweepChunk) {
		if err := s.Ready(); err != nil {
			return err
		}
		s.sweeping.Lock()
		for _, name := range chunk {
			err = errors.Join(err, drop(name))
		}
		s.sweeping.Unlock()
	}
	return err
}

func (s *Store) expiredRooms() (rooms []string, err error) {
	changed := map[string]int64{}
	err = s.scan(key("j"), func(rest, value string) bool {
		room, _, _ := strings.Cut(rest, "/")
		e, _ := store.ParseEntry(value) // a damaged entry counts as old
		changed[room] = max(changed[room], e.At)
		return true
	})
	for room, at := range changed {
		if s.older(at, store.JournalLife) && s.older(at, s.lifeOf(room)) {
			rooms = append(rooms, room)
		}
	}
	return rooms, err
}

// lifeOf gives the longer life when in doubt.
func (s *Store) lifeOf(room string) time.Duration {
	if _, err := s.get(key("P", room)); errors.Is(err, store.ErrNotFound) {
		return store.JournalLife
	}
	return store.JournalLife + store.Prolonged
}

func (s *Store) deleteRoom(room string) error {
	var keys [][]byte
	expired, life := true, s.lifeOf(room)
	err := s.scan(key("j", room), func(position, value string) bool {
		e, _ := store.ParseEntry(value)
		keys, expired = append(keys, key("j", room, position)), s.older(e.At, life)
		return expired
	})
	if err != nil || !expired {
		return err
	}
	err = s.apply(pebble.NoSync, func(b *pebble.Batch) {
		remove(b, key("u", room))
		remove(b, key("P", room))
		for _, k := range keys {
			remove(b, k)
		}
	})
	if j, ok := s.attached.Load(room); ok {
		j.(*journal).loaded = false
		j.(*journal).listener.Stale()
	}
	return err
}

func (s *Store) expiredNotes() (notes []string, err error) {
	err = s.scan(key("s"), func(note, noted string) bool {
		if _, room, _ := strings.Cut(note, "/"); s.older(parseStamp(noted), store.SeatLife) && s.older(parseStamp(noted), s.noteLife(room)) {
			notes = append(notes, note)
		}
		return true
	})
	return notes, err
}

func (s *Store) deleteNote(note string) error {
	player, room, _ := strings.Cut(note, "/")
	return s.ForgetSeat(player, room, s.noteLife(room))
}

func (s *Store) noteLife(room string) time.Duration {
	return store.SeatLife - store.JournalLife + s.lifeOf(room)
}
