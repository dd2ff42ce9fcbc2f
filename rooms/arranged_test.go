package rooms

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// book arranges a match of dice between Ada and Lin.
func (n *node) book(fields string) (string, error) {
	return n.Book(must(protocol.DecodeBooking([]byte(`{"game":"dice","players":[{"id":"pAda","name":"Ada"},{"id":"pLin","name":"Lin"}],` + fields + `}`))))
}

func TestATagLastsAsLongAsItsRoom(t *testing.T) {
	const tagged = `"tag":"final","days":14`
	for name, change := range map[string]func(n *node, code string){
		"a ready":    func(n *node, code string) { n.guest("Ada").readyIn(code) },
		"an erasure": func(n *node, _ string) { n.loseNotes("pAda", noteIn); n.erase("pAda") },
	} {
		t.Run(name, func(t *testing.T) {
			scene(t, func(t *testing.T, n *node) {
				code := must(n.book(tagged))
				n.skip(13 * day)
				same(t, "the room after two weeks", must(n.book(tagged)), code)
				change(n, code)
				n.skip(14 * day)
				same(t, "the room two weeks after a change", must(n.book(tagged)), code)
				same(t, "Lin's rooms, who has never come", fmt.Sprint(must(n.seated("pLin"))), "["+code+"]")
				n.skip(2 * day)
				same(t, "whether the tag still gives that room", must(n.book(tagged)) == code, false)
			})
		})
	}
}

func (g *guest) readyIn(code string) {
	g.join(code).want("ok")
	g.ask("ready", "").want("ok")
}

func TestATagGivesOneRoomThoughAReplyIsLost(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		n.store.loseReply.Store(true)
		_, err := n.book(`"tag":"final"`)
		same(t, "whether the call fails", errors.Is(err, errOutage), true)
		n.skip(23 * time.Hour)
		code := must(n.book(`"tag":"final"`))
		same(t, "Ada's rooms", fmt.Sprint(must(n.seated("pAda"))), "["+code+"]")
	})
}

func TestATagWhoseRoomWasNeverMadeGetsOne(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		drawn := must(n.codeFor(&table.Table{Origin: table.Origin{Tag: "final"}}, ""))
		n.skip(23 * time.Hour)
		same(t, "the room", must(n.book(`"tag":"final"`)), drawn)
		same(t, "its game", n.GameIn(drawn), "dice")
		n.skip(23 * time.Hour)
		same(t, "the room a day later", must(n.book(`"tag":"final"`)), drawn)
	})
}

func TestATagWhoseCodeAnotherRoomHasGetsAnother(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		drawn := must(n.codeFor(&table.Table{Origin: table.Origin{Tag: "final"}}, ""))
		must(n.MakePairing(t.Context(), pairing(drawn)))
		code := must(n.book(`"tag":"final"`))
		same(t, "whether the tag gives the tournament's room", code == drawn, false)
		same(t, "the room of a second call", must(n.book(`"tag":"final"`)), code)
	})
}

func TestARoomThatHasLostItsTagDoesNotTakeItBack(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		first := must(n.book(`"tag":"final"`))
		second := must(n.codeFor(&table.Table{Origin: table.Origin{Tag: "final"}}, first))
		n.skip(2 * renewEvery)
		n.guest("Ada").readyIn(first)
		same(t, "the tag's room", must(n.book(`"tag":"final"`)), second)
	})
}

// pairing is a tournament's room for Ada and Lin.
func pairing(code string) protocol.Arrangement {
	return protocol.Arrangement{
		Room: code, Tournament: "CUP234", Terms: protocol.Terms{Game: "dice", Clock: 600, Wait: 60},
		Players: []protocol.Player{{ID: "pAda", Name: "Ada"}, {ID: "pLin", Name: "Lin"}}, Withdrawn: make([]bool, 2), Removed: make([]bool, 2),
	}
}

func TestAPairingIsLostByWhoeverWithdrawsOrStaysAway(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		results := func(a protocol.Arrangement) string {
			return gjson.GetBytes(protocol.Encode([]any{must(n.MakePairing(t.Context(), a))}), "0.Results").Raw
		}
		begun, waiting, missed := pairing("AAAAAA"), pairing("BBBBBB"), pairing("CCCCCC")
		same(t, "the results at first", results(begun)+results(waiting)+results(missed), "")
		n.guest("Ada").readyIn(begun.Room)
		n.guest("Lin").readyIn(begun.Room)
		n.guest("Lin").readyIn(missed.Room)
		begun.Withdrawn[0], waiting.Withdrawn[1] = true, true
		same(t, "the results of a withdrawal in a match", results(begun), `["lost","won"]`)
		same(t, "the results of one before it", results(waiting), `["won","lost"]`)
		pass(61 * time.Second)
		same(t, "the results of staying away", results(missed), `["lost","won"]`)

		_, err := n.MakePairing(t.Context(), pairing(n.guest("Sam").create(diceRoom)))
		same(t, "whether another room's code is refused", protocol.RoomNotFound.Is(err), true)
	})
}
