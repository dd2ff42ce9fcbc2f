package hub_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestWebhooksTellOfTurnsAndEnds(t *testing.T) {
	t.Parallel()
	receiver := testbed.StartReceiver(t)
	n := open(t, hub.Config{WebhookURL: " " + receiver.URL + "\n", WebhookSecret: testbed.WebhookSecret + "\n"})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	began := time.Now()
	room := n.arrange(t, hub.Arrangement{Game: "dice", Players: seats(ada, lin), Clock: &games.Clock{Days: 2}, Tag: "final"}, ada, lin)
	testbed.StartMatch(ada, lin)
	turn := receiver.Await("turn.started", 1)[0]
	same(t, "the turn", turn.Get("data.[room,game,tag,players]").Raw, fmt.Sprintf(`[%q,"dice","final",[%q]]`, room, ada.ID))
	same(t, "its time", time.UnixMilli(turn.Get("data.deadline").Int()).Sub(turn.Get("timestamp").Time()), 48*time.Hour)
	same(t, "the days since it began", turn.Get("timestamp").Time().Sub(began).Round(24*time.Hour), time.Duration(0))

	ada.Resign().WantOK()
	same(t, "the end", receiver.Await("match.ended", 1)[0].Get("data").Raw, fmt.Sprintf(
		`{"match":%q,"room":%q,"game":"dice","tag":"final","seats":[{"id":%q,"name":"Ada"},{"id":%q,"name":"Lin"}],"results":["lost","won"],"reason":"resigned"}`,
		ada.State().Match, room, ada.ID, lin.ID))
}

func TestAWebhookThatFailsIsLoggedWithoutItsSecrets(t *testing.T) {
	t.Parallel()
	receiver := testbed.StartReceiver(t)
	url := strings.Replace(receiver.URL, "//", "//hunter2:hunter2@", 1) + "/hunter2?key=hunter2"
	n := open(t, hub.Config{WebhookURL: url, WebhookSecret: testbed.WebhookSecret})
	receiver.Answer(http.StatusFound)
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	lin.Join(ada.Create("dice", fields{"clock": 0})).WantOK()
	resignedMatch(ada, lin)
	testbed.Eventually(t, "a redirect to count as a failure", func() bool { return n.log.count("it answered 302") > 0 })
	receiver.Close()
	testbed.Eventually(t, "a failure to connect", func() bool { return n.log.count("dial tcp") > 0 })
	same(t, "the secrets in the log", n.log.count("hunter2")+n.log.count(testbed.WebhookSecret[6:]), 0)
}

func TestOnEndIsToldAgainAfterAnErrorOrAPanicWhileAWebhookHangs(t *testing.T) {
	t.Parallel()
	receiver, told := testbed.StartReceiver(t), make(chan hub.Ending, 8)
	receiver.Answer(testbed.Never)
	var tries atomic.Int32
	n := open(t, hub.Config{WebhookURL: receiver.URL, WebhookSecret: testbed.WebhookSecret, OnEnd: func(_ context.Context, e hub.Ending) error {
		switch tries.Add(1) {
		case 1:
			return errors.New("the site's database is down")
		case 2:
			panic("a bug in the site")
		}
		told <- e
		return nil
	}})
	ada := n.Hello(t, "Ada")
	room := ada.Create("dice", fields{"bots": 1, "days": 1})
	testbed.StartMatch(ada)
	ada.Resign().WantOK()
	testbed.Eventually(t, "the third try", func() bool { return len(told) > 0 })
	same(t, "the ending", <-told, hub.Ending{
		Match: ada.State().Match, Room: room, Game: "dice", Seats: append(seats(ada), hub.Seat{ID: "bot1", Name: "Computer", Bot: true}),
		Results: []games.Result{games.Lost, games.Won}, Reason: "resigned",
	})
	testbed.Eventually(t, "both failures in the log", func() bool { return n.log.count("database is down")+n.log.count("a bug in the site") == 2 })
}

func TestUnfitWebhookSettingsAreRefused(t *testing.T) {
	t.Parallel()
	const url, secret = "http://127.0.0.1/hunter2", testbed.WebhookSecret
	for _, c := range []struct{ url, secret, field, cause string }{
		{"", secret, "WebhookURL", "http or https"},
		{"127.0.0.1/hunter2", secret, "WebhookURL", "http or https"},
		{"http://me:hunter2%@127.0.0.1", secret, "WebhookURL", "http or https"},
		{"http://127.0.0.1:99999/hunter2", secret, "WebhookURL", "port"},
		{url, "", "WebhookSecret", "starts with whsec_"},
		{url, strings.Repeat("hunter2", 8), "WebhookSecret", "starts with whsec_"},
		{url, "whsec_hunter2!", "WebhookSecret", "base64"},
		{url, "whsec_hunter2=", "WebhookSecret", "too short"},
	} {
		_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), WebhookURL: c.url, WebhookSecret: c.secret})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("%+v gives the error %v", c, err)
		}
		contains(t, err.Error(), c.field, c.cause)
	}
}
