package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAnAdminsTableHasEveryPageAndNoEscapes(t *testing.T) {
	pages := map[string]string{
		"": `{"rooms":[{"room":"K7QW2M","game":"dice","phase":"playing","spectators":2,
			"seats":[{"id":"p1","name":"A\u001b[2J\tB\n\u009b\u202e"},{"id":"bot1","name":"Computer","bot":true},null]}],"next":"2"}`,
		"2": `{"rooms":[{"room":"XXXXXX","seats":[]}]}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, pages[r.FormValue("cursor")]) }))
	defer server.Close()
	wantRun(t, "", []string{"admin", "rooms", "--url", server.URL, "--admin-token", "any"}, 0, ""+
		"ROOM    GAME  PHASE    SPECTATORS  SEATS\n"+
		"K7QW2M  dice  playing  2           A�[2J�B��� (p1), Computer, -\n"+
		"XXXXXX  ?     stuck    0           \n")
}
