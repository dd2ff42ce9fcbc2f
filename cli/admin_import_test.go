package cli

import (
	"net/http/httptest"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAListIsShownBeforeItIsSaved(t *testing.T) {
	const token = "the-token-of-the-club"
	node, err := hub.Open(hub.Config{Games: catalog, Data: t.TempDir(), AdminToken: token})
	testbed.Must(t, err)
	defer node.Close()
	server := httptest.NewServer(node)
	defer server.Close()
	command := func(args ...string) []string {
		return append([]string{"admin", "--url", server.URL, "--admin-token", token, "import-members"}, args...)
	}

	const list = "Nr;Name;Vorname\n1;Müller;Anna\n"
	wantRun(t, list, command("-"), 0, "LINE  NAME\n2     Anna Müller\nNothing is saved yet")
	wantRun(t, list, command("-", "--columns=3", "--heading=false"), 0, "1     Vorname\n2     Anna\n")
	wantRun(t, list, command("-", "--save"), 0, "  Anna Müller\n")
	wantRun(t, list, command("-", "--save"), 0, "Everyone in the list is a member already.")

	const long = "Alexandra Schmidt-Hohenberg\nAlexandra Schmidt-Hohenbach\n"
	wantRun(t, long, command("-", "--save"), 1, "lines 1 and 2 would be the same once cut short")
	wantRun(t, "Ada\nada", command("-"), 0, "line 2: ada is on line 1 too")
	wantRun(t, "Name\n", command("-", "--save"), 1, "no name was found")
	wantRun(t, "", command("no-such.csv"), 1, "no-such.csv")
}
