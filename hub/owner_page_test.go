package hub_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestTheOwnersPageIsWhereTheAdminAPIIs(t *testing.T) {
	t.Parallel()
	off, on := open(t, hub.Config{}), open(t, hub.Config{AdminToken: adminToken, FrameOrigins: []string{"https://school.example"}})
	for path, base := range map[string]string{"/admin": "./", "/admin/": "../"} {
		contains(t, off.admin(t, "GET", path, "", http.StatusNotFound).Raw, "--admin-token")
		response, err := on.Fetch("GET", path)
		testbed.Must(t, err)
		contains(t, response.Body, `<base href="`+base+`">`, "static/admin.js", "static/admin/page.css")
		lacks(t, response.Body, "main.js")
		lacks(t, response.Body, adminToken)
		contains(t, strings.Join(response.Header.Values("Content-Security-Policy"), ","), "default-src 'self'", "frame-ancestors 'none'")
	}
}

func TestOnlyTheOwnerLoadsTheOwnersScriptsAndTexts(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken})
	// loaded gives the page in German, with the scripts, styles and texts that it names.
	loaded := func(path string) string {
		all := n.Get(t, path+"?lang=de")
		for _, file := range regexp.MustCompile(`"(v/[^"]+)"`).FindAllStringSubmatch(all, -1) {
			all += n.Get(t, "/"+file[1])
		}
		return all
	}
	owners, players := loaded("/admin"), loaded("/")
	for _, own := range []string{"link or admin token", "Verwaltungslink", ".owner-tabs"} {
		same(t, "whether the owner loads "+own, strings.Contains(owners, own), true)
		same(t, "whether a player loads "+own, strings.Contains(players, own), false)
	}
	same(t, "whether a player loads a text that both use", strings.Contains(players, `"Log out":"Abmelden"`), true)
	same(t, "whether the owner's script could open a connection", strings.Contains(owners, "new WebSocket"), false)
}

func TestTheOwnerCanAskForANameAndForTheAgeOfResults(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	lin.Join(ada.Create("dice")).WantOK()
	resignedMatch(ada, lin)
	nameOfAda := func() string {
		return n.admin(t, "GET", "/admin/players/"+ada.ID, "", http.StatusOK).Get("[name,erased]").Raw
	}
	testbed.Eventually(t, "the name", func() bool { return nameOfAda() == `["Ada",false]` })
	same(t, "the age of today's results", n.admin(t, "GET", "/admin/results", "", http.StatusOK).Get("oldest_days").Raw, "0")

	n.admin(t, "DELETE", "/admin/players/"+ada.ID, "", http.StatusNoContent)
	same(t, "the name after an erasure", nameOfAda(), `["",true]`)
	n.admin(t, "GET", "/admin/players/Ada", "", http.StatusBadRequest)
}
