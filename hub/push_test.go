package hub_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// callPush sends a body to /api/me/push as a player.
func (n node) callPush(t *testing.T, player *testbed.Client, method, body string) testbed.Response {
	t.Helper()
	reply, err := n.With("Authorization", "Bearer "+player.Token).Send(method, "/api/me/push", body)
	testbed.Must(t, err)
	return reply
}

func (n node) subscriptionsOf(t *testing.T, player *testbed.Client) string {
	t.Helper()
	return n.With("Authorization", "Bearer "+player.Token).JSON(t, "/api/me/export").Get("push.#.language").Raw
}

func TestASubscriptionThatCouldGetNoPushIsRefused(t *testing.T) {
	t.Parallel()
	service, other := testbed.StartPushService(t), testbed.StartPushService(t)
	n := open(t, hub.Config{PushOrigins: []string{service.URL}})
	ada, browser := n.Hello(t, "Ada"), service.Subscribe("")
	good := browser.Subscription("de")
	with := func(field, value string) string { return strings.Replace(good, gjson.Get(good, field).Str, value, 1) }
	for body, fault := range map[string]string{
		"":                                   "endpoint",
		"[]":                                 "one JSON object",
		`{"keys":1}`:                         "must be a push subscription",
		other.Subscribe("").Subscription(""): "--push-origin",
		with("endpoint", browser.Endpoint+strings.Repeat("a", 2048)): "at most 2048 bytes",
		with("keys.p256dh", "B"+strings.Repeat("A", 86)):             "keys.p256dh",
		with("keys.auth", "c2hvcnQ"):                                 "keys.auth",
		with("keys.auth", strings.Repeat("!", 22)):                   "keys.auth",
		browser.Subscription(strings.Repeat("a", 36)):                "language",
	} {
		reply := n.callPush(t, ada, "PUT", body)
		same(t, "the status for "+fault, reply.Status, http.StatusBadRequest)
		contains(t, reply.Body, fault)
	}
	nobodys, err := n.Send("PUT", "/api/me/push", good)
	testbed.Must(t, err)
	same(t, "the status with no player", nobodys.Status, http.StatusUnauthorized)
	same(t, "the subscriptions", n.subscriptionsOf(t, ada), "")
}

func TestAPlayerDropsOneSubscriptionOrIsErasedWithAll(t *testing.T) {
	t.Parallel()
	service := testbed.StartPushService(t)
	n := open(t, hub.Config{PushOrigins: []string{service.URL}})
	ada, phone, laptop := n.Hello(t, "Ada"), service.Subscribe(""), service.Subscribe("")
	for _, body := range []string{phone.Subscription("en"), phone.Subscription("de"), laptop.Subscription("es")} {
		same(t, "the status", n.callPush(t, ada, "PUT", body).Status, http.StatusNoContent)
	}
	same(t, "the subscriptions", n.subscriptionsOf(t, ada), `["de","es"]`)
	same(t, "the status", n.callPush(t, ada, "DELETE", phone.Subscription("")).Status, http.StatusNoContent)
	same(t, "the subscriptions", n.subscriptionsOf(t, ada), `["es"]`)

	_, err := n.With("Authorization", "Bearer "+ada.Token).Fetch("DELETE", "/api/me")
	testbed.Must(t, err)
	same(t, "the subscriptions after an erasure", n.subscriptionsOf(t, ada), "")
}

func TestAPushOriginThatIsNoneKeepsAHubFromOpening(t *testing.T) {
	t.Parallel()
	_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), PushOrigins: []string{"push.example.com"}})
	if blamed, ok := errors.AsType[*hub.ConfigError](err); !ok || blamed.Field != "PushOrigins" {
		t.Errorf("the error is %v", err)
	}
}

func TestADeviceThatIsShutOutGetsNoPush(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		isGuest            bool
		method, path, body string
	}{
		"a new key":        {false, "POST", "/admin/members/ID/key", ""},
		"a removal":        {false, "DELETE", "/admin/members/ID", ""},
		"a ban":            {false, "PUT", "/admin/bans/ID", ""},
		"a guest's card":   {true, "PUT", "/admin/members/ID", `{"name":"Lin"}`},
		"for members only": {true, "PATCH", "/admin/settings", `{"members_only":true}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			service := testbed.StartPushService(t)
			n := open(t, hub.Config{AdminToken: adminToken, PushOrigins: []string{service.URL}})
			cards := n.addMembers(t, "Host", "Ada", "Sam")
			host, ada, other := n.withKey(t, cards[0].Key), n.withKey(t, cards[1].Key), n.Hello(t, "Lin")
			if !c.isGuest {
				other = n.withKey(t, cards[2].Key)
				other.Token = cards[2].Key
			}
			ada.Token = cards[1].Key
			cup := fields{"tournament": host.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str}
			enter := func(player *testbed.Client) *testbed.Browser {
				phone := service.Subscribe(n.JSON(t, "/api/push").Get("key").Str)
				same(t, "the status", n.callPush(t, player, "PUT", phone.Subscription("")).Status, http.StatusNoContent)
				player.Send("enter", cup).WantOK()
				player.Send("follow", fields{"on": false}).WantOK()
				return phone
			}
			lost, kept := enter(other), enter(ada)
			reply, err := n.bearing(adminToken).Send(c.method, strings.Replace(c.path, "ID", other.ID, 1), c.body)
			testbed.Must(t, err)
			same(t, "whether the owner's request was granted", reply.Status < http.StatusMultipleChoices, true)

			host.Send("begin", cup).WantOK()
			kept.Await(http.StatusCreated, 1)
			// Both pushes were due together, so a later one shows that the other has had its time.
			host.Send("create", fields{"game": "dice", "invite": ada.ID}).WantOK()
			kept.Await(http.StatusCreated, 2)
			same(t, "the pushes to the device that is shut out", len(lost.Tries()), 0)
		})
	}
}
