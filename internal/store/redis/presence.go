package redis

import (
	"bytes"
	"cmp"
	"maps"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/store"
)

// unlisted stands for the name of a player who is only to be counted. No name is a space.
const unlisted = " "

// roster is who is online on this node. Its changes ride on the heartbeat.
type roster struct {
	// beating keeps heartbeats in order, and guards left.
	beating sync.Mutex
	left    bool

	// Guarded by mu.
	mu      sync.Mutex
	names   map[string]string
	listing []byte
	next    changes
}

// changes is what one heartbeat says of the roster. By the serial Redis knows
// when it has missed some, and asks for them all.
type changes struct {
	Serial    int               `json:"serial"`
	Restating bool              `json:"restating"`
	Players   map[string]string `json:"players"` // id → name, which is empty for one who has gone
	Listing   string            `json:"listing"`
	// Renewing has Redis store the listing, and renew the life of all that nodes restate.
	Renewing bool `json:"renewing"`
}

func (r *roster) init() {
	r.names = map[string]string{}
	r.next = changes{Serial: 1, Players: map[string]string{}}
}

func (r *roster) take() changes {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.next
	taken.Listing = string(r.listing)
	taken.Renewing = taken.Renewing || taken.Restating || len(taken.Players) > 0 || taken.Serial%renewBeats == 1
	r.next = changes{Serial: taken.Serial + 1, Players: map[string]string{}}
	return taken
}

func (r *roster) restate() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next.Restating, r.next.Players = true, maps.Clone(r.names)
}

// Arrive implements [store.Cluster].
func (s *Store) Arrive(player store.Player) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	name := cmp.Or(player.Name, unlisted)
	s.roster.names[player.ID], s.roster.next.Players[player.ID] = name, name
}

// Depart implements [store.Cluster].
func (s *Store) Depart(player string) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	delete(s.roster.names, player)
	s.roster.next.Players[player] = ""
}

// List implements [store.Cluster].
func (s *Store) List(listing []byte) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	if !bytes.Equal(listing, s.roster.listing) {
		s.roster.listing, s.roster.next.Renewing = listing, true
	}
}

// Publish implements [store.Cluster].
func (s *Store) Publish(topic string, message []byte) (wait func() error) {
	sent := s.send(tellAllScript.with(1, s.hub("nodes"), s.channels, s.node, "p", topic, message))
	s.Deliver(topic, string(message))
	return func() error {
		_, err := sent.wait()
		return err
	}
}

// Nodes implements [store.Cluster].
func (s *Store) Nodes() ([]store.Node, error) {
	const beforeGames = 4 // fields, as beat.lua writes them
	got, err := s.do(command("hgetall", s.hub("nodes")))
	nodes := []store.Node{{ID: s.node, Games: s.cfg.Games}}
	for id, state := range got.pairs {
		if fields := strings.Fields(state); id != s.node && len(fields) >= beforeGames {
			nodes = append(nodes, store.Node{ID: id, Games: fields[beforeGames:]})
		}
	}
	return nodes, err
}

// Census implements [store.Cluster].
func (s *Store) Census(only ...string) (store.Census, error) {
	if len(only) > 0 {
		args := []any{"hmget", s.hub("names")}
		for _, id := range only {
			args = append(args, id)
		}
		got, err := s.do(command(args...))
		return store.CensusOf(only, func(i int) string { return got.at(i).text() }), err
	}
	got, err := s.do(censusScript.with(3, s.hub("online"), s.hub("names"), s.hub("listings"), store.CensusPlayers))
	if err != nil {
		return store.Census{}, err
	}
	census := store.Census{Online: int(got.at(0).int())}
	for id, name := range got.at(1).pairs {
		if len(census.Players) < store.CensusPlayers {
			census.Players = append(census.Players, store.Player{ID: id, Name: name})
		}
	}
	for _, listing := range got.at(2).texts() {
		census.Listings = append(census.Listings, []byte(listing))
	}
	census.Tickets, err = s.tickets(store.TicketLife)
	return census, err
}
