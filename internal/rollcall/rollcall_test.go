//go:build integration

package rollcall

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// node answers with those of its players whom a question names.
func node(t *testing.T, s store.Store, players ...string) *Roll[[]string, []string] {
	roll := New(s, func(asked []string) (found []string) {
		for _, player := range players {
			if slices.Contains(asked, player) {
				found = append(found, player)
			}
		}
		return found
	})
	t.Cleanup(roll.Close)
	return roll
}

func ask(roll *Roll[[]string, []string], players ...string) [][]string {
	return slices.SortedFunc(slices.Values(storetest.Got(roll.Ask(players))), slices.Compare)
}

func TestEveryNodeAnswersEvenWithNothing(t *testing.T) {
	t.Parallel()
	server := testbed.StartRedis(t)
	first := node(t, storetest.Join(t, server), "ada")
	storetest.Reads(t, "a lone node's answer", ask(first, "ada"), "[[ada]]")
	node(t, storetest.Join(t, server), "lin")
	storetest.Reads(t, "the answers", ask(first, "ada", "lin"), "[[ada] [lin]]")
	storetest.Reads(t, "the answers when one is nothing", ask(first, "ada"), "[[] [ada]]")
	storetest.Reads(t, "the answers to no question", ask(first), "[[] []]")
	server.Kill()
	storetest.Same(t, "whether an outage shows", errors.Is(storetest.ErrorOf(first.Ask(nil)), store.ErrUnavailable), true)
}

// haunted is a store that lists a silent node until a time.
type haunted struct {
	store.Store
	until time.Time
}

func (h haunted) Nodes() ([]store.Node, error) {
	nodes, err := h.Store.Nodes()
	if time.Now().Before(h.until) {
		nodes = append(nodes, store.Node{ID: "silent"})
	}
	return nodes, err
}

func TestASilentNodeIsAnErrorUnlessItIsGivenUp(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		roll := node(t, haunted{storetest.Open(t, dir), time.Now().Add(askFor * 3 / 2)}, "ada")
		storetest.Same(t, "the error", storetest.ErrorOf(roll.Ask(nil)), errSilent)
		storetest.Reads(t, "the answers once the node is given up", ask(roll, "ada"), "[[ada]]")
	})
}
