package players

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

const week = 7 * 24 * time.Hour

// scene is a store, and one node on it that never fails.
type scene struct {
	*Players
	t       *testing.T
	shared  store.Store
	matches int
}

func onEachStore(t *testing.T, test func(t *testing.T, s *scene)) {
	storetest.OnEach(t, func(t *testing.T, shared store.Store) {
		test(t, &scene{Players: nodeOn(shared, 0), t: t, shared: shared})
	})
}

func nodeOn(s store.Store, keep time.Duration) *Players {
	kept := documents.Store{Store: s, Keep: documents.KeepFor(keep)}
	return New(kept, archive.New(kept, erasure.NewMarks(s)), func(string) bool { return false })
}

// ended describes a rated match that counts, and that the first of these players has won.
func (s *scene) ended(ago time.Duration, players ...string) features.Match {
	s.matches++
	return features.Match{Record: storetest.Record(s.shared.Now()-ago.Milliseconds(), players...), Public: true, Counted: true}
}

var draw = []games.Result{games.Draw, games.Draw}

// play files a match and counts it.
func (s *scene) play(m features.Match) features.Match {
	s.t.Helper()
	m.Data = protocol.Encode(m.Record)
	testbed.Must(s.t, errors.Join(s.archive.MatchEnded(m), s.MatchEnded(m)))
	return m
}

func (s *scene) rating(player string) string {
	return fmt.Sprint(storetest.Got(s.Rating(player, "game")))
}
func (s *scene) tally(player string) string {
	return fmt.Sprint(storetest.Got(s.profile(player)).Standings["game"].Tally)
}
func (s *scene) lines(index string) int {
	return len(storetest.Got(s.shared.Lines(index, store.Range{})))
}

func (s *scene) crashAtEachStep(try func(step int, node *Players) error) {
	s.t.Helper()
	storetest.CrashAtEachStep(s.t, s.shared, func(step int, doomed store.Store) error { return try(step, nodeOn(doomed, 0)) })
}
