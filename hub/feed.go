package hub

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
)

// A follower of the lobby waits for news in proportion to the size of the last, which only a busy lobby comes to notice.
const (
	feedBytesPerSecond = 1800
	longestFeedPause   = 4 * time.Second
)

// feed sends the lobby to its followers.
type feed struct {
	mu        sync.Mutex
	followers map[*session]*feedPlace
}

type feedPlace struct {
	has          *edition
	next         time.Time
	wantsChanges bool
}

// Lobby implements [protocol.Session].
func (s *session) Lobby(request *protocol.Request) error {
	if request.Places && !s.address.requests.Allow() {
		return errManyFetches
	}
	if !request.On {
		s.hub.feed.unsubscribe(s)
	} else if err := s.hub.subscribe(s, request.Changes); err != nil {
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

func (h *Hub) subscribe(s *session, wantsChanges bool) error {
	lobby, err := h.latestLobby()
	if err != nil {
		return err
	}
	f := &h.feed
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.followers == nil {
		f.followers = map[*session]*feedPlace{}
	}
	f.followers[s] = &feedPlace{has: lobby, wantsChanges: wantsChanges}
	s.Send(lobby.message)
	return nil
}

func (f *feed) unsubscribe(s *session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.followers, s)
}

func (h *Hub) pushLobby() {
	f := &h.feed
	f.mu.Lock()
	idle := len(f.followers) == 0
	f.mu.Unlock()
	if idle {
		return
	}
	lobby, err := h.latestLobby()
	if err != nil {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	now, changesSince := time.Now(), map[*edition][]byte{}
	for s, place := range f.followers {
		if place.has == lobby || now.Before(place.next) {
			continue
		}
		message, send := lobby.message, s.Offer
		if place.wantsChanges {
			if changesSince[place.has] == nil {
				changesSince[place.has] = changes(place.has.message, lobby.message)
			}
			message, send = changesSince[place.has], s.Send // each builds on the last, so none may be skipped
		}
		send(message)
		place.has, place.next = lobby, now.Add(min(time.Duration(len(message))*time.Second/feedBytesPerSecond, longestFeedPause))
	}
}

// changes has the fields of a lobby that differ. In a list, an entry that was there before is given as its old position.
func changes(before, after []byte) []byte {
	changed := map[string]any{}
	for name, value := range gjson.ParseBytes(after).ForEach {
		switch old := gjson.GetBytes(before, name.Str); {
		case old.Raw == value.Raw:
		case value.IsArray():
			changed[name.Str] = abridge(old.Array(), value.Array())
		default:
			changed[name.Str] = json.RawMessage(value.Raw)
		}
	}
	return protocol.Encode(map[string]any{"type": "lobby_changes", "changes": changed})
}

func abridge(before, after []gjson.Result) []any {
	entries := make([]any, len(after))
	for i, entry := range after {
		entries[i] = json.RawMessage(entry.Raw)
		if was := slices.IndexFunc(before, func(old gjson.Result) bool { return old.Raw == entry.Raw }); was >= 0 {
			entries[i] = was
		}
	}
	return entries
}
