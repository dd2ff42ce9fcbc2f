package hub

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	lobbyLife  = time.Second
	lobbyTick  = lobbyLife / 4
	lobbyRooms = 50
)

// lobby is computed once for all its viewers, and only when there are some.
type lobby struct {
	// Guarded by computing.
	computing sync.Mutex
	message   []byte
	at        time.Time

	// Guarded by mu.
	mu      sync.Mutex
	readers map[*session][]byte // with the message that each was last sent
}

// listRooms gives the store this node's part of the lobby.
func (h *Hub) listRooms() { h.store.List(protocol.Encode(best(h.house.Listings()))) }

// best puts first the rooms that can be joined, then matches in play, then the most watched.
func best(listings []*protocol.Listing) []*protocol.Listing {
	rank := func(l *protocol.Listing) int {
		switch {
		case l.Open:
			return 0
		case l.Phase == "playing":
			return 1
		}
		return 2
	}
	slices.SortFunc(listings, func(a, b *protocol.Listing) int {
		return cmp.Or(rank(a)-rank(b), b.Spectators-a.Spectators, strings.Compare(a.Room, b.Room))
	})
	return listings[:min(len(listings), lobbyRooms)]
}

func (h *Hub) lobbyMessage() ([]byte, error) {
	l := &h.lobby
	l.computing.Lock()
	defer l.computing.Unlock()
	if time.Since(l.at) >= lobbyLife {
		began := time.Now()
		h.listRooms()
		census, err := h.store.Census()
		if err != nil {
			return nil, err
		}
		composed := compose(census)
		if h.offer.hideOnline {
			dropNames(&composed)
		}
		l.message, l.at = protocol.Encode(composed), began
	}
	return l.message, nil
}

func compose(census store.Census) protocol.Lobby {
	l := protocol.Lobby{
		Type: "lobby", Online: census.Online,
		Players: []protocol.Player{}, Queues: map[string]int{}, Waiting: []protocol.Waiting{}, Rooms: merge(census.Listings),
	}
	for _, player := range census.Players {
		l.Players = append(l.Players, protocol.Player{ID: player.ID, Name: player.Name})
	}
	slices.SortFunc(l.Players, func(a, b protocol.Player) int { return strings.Compare(a.Name+" "+a.ID, b.Name+" "+b.ID) })
	slices.SortFunc(census.Tickets, func(a, b store.Ticket) int { return strings.Compare(a.Pool(), b.Pool()) })
	for i, t := range census.Tickets {
		if i == 0 || t.Pool() != census.Tickets[i-1].Pool() {
			l.Waiting = append(l.Waiting, protocol.Waiting{Game: t.Game, Options: json.RawMessage(t.Options), Clock: json.RawMessage(t.Clock)})
		}
		l.Waiting[len(l.Waiting)-1].Count++
		l.Queues[t.Game]++
	}
	return l
}

// dropNames leaves the counts, and of each public room which seats are taken.
func dropNames(l *protocol.Lobby) {
	l.Players = []protocol.Player{}
	for _, room := range l.Rooms {
		var seats []*struct {
			Online bool `json:"online"`
			Ready  bool `json:"ready"`
			Bot    bool `json:"bot"`
		}
		_ = json.Unmarshal(room.Seats, &seats) // as a room wrote them
		room.Seats = protocol.Encode(seats)
	}
}

// merge takes the latest word on each room, which several nodes may list.
func merge(byNode [][]byte) []*protocol.Listing {
	all := []*protocol.Listing{}
	for _, data := range byNode {
		var listings []*protocol.Listing
		_ = json.Unmarshal(data, &listings) // one node's rooms are no reason to hide the others'
		all = append(all, listings...)
	}
	slices.SortFunc(all, func(a, b *protocol.Listing) int {
		return cmp.Or(strings.Compare(a.Room, b.Room), cmp.Compare(b.Seq, a.Seq))
	})
	all = slices.CompactFunc(all, func(a, b *protocol.Listing) bool { return a.Room == b.Room })
	for _, listing := range all {
		listing.Seq = 0 // or every move would be news
	}
	return best(all)
}

// Lobby implements [protocol.Session].
func (s *session) Lobby(request *protocol.Request) error {
	if request.Places && !s.address.requests.Allow() {
		return errManyFetches
	}
	if !request.On {
		s.hub.lobby.unsubscribe(s)
	} else if err := s.hub.subscribe(s); err != nil {
		return err
	}
	s.followPlaces(request.Places)
	return nil
}

func (s *session) followPlaces(on bool) {
	s.hub.places.Unfollow(s.follower)
	if s.follower = nil; on {
		s.follower = s.hub.places.Follow(s.player.ID, s.Offer)
	}
}

func (h *Hub) subscribe(s *session) error {
	message, err := h.lobbyMessage()
	if err != nil {
		return err
	}
	l := &h.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.readers == nil {
		l.readers = map[*session][]byte{}
	}
	l.readers[s] = message
	s.Offer(message)
	return nil
}

func (l *lobby) unsubscribe(s *session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.readers, s)
}

func (h *Hub) pushLobby() {
	l := &h.lobby
	l.mu.Lock()
	idle := len(l.readers) == 0
	l.mu.Unlock()
	if idle {
		return
	}
	message, err := h.lobbyMessage()
	if err != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for s, sent := range l.readers {
		l.readers[s] = message
		if !bytes.Equal(sent, message) {
			s.Offer(message)
		}
	}
}
