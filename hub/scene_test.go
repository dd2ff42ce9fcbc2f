package hub_test

import (
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/rps"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type fields = testbed.Fields

var unlimited = hub.Limits{Rate: -1}

// node is a hub behind a real listener.
type node struct {
	testbed.Site
	hub *hub.Hub
	log *logBook
}

// open starts a node, with some games and a directory unless cfg has others.
func open(t *testing.T, cfg hub.Config) node {
	t.Helper()
	n := node{log: &logBook{}}
	if cfg.Games == nil {
		cfg.Games = []*games.Game{dice.Game, rps.Game, blackjack.Game, chess.Game}
	}
	if cfg.Data == "" {
		cfg.Data = t.TempDir()
	}
	cfg.Log = new(zerolog.New(n.log))
	var err error
	n.hub, err = hub.Open(cfg)
	testbed.Must(t, err)
	server := httptest.NewUnstartedServer(n.hub)
	server.Listener = n.hub.Guard(server.Listener)
	server.Start()
	t.Cleanup(func() {
		testbed.Must(t, n.hub.Close())
		server.Close()
	})
	n.URL = server.URL
	return n
}

// deployments has each way to run a server, as two nodes that may be the same.
// The tag integration adds Redis.
var deployments = map[string]func(*testing.T) (a, b node){
	"embedded": func(t *testing.T) (a, b node) {
		only := open(t, hub.Config{Limits: unlimited, AdminToken: adminToken, JWT: hub.JWT{Secret: jwtSecret}})
		return only, only
	},
}

func onEachStore(t *testing.T, test func(t *testing.T, a, b node)) {
	t.Parallel()
	for name, start := range deployments {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, b := start(t)
			test(t, a, b)
		})
	}
}

type logBook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBook) count(text string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), text)
}

// resignedMatch plays the shortest match there is, and gives its id.
func resignedMatch(winner, loser *testbed.Client) string {
	testbed.StartMatch(winner, loser)
	loser.Resign().WantOK()
	over := func(s testbed.State) bool { return s.Phase == "finished" }
	loser.Await("the end", over)
	return winner.Await("the end", over).Match
}

// shows waits until a field of an API's answer is this JSON.
func (n node) shows(t *testing.T, path, field, want string) {
	t.Helper()
	testbed.Eventually(t, path+" to have "+field+" = "+want, func() bool { return n.JSON(t, path).Get(field).Raw == want })
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in %.2000s", part, text)
		}
	}
}
