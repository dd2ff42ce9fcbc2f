package tournaments

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

func TestADeletedTournamentIsGoneForGood(t *testing.T) {
	stages := map[string]func(n *node, code string){
		"open":     func(*node, string) {},
		"running":  func(n *node, code string) { n.begin(code) },
		"finished": func(n *node, code string) { n.finish(code, n.begin(code)) },
		"filed": func(n *node, code string) {
			n.finish(code, n.begin(code))
			n.skip(48 * time.Hour)
		},
	}
	for name, reach := range stages {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				code := n.withTwo()
				reach(n, code)
				heard := make(chan string, 8)
				_, err := n.Follow(code, "ada", func(message []byte) { heard <- string(message) })
				testbed.Must(t, err)
				<-heard
				same(t, "an entrant is refused", protocol.Forbidden.Is(n.Delete(code, "ada")), true)
				testbed.Must(t, n.Delete(code, "host"))
				same(t, "the follower is dismissed", strings.Contains(<-heard, `"not_found"`), true)
				n.Heard(protocol.Outcome{Tournament: code, Room: "K7QW2M"})
				n.pass(120)
				same(t, "the directors in memory", n.directors.Len(), 0)
				same(t, "a name is stored", n.stores(code, "ADA") || n.stores(code, "Cup") || n.stores(code, "host\":\"host"), false)
				for range 2 {
					own, err := n.Of("ada")
					testbed.Must(t, err)
					same(t, "the length of Ada's list", len(own), 0)
					same(t, "it is not found", errors.Is(n.enter(code, "kim"), errNotFound) && errors.Is(n.DeleteAsOwner(code), errNotFound), true)
					n.skip(30 * 24 * time.Hour)
				}
			})
		})
	}
}
