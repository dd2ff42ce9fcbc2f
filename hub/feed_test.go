package hub_test

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAFollowerOfChangesIsToldOnlyWhatDiffers(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, reader := a.Hello(t, "Ada"), b.Hello(t, "Reader")
		ada.Create("dice", fields{"public": true})
		b.shows(t, "/api/lobby", "[online,rooms.#]", "[2,1]")
		reader.Send("lobby", fields{"changes": true}).WantOK()
		same(t, "who is online", reader.Next("lobby").Get("players.#.name").Raw, `["Ada","Reader"]`)

		lin := a.Hello(t, "Lin")
		testbed.Eventually(t, "Lin's arrival alone", func() bool {
			return reader.Next("lobby_changes").Get("changes").Raw == `{"online":3,"players":[0,{"id":"`+lin.ID+`","name":"Lin"},1]}`
		})
		same(t, "the whole lobbies after the first", len(reader.Unread("lobby")), 0)
	})
}

func TestAFollowerOfALargeLobbyWaitsForItsNextNews(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		for range 40 {
			a.Hello(t, "Host").Create("dice", fields{"public": true})
		}
		reader := b.Hello(t, "Reader")
		b.shows(t, "/api/lobby", "[online,rooms.#]", "[41,40]")
		reader.Send("lobby", nil).WantOK()

		began := time.Now()
		for _, online := range []string{"42", "43"} {
			a.Hello(t, "Guest")
			reader.Gets("lobby", "online", online)
		}
		if took := time.Since(began); took < 4*time.Second {
			t.Errorf("two lobbies of 40 rooms came within %v, want 4s between them", took)
		}
	})
}
