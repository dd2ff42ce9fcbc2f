package admin

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/gate"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	pageSize  = 500
	maxCursor = 4096
)

var errBadCursor = protocol.BadRequest.Englishf("the cursor must be the next of an earlier page")

// LiveRoom is a room that has a connection.
type LiveRoom struct {
	Room string `json:"room"`
	// Game and Phase are empty if the room does not answer, as when its game is in an endless loop.
	Game  string `json:"game"`
	Phase string `json:"phase"`
	// Seats has nil for a free seat.
	Seats      []*LiveSeat `json:"seats"`
	Spectators int         `json:"spectators"`
}

// LiveSeat is whoever has a seat in a [LiveRoom].
type LiveSeat struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitempty"`
	Online bool   `json:"online,omitempty"`
}

// LivePlayer is a player who is connected from an IP address.
type LivePlayer struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Address string `json:"address"`
}

func (p LivePlayer) key() string { return p.ID + " " + p.Address }

// listQuestion asks each node for the first of its rooms, or else of its players, after some key; or only for its load.
type listQuestion struct {
	Load  bool   `json:"load,omitempty"`
	Rooms bool   `json:"rooms,omitempty"`
	After string `json:"after,omitempty"`
	Count int    `json:"count"`
	// Connected, if given, is asked in place of all that.
	Connected *connectedQuestion `json:"connected,omitempty"`
}

type listAnswer struct {
	Load    load                `json:"load,omitzero"`
	Rooms   []*protocol.Listing `json:"rooms,omitempty"`
	Players []LivePlayer        `json:"players,omitempty"`
}

func answerFor(cfg Config, q listQuestion) listAnswer {
	if q.Load {
		return listAnswer{Load: loadOf(cfg)}
	}
	if q.Connected != nil {
		return listAnswer{Players: q.Connected.answer(cfg)}
	}
	if q.Rooms {
		return listAnswer{Rooms: cfg.House.Occupied(q.After, q.Count)}
	}
	var connected []LivePlayer
	for player, ip := range cfg.Connected {
		connected = append(connected, LivePlayer{player.ID, player.Name, ip.String()})
	}
	return listAnswer{Players: firstAfter(connected, q.After, q.Count, LivePlayer.key)}
}

// Rooms gives a page of the rooms that have a connection on any node, private ones too. The cursor
// is empty for the first page, and otherwise the next of the one before. The last has no next.
func (a *Admin) Rooms(cursor string) (page []LiveRoom, next string, err error) {
	return listPage(a.cfg.Gate, cursor, func(r LiveRoom) string { return r.Room }, func(after string, n int) (all []LiveRoom, err error) {
		answers, err := a.nodes.Ask(listQuestion{Rooms: true, After: after, Count: n})
		var listings []*protocol.Listing
		for _, answer := range answers {
			listings = append(listings, answer.Rooms...)
		}
		slices.SortFunc(listings, func(a, b *protocol.Listing) int {
			return cmp.Or(strings.Compare(a.Room, b.Room), cmp.Compare(b.Seq, a.Seq))
		})
		for i, l := range listings {
			if i == 0 || l.Room != listings[i-1].Room { // the newest listing
				all = append(all, LiveRoom{Room: l.Room, Game: l.Game, Phase: l.Phase})
				_ = json.Unmarshal(l.Seats, &all[len(all)-1].Seats) // as a room wrote them
			}
			all[len(all)-1].Spectators += l.Spectators
		}
		return all, err
	})
}

// Players gives a page of the players who are connected to any node, as [Admin.Rooms] does of rooms.
// A player is listed once for each address that they are connected from.
func (a *Admin) Players(cursor string) (page []LivePlayer, next string, err error) {
	return listPage(a.cfg.Gate, cursor, LivePlayer.key, func(after string, n int) (all []LivePlayer, err error) {
		answers, err := a.nodes.Ask(listQuestion{After: after, Count: n})
		for _, answer := range answers {
			all = append(all, answer.Players...)
		}
		return all, err
	})
}

// listPage cuts a page from what gather gives, in the order of keys. A cursor is the last key, in hex.
func listPage[T any](g *gate.Gate, cursor string, key func(T) string, gather func(after string, n int) ([]T, error)) (page []T, next string, err error) {
	after, err := hex.DecodeString(cursor)
	if err != nil || len(cursor) > maxCursor {
		return nil, "", errBadCursor
	}
	if err := g.Enter(); err != nil {
		return nil, "", err
	}
	defer g.Leave()
	all, err := gather(string(after), pageSize+1)
	if err != nil {
		return nil, "", err
	}
	page = firstAfter(all, string(after), pageSize+1, key)
	if len(page) <= pageSize {
		return page, "", nil
	}
	return page[:pageSize], hex.EncodeToString([]byte(key(page[pageSize-1]))), nil
}

// firstAfter gives up to n in the order of their keys, with each key once. It does not sort the rest, of which there may be thousands.
func firstAfter[T any](all []T, after string, n int, key func(T) string) []T {
	keys, places := make([]string, len(all)), make([]int, 0, n+1)
	for i, item := range all {
		keys[i] = key(item)
		if keys[i] <= after || len(places) == n && keys[i] > keys[places[n-1]] {
			continue
		}
		at, listed := slices.BinarySearchFunc(places, keys[i], func(place int, k string) int { return strings.Compare(keys[place], k) })
		if !listed {
			places = slices.Insert(places, at, i)
			places = places[:min(len(places), n)]
		}
	}
	first := make([]T, len(places))
	for i, place := range places {
		first[i] = all[place]
	}
	return first
}
