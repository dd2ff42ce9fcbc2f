package lobby

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

func compose(census store.Census) protocol.Lobby {
	l := protocol.Lobby{
		Type: "lobby", Online: census.Online,
		Players: []protocol.Player{}, Queues: map[string]int{}, Waiting: []protocol.Waiting{}, Rooms: merge(census.Listings),
		Tournaments: []protocol.TournamentListing{},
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

// merge takes the newest listing of each room, which several nodes may list.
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

// best picks the rooms that a lobby has space for, in order. It does not sort the rest, of which there may be thousands.
func best(listings []*protocol.Listing) []*protocol.Listing {
	top := make([]*protocol.Listing, 0, min(len(listings), maxRooms+1))
	for _, listing := range listings {
		if len(top) == maxRooms && compareRooms(listing, top[maxRooms-1]) >= 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(top, listing, compareRooms)
		top = slices.Insert(top, at, listing)
		top = top[:min(len(top), maxRooms)]
	}
	return top
}

// compareRooms puts first the rooms that can be joined, then matches in play, then the most watched.
func compareRooms(a, b *protocol.Listing) int {
	rank := func(l *protocol.Listing) int {
		switch {
		case l.Open:
			return 0
		case l.Phase == "playing":
			return 1
		}
		return 2
	}
	return cmp.Or(rank(a)-rank(b), b.Spectators-a.Spectators, strings.Compare(a.Room, b.Room))
}
