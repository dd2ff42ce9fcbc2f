package embedded

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/store"
)

// cluster is a [store.Cluster] of one node. All of it ends with the node's connections, and so needs no disk.
type cluster struct {
	store.Topics

	// Set once.
	node store.Node

	// Guarded by mu.
	mu       sync.Mutex
	listing  []byte
	online   map[string]string // names, by id
	tickets  []store.Ticket    // the front of the queue first
	outcomes map[string]outcome
}

func (c *cluster) openCluster(cfg store.Config) {
	c.node = store.Node{ID: "only", Games: cfg.Games}
	c.online, c.outcomes = map[string]string{}, map[string]outcome{}
}

// Arrive implements [store.Cluster].
func (c *cluster) Arrive(player store.Player) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.online[player.ID] = player.Name
}

// Depart implements [store.Cluster].
func (c *cluster) Depart(player string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.online, player)
}

// List implements [store.Cluster].
func (c *cluster) List(listing []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listing = listing
}

// Publish implements [store.Cluster].
func (c *cluster) Publish(topic string, message []byte) (wait func() error) {
	c.Deliver(topic, string(message))
	return func() error { return nil }
}

// Nodes implements [store.Cluster].
func (c *cluster) Nodes() ([]store.Node, error) { return []store.Node{c.node}, nil }

// Census implements [store.Cluster]. It names the players with the lowest
// ids, so that the list holds still from one look to the next.
func (c *cluster) Census(only ...string) (store.Census, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(only) > 0 {
		return store.CensusOf(only, func(i int) string { return c.online[only[i]] }), nil
	}
	census := store.Census{Online: len(c.online), Tickets: slices.Clone(c.tickets), Listings: [][]byte{c.listing}}
	var ids []string
	for id, name := range c.online {
		if at, _ := slices.BinarySearch(ids, id); name != "" && at < store.CensusPlayers {
			ids = slices.Insert(ids[:min(len(ids), store.CensusPlayers-1)], at, id)
		}
	}
	for _, id := range ids {
		census.Players = append(census.Players, store.Player{ID: id, Name: c.online[id]})
	}
	return census, nil
}
