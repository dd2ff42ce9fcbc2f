package features

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// feature does what follows a match, and erases nothing.
type feature func(Match) error

func (f feature) MatchEnded(m Match) error                { return f(m) }
func (feature) Erase(context.Context, erasure.Mark) error { return nil }
func (feature) Export(context.Context, *Export) error     { return nil }

// late dates its jobs in the past, so that they are due at once.
type late struct{ store.Store }

func (l late) Now() int64 { return l.Store.Now() - time.Hour.Milliseconds() }

func TestAJobFinishesOnlyTheEndingThatWasCutShort(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		whole := Match{Record: storetest.Record(1000, "ada"), Room: "WHOLE"}
		cut := Match{storetest.Record(2000, "lin"), nil, "CUT", "a tag", "CUP", true, true}
		cut.Data = storetest.Got(json.Marshal(cut.Record))
		read := func(string) ([]byte, error) { return cut.Data, nil }

		var dying List
		dying.FinishEndings(late{s}, jobs.New(jobs.Config{Store: s}), read)
		testbed.Must(t, dying.MatchEnded(whole))
		dying.Add(feature(func(Match) error { return store.ErrUnavailable }))
		storetest.Same(t, "the error", dying.MatchEnded(cut), store.ErrUnavailable)
		storetest.Same(t, "the jobs", len(storetest.Got(s.Claim(map[string]int{endingKind: 9}, 0))), 1)

		var next List
		told, runner := make(chan Match, 9), jobs.New(jobs.Config{Store: s})
		next.Add(feature(func(m Match) error {
			told <- m
			return nil
		}))
		next.FinishEndings(s, runner, read)
		runner.Start()
		defer runner.Close()
		testbed.Eventually(t, "the job to run", func() bool { return len(told) > 0 })
		got := <-told
		storetest.Reads(t, "the match", []any{got.Match == cut.Match, got.Room, got.Tag, got.Tournament, got.Public, got.Counted}, "[true CUT a tag CUP true true]")
	})
}
