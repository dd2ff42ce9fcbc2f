package hub_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const adminToken = "the-token-of-the-admin"

// admin makes a request with the admin token, which must get this status, and gives the reply.
func (n node) admin(t *testing.T, method, path, body string, status int) gjson.Result {
	t.Helper()
	response, err := n.With("Authorization", "Bearer "+adminToken).Send(method, path, body)
	testbed.Must(t, err)
	same(t, "the status of "+method+" "+path+", with "+response.Body+",", response.Status, status)
	return gjson.Parse(response.Body)
}

func TestAdminRoutesNeedTheToken(t *testing.T) {
	t.Parallel()
	off, on := open(t, hub.Config{}), open(t, hub.Config{AdminToken: adminToken + "\n"})
	for _, path := range []string{"/admin", "/admin/rooms", "/admin/bans/p1", "/admin/nothing"} {
		contains(t, off.admin(t, "GET", path, "", http.StatusNotFound).Raw, "--admin-token")
		same(t, "the status with no token", on.Status(path), http.StatusUnauthorized)
		for _, header := range []string{"Bearer", "Bearer " + adminToken[1:], "Bearer " + adminToken + "x", "Basic " + adminToken, adminToken} {
			same(t, "the status with "+header, on.With("Authorization", header).Status(path), http.StatusUnauthorized)
		}
	}
	contains(t, on.admin(t, "GET", "/admin/nothing", "", http.StatusNotFound).Raw, "nothing to GET")
}

func TestUnsafeAdminTokenIsRefused(t *testing.T) {
	t.Parallel()
	for token, cause := range map[string]string{"hunter2": "too short", strings.Repeat(" ", 20): "too short", "hunter2\n" + adminToken: "line break"} {
		_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), AdminToken: token})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("the token %q gives the error %v", token, err)
		}
		contains(t, err.Error(), "AdminToken", cause)
	}
}
