package tournaments

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/testbed"
)

func (n *node) lobby(path string) string {
	n.t.Helper()
	n.pass(0)
	listings, err := n.Listings(func(host string) bool { return strings.HasPrefix(host, "banned") }, func(string) bool { return true })
	testbed.Must(n.t, err)
	return gjson.GetBytes(protocol.Encode(listings), path).Raw
}

func (n *node) publicLineCount() int {
	lines, err := n.store.Lines(publicIndex, store.Range{})
	testbed.Must(n.t, err)
	return len(lines)
}

func TestTheLobbyHasPublicTournamentsUntilTheyEnd(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.hosted(form{name: "private"})
		later := n.hosted(form{name: "later", public: true, starts: 2 * time.Hour})
		soon := n.hosted(form{name: "soon", public: true, starts: time.Hour}, "ada")
		now := n.hosted(form{name: "now", public: true}, "ada", "lin")
		room := n.begin(now)
		_, err := n.submit("banned", form{name: "hidden", public: true})
		testbed.Must(t, err)
		n.restart()
		same(t, "the lobby", n.lobby("#.[name,phase,entered]"), `[["now","running",2],["soon","open",1],["later","open",0]]`)

		testbed.Must(t, n.correct(later, form{name: "sooner", public: true, starts: time.Minute}))
		n.finish(now, room)
		same(t, "the lobby after an end and a new time", n.lobby("#.name"), `["sooner","soon"]`)
		testbed.Must(t, n.correct(later, form{name: "private now"}))
		testbed.Must(t, n.Delete(soon, "host"))
		testbed.Must(t, n.eraser.Erase("banned"))
		same(t, "the lobby at last", n.lobby("#.name"), `[]`)
		same(t, "the lines that are left", n.publicLineCount(), 0)
	})
}

func TestTheLobbyHasTheSoonestAndDropsThoseThatExpire(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.hosted(form{name: "next week", public: true, starts: 7 * 24 * time.Hour})
		for i := range maxListings {
			n.hosted(form{name: fmt.Sprint(i), public: true})
			n.pass(1)
		}
		same(t, "the lobby", n.lobby("[#,0.name,19.name]"), `[20,"0","19"]`)
		n.skip(48 * time.Hour)
		same(t, "the lobby two days later", n.lobby("#.name"), `["next week"]`)
		same(t, "the lines that are left", n.publicLineCount(), 1)
	})
}

func (n *node) publish(host string, count int) {
	n.t.Helper()
	for range count {
		_, err := n.submit(host, form{name: host, public: true})
		testbed.Must(n.t, err)
		n.pass(1)
	}
}

func TestNoHostHidesAnothersTournaments(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		for _, host := range []string{"banned", "banned too", "eve", "max"} {
			n.publish(host, 50)
		}
		n.publish("ada", 4)
		const counts = `[#,#(name=="eve")#|#,#(name=="max")#|#,#(name=="ada")#|#,19.name]`
		same(t, "the lobby with places to spare", n.lobby(counts), `[20,8,8,4,"ada"]`)
		for i := range 12 {
			n.publish(fmt.Sprint(i), 1)
		}
		same(t, "the lobby while others wait", n.lobby(counts), `[20,3,3,3,"10"]`)
	})
}

func TestATournamentThatLacksPlayersLongAfterItsStartComesLast(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.hosted(form{name: "empty", public: true, starts: time.Minute}, "ada")
		n.hosted(form{name: "tonight", public: true, starts: 5 * time.Hour})
		n.skip(overdueAfter - 5*time.Minute)
		same(t, "the lobby", n.lobby("#.name"), `["empty","tonight"]`)
		n.skip(5 * time.Minute)
		same(t, "the lobby later", n.lobby("#.name"), `["tonight","empty"]`)
		for i := range maxListings - 1 {
			n.publish(fmt.Sprint(i), 1)
		}
		same(t, "the full lobby", n.lobby("[#,19.name]"), `[20,"tonight"]`)
	})
}
