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

func (s step) Export(_ context.Context, to *Export) error {
	return to.List(s.name, func(add func(any) error) error { return errors.Join(add(1), add(to.Player), s.err) })
}

func TestAnExportHasEveryFeatureOrIsNotWhole(t *testing.T) {
	var list List
	var file strings.Builder
	list.Add(step{name: "a"}, step{name: "b"})
	testbed.Must(t, list.Export(t.Context(), "ada", &file))
	storetest.Same(t, "the file", strings.Join(strings.Fields(file.String()), ""), `{"id":"ada","a":[1,"ada"],"b":[1,"ada"]}`)

	file.Reset()
	list.Add(step{name: "c", err: store.ErrUnavailable})
	storetest.Reads(t, "the error", list.Export(t.Context(), "ada", &file), "the store is unavailable")
	storetest.Same(t, "the file", file.String(), "")
}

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
