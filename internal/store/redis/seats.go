package redis

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// A player has two sets of notes, because a node of the first release trims the first to a day.
func (s *Store) notesKeys(player string) (usual, prolonged string) {
	return s.key("player", player, "seats"), s.key("player", player, "long-seats")
}

// NoteSeat implements [store.Seats].
func (s *Store) NoteSeat(player, room string) error { return s.doAll(s.noting(player, room, false)) }

// ProlongSeat implements [store.Seats].
func (s *Store) ProlongSeat(player, room string) error { return s.doAll(s.noting(player, room, true)) }

func (s *Store) noting(player, room string, prolong bool) *call {
	usual, prolonged := s.notesKeys(player)
	if prolong {
		return seatScript.with(1, prolonged, "note", room, (store.SeatLife + store.Prolonged).Milliseconds())
	}
	return seatScript.with(1, usual, "note", room, store.SeatLife.Milliseconds())
}

// ForgetSeat implements [store.Seats].
func (s *Store) ForgetSeat(player, room string, age time.Duration) error {
	usual, prolonged := s.notesKeys(player)
	return s.doAll(seatScript.with(1, usual, "forget", room, age.Milliseconds()), seatScript.with(1, prolonged, "forget", room, age.Milliseconds()))
}

// SeatNotes implements [store.Seats].
func (s *Store) SeatNotes(player string) ([]string, error) {
	usual, prolonged := s.notesKeys(player)
	first, second := command("zrange", usual, 0, -1), command("zrange", prolonged, 0, -1)
	if err := s.doAll(first, second); err != nil {
		return nil, err
	}
	rooms := first.reply.texts()
	for _, room := range second.reply.texts() {
		if !slices.Contains(rooms, room) {
			rooms = append(rooms, room)
		}
	}
	return rooms, nil
}
