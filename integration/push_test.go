//go:build integration

package integration

import (
	"net/http"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// lookAgainIn is when a node looks again at a player who had the room open.
const lookAgainIn = 200 * time.Millisecond

var hastyPushes = testbed.Waits{"push": time.Second, "push_again": lookAgainIn}

func subscribe(t *testing.T, service *testbed.PushService, node *testbed.Node, player *testbed.Client, language string) *testbed.Browser {
	t.Helper()
	browser := service.Subscribe(node.JSON(t, "/api/push").Get("key").Str)
	reply, err := node.With("Authorization", "Bearer "+player.Token).Send("PUT", "/api/me/push", browser.Subscription(language))
	testbed.Must(t, err)
	wantEqual(t, "the status of a subscription", reply.Status, http.StatusNoContent)
	return browser
}

// onPushingNodes gives two nodes on Redis, or the same one twice.
func onPushingNodes(t *testing.T, test func(t *testing.T, service *testbed.PushService, a, b *testbed.Node)) {
	t.Parallel()
	for store, newStore := range storeFlags {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			service := testbed.StartPushService(t)
			flags := append(newStore(t), "--push-origin", service.URL)
			a := testbed.StartHastyNode(t, hastyPushes, flags...)
			b := a
			if store == "redis" {
				b = testbed.StartHastyNode(t, hastyPushes, flags...)
			}
			test(t, service, a, b)
		})
	}
}

func TestAChallengeAndItsTurnsReachALockedPhoneThroughKills(t *testing.T) {
	onPushingNodes(t, func(t *testing.T, service *testbed.PushService, a, b *testbed.Node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		lin.Join(ada.Create("dice")).WantOK()
		testbed.StartMatch(ada, lin)
		lin.Resign().WantOK()
		ada.Await("the end", testbed.State.Finished)
		ada.Leave().WantOK()
		phone := subscribe(t, service, b, lin, "en")
		lin.Close()
		killAll := func() {
			b.Kill()
			a.Restart()
			if b != a {
				b.Restart()
			}
			ada = ada.Again(a.Site)
		}

		phone.Answer(testbed.Never)
		room := ada.Create("chess", testbed.Fields{"invite": lin.ID, "days": 1})
		phone.Await(testbed.Never, 1)
		phone.Answer(http.StatusInternalServerError)
		killAll() // in the middle of that try
		phone.Await(http.StatusInternalServerError, 1)
		phone.Answer(http.StatusCreated)
		wantEqual(t, "the challenge", phone.Await(http.StatusCreated, 1)[0].Raw,
			`{"type":"invited","room":"`+room+`","title":"Ada challenges you","body":"Chess"}`)

		lin = lin.Again(b.Site)
		lin.Insist("join", testbed.Fields{"room": room}).WantOK()
		ada.Insist("join", testbed.Fields{"room": room}).WantOK()
		testbed.StartMatch(ada, lin)
		ada.Move(0, "e2e4").WantOK()
		outlast(time.Second + 2*lookAgainIn)
		wantEqual(t, "the pushes while Lin has the room open", len(phone.Await(http.StatusCreated, 1)), 1)
		lin.Move(0, "e7e5").WantOK()
		lin.Close()
		ada.Sees("seats.1.online", "")

		phone.Answer(http.StatusBadGateway)
		ada.Move(1, "g1f3").WantOK()
		killAll() // perhaps before the notice is stored
		phone.Answer(http.StatusGone)
		ada.Insist("join", testbed.Fields{"room": room}).WantOK()
		wantEqual(t, "the turn", phone.Await(http.StatusGone, 1)[0].Raw,
			`{"type":"turn","room":"`+room+`","title":"Chess: it is your turn","body":"Ada"}`)
		testbed.Eventually(t, "the subscription to be dropped", func() bool {
			return !a.With("Authorization", "Bearer "+lin.Token).JSON(t, "/api/me/export").Get("push").Exists()
		})
	})
}

func TestATournamentsStartIsPushedToThoseWhoDoNotFollowIt(t *testing.T) {
	onPushingNodes(t, func(t *testing.T, service *testbed.PushService, a, b *testbed.Node) {
		host, ada, lin := a.Hello(t, "Host"), a.Hello(t, "Ada"), b.Hello(t, "Lin")
		code := host.Send("organize", testbed.Fields{"name": "Club night", "game": "dice", "format": "swiss"}).Want("ok").Get("tournament").Str
		at := testbed.Fields{"tournament": code}
		ada.Send("enter", at).WantOK()
		lin.Send("enter", at).WantOK()
		adas, lins := subscribe(t, service, a, ada, "de-CH"), subscribe(t, service, b, lin, "en")
		ada.Close()

		host.Send("begin", at).WantOK()

		wantEqual(t, "the push", adas.Await(http.StatusCreated, 1)[0].Raw,
			`{"type":"starting","tournament":"`+code+`","title":"Dein Turnier hat begonnen","body":"Club night"}`)
		outlast(time.Second + 2*lookAgainIn)
		wantEqual(t, "the pushes to a follower", len(lins.Tries()), 0)
	})
}

func TestTheKeyAndTheSubscriptionsAreInABackupAndInACopy(t *testing.T) {
	t.Parallel()
	service := testbed.StartPushService(t)
	node := testbed.StartNode(t, "--admin-token", ownersToken, "--push-origin", service.URL)
	lin := node.Hello(t, "Lin")
	phone := subscribe(t, service, node, lin, "de")
	dir, redis := restoreFile(t, downloadBackup(t, node)), testbed.StartRedis(t)
	runCopy(t, dir, redis.URL(), 0)

	node = testbed.StartNode(t, "--redis", redis.URL(), "--push-origin", service.URL)
	ada := node.Hello(t, "Ada")
	lin = lin.Again(node.Site)
	lin.Join(ada.Create("chess", testbed.Fields{"days": 1})).WantOK()
	testbed.StartMatch(ada, lin)
	lin.Close()
	ada.Sees("seats.1.online", "")
	ada.Move(0, "e2e4").WantOK()

	wantText(t, phone.Await(http.StatusCreated, 1)[0].Get("title").Str, "Schach")
}
