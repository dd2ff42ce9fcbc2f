package hub

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	adminPage = 500
	maxCursor = 4096
)

// LiveRoom is a room that has a connection.
type LiveRoom struct {
	Room string `json:"room"`
	// Game and Phase are empty if the room does not answer, as when its game is in an endless loop.
	Game  string `json:"game"`
	Phase string `json:"phase"`
	// Seats has nil for one that is free.
	Seats      []*LiveSeat `json:"seats"`
	Spectators int         `json:"spectators"`
}

// LiveSeat is whoever has a seat in a [LiveRoom].
type LiveSeat struct {
	Seat
	Online bool `json:"online,omitempty"`
}

// LivePlayer is a player who is connected from an IP address.
type LivePlayer struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Address string `json:"address"`
}

func (p LivePlayer) key() string { return p.ID + " " + p.Address }

// rollQuestion asks each node for the first of its rooms, or else of its players, after some key.
type rollQuestion struct {
	Rooms bool   `json:"rooms,omitempty"`
	After string `json:"after,omitempty"`
	Count int    `json:"count"`
}

type rollAnswer struct {
	Rooms   []*protocol.Listing `json:"rooms,omitempty"`
	Players []LivePlayer        `json:"players,omitempty"`
}

func (h *Hub) answerRoll(q rollQuestion) rollAnswer {
	if q.Rooms {
		return rollAnswer{Rooms: h.house.Occupied(q.After, q.Count)}
	}
	var players []LivePlayer
	for _, s := range h.gate.all() {
		if player := s.welcomed.Load(); player != nil {
			players = append(players, LivePlayer{player.ID, player.Name, s.ip.String()})
		}
	}
	return rollAnswer{Players: firstAfter(players, q.After, q.Count, LivePlayer.key)}
}

// Rooms gives a page of the rooms that have a connection on any node, private ones too. The cursor
// is empty for the first page, and otherwise the next of the one before. The last has no next.
func (h *Hub) Rooms(cursor string) (rooms []LiveRoom, next string, err error) {
	return listPage(h, cursor, func(r LiveRoom) string { return r.Room }, func(after string, n int) (all []LiveRoom, err error) {
		answers, err := h.admin.roll.Ask(rollQuestion{Rooms: true, After: after, Count: n})
		var listings []*protocol.Listing
		for _, answer := range answers {
			listings = append(listings, answer.Rooms...)
		}
		slices.SortFunc(listings, func(a, b *protocol.Listing) int {
			return cmp.Or(strings.Compare(a.Room, b.Room), cmp.Compare(b.Seq, a.Seq))
		})
		for i, l := range listings {
			if i == 0 || l.Room != listings[i-1].Room { // the latest word on it
				all = append(all, LiveRoom{Room: l.Room, Game: l.Game, Phase: l.Phase})
				_ = json.Unmarshal(l.Seats, &all[len(all)-1].Seats) // as a room wrote them
			}
			all[len(all)-1].Spectators += l.Spectators
		}
		return all, err
	})
}

// Players gives a page of the players who are connected to any node, as [Hub.Rooms] does of rooms.
// A player is listed once for each address that they are connected from.
func (h *Hub) Players(cursor string) (players []LivePlayer, next string, err error) {
	return listPage(h, cursor, LivePlayer.key, func(after string, n int) (all []LivePlayer, err error) {
		answers, err := h.admin.roll.Ask(rollQuestion{After: after, Count: n})
		for _, answer := range answers {
			all = append(all, answer.Players...)
		}
		return all, err
	})
}

// listPage cuts a page from what gather gives, in the order of keys. A cursor is the last key, in hex.
func listPage[T any](h *Hub, cursor string, key func(T) string, gather func(after string, n int) ([]T, error)) (page []T, next string, err error) {
	after, err := hex.DecodeString(cursor)
	if err != nil || len(cursor) > maxCursor {
		return nil, "", protocol.BadRequest.Errorf("the cursor must be the next of an earlier page")
	}
	if !h.gate.enter() {
		return nil, "", errDraining
	}
	defer h.gate.leave()
	size := h.admin.pageSize
	if page, err = gather(string(after), size+1); err != nil {
		return nil, "", err
	}
	if page = firstAfter(page, string(after), size+1, key); len(page) > size {
		page, next = page[:size], hex.EncodeToString([]byte(key(page[size-1])))
	}
	return page, next, nil
}

// firstAfter gives up to n in the order of their keys, with each key once.
func firstAfter[T any](all []T, after string, n int, key func(T) string) []T {
	byKey := map[string]T{}
	for _, item := range all {
		if k := key(item); k > after {
			byKey[k] = item
		}
	}
	first := []T{}
	for _, k := range slices.Sorted(maps.Keys(byKey))[:min(len(byKey), n)] {
		first = append(first, byKey[k])
	}
	return first
}

func serveList[T any](name string, list func(cursor string) ([]T, string, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		page, next, err := list(r.URL.Query().Get("cursor"))
		reply := map[string]any{name: page}
		if next != "" {
			reply["next"] = next
		}
		return answer(w, reply, err)
	}
}
