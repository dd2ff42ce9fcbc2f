package rooms

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/places"
	"github.com/parlor/parlor/internal/protocol"
)

// backEnd keeps each event once, by its id.
type backEnd struct {
	down atomic.Bool

	mu     sync.Mutex
	events []protocol.Event
}

func (n *node) withBackEnd() *backEnd {
	b := &backEnd{}
	n.announce = func(e protocol.Event) error {
		if b.down.Load() {
			return errOutage
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		if !slices.ContainsFunc(b.events, func(known protocol.Event) bool { return known.ID == e.ID }) {
			b.events = append(b.events, e)
		}
		return nil
	}
	n.restart(0)
	return b
}

// heard gives some fields of each event's data.
func (b *backEnd) heard(path string) string {
	pass(0)
	b.mu.Lock()
	defer b.mu.Unlock()
	var all []string
	for _, e := range b.events {
		all = append(all, gjson.GetBytes(e.Data, path).Raw)
	}
	return strings.Join(all, " ")
}

func TestEachTurnOfDaysIsAnnouncedOnce(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		b := n.withBackEnd()
		startTwo(n, n, diceRoom)
		same(t, "the events of a match with a clock", b.heard("players"), "")

		ada, lin, code := startTwo(n, n, diceRoom+`,"days":2`)
		same(t, "the first turn", b.heard("[room,game,deadline]"), fmt.Sprintf(`[%q,"dice",%d]`, code, time.Now().Add(2*day).UnixMilli()))
		ada.move(0, "roll").want("ok")
		lin.move(0, "roll").want("ok")    // in the same millisecond
		for i := range spareEntries + 1 { // until the journal has been cut
			ada.player.Name = fmt.Sprint("Ada ", i)
			ada.join(code).want("ok")
		}
		n.restart(0)
		ada.join(code).want("ok")
		ada.move(1, "roll").want("ok")
		same(t, "the turns", b.heard("players"), `["pAda"] ["pLin"] ["pAda"] ["pLin"]`)
	})
}

func TestOnlyPeopleWhoseDecisionIsNewAreAnnounced(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		b := n.withBackEnd()
		ada, _, _ := startTwo(n, n, rpsRoom+`,"days":1`)
		pass(time.Second)
		ada.move(0, "rock").want("ok")
		same(t, "the turns when both decide at once", b.heard("players"), `["pAda","pLin"]`)

		sam := n.guest("Sam")
		sam.create(diceRoom + `,"days":1,"bots":1`)
		startMatch(sam)
		sam.move(0, "roll").want("ok")
		pass(5 * time.Second)
		same(t, "the turns with the computer", b.heard("players"), `["pAda","pLin"] ["pSam"] ["pSam"]`)
	})
}

func TestWhatANodeDiedBeforeAnnouncingIsAnnouncedWithNobodyThere(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		b := n.withBackEnd()
		ada, lin, code := startTwo(n, n, diceRoom+`,"days":2`)
		dieAfter := func(request func() outcome) {
			pass(time.Minute)
			b.down.Store(true)
			n.store.cannotFile.Store(true)
			request().want("ok")
			n.Close()
			b.down.Store(false)
			n.store.cannotFile.Store(false)
			n.restart(0)
			pass(remindWithin + time.Second)
		}
		dieAfter(func() outcome { return ada.move(0, "roll") })
		same(t, "the turns", b.heard("players"), `["pAda"] ["pLin"]`)

		lin.join(code).want("ok")
		dieAfter(func() outcome { return lin.ask("resign", "") })
		same(t, "the reason", n.reasonOnRecord(lin.latest("state", "match").Str), "resigned")
	})
}

func TestTheHourAfterAnOutageIsAnnounced(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		b := n.withBackEnd()
		startTwo(n, n, diceRoom+`,"days":2`)
		n.restart(9 * day)
		var told atomic.Int64
		n.store.Subscribe(places.Topic, func(news []byte) { told.Store(gjson.GetBytes(news, "deadline").Int()) })
		deadline := time.Now().Add(time.Hour).UnixMilli()
		pass(time.Second)
		same(t, "the turns", b.heard("players"), `["pAda"] ["pAda"]`)
		same(t, "the deadline in the event", strings.Fields(b.heard("deadline"))[1], fmt.Sprint(deadline))
		same(t, "the deadline that followers are told", told.Load(), deadline)
		same(t, "the deadline in Ada's places", n.places("pAda", "0.deadline"), fmt.Sprint(deadline))
	})
}
