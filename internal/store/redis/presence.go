package redis

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/parlor/parlor/internal/store"
)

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
	Listing   string            `json:"listing"` // which is stated in every beat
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
	r.next = changes{Serial: taken.Serial + 1, Players: map[string]string{}}
	return taken
}

func (r *roster) restate() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next.Restating, r.next.Players = true, maps.Clone(r.names)
}

// Arrive implements [store.Presence].
func (s *Store) Arrive(player store.Player) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	s.roster.names[player.ID], s.roster.next.Players[player.ID] = player.Name, player.Name
}

// Depart implements [store.Presence].
func (s *Store) Depart(player string) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	delete(s.roster.names, player)
	s.roster.next.Players[player] = ""
}

// List implements [store.Presence].
func (s *Store) List(listing []byte) {
	s.roster.mu.Lock()
	defer s.roster.mu.Unlock()
	s.roster.listing = listing
}

// unstated stands for the games of a node of the first release.
const unstated = "?"

// peers gives the games of every other live node, with a space between them.
func (s *Store) peers() (map[string]string, error) {
	got, err := s.do(peersScript.with(1, s.hub("nodes"), s.hub("games:")))
	peers := maps.Collect(got.pairs)
	delete(peers, s.node)
	return peers, err
}

// OthersMayHave implements [store.Presence].
func (s *Store) OthersMayHave(game string) (bool, error) {
	peers, err := s.peers()
	for _, games := range peers {
		if games == unstated || slices.Contains(strings.Fields(games), game) {
			return true, nil
		}
	}
	return false, err
}

// Node implements [store.Presence].
func (s *Store) Node() string { return s.node }

// OtherNodes implements [store.Presence].
func (s *Store) OtherNodes() ([]string, error) {
	peers, err := s.peers()
	maps.DeleteFunc(peers, func(_, games string) bool { return games == unstated })
	return slices.Collect(maps.Keys(peers)), err
}

// Census implements [store.Presence].
func (s *Store) Census() (store.Census, error) {
	got, err := s.do(censusScript.with(2, s.hub("names"), s.hub("listings"), store.CensusPlayers))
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
