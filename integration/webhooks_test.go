//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

func TestAnArrangedMatchsWebhookOutlivesItsNodeAndItsReceiver(t *testing.T) {
	t.Parallel()
	const token = "the-token-of-the-admin"
	for store, newStore := range storeFlags {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			receiver := testbed.StartReceiver(t)
			flags := append(newStore(t), "--admin-token", token, "--webhook-url", receiver.URL, "--webhook-secret", testbed.WebhookSecret)
			node := testbed.StartNode(t, flags...)
			ada := node.Hello(t, "Ada")
			arrange := func() (room string) {
				testbed.Eventually(t, "the store to take the arrangement", func() bool {
					reply, _ := node.With("Authorization", "Bearer "+token).Send("POST", "/admin/rooms",
						fmt.Sprintf(`{"game":"dice","players":[{"id":%q,"name":"Ada"},"bot"],"days":1,"tag":"final"}`, ada.ID))
					room = gjson.Get(reply.Body, "room").Str
					return room != ""
				})
				return room
			}
			room := arrange()
			receiver.Answer(testbed.Never)
			ada.Insist("join", testbed.Fields{"room": room}).WantOK()
			testbed.StartMatch(ada)
			ada.Resign().WantOK()
			first := receiver.Await("match.ended", 1)[0]
			wantEqual(t, "the event", first.Get("data.[room,tag,results]").Raw, `["`+room+`","final",["lost","won"]]`)

			node.Kill() // in the middle of that try
			receiver.Answer(http.StatusInternalServerError)
			node = testbed.StartNode(t, flags...)
			second := receiver.Await("match.ended", 1)[0]
			receiver.Answer(http.StatusOK)
			for _, try := range []testbed.Webhook{second, receiver.Await("match.ended", 1)[0]} {
				wantEqual(t, "a later try", try.ID+try.Raw, first.ID+first.Raw)
			}
			wantEqual(t, "the tag's room", arrange(), room)
		})
	}
}
