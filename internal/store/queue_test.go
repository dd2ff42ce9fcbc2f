package store_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func ticket(name, options string, seats int) store.Ticket {
	return store.Ticket{ID: "t" + name, Conn: "c" + name, Player: store.Player{ID: "p" + name, Name: name}, Game: "dice", Options: options, Seats: seats}
}

func (s *subject) waits(tickets ...store.Ticket) {
	s.t.Helper()
	for _, t := range tickets {
		storetest.Reads(s.t, "the pairing of "+t.ID, storetest.Got(s.Enqueue(t)), "<nil>")
	}
}

// hasQueue restates tickets, as their nodes would, until the queue is seen to be just these, in this order.
func (s *subject) hasQueue(tickets ...store.Ticket) (waiting []store.Ticket) {
	s.t.Helper()
	testbed.Eventually(s.t, fmt.Sprint("the queue to be ", tickets), func() bool {
		s.waits(tickets...)
		waiting = storetest.Got(s.Waiting())
		return slices.EqualFunc(waiting, tickets, func(a, b store.Ticket) bool { a.Since = 0; return a == b })
	})
	return waiting
}

// pairs restates tickets until it has paired them.
func (s *subject) pairs(room string, tickets ...store.Ticket) (pairing *store.Pairing) {
	s.t.Helper()
	testbed.Eventually(s.t, "a pairing", func() bool {
		s.waits(tickets...)
		testbed.Must(s.t, s.Pair(tickets, room))
		pairing = storetest.Got(s.Enqueue(tickets[0]))
		return pairing != nil
	})
	return pairing
}

func TestTheQueueKeepsItsOrderAndOnePlaceForAPlayer(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		ada, lin, sam, kim := ticket("Ada", "{}", 2), ticket("Lin", "{}", 2), ticket("Sam", `{"a":1}`, 2), ticket("Kim", "{}", 2)
		ada.Rated, ada.Rating, lin.Front = true, 1612.34, true
		sam.Player.Name = `"stated":1,`
		s.waits(kim, sam, ada, lin, sam)
		testbed.Must(t, s.Dequeue(kim))
		since := s.hasQueue(lin, sam, ada)[2].Since
		storetest.Same(t, "the tickets in the census", len(storetest.Got(s.Census()).Tickets), 3)
		testbed.Eventually(t, "time to pass", func() bool { return s.Now() > since && s.Now() < since+time.Hour.Milliseconds() })

		tab := ada
		tab.ID, tab.Conn = "second", "second"
		storetest.Same(t, "queueing on a second connection", storetest.ErrorOf(s.Enqueue(tab)), store.ErrQueued)
		elsewhere := tab
		elsewhere.Game = "chess"
		storetest.Same(t, "queueing there for another game", storetest.ErrorOf(s.Enqueue(elsewhere)), store.ErrQueued)
		tab.Replace = true
		storetest.Same(t, "the start of a wait that was taken over", s.hasQueue(lin, sam, tab)[2].Since, since)
		storetest.Same(t, "restating the ticket that was replaced", storetest.ErrorOf(s.Enqueue(ada)), store.ErrQueued)

		sam.ID, sam.Game = "another", "chess"
		s.hasQueue(lin, tab, sam)
	})
}

func TestATicketIsPairedOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *subject) {
		ada, lin, sam, kim := ticket("Ada", "{}", 2), ticket("Lin", "{}", 2), ticket("Sam", "{}", 2), ticket("Kim", "{}", 2)
		heard := listen(s, store.QueueTopic)
		s.waits(ada, lin, sam, kim)
		pairing := s.pairs("K7QW2M", lin, ada)
		storetest.Reads(t, "the pairing", *pairing, "{K7QW2M [{pLin Lin} {pAda Ada}]}")
		testbed.Eventually(t, "word of the pairing", func() bool { return len(heard) > 0 })

		anew := kim
		anew.ID = "anew"
		s.waits(anew)
		for _, outdated := range [][]store.Ticket{{ada, lin}, {sam, ada}, {sam, kim}} {
			testbed.Must(t, s.Pair(outdated, "AAAAAA"))
		}
		s.hasQueue(sam, anew)
		storetest.Same(t, "the pairing, asked for again", storetest.Got(s.Enqueue(lin)), pairing)
		storetest.Same(t, "the other player's pairing", storetest.Got(s.Enqueue(ada)), pairing)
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
		testbed.Eventually(t, "everyone to be counted", func() bool {
			census = storetest.Got(s.Census())
			return census.Online == 199 && len(census.Listings[0]) > 0
		})
		storetest.Same(t, "the players named", len(census.Players), store.CensusPlayers)
		storetest.Same(t, "a name", census.Players[0].Name, "Zoë")
		storetest.Same(t, "the players named a moment later", storetest.Got(s.Census()).Players, census.Players)
		storetest.Same(t, "the listings", census.Listings, [][]byte{[]byte("[rooms]")})
		s.reopen()
		storetest.Same(t, "those online once the node has gone", storetest.Got(s.Census()).Online, 0)
	})
}
