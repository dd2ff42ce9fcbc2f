package rooms

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

const invitingLin = diceRoom + `,"invite":"pLin"`

// club makes members of these people, and restarts the node so that it knows.
func (n *node) club(names ...string) (guests []*guest) {
	list := must(members.Open(n.store.Store))
	for _, name := range names {
		must(list.Admit("p"+name, name))
		guests = append(guests, n.guest(name))
	}
	n.restart(0)
	return guests
}

func (g *guest) quit(code string) outcome { return g.outcome(g.n.Quit(code, g.player)) }

func (g *guest) place(code string) protocol.Place {
	place, _, err := g.n.Place(g.n.t.Context(), code, g.player.ID)
	testbed.Must(g.n.t, err)
	return place
}

// pager keeps each notice once.
type pager struct {
	down atomic.Bool

	mu      sync.Mutex
	notices []protocol.Notice
}

func (p *pager) notify(notice protocol.Notice) error {
	if p.down.Load() {
		return errOutage
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.ContainsFunc(p.notices, func(known protocol.Notice) bool { return known.Room == notice.Room && known.ID == notice.ID }) {
		p.notices = append(p.notices, notice)
	}
	return nil
}

func (p *pager) heard() string {
	pass(0)
	p.mu.Lock()
	defer p.mu.Unlock()
	var all []string
	for _, notice := range p.notices {
		all = append(all, fmt.Sprint(notice.Type, notice.Players))
	}
	return strings.Join(all, " ")
}

func TestAChallengeWaitsThroughRestartsForAsLongAsItsRoom(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]
		live, slow := ada.create(invitingLin), ada.create(invitingLin+`,"days":3`)
		n.skip(day - time.Hour)
		same(t, "the live clock", string(lin.place(live).Clock), `{"clock":60}`)
		same(t, "the rooms in a welcome", len(must(n.seated("pLin"))), 0)
		n.skip(13 * day)
		same(t, "whether each still waits", fmt.Sprint(lin.place(live).Invited, lin.place(slow).Invited), "false true")
		lin.join(live).want("room_not_found")
		lin.join(slow).want("ok")
	})
}

func TestARefusalHoldsForADayThroughARestart(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]
		lin.quit(ada.create(invitingLin)).want("ok")
		n.restart(day - time.Minute)
		ada.tryCreate(invitingLin).want("forbidden")
		lin.create(diceRoom + `,"invite":"pAda"`)
		pass(time.Minute)
		ada.tryCreate(invitingLin).want("ok")
	})
}

func TestWithdrawingDoesNotLiftTheLimitOnChallengesInAnHour(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		club := n.club("Ada", "Lin", "Bo", "Cy", "Di", "Ed", "Flo")
		ada := club[0]
		inviting := func(g *guest) string { return diceRoom + `,"invite":"` + g.player.ID + `"` }
		for _, other := range club[1:6] {
			for range 20 {
				ada.quit(ada.create(inviting(other))).want("ok")
			}
			ada.tryCreate(inviting(other)).want("rate_limited")
		}
		ada.tryCreate(inviting(club[6])).want("rate_limited")
		pass(time.Hour)
		ada.tryCreate(invitingLin).want("ok")
	})
}

func TestChallengesUseUpNoneOfTheInvitedPlayersRooms(t *testing.T) {
	scene(t, func(_ *testing.T, n *node) {
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]
		first, _, _ := ada.create(invitingLin), ada.create(invitingLin), ada.create(invitingLin)
		own, _, _ := lin.create(diceRoom), lin.create(diceRoom), lin.create(diceRoom)
		lin.join(first).want("too_many_rooms")
		lin.join(own).want("ok")
		lin.quit(own).want("ok")
		lin.join(first).want("ok")
	})
}

func TestNoticesCallWhoeverARoomWaitsFor(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		p := &pager{}
		n.notify = p.notify
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]

		p.down.Store(true)
		code := ada.create(invitingLin + `,"days":2`)
		ada.ask("ready", "").want("ok")
		ada.visit.End()
		pass(time.Minute)
		p.down.Store(false)
		pass(time.Second)
		lin.join(code).want("ok")
		same(t, "the notices of a challenge of days", p.heard(), "invited[pLin]")
		startMatch(lin)
		ada.join(code).want("ok")
		ada.move(0, "roll").want("ok")
		same(t, "the notices of its turns", p.heard(), "invited[pLin] turn[pAda] turn[pLin]")

		p.notices = nil
		code = ada.create(invitingLin)
		ada.visit.End()
		lin.join(code).want("ok")
		lin.ask("ready", "").want("ok")
		lin.seesNow("phase", waiting)
		same(t, "whether Ada is called", ada.place(code).YourTurn, true)
		ada.join(code).want("ok")
		startMatch(ada)
		ada.move(0, "roll").want("ok")
		same(t, "the notices under a live clock", p.heard(), "invited[pLin] turn[pAda]")
	})
}

func TestAChallengeGoesWithItsChallengersBan(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]
		code := ada.create(invitingLin)
		n.banned.Store("pAda", true)
		same(t, "Lin's places", len(must(n.Places(t.Context(), "pLin"))), 0)
		lin.join(code).want("room_not_found")
		lin.tryCreate(diceRoom + `,"invite":"pAda"`).want("forbidden")
	})
}

func TestAnErasureTakesEitherNameOutOfAChallenge(t *testing.T) {
	for _, name := range []string{"Ada", "Lin"} {
		scene(t, func(t *testing.T, n *node) {
			club := n.club("Ada", "Lin")
			ada, lin := club[0], club[1]
			open, refused := ada.create(invitingLin), ada.create(invitingLin)
			lin.quit(refused).want("ok")
			n.erase("p" + name)
			same(t, "whether the rooms have "+name, fmt.Sprint(n.stores(open, name), n.stores(refused, name)), "false false")
			same(t, "Lin's places", len(must(n.Places(t.Context(), "pLin"))), 0)
		})
	}
}

func TestNoChallengeIsMadeOrDeclinedUnchecked(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		club := n.club("Ada", "Lin")
		ada, lin := club[0], club[1]
		code := ada.create(invitingLin)
		n.store.down.Store(true)
		ada.tryCreate(invitingLin).want("unavailable")
		lin.quit(code).want("unavailable")
		n.store.down.Store(false)
		pass(time.Second)
		same(t, "whether it still waits", lin.place(code).Invited, true)
	})
}

func TestAChallengesNoticeOutlivesTheNodeThatCouldNotStoreIt(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		p := &pager{}
		n.notify = p.notify
		ada := n.club("Ada", "Lin")[0]
		p.down.Store(true)
		ada.create(invitingLin)
		n.restart(time.Second)
		p.down.Store(false)
		pass(remindWithin)
		same(t, "the notices", p.heard(), "invited[pLin]")
	})
}
