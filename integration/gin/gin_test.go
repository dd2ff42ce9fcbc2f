// Package gin_test mounts a hub in a real Gin router.
package gin_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func router(t *testing.T) http.Handler {
	parlor, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir()})
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, parlor.Close()) })
	gin.SetMode(gin.TestMode)
	router := gin.Default()
	router.Any("/games/*path", gin.WrapH(http.StripPrefix("/games", parlor)))
	return router
}

func serve(t *testing.T, handler http.Handler) testbed.Site {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return testbed.Site{URL: server.URL + "/games"}
}

func TestAMatchIsPlayedUnderGin(t *testing.T) {
	site := serve(t, router(t))
	ada, lin := site.Hello(t, "Ada"), site.Hello(t, "Lin")
	room := ada.Create("dice")
	lin.Join(room).WantOK()
	for _, path := range []string{"/r/" + room, "//r/" + room} {
		if page := site.Get(t, path); !strings.Contains(page, "<title>Dice") || !strings.Contains(page, `<base href="../"`) {
			t.Errorf("%s gives %s", path, page)
		}
	}
	testbed.StartMatch(ada, lin)
	ada.Move(0, "roll").WantOK()
	lin.Resign().WantOK()
	record := site.Get(t, "/api/matches/"+ada.Await("the end", testbed.State.Finished).Match)
	_, err := hub.Verify(strings.NewReader(record), dice.Game)
	testbed.Must(t, err)
}

func TestGinBehindATimeoutRefusesTheHandshake(t *testing.T) {
	_, err := serve(t, http.TimeoutHandler(router(t), time.Minute, "")).Connect(t.Context())
	if !errors.Is(err, testbed.RefusedError(http.StatusInternalServerError)) {
		t.Errorf("the handshake gives %v", err)
	}
}
