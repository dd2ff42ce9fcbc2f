package hub_test

import (
	"fmt"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func TestOpponentsAreOnlineBeyondThoseWhomTheLobbyNames(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		const online = store.CensusPlayers + 5
		names := []string{"Asker", "Away", "Unlisted"}
		for i := range online {
			names = append(names, fmt.Sprint("Pupil ", i))
		}
		cards := a.addMembers(t, names...)
		b.Dial(t).Greet(fields{"auth": cards[2].Key, "listed": false})
		for _, card := range cards[3:] {
			b.withKey(t, card.Key)
		}
		testbed.Eventually(t, "all but two to be online", func() bool {
			return a.bearing(cards[0].Key).JSON(t, "/api/me/opponents").Get("players.#(online==false)#.name").Raw == `["Away","Unlisted"]`
		})
	})
}
