package store_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func ticket(name, options string, seats int) store.Ticket {
	return store.Ticket{ID: "t" + name, Conn: "c" + name, Player: store.Player{ID: "p" + name, Name: name}, Game: "dice", Options: options, Seats: seats}
}

// pairs restates tickets, as their nodes would, until the last of them has a pairing.
func (s *subject) pairs(room string, tickets ...store.Ticket) (pairing *store.Pairing) {
	s.t.Helper()
	testbed.Eventually(s.t, "a pairing", func() bool {
		for _, t := range tickets {
			pairing = got(s.Enqueue(t, room))
		}
		return pairing != nil
	})
	return pairing
}

func (s *subject) waits(t store.Ticket) {
	s.t.Helper()
	reads(s.t, "the pairing of "+t.ID, got(s.Enqueue(t, "UNUSED")), "<nil>")
}

func TestTheQueue(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		ada, lin, sam, kim := ticket("Ada", "{}", 2), ticket("Lin", "{}", 2), ticket("Sam", `{"a":1}`, 2), ticket("Kim", "{}", 2)
		s.waits(kim)
		testbed.Must(t, s.Dequeue(kim))
		s.waits(sam)
		s.waits(ada)
		s.waits(ada)
		same(t, "the tickets in the census", len(got(s.Census()).Tickets), 2)

		tab := ada
		tab.ID, tab.Conn = "second", "second"
		same(t, "queueing on a second connection", errorOf(s.Enqueue(tab, "UNUSED")), store.ErrQueued)
		tab.Replace = true
		s.waits(tab)

		pairing := s.pairs("K7QW2M", tab, lin)
		reads(t, "the pairing", *pairing, "{K7QW2M [{pAda Ada} {pLin Lin}]}")
		same(t, "the pairing, asked for again", got(s.Enqueue(lin, "UNUSED")), pairing)
		same(t, "the other player's pairing", got(s.Enqueue(tab, "UNUSED")), pairing)
		same(t, "restating the ticket that was replaced", errorOf(s.Enqueue(ada, "UNUSED")), store.ErrQueued)
		testbed.Eventually(t, "word of the pairing", func() bool { return s.pairings.Load() > 0 })

		first, second, front := ticket("First", "3", 3), ticket("Second", "3", 3), ticket("Front", "3", 3)
		front.Front = true
		s.waits(first)
		s.waits(second)
		reads(t, "a table of three", s.pairs("AAAAAA", second, first, front).Players, "[{pFront Front} {pFirst First} {pSecond Second}]")
	})
}

func TestPresence(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		for i := range 300 {
			s.Arrive(store.Player{ID: fmt.Sprint("p", i%200), Name: "Zoë"})
		}
		s.Depart("p7")
		s.List([]byte("[rooms]"))
		var census store.Census
		testbed.Eventually(t, "everyone to be counted", func() bool { census = got(s.Census()); return census.Online == 199 && len(census.Listings[0]) > 0 })
		same(t, "the players named", len(census.Players), store.CensusPlayers)
		same(t, "a name", census.Players[0].Name, "Zoë")
		same(t, "the players named a moment later", got(s.Census()).Players, census.Players)
		same(t, "the listings", census.Listings, [][]byte{[]byte("[rooms]")})
		s.reopen(0)
		same(t, "those online once the node has gone", got(s.Census()).Online, 0)
	})
}
