package features

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// step is a feature that notes its name, and fails with its error.
type step struct {
	name  string
	err   error
	calls *string
}

func (s step) MatchEnded(Match) error {
	*s.calls += s.name
	return s.err
}

func (s step) Erase(context.Context, erasure.Mark) error { return s.MatchEnded(Match{}) }

func TestOnlyAnOutageKeepsAMatchFromTheLaterFeatures(t *testing.T) {
	var calls string
	var log strings.Builder
	outage := store.Unavailable(errors.New("down"))
	list := List{Log: zerolog.New(&log)}
	list.Add(step{"a", errors.New("damaged"), &calls}, step{"b", nil, &calls})
	match := Match{Record: storetest.Record(1000, "ada")}
	testbed.Must(t, list.MatchEnded(match))
	storetest.Same(t, "whether the failure is logged", strings.Contains(log.String(), "damaged"), true)
	list.Add(step{"c", outage, &calls}, step{"d", nil, &calls})
	storetest.Same(t, "the error", list.MatchEnded(match), outage)
	storetest.Same(t, "the calls", calls, "ab"+"abc")
}

func TestAnErasureReachesEveryFeatureFromTheLastAndGivesEachFailure(t *testing.T) {
	var calls string
	var list List
	list.Add(step{"a", errors.New("damaged"), &calls}, step{"b", nil, &calls}, step{"c", store.ErrUnavailable, &calls})
	storetest.Reads(t, "the error", list.Erase(t.Context(), erasure.Mark{}), "the store is unavailable\ndamaged")
	storetest.Same(t, "the calls", calls, "cba")
}
