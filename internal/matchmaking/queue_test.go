package matchmaking

import (
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAPairingWakesTheQueue(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		q, ticket := NewQueue(s), store.Ticket{ID: "t", Player: store.Player{ID: "ada"}, Seats: 1}
		news := newSignal()
		q.mu.Lock()
		q.news = news
		q.mu.Unlock()
		testbed.Eventually(t, "the queue to be woken", func() bool {
			storetest.Got(s.Enqueue(ticket))
			testbed.Must(t, s.Pair([]store.Ticket{ticket}, "K7QW2M"))
			return len(news) > 0
		})
	})
}
