package admin

import (
	"encoding/hex"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/router"
)

// A search has two parts: first the members and those who are online, by id, and then the rest, from the store.
// A cursor is a part's mark, and then a place in that part in hex.
const presentPart, storedPart = "p", "s"

const (
	// foundInPart is the most players that a page has from each part.
	foundInPart   = 100
	maxSearchText = 400
	readsAtOnce   = 16
)

// FoundPlayer is a player whom a search has found.
type FoundPlayer struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Online bool   `json:"online"`
	Member bool   `json:"member"`
	Banned bool   `json:"banned"`
	// Played is the end of the player's last match in Unix milliseconds, or 0 if they have finished none.
	Played int64 `json:"played"`
}

// connectedQuestion asks a node for its players with these ids, or with none for the first whose names have a folded text.
type connectedQuestion struct {
	IDs   []string `json:"ids,omitempty"`
	Text  string   `json:"text,omitempty"`
	After string   `json:"after,omitempty"`
}

func (q connectedQuestion) answer(cfg Config) (found []LivePlayer) {
	for player := range cfg.Connected {
		if slices.Contains(q.IDs, player.ID) || len(q.IDs) == 0 && strings.Contains(players.Fold(player.Name), q.Text) {
			found = append(found, LivePlayer{ID: player.ID, Name: player.Name})
		}
	}
	if len(q.IDs) > 0 {
		return found
	}
	return firstAfter(found, q.After, foundInPart+1, LivePlayer.key)
}

func (a *Admin) connected(q connectedQuestion) (all []LivePlayer, err error) {
	answers, err := a.nodes.Ask(listQuestion{Connected: &q})
	for _, answer := range answers {
		all = append(all, answer.Players...)
	}
	return all, err
}

// Search gives a page of the players whose name has a text, whatever its case or accents, as [Admin.Rooms]
// does of rooms. On a server with very many players, a page may be empty and still have a next.
func (a *Admin) Search(text, cursor string) (page []FoundPlayer, next string, err error) {
	if len(text) > maxSearchText {
		return nil, "", router.BadField("name", "a part of a name")
	}
	cut := min(1, len(cursor))
	part := cursor[:cut]
	after, err := hex.DecodeString(cursor[cut:])
	if err != nil || len(cursor) > maxCursor || part != "" && part != presentPart && part != storedPart {
		return nil, "", errBadCursor
	}
	err = a.cfg.Gate.Do(func() error {
		page, next, err = a.search(players.Fold(text), part, string(after))
		if err != nil {
			return err
		}
		return a.describe(page)
	})
	return page, next, err
}

func (a *Admin) search(text, part, after string) (page []FoundPlayer, next string, err error) {
	page = []FoundPlayer{}
	if part != storedPart {
		present, err := a.searchPresent(text, after)
		if err != nil {
			return nil, "", err
		}
		for _, player := range present[:min(len(present), foundInPart)] {
			page = append(page, FoundPlayer{ID: player.ID, Name: player.Name, Online: player.online})
		}
		if len(present) > foundInPart {
			return page, presentPart + hex.EncodeToString([]byte(present[foundInPart-1].key())), nil
		}
		after = ""
	}
	stored, next, err := a.searchStored(text, after)
	if next != "" {
		next = storedPart + hex.EncodeToString([]byte(next))
	}
	return append(page, stored...), next, err
}

type presentPlayer struct {
	LivePlayer
	online bool
}

func (a *Admin) searchPresent(text, after string) ([]presentPlayer, error) {
	online, err := a.connected(connectedQuestion{Text: text, After: after})
	var all []presentPlayer
	for _, player := range online { // first, since the first with a key is the one that stays
		all = append(all, presentPlayer{player, true})
	}
	for _, member := range a.cfg.Members.All() {
		if strings.Contains(players.Fold(member.Name), text) {
			all = append(all, presentPlayer{LivePlayer{ID: member.ID, Name: member.Name}, false})
		}
	}
	return firstAfter(all, after, foundInPart+1, presentPlayer.key), err
}

// searchStored leaves out those whom searchPresent finds.
func (a *Admin) searchStored(text, after string) (page []FoundPlayer, next string, err error) {
	stored, next, err := a.cfg.Players.Search(text, after, foundInPart)
	stored = slices.DeleteFunc(stored, func(player protocol.Player) bool { return a.cfg.Members.IsMember(player.ID) })
	if len(stored) == 0 {
		return nil, next, err
	}
	var ids []string
	for _, player := range stored {
		ids = append(ids, player.ID)
	}
	connections, err := a.connected(connectedQuestion{IDs: ids})
	online, listed := map[string]bool{}, map[string]bool{}
	for _, c := range connections {
		online[c.ID] = true
		listed[c.ID] = listed[c.ID] || strings.Contains(players.Fold(c.Name), text)
	}
	for _, player := range stored {
		if !listed[player.ID] {
			page = append(page, FoundPlayer{ID: player.ID, Name: player.Name, Online: online[player.ID]})
		}
	}
	return page, next, err
}

// describe fills in the rest of what a page says of each player.
func (a *Admin) describe(page []FoundPlayer) error {
	var reading errgroup.Group
	reading.SetLimit(readsAtOnce)
	for i := range page {
		player := &page[i]
		player.Member, player.Banned = a.cfg.Members.IsMember(player.ID), a.cfg.Bans.Has(player.ID)
		reading.Go(func() (err error) {
			player.Played, err = a.cfg.Players.LastPlayed(player.ID)
			return err
		})
	}
	return reading.Wait()
}

func (a *Admin) serveSearch(w http.ResponseWriter, r *http.Request) error {
	search := func(cursor string) ([]FoundPlayer, string, error) { return a.Search(r.URL.Query().Get("name"), cursor) }
	return serveList("players", search)(w, r)
}
