package store

import (
	"strconv"
	"sync"
)

// Cluster is what the live nodes share, and what ends with them.
type Cluster interface {
	// Publish passes a message to the topic's subscribers on every node, at most once. Those on this node
	// have it on return. It does not wait for the others, but gives a function that does, for any goroutine.
	Publish(topic string, message []byte) (wait func() error)
	// Subscribe has hear called with each message on a topic, and with nil when some may have been
	// missed or the store may have lost writes. Hear must not block, or call the store.
	Subscribe(topic string, hear func(message []byte))
	// Nodes lists the live nodes, this one first.
	Nodes() ([]Node, error)

	// Arrive is for each of a player's connections to this node, and Depart for the last. They never block.
	// A player who arrives with no name is counted in a census, and not named.
	Arrive(player Player)
	Depart(player string)
	// List states this node's part of the lobby. It never blocks.
	List(listing []byte)
	// Census gives what the lobby is made from. Given players' ids, it has only Players: all of those whom a census could name.
	Census(only ...string) (Census, error)

	Queue
}

// Node is a live node.
type Node struct {
	ID string
	// Games is the node's Config.Games.
	Games []string
}

// GameWord is how nodes tell each other of one version of a game's rules, or with 0 of any.
func GameWord(game string, version int) string { return game + "/" + strconv.Itoa(version) }

// CensusPlayers is how many players a census names.
const CensusPlayers = 50

// Census is a look at all nodes.
type Census struct {
	Online   int
	Players  []Player
	Tickets  []Ticket
	Listings [][]byte // from each node's List
}

// CensusOf names those of these players for whose index name gives a name.
func CensusOf(ids []string, name func(i int) string) (census Census) {
	for i, id := range ids {
		if player := (Player{ID: id, Name: name(i)}); player.Name != "" {
			census.Players = append(census.Players, player)
		}
	}
	return census
}

// Topics has one node's subscribers, for a store to embed. Its zero value is ready.
type Topics struct {
	mu          sync.RWMutex
	subscribers map[string][]func([]byte)
}

// Subscribe implements [Cluster].
func (t *Topics) Subscribe(topic string, hear func(message []byte)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.subscribers == nil {
		t.subscribers = map[string][]func([]byte){}
	}
	t.subscribers[topic] = append(t.subscribers[topic], hear)
}

// Deliver passes a message to this node's subscribers.
func (t *Topics) Deliver(topic, message string) {
	t.mu.RLock()
	subscribers := t.subscribers[topic]
	t.mu.RUnlock()
	for _, hear := range subscribers {
		hear([]byte(message))
	}
}

// Missed tells every subscriber that messages may have been missed.
func (t *Topics) Missed() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for _, subscribers := range t.subscribers {
		for _, hear := range subscribers {
			hear(nil)
		}
	}
}
