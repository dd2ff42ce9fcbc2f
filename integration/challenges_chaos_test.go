//go:build integration

package integration

import (
	"cmp"
	"context"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// rivals is pairs of earlier opponents. During the faults of TestChaos one of each challenges the other, who
// is away until a push tells them, and then accepts or declines.
type rivals struct {
	t *testing.T
	// service is their push service, and pushed has the paths that it has been posted to.
	service *httptest.Server
	pushed  sync.Map

	duels    []*duel
	acting   sync.WaitGroup
	answered atomic.Int32
}

type duel struct {
	from, to *testbed.Client
	accepts  bool
	room     string // once it is made
}

func newRivals(t *testing.T) *rivals {
	r := &rivals{t: t}
	r.service = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.pushed.Store(request.URL.Path, true)
		w.WriteHeader(http.StatusCreated)
	}))
	t.Cleanup(r.service.Close)
	return r
}

func (r *rivals) gather(site testbed.Site, count int) {
	for i := range count {
		d := &duel{from: site.Hello(r.t, "Ada"), to: site.Hello(r.t, "Lin"), accepts: i%2 == 0}
		r.duels = append(r.duels, d)
		d.meet(r.t, site)
		r.subscribe(site, d.to)
	}
}

// start has the challenges made one at a time until latest.
func (r *rivals) start(sites []testbed.Site, latest time.Duration) {
	r.t.Cleanup(r.acting.Wait)
	for i, d := range r.duels {
		r.acting.Go(func() {
			ctx := r.t.Context()
			if comesAfter(ctx, latest*time.Duration(i)/time.Duration(len(r.duels))) &&
				persist(ctx, sites, i, d.from, r.challenge(d)) && persist(ctx, sites, i+1, d.to, d.answer) {
				r.answered.Add(1)
			}
		})
	}
}

// meet makes the two earlier opponents, and sends them home.
func (d *duel) meet(t *testing.T, site testbed.Site) {
	d.to.Join(d.from.Create("dice", testbed.Fields{"seats": 2})).WantOK()
	testbed.StartMatch(d.from, d.to)
	for _, player := range []*testbed.Client{d.from, d.to} {
		player.Leave().WantOK()
		player.Close()
	}
	testbed.Eventually(t, "the two to be opponents", func() bool {
		return site.With("Authorization", "Bearer "+d.from.Token).JSON(t, "/api/me/opponents?id="+d.to.ID).Get("players.0").Exists()
	})
}

func (r *rivals) subscribe(site testbed.Site, player *testbed.Client) {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	testbed.Must(r.t, err)
	encode := base64.RawURLEncoding.EncodeToString
	body := fmt.Sprintf(`{"endpoint":"%s/%s","keys":{"p256dh":%q,"auth":%q}}`, r.service.URL, player.ID, encode(key.PublicKey().Bytes()), encode([]byte(rand.Text()[:16])))
	response, err := site.With("Authorization", "Bearer "+player.Token).Send(http.MethodPut, "/api/me/push", body)
	if err != nil || response.Status >= http.StatusMultipleChoices {
		r.t.Fatalf("subscribing: %v %v", response, err)
	}
}

// errand is what a player does on one connection, given their welcome.
type errand func(ctx context.Context, conn *testbed.Conn, welcome testbed.Message) error

// persist tries an errand on each site in turn, until it succeeds or the test ends.
func persist(ctx context.Context, sites []testbed.Site, first int, player *testbed.Client, do errand) bool {
	try := func(site testbed.Site) error {
		ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		conn, err := site.Connect(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		welcome, err := conn.Request(ctx, "hello", testbed.Fields{"name": player.Name, "token": player.Token})
		if err != nil || welcome.Type != "welcome" {
			return errors.Join(err, errors.New("no welcome"))
		}
		return do(ctx, conn, welcome)
	}
	for site := first; comesAfter(ctx, 200*time.Millisecond); site++ {
		if try(sites[site%len(sites)]) == nil {
			return true
		}
	}
	return false
}

// challenge makes the challenge, or goes back to it. It succeeds once the other player has had a push.
func (r *rivals) challenge(d *duel) errand {
	return func(ctx context.Context, conn *testbed.Conn, welcome testbed.Message) error {
		kind, fields := "create", testbed.Fields{"game": "chess", "days": 3, "invite": d.to.ID, "rated": true}
		if room := cmp.Or(d.room, welcome.Get("rooms.0").Str); room != "" {
			kind, fields = "join", testbed.Fields{"room": room}
		}
		if err := askOK(ctx, conn, kind, fields); err != nil {
			return err
		}
		state, err := conn.StateWhere(ctx, func(testbed.State) bool { return true })
		if err != nil {
			return err
		}
		d.room = state.Get("room").Str
		if _, pushed := r.pushed.Load("/" + d.to.ID); !pushed {
			return errors.New("no push yet")
		}
		return nil
	}
}

func (d *duel) answer(ctx context.Context, conn *testbed.Conn, _ testbed.Message) error {
	if d.accepts {
		return askOK(ctx, conn, "join", testbed.Fields{"room": d.room})
	}
	return askOK(ctx, conn, "quit", testbed.Fields{"room": d.room})
}

// finish waits for every answer, and checks that each has held.
func (r *rivals) finish(site testbed.Site) {
	testbed.Within(r.t, 6*testbed.Patience, "every challenge to be pushed and answered", func() bool { return int(r.answered.Load()) == len(r.duels) })
	for _, d := range r.duels {
		from := d.from.Again(site)
		from.Insist("join", testbed.Fields{"room": d.room}).WantOK()
		if d.accepts {
			from.Sees("[seats.1.id,rated,invite]", `["`+d.to.ID+`",true]`)
			continue
		}
		from.Sees("[invite.declined,rated]", "[true]")
		from.Insist("create", testbed.Fields{"game": "chess", "invite": d.to.ID}).WantError("forbidden")
	}
}
