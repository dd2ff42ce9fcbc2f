package hub_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const wrongCode = "K7QW2M"

func watchAsNewcomer(t *testing.T, n node, room string) testbed.Reply {
	t.Helper()
	newcomer := n.Hello(t, "Max")
	defer newcomer.Close()
	return newcomer.Watch(room)
}

func TestThreeHundredPeopleAtOneAddressMeetNoLimit(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	var pupils []*testbed.Client
	for i := range 300 {
		for range 19 { // the most that a first visit asks for
			n.Get(t, "/static/icon.svg")
		}
		pupil := n.Hello(t, fmt.Sprint("Pupil ", i))
		pupil.Again(n.Site)
		pupil.Join(wrongCode).WantError("room_not_found")
		pupil.Queue("dice").WantOK()
		if pupils = append(pupils, pupil); i%2 == 1 {
			for _, paired := range pupils[i-1:] {
				paired.Await("a room", func(s testbed.State) bool { return s.Room != "" })
			}
			testbed.StartMatch(pupils[i-1:]...)
			pupil.Chat("hello").WantOK()
		}
	}
	same(t, "the limits met", n.log.count("a limit refused"), 0)
}

func TestAnAddressesConnectionsFollowItsPeopleUnlessTheyAreSet(t *testing.T) {
	t.Parallel()
	for limits, want := range map[hub.Limits]int{
		{PeoplePerAddress: 1}: 4, {PeoplePerAddress: 2}: 8, {PeoplePerAddress: -1}: 10,
		{PeoplePerAddress: 1, ConnsPerIP: 6}: 6, {PeoplePerAddress: 1, ConnsPerIP: -1}: 10, {PeoplePerAddress: -1, ConnsPerIP: 3}: 3,
	} {
		n, admitted := open(t, hub.Config{Limits: limits}), 0
		for admitted < 10 && handshake(t, n.Site) == 101 {
			admitted++
		}
		same(t, fmt.Sprintf("the connections of ten let in with %+v", limits), admitted, want)
	}
}

func TestWrongCodesLockOutOnlyTheirSender(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{Rate: 100_000, PeoplePerAddress: 3}})
	ada, kim := n.Hello(t, "Ada"), n.Hello(t, "Kim")
	room, own := ada.Create("dice"), kim.Create("dice")
	for range 60 { // as when a wrong link is opened
		n.Get(t, "/r/"+wrongCode)
		kim.Join(wrongCode)
	}
	same(t, "whether links still preview", strings.Contains(n.Get(t, "/r/"+room), "<title>Dice"), false)
	kim.Again(n.Site).Join(room).WantError("rate_limited") // or the refusals would tell which codes are right
	kim.Join(own).WantOK()

	lin := n.Hello(t, "Lin")
	lin.Join(wrongCode).WantError("room_not_found")
	lin.Join(room).WantOK()
}
