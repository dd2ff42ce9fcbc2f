package cli

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/toys"
)

func TestOnlyTheOwnerCanVerifyASealedMatch(t *testing.T) {
	const token = "the token of this test's admin"
	cfg := hub.Config{Games: []*games.Game{toys.Riddle}, Data: t.TempDir(), AdminToken: token}
	node, err := hub.Open(cfg)
	testbed.Must(t, err)
	server := httptest.NewServer(node)
	t.Cleanup(func() {
		testbed.Must(t, node.Close())
		server.Close()
	})
	site := testbed.Site{URL: server.URL}
	ada, lin := site.Hello(t, "Ada"), site.Hello(t, "Lin")
	lin.Join(ada.Create("riddle", testbed.Fields{"public": true, "options": testbed.Fields{"answer": "an orange"}})).WantOK()
	testbed.StartMatch(ada, lin)
	lin.Resign().WantOK()
	match := ada.Sees("phase", `"finished"`).Match

	for _, path := range []string{"/api/matches/" + match, "/api/matches/" + match + "/views", "/m/" + match, "/api/players/" + lin.ID + "/matches", "/api/me/export"} {
		if body := site.With("Authorization", "Bearer "+lin.Token).Get(t, path); strings.Contains(body, "orange") || strings.Contains(body, `"seed"`) {
			t.Errorf("%s has a secret: %s", path, body)
		}
	}
	wantRun(t, "", []string{"verify", server.URL + "/m/" + match}, 2, "nothing was checked, since the record is sealed")

	fetch := func(match, token string) []string {
		return []string{"admin", "record", match, "--url", server.URL, "--admin-token", token}
	}
	wantRun(t, "", fetch(match, "wrong"), 1, "--admin-token")
	wantRun(t, "", fetch("none", token), 1, "no finished match")
	wantRun(t, "", fetch("../bans", token), 2, "neither a match's id")
	var whole, account strings.Builder
	run(t.Context(), cfg, fetch(server.URL+"/m/"+match, token), nil, &whole, &whole)
	if code := run(t.Context(), cfg, []string{"verify", "-"}, strings.NewReader(whole.String()), &account, &account); code != 0 || !strings.Contains(whole.String(), "an orange") {
		t.Errorf("verify exits %d and says %s of %s", code, &account, &whole)
	}
}
