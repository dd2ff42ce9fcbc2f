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
	computing sync.Mutex
	latest    *edition
	at        time.Time
}

// edition is the lobby until it next changes.
type edition struct{ message []byte }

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

func (h *Hub) latestLobby() (*edition, error) {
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
		if message := protocol.Encode(composed); l.latest == nil || !bytes.Equal(message, l.latest.message) {
			l.latest = &edition{message}
		}
		l.at = began
	}
	return l.latest, nil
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
