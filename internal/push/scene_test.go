package push

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

var same = storetest.Same

// steered is a store whose clock the test moves, and whose jobs it runs.
type steered struct {
	store.Store

	mu   sync.Mutex
	now  int64
	jobs map[string]int64
}

func (s *steered) Now() int64 { return s.now }

func (s *steered) Schedule(job store.Job) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs[job.Key] = job.At
	return nil
}

// scene is a node and a push service. Until the test says otherwise, it is everybody's turn against Ben, and nobody is there.
type scene struct {
	*Pushes
	t       *testing.T
	store   *steered
	service *testbed.PushService

	place     protocol.Place
	placeErr  error
	banned    bool
	following bool
}

func onEachStore(t *testing.T, play func(s *scene)) {
	storetest.OnEach(t, func(t *testing.T, inner store.Store) {
		s := &scene{t: t, store: &steered{Store: inner, now: inner.Now(), jobs: map[string]int64{}}, service: testbed.StartPushService(t)}
		s.place = protocol.Place{Game: "dice", YourTurn: true, With: []protocol.Player{{Name: "Ben"}, {Name: "Computer", Bot: true}}}
		s.Pushes = s.node(s.store)
		play(s)
	})
}

// node makes another node.
func (s *scene) node(on store.Store) *Pushes {
	p := New(Config{
		Store: on, Jobs: jobs.New(jobs.Config{}), Services: storetest.Got(NewServices([]string{s.service.URL})), Games: catalog.New([]*games.Game{dice.Game}),
		Say: func(language, _, text string, values map[string]string) string {
			return language + strings.NewReplacer("{game}", values["game"], "{name}", values["name"]).Replace(text)
		},
		Admits: func(string, string) bool { return !s.banned },
		Place: func(context.Context, string, string) (protocol.Place, bool, error) {
			return s.place, s.place.Game != "", s.placeErr
		},
		Awaits: func(string, string) (string, bool, bool, error) { return "Club night", true, s.following, nil },
	})
	s.t.Cleanup(p.Close)
	return p
}

func subscriptionOf(b *testbed.Browser) (s Subscription) {
	_ = json.Unmarshal([]byte(b.Subscription("")), &s)
	return s
}

func allowAll() error { return nil }

func (s *scene) newBrowser() *testbed.Browser { return s.service.Subscribe(storetest.Got(s.Key())) }

func (s *scene) subscribe(player string) *testbed.Browser {
	b := s.newBrowser()
	testbed.Must(s.t, s.Subscribe(player, "", subscriptionOf(b), allowAll))
	return b
}

func turn(id string, players ...string) protocol.Notice {
	return protocol.Notice{Type: protocol.NoticeTurn, ID: id, Players: players, Room: "K7QW2M"}
}

// tell gives notice, and runs what is then due.
func (s *scene) tell(n protocol.Notice) {
	testbed.Must(s.t, s.Notify(n))
	if n.Tournament != "" {
		s.pass(followersKnownIn)
	}
	s.pass(0)
}

// pass moves the clock, and runs each job that is then due once.
func (s *scene) pass(d time.Duration) {
	s.store.now += d.Milliseconds()
	for key, at := range maps.Clone(s.store.jobs) {
		if at > s.store.now {
			continue
		}
		next, err := s.try(s.t.Context(), key)
		if s.store.jobs[key] = next; next == 0 && err == nil {
			delete(s.store.jobs, key)
		}
	}
}

func (s *scene) wantTries(b *testbed.Browser, want int) {
	s.t.Helper()
	same(s.t, "the number of tries", len(b.Tries()), want)
}

func (s *scene) wantBrowsers(player string, want int) {
	s.t.Helper()
	same(s.t, "the number of subscriptions", len(storetest.Got(s.browsers.of(player))), want)
}

func (s *scene) wantNoJob() {
	s.t.Helper()
	same(s.t, "the number of jobs", len(s.store.jobs), 0)
}
