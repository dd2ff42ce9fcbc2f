package embedded

import (
	"errors"
	"strconv"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/parlor/parlor/internal/store"
)

// NoteSeat implements [store.Seats]. The append that follows brings the note to the disk.
func (s *Store) NoteSeat(player, room string) error {
	if s.full.Load() {
		return nil // that append fails too, and a player may still return to a seat
	}
	s.sweeping.RLock()
	defer s.sweeping.RUnlock()
	return s.apply(pebble.NoSync, func(b *pebble.Batch) { set(b, key("s", segment(player), room), []byte(store.Stamp(s.Now()))) })
}

// ProlongSeat implements [store.Seats]. Here any note lasts as long as its room does.
func (s *Store) ProlongSeat(player, room string) error { return s.NoteSeat(player, room) }

// ForgetSeat implements [store.Seats].
func (s *Store) ForgetSeat(player, room string, age time.Duration) error {
	k := key("s", segment(player), room)
	noted, err := s.get(k)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err = errors.Join(err, s.Ready()); err == nil && s.older(parseStamp(string(noted)), age) {
		return s.apply(pebble.NoSync, func(b *pebble.Batch) { remove(b, k) })
	}
	return err
}

// SeatNotes implements [store.Seats].
func (s *Store) SeatNotes(player string) (rooms []string, err error) {
	err = s.scan(key("s", segment(player)), func(room, _ string) bool {
		rooms = append(rooms, room)
		return true
	})
	return rooms, err
}

func (s *Store) older(at int64, age time.Duration) bool { return at <= s.Now()-age.Milliseconds() }

// parseStamp makes a damaged stamp an old one.
func parseStamp(stamp string) int64 {
	at, _ := strconv.ParseInt(stamp, 10, 64)
	return at
}
