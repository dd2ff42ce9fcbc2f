//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// The same weeks pass for the embedded store in the tests of package rooms.
func TestMatchOfDaysLastsForWeeksOnRedis(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	redis := testbed.StartRedis(t)
	node := testbed.StartNode(t, "--redis", redis.URL())
	skip := func(d time.Duration) {
		node.Kill()
		redis.RestartLater(d)
		node.Restart()
	}
	wantLeft := func(ms int64, want time.Duration) {
		t.Helper()
		wantEqual(t, "the time left", (time.Duration(ms) * time.Millisecond).Round(10*time.Minute), want)
	}

	ada, lin := node.Hello(t, "Ada"), node.Hello(t, "Lin")
	room := ada.Create("dice", testbed.Fields{"days": 14})
	lin.Join(room).WantOK()
	testbed.StartMatch(ada, lin)
	match := ada.State().Match

	for _, player := range []*testbed.Client{ada, lin} {
		skip(13 * day)
		player = player.Again(node.Site)
		player.Send("lobby", nil).WantOK()
		place := player.Next("places").Get("places.0")
		wantEqual(t, "the room in the lobby", place.Get("[room,your_turn]").Raw, `["`+room+`",true]`)
		wantLeft(place.Get("clock_ms").Int(), day)
		testbed.Eventually(t, "the room to leave memory", func() bool { return node.Admin.Metric(t, "parlor_rooms") == 0 })
		player.Insist("join", testbed.Fields{"room": room}).WantOK()
		player.Insist("move", testbed.Fields{"n": 0, "move": "roll"}).Want("ok", "stale_move")
	}

	skip(14*day + 5*time.Hour)
	watcher := node.Hello(t, "Kim")
	watcher.Insist("watch", testbed.Fields{"room": room}).WantOK()
	wantLeft(int64(watcher.State().ClockMS), time.Hour)

	skip(time.Hour - testbed.Patience)
	wantEqual(t, "the reason, with nobody connected", awaitReason(t, node.Site, match), "timeout")
}
