//go:build integration

package integration

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

type startProxy func(t testing.TB, prefix string, first, second *testbed.Node) testbed.Site

func behindEachProxy(t *testing.T, test func(t *testing.T, start startProxy)) {
	t.Parallel()
	for name, start := range map[string]startProxy{"nginx": testbed.StartNginx, "Caddy": testbed.StartCaddy} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, start)
		})
	}
}

func TestMatchGoesOnBehindAProxyWhenEitherNodeDies(t *testing.T) {
	behindEachProxy(t, func(t *testing.T, start startProxy) {
		nodes := startNodes(t, 2, testbed.StartRedis(t).URL(), "--trusted-proxy", "127.0.0.1/32")
		site := start(t, "", nodes[0], nodes[1])
		browser := site.With("Origin", site.URL)
		tb := quickTable(t, browser, browser).play(3)

		nodes[0].Kill()
		tb.returnTo(browser).play(3)
		nodes[0].Restart()
		nodes[1].Stop()
		testbed.Eventually(t, "the proxy to take the node back", func() bool { return site.Status("/readyz") == http.StatusOK })
		tb.returnTo(browser).finish(browser)
	})
}

func TestSiteWorksUnderAProxysPath(t *testing.T) {
	behindEachProxy(t, func(t *testing.T, start startProxy) {
		node := testbed.StartNode(t, "--trusted-proxy", "127.0.0.1/32")
		site := start(t, "/games", node, node)
		browser := site.With("Origin", strings.TrimSuffix(site.URL, "/games"))
		tb := startTable(t, browser, browser, 0)
		tb.finish(browser)

		wantText(t, site.Get(t, ""), `<base href="./"`)
		invite := site.Get(t, "/r/"+tb.room)
		wantText(t, invite, `<base href="../"`)
		files := regexp.MustCompile(`<(?:script|link) [^>]*(?:src|href)="([^"]+)"`).FindAllStringSubmatch(invite, -1)
		if len(files) == 0 {
			t.Fatalf("the page loads nothing:\n%s", invite)
		}
		for _, file := range files {
			wantEqual(t, file[1]+" is relative", strings.HasPrefix(file[1], "/"), false)
			site.Get(t, "/"+file[1])
		}
		wantRefused(t, site.With("Origin", "https://elsewhere.example"), http.StatusForbidden)
	})
}

func TestAnIDWithSlashesReachesTheNodeWhole(t *testing.T) {
	behindEachProxy(t, func(t *testing.T, start startProxy) {
		node := testbed.StartNode(t, "--admin-token", clubToken, "--jwt-secret", strings.Repeat("s", 32))
		for prefix, id := range map[string]string{"": "u:https://id.example/a%41?b#c", "/games": "u:club//42/"} {
			admin := start(t, prefix, node, node).With("Authorization", "Bearer "+clubToken)
			for method, route := range map[string]string{http.MethodPut: "/admin/bans/", http.MethodDelete: "/admin/players/"} {
				response, err := admin.Fetch(method, route+url.PathEscape(id))
				testbed.Must(t, err)
				wantEqual(t, "the status of "+route, response.Status, http.StatusNoContent)
			}
			wantText(t, admin.Get(t, "/admin/bans"), `"who":"`+id+`"`)
			wantText(t, node.Output(), `"player":"`+id+`"`)
		}
	})
}

// The test's nginx is one process, which Debian's settings would fill at about 380 players.
func TestNginxHoldsMorePlayersThanItsUsualSettingsAllow(t *testing.T) {
	t.Parallel()
	node := testbed.StartNode(t, "--rate", "0")
	site := testbed.StartNginx(t, "", node, node)
	for range 450 {
		site.Hello(t, "Ada")
	}
}

func wantRefused(t *testing.T, site testbed.Site, status int) {
	t.Helper()
	conn, err := site.Connect(t.Context())
	if err == nil {
		conn.Close()
	}
	if !errors.Is(err, testbed.RefusedError(status)) {
		t.Errorf("the handshake gave %v, want %d", err, status)
	}
}
