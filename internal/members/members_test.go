package members

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// deaf is a store as a node has it that hears nothing.
type deaf struct{ store.Store }

func (deaf) Subscribe(string, func([]byte)) {}

func open(s store.Store) *List { return storetest.Got(Open(s)) }

func add(l *List, name string) Card { return storetest.Got(l.Add([]string{name}))[0] }

func (l *List) takes(key string) bool {
	_, found := l.WithKey(DigestOf(key))
	return found
}

func storedText(s store.Store) string {
	return strings.Join(storetest.Got(s.Lines(index, store.Range{})), "\n")
}

func TestNamesThatReadTheSameAreOne(t *testing.T) {
	for name, others := range map[string][]string{
		"Zoë Li":  {"zoëli", "ZOË\u00a0LI", "Zoe\u0308 Li", "Zoe\u034f\u0308\u200d Li\ufe0f", "Ｚｏë Ｌｉ", "𝐙𝐨ë Li\u2800\u3164", "Zo\u00adë Li"},
		"Strauß":  {"STRAUSS", "STRAUẞ"},
		"Işıl İn": {"IŞIL İN", "işil in"},
		"Νίκος":   {"ΝΊΚΟΣ"},
	} {
		for _, other := range others {
			storetest.Same(t, other+" folded", Fold(other), Fold(name))
		}
	}
	storetest.Same(t, "whether an accent is lost", Fold("Zoë") == Fold("Zoe"), false)
}

func TestANameIsTakenWhileAnyNamesakeHasIt(t *testing.T) {
	l := open(storetest.Open(t, t.TempDir()))
	first, second := add(l, "Ada"), add(l, "ada")
	testbed.Must(t, l.Remove(first.ID))
	storetest.Same(t, "whether it is taken", l.HasName("ADA"), true)
	storetest.Got(l.Rename(second.ID, "Lin"))
	storetest.Reads(t, "whether each is taken", []bool{l.HasName("Ada"), l.HasName("Lin")}, "[false true]")
}

func TestNodesThatAddAtOnceStayWithinTheMost(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		storetest.Got(open(s).Add(slices.Repeat([]string{"Ada"}, Most-5)))
		nodes := []*List{open(deaf{s}), open(deaf{s}), open(deaf{s}), open(deaf{s})}
		var adding sync.WaitGroup
		for _, node := range nodes {
			adding.Go(func() {
				if _, err := node.Add([]string{"Lin", "Kim"}); err != nil && !errors.Is(err, errFull) {
					t.Error(err)
				}
			})
		}
		adding.Wait()
		storetest.Same(t, "the number of members", open(s).Len(), Most-1)
	})
}

func TestANodeThatHeardNothingCatchesUpAndBringsNoOldKeyBack(t *testing.T) {
	storetest.OnEach(t, func(t *testing.T, s store.Store) {
		first, second := open(s), open(deaf{s})
		ada := add(first, "Ada")
		testbed.Must(t, second.CatchUp(t.Context()))
		storetest.Same(t, "whether her key works", second.takes(ada.Key), true)

		key := storetest.Got(first.NewKey(ada.ID))
		storetest.Got(second.Rename(ada.ID, "Lin"))

		later := open(s)
		storetest.Reads(t, "whether the old key and the new one work", []bool{later.takes(ada.Key), later.takes(key)}, "[false true]")
		storetest.Same(t, "the members", later.All(), []Member{{ada.ID, "Lin"}})
		for _, secret := range []string{key, strings.ReplaceAll(key, "-", ""), "Ada"} {
			storetest.Same(t, "whether the store has "+secret, strings.Contains(storedText(s), secret), false)
		}
	})
}

func TestAnErasureLeavesNeitherNameNorIDAndSparesALaterMembership(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	l, id, before := open(s), newID(), s.Now()-1
	storetest.Got(l.Admit(id, "Ada"))
	testbed.Must(t, l.Erase(context.Background(), erasure.Mark{Player: id, At: before}))
	storetest.Same(t, "whether she is a member", l.IsMember(id), true)

	testbed.Must(t, l.Erase(context.Background(), erasure.Mark{Player: id, At: s.Now()}))
	left := []bool{l.IsMember(id), l.WasGuest(id), l.HasName("Ada"), strings.Contains(storedText(s), "Ada"), strings.Contains(storedText(s), id)}
	storetest.Reads(t, "what is left", left, "[false false false false false]")
}

// mute is a store whose messages reach no other node.
type mute struct{ store.Store }

func (mute) Publish(string, []byte) func() error {
	return func() error { return fmt.Errorf("no message went out: %w", store.ErrUnavailable) }
}

func TestKeysThatHaveBeenStoredAreShown(t *testing.T) {
	s := storetest.Open(t, t.TempDir())
	l := open(mute{s})
	ada, lin := add(l, "Ada"), storetest.Got(l.Admit(newID(), "Lin"))
	storetest.Reads(t, "whether the keys work", []bool{open(s).takes(ada.Key), open(s).takes(lin.Key)}, "[true true]")
}
