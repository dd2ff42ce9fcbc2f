package players

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/testbed"
)

const week = 7 * 24 * time.Hour

// kinds opens each store. The tag integration adds Redis.
var kinds = map[string]func(*testing.T, store.Config) (store.Store, error){
	"embedded": func(t *testing.T, cfg store.Config) (store.Store, error) { return embedded.Open(t.TempDir(), cfg) },
}

// scene is a store, and one node on it that never fails.
type scene struct {
	*Players
	t       *testing.T
	shared  store.Store
	matches int
}

func onEachStore(t *testing.T, test func(t *testing.T, s *scene)) {
	t.Parallel()
	for name, open := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shared, err := open(t, store.Config{Log: zerolog.Nop(), OnPairing: func() {}, OnOutage: func() {}})
			testbed.Must(t, err)
			t.Cleanup(func() { testbed.Must(t, shared.Close()) })
			test(t, &scene{Players: nodeOn(shared), t: t, shared: shared})
		})
	}
}

func nodeOn(s store.Store) *Players {
	return &Players{Store: documents.Store{Store: s}, ReleasedGone: func() bool { return true }}
}

// ended describes a public match that the first of these players has won. A name is an id in capitals.
func (s *scene) ended(ago time.Duration, players ...string) Match {
	s.matches++
	m := Match{Game: "chess", Ended: s.shared.Now() - ago.Milliseconds(), Rated: true}
	m.Match = strconv.FormatInt(m.Ended/1000, 36) + fmt.Sprintf("%016d", s.matches)
	for _, id := range players {
		m.Seats, m.Results = append(m.Seats, seat{Player: protocol.Player{ID: id, Name: strings.ToUpper(id)}}), append(m.Results, "lost")
	}
	m.Results[0] = "won"
	return m
}

func private(m Match) store.Filing {
	return store.Filing{Match: m.Match, Game: m.Game, Ended: m.Ended, Record: protocol.Encode(m), Rated: m.Rated, Late: true}
}

func public(m Match) store.Filing {
	f := private(m)
	f.Summary = f.Record
	for _, s := range m.Seats {
		f.Listed, f.Counted = append(f.Listed, s.ID), append(f.Counted, store.Standing{Player: store.Player{ID: s.ID, Name: s.Name}, Draw: 1})
	}
	return f
}

// play files a public match and counts it.
func (s *scene) play(m Match) Match {
	s.t.Helper()
	testbed.Must(s.t, s.File(public(m)))
	testbed.Must(s.t, s.rate(m.Match))
	return m
}

func (s *scene) rating(player string) string { return fmt.Sprint(got(s.Rating(player, "chess"))) }

// listed gives the places in both of a player's histories, as the store has them.
func (s *scene) listed(player string) []string {
	places, _, err := s.places(player, "", 1000, true)
	testbed.Must(s.t, err)
	return places
}

// got is the value of a call that must succeed.
func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

var errCrash = errors.New("the node has crashed")

// doomed is the store as a node has it that crashes after so many calls.
type doomed struct {
	store.Store
	left atomic.Int32
}

// crashAtEachStep calls try with a node that makes no call, then one that makes one, and so on until a node gets through.
func (s *scene) crashAtEachStep(try func(step int, node *Players) error) {
	s.t.Helper()
	for step := 0; ; step++ {
		d := &doomed{Store: s.shared}
		d.left.Store(int32(step))
		if err := try(step, nodeOn(d)); !errors.Is(err, errCrash) {
			testbed.Must(s.t, err)
			same(s.t, "whether a node that had no store got through", step == 0, false)
			return
		}
	}
}

func (d *doomed) do(call func() error) error {
	if d.left.Add(-1) < 0 {
		return errCrash
	}
	return call()
}

func ask[T any](d *doomed, call func() (T, error)) (value T, err error) {
	if d.left.Add(-1) < 0 {
		return value, errCrash
	}
	return call()
}

func (d *doomed) File(f store.Filing) error  { return d.do(func() error { return d.Store.File(f) }) }
func (d *doomed) Amend(f store.Filing) error { return d.do(func() error { return d.Store.Amend(f) }) }

func (d *doomed) Unlist(player, place string) error {
	return d.do(func() error { return d.Store.Unlist(player, place) })
}

func (d *doomed) DropStanding(game, player string, since int64) error {
	return d.do(func() error { return d.Store.DropStanding(game, player, since) })
}

func (d *doomed) Schedule(kind, key string, at int64) error {
	return d.do(func() error { return d.Store.Schedule(kind, key, at) })
}

func (d *doomed) Put(key string, old, data []byte, life time.Duration) error {
	return d.do(func() error { return d.Store.Put(key, old, data, life) })
}

func (d *doomed) Index(remove, add []store.Line) error {
	return d.do(func() error { return d.Store.Index(remove, add) })
}

func (d *doomed) Get(keys ...string) ([][]byte, error) {
	return ask(d, func() ([][]byte, error) { return d.Store.Get(keys...) })
}

func (d *doomed) Lines(index, after string, n int) ([]string, error) {
	return ask(d, func() ([]string, error) { return d.Store.Lines(index, after, n) })
}

func (d *doomed) Record(match string) ([]byte, error) {
	return ask(d, func() ([]byte, error) { return d.Store.Record(match) })
}

func (d *doomed) Records(matches []string) ([][]byte, error) {
	return ask(d, func() ([][]byte, error) { return d.Store.Records(matches) })
}

func (d *doomed) History(player, before string, n int) ([]string, error) {
	return ask(d, func() ([]string, error) { return d.Store.History(player, before, n) })
}

func (d *doomed) Filings(after string, n int) ([]store.Filing, error) {
	return ask(d, func() ([]store.Filing, error) { return d.Store.Filings(after, n) })
}

func (d *doomed) Leaderboard(game string, n int) ([]store.Standing, error) {
	return ask(d, func() ([]store.Standing, error) { return d.Store.Leaderboard(game, n) })
}
