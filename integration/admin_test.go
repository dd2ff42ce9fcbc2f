//go:build integration

package integration

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

const clubToken = "the-token-of-the-club"

// administer runs parlor admin with the token in its variable, and gives its output.
func administer(t *testing.T, url string, exitCode int, args ...string) string {
	t.Helper()
	command := exec.Command(testbed.Binary(t), append([]string{"admin"}, args...)...)
	command.Env = append(os.Environ(), "PARLOR_URL="+url, "PARLOR_ADMIN_TOKEN="+clubToken+"\n")
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != exitCode || strings.Contains(string(output), clubToken) {
		t.Fatalf("parlor admin %q exits %d, want %d and no token:\n%s", args, got, exitCode, output)
	}
	return string(output)
}

func TestWhatAnAdminDoesOutlastsAKill(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s storage) {
		node := testbed.StartNode(t, append(s.flags, "--admin-token", clubToken)...)
		ada, lin := node.Hello(t, "Ada"), node.Hello(t, "Lin")
		room := ada.Create("dice")
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		wantText(t, administer(t, node.URL, 0, "rooms"), "ROOM", room)
		wantText(t, administer(t, node.URL+"/", 0, "players"), lin.ID+"  127.0.0.1  Lin\n")

		wantText(t, administer(t, node.URL, 0, "close", strings.ToLower(room[:3]), room[3:]), "Closed room "+room)
		lin.Gets("left", "reason", `"closed"`)
		administer(t, node.URL, 0, "ban", lin.ID, "--hours", "24")
		administer(t, node.URL, 0, "ban", "2001:db8::/64")
		testbed.Eventually(t, "the log to have the ban", func() bool { return strings.Contains(node.Output(), "2001:db8::/64") })
		wantText(t, node.Output(), "an admin closed a room", "an admin banned someone")
		wantEqual(t, "the log has the token", strings.Contains(node.Output(), clubToken), false)

		node.Restart()
		node.Dial(t).Send("hello", testbed.Fields{"name": "Lin", "token": lin.Token}).WantError("forbidden")
		ada.Again(node.Site).Insist("join", testbed.Fields{"room": room}).WantError("room_not_found")
		wantEqual(t, "the status of the record", node.Status("/api/matches/"+ada.State().Match), http.StatusNotFound)
		wantText(t, administer(t, node.URL, 0, "bans"), lin.ID+"  20", "for good")
		wantText(t, administer(t, node.URL, 0, "players"), ada.ID) // once the node that was killed is given up
		administer(t, node.URL, 0, "pardon", lin.ID)
		lin.Again(node.Site)
		administer(t, node.URL, 0, "erase", lin.ID)
	})
}

func TestANodeWithNoTokenFollowsTheAdmin(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	desk, other := testbed.StartNode(t, "--redis", redis.URL(), "--admin-token", clubToken), testbed.StartNode(t, "--redis", redis.URL())
	ada := other.Hello(t, "Ada")
	testbed.Eventually(t, "the list to have Ada", func() bool { return strings.Contains(administer(t, desk.URL, 0, "players"), ada.ID) })
	administer(t, desk.URL, 0, "ban", ada.ID)
	wantEqual(t, "the close code", ada.CloseCode(), 1008)
	wantText(t, administer(t, other.URL, 1, "rooms"), "has no admin API")
}

func TestTheAdminCommandSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t, "--admin-token", clubToken)
	for line, want := range map[string]struct {
		exitCode int
		says     string
	}{
		"--help":                               {0, "--hours=N"},
		"rooms --admin-token wrong":            {1, "not this server's admin token"},
		"rooms --admin-token=":                 {2, "give the server's admin token"},
		"rooms --url " + node.Addr:             {2, "must start with http://"},
		"rooms --url " + node.URL + "/nowhere": {1, "change --url"},
		"erase p1 --url " + node.URL + "/a//b": {1, "redirects"},
		"--url= --addr " + node.Addr + " bans": {0, "WHO"},
		"close " + node.URL + "/r/k7qw2m":      {1, "there is no room K7QW2M"},
		"ban":                                  {2, "takes a player's id or an address"},
		"ban p1 24":                            {2, "takes a player's id or an address"},
		"ban p1 --hours NaN":                   {2, "--hours: write a number above 0"},
		"pardon p1 --hours 2":                  {2, "only ban takes --hours"},
		"ban Nora":                             {1, "not the id of a player"},
		"erase Nora":                           {1, "not the id of a player"},
		"ban 10.0.0.0/8":                       {1, "is a range"},
		"rooms " + clubToken:                   {2, "takes only flags"},
		clubToken:                              {2, "the commands of admin are"},
	} {
		wantText(t, administer(t, node.URL, want.exitCode, strings.Fields(line)...), want.says)
	}
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	wantText(t, administer(t, hangsUp.URL, 1, "rooms"), "no answer from "+hangsUp.URL)
}
