package hub_test

import (
	"testing"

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
