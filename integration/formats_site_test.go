//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

const siteSecret = "the secret with which the site signs"

// savedSite says what the fixture holds of accounts, arranged matches and bans.
type savedSite struct {
	Finished string // a match
	Running  string // a room
}

// logIn gives a member whose id has a character that keys must escape.
func logIn(t *testing.T, node *testbed.Node) *testbed.Client {
	t.Helper()
	claims := jwt.MapClaims{"sub": "club/17", "name": "Ada", "exp": time.Now().Add(time.Hour).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(siteSecret))
	testbed.Must(t, err)
	return node.Dial(t).Greet(testbed.Fields{"auth": token})
}

func saveSite(t *testing.T, node *testbed.Node) savedSite {
	t.Helper()
	ada := logIn(t, node)
	begin := func(tag string) string {
		reply, err := node.With("Authorization", "Bearer "+clubToken).Send(http.MethodPost, "/admin/rooms",
			fmt.Sprintf(`{"game":"dice","players":[{"id":%q,"name":"Ada"},"bot"],"days":3,"tag":%q}`, ada.ID, tag))
		testbed.Must(t, err)
		room := gjson.Get(reply.Body, "room").Str
		ada.Join(room).WantOK()
		testbed.StartMatch(ada)
		return room
	}
	begin("first leg")
	ada.Resign().WantOK()
	saved := savedSite{Finished: ada.Await("the end", testbed.State.Finished).Match, Running: begin("second leg")}
	administer(t, node.URL, 0, "ban", "u:club/42")
	administer(t, node.URL, 0, "ban", "203.0.113.7")
	return saved
}

func openSite(t *testing.T, node *testbed.Node, saved savedSite) {
	t.Helper()
	wantText(t, administer(t, node.URL, 0, "bans"), "u:club/42", "203.0.113.7")
	wantEqual(t, "who played", node.JSON(t, "/api/matches/"+saved.Finished).Get("seats.0.id").Str, "u:club/17")

	ada := logIn(t, node)
	wantText(t, ada.Welcome.Get("rooms").Raw, saved.Running)
	ada.Insist("join", testbed.Fields{"room": saved.Running}).WantOK()
	wantEqual(t, "the arranged match", ada.Await("the match", testbed.State.Playing).Get("[arranged,days]").Raw, `[true,3]`)
	ada.Insist("move", testbed.Fields{"n": 0, "move": "roll"}).WantOK()
}
