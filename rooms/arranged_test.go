package rooms

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

// book arranges a match of dice between Ada and Lin.
func (n *node) book(fields string) (string, error) {
	return n.Book(must(protocol.DecodeBooking([]byte(`{"game":"dice","players":[{"id":"pAda","name":"Ada"},{"id":"pLin","name":"Lin"}],` + fields + `}`))))
}

func TestATagGivesOneRoomForADay(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		const tagged = `"tag":"final","days":1`
		n.faults.loseReply.Store(true)
		_, err := n.book(tagged)
		same(t, "whether a call fails when the store's reply is lost", errors.Is(err, errOutage), true)
		n.skip(23 * time.Hour)
		code := must(n.book(tagged))
		same(t, "Ada's rooms", fmt.Sprint(must(n.Seated("pAda"))), "["+code+"]")

		n.skip(13 * day)
		same(t, "Lin's rooms, who has not come for two weeks", fmt.Sprint(must(n.Seated("pLin"))), "["+code+"]")
		same(t, "whether the tag still gives that room", must(n.book(tagged)) == code, false)
	})
}

func TestATagWhoseRoomWasNeverMadeGetsOne(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		drawn := must(n.codeFor("final", ""))
		n.restart(time.Minute)
		same(t, "the room", must(n.book(`"tag":"final"`)), drawn)
		same(t, "its game", n.GameIn(drawn), "dice")
	})
}

func TestATagWhoseCodeAnotherRoomHasGetsAnother(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		drawn := must(n.codeFor("final", ""))
		testbed.Must(t, n.Arrange(protocol.Arrangement{
			Room: drawn, Tournament: "K7QW2M", Terms: protocol.Terms{Game: "dice", Wait: 60}, Players: [2]protocol.Player{{ID: "pAda"}, {ID: "pLin"}},
		}))
		code := must(n.book(`"tag":"final"`))
		same(t, "whether the tag gives the tournament's room", code == drawn, false)
		same(t, "the room of a second call", must(n.book(`"tag":"final"`)), code)
	})
}
