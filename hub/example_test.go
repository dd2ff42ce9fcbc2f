package hub_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
)

// A site mounts Parlor under /games/, and its own log-in says who is playing.
func Example() {
	dir, _ := os.MkdirTemp("", "parlor")
	defer os.RemoveAll(dir)
	members := map[string]hub.Player{"a-session-id": {ID: "member-1", Name: "Ada"}}

	parlor, err := hub.Open(hub.Config{
		Games: []*games.Game{dice.Game},
		Data:  dir,
		Identify: func(r *http.Request) (hub.Player, error) {
			cookie, err := r.Cookie("session")
			if err != nil || members[cookie.Value].ID == "" {
				return hub.Player{}, http.ErrNoCookie
			}
			return members[cookie.Value], nil
		},
	})
	if err != nil {
		log.Panic(err)
	}
	defer parlor.Close()

	mux := http.NewServeMux()
	mux.Handle("/games/", http.StripPrefix("/games", parlor))
	site := httptest.NewServer(mux) // a real site would call http.ListenAndServe
	defer site.Close()

	// This is what the page does in a member's browser.
	ctx, loggedIn := context.Background(), http.Header{"Cookie": {"session=a-session-id"}}
	conn, _, err := websocket.Dial(ctx, site.URL+"/games/ws", &websocket.DialOptions{HTTPHeader: loggedIn})
	if err != nil {
		log.Panic(err)
	}
	defer conn.CloseNow()
	var welcome struct{ Player hub.Player }
	_ = wsjson.Write(ctx, conn, map[string]string{"type": "hello"})
	_ = wsjson.Read(ctx, conn, &welcome)
	fmt.Printf("%+v\n", welcome.Player)
	// Output: {ID:member-1 Name:Ada}
}
