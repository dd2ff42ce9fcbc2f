package cli

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// serveWith starts a hub as these flags would, and gives a way to run admin commands on it.
func serveWith(t *testing.T, flags string) (site testbed.Site, admin func(line string, exitCode int, says string)) {
	const token = "the-token-of-the-admin"
	cfg := parsed(t, hub.Config{Games: []*games.Game{dice.Game, rps.Game}}, "--admin-token "+token+" --data "+t.TempDir()+" "+flags).hub
	h, err := hub.Open(cfg)
	testbed.Must(t, err)
	server := httptest.NewServer(h)
	t.Cleanup(func() {
		testbed.Must(t, h.Close())
		server.Close()
	})
	return testbed.Site{URL: server.URL}, func(line string, exitCode int, says string) {
		t.Helper()
		wantRun(t, "", append([]string{"admin", "--url", server.URL, "--admin-token", token}, strings.Fields(line)...), exitCode, says)
	}
}

func TestOnlyAFlagThatIsGivenFixesASetting(t *testing.T) {
	_, admin := serveWith(t, "")
	admin("settings name=Club games=rps chat=phrases members-only=yes keep_days=90", 0, ""+
		"name          owner   Club\ngames         owner   rps\nchat          owner   phrases\nmembers_only  owner   true\nkeep_days     owner   90\n")
	for change, says := range map[string]string{"chat": "KEY=VALUE", "colour=red": "the settings are", "keep_days=90d": "whole number", "members_only=": "true or false"} {
		admin("settings "+change, 2, says)
	}

	_, admin = serveWith(t, "--chat on --keep 0 --no-guests=false")
	admin("settings", 0, "games         owner   dice,rps\nchat          flag    on\nmembers_only  flag    false\nkeep_days     flag    0\n")
	admin("settings keep_days=1", 1, "--keep")
}

func TestAnAdminFindsAndRenamesAPlayer(t *testing.T) {
	site, admin := serveWith(t, "")
	id := site.Hello(t, "Rude Word").ID
	admin("search rude w", 0, id+"  -           online  Rude Word\n")
	admin("rename "+id+" Pupil 7", 0, "Renamed "+id)
	admin("search pupil", 0, "Pupil 7\n")
}
