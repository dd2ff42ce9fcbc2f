//go:build integration

package integration

import (
	"errors"
	"net/http"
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
