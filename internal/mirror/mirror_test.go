package mirror

import (
	"errors"
	"maps"
	"testing"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

const index = "names"

func open(s store.Store) *Map[string] {
	return storetest.Got(Open(Config[string]{Store: s, Index: index}))
}

// deaf is a store as a node has it that hears nothing.
type deaf struct{ store.Store }

func (deaf) Subscribe(string, func([]byte)) {}

func TestAChangeBuildsOnWhatTheStoreHasAndLeavesNoEarlierVersion(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		first, second := open(s), open(deaf{s})
		testbed.Must(t, first.Put(map[string]string{"a": "Ada Lovelace", "a 1": "Lin\n", "b": "Kim"}))
		testbed.Must(t, second.Change("a", func(old *string) (*string, error) { return new(*old + " II"), nil }))
		testbed.Must(t, errors.Join(second.Delete("b"), second.Delete("nobody")))

		storetest.Reads(t, "the values", maps.Collect(open(s).All), "map[a:Ada Lovelace II a 1:Lin\n]")
		storetest.Same(t, "the stored lines", len(storetest.Got(s.Lines(index, store.Range{}))), 3)
		testbed.Eventually(t, "the other node to hear", func() bool { return len(maps.Collect(first.All)) == 2 })
	})
}

func TestWritingAnOlderVersionBackLeavesTheLatest(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	names := open(s)
	testbed.Must(t, names.Put(map[string]string{"a": "Ada"}))
	older := names.latest("a")
	testbed.Must(t, errors.Join(names.Delete("a"), names.write([]entry[string]{older}, nil)))
	storetest.Reads(t, "a new node's values", maps.Collect(open(s).All), "map[]")

	testbed.Must(t, names.Delete("a"))
	storetest.Reads(t, "the lines after a second deletion", storetest.Got(s.Lines(index, store.Range{})), "["+names.latest("a").line+"]")
}

func TestALookupIsToldOfEachVersionOnce(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	testbed.Must(t, open(s).Put(map[string]string{"a": "Ada"}))
	var told []bool
	names := storetest.Got(Open(Config[string]{Store: deaf{s}, Index: index, OnLearn: func(_ string, old, value *string) {
		told = append(told, old != nil, value != nil)
	}}))
	testbed.Must(t, errors.Join(names.Refresh(), names.Delete("a")))
	storetest.Reads(t, "whether there was a value before and after", told, "[false true true false]")
}
