package admin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/players"
)

const (
	// guestsForName is how many guests are offered for one name of a list, and guestsForList how many are looked at for a list.
	guestsForName = 5
	guestsForList = 2 * members.Most
)

// Guest is someone whose results a new member could keep. Played is as in a [FoundPlayer].
type Guest struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Played int64  `json:"played"`
}

// offerGuests gives each name the guests with results who go by it, or by its first word. Whole names come first, and then those who played last.
func (a *Admin) offerGuests(names []CheckedName) error {
	sought := map[string]bool{}
	for _, checked := range names {
		for _, name := range knownAs(checked.Name.Name) {
			sought[name] = true
		}
	}
	guests, err := a.guestsNamed(sought)
	for i := range names {
		for _, name := range knownAs(names[i].Name.Name) {
			free := guestsForName - len(names[i].Guests)
			names[i].Guests = append(names[i].Guests, guests[name][:min(free, len(guests[name]))]...)
		}
	}
	return err
}

// knownAs gives the folded names under which someone may have played.
func knownAs(name string) []string {
	first, _, _ := strings.Cut(name, " ")
	return slices.Compact([]string{players.Fold(name), players.Fold(first)})
}

// guestsNamed gives the guests who have results, by their folded names.
func (a *Admin) guestsNamed(sought map[string]bool) (map[string][]Guest, error) {
	bearers, _, err := a.cfg.Players.SearchFunc(func(folded string) bool { return sought[folded] }, "", guestsForList)
	if err != nil {
		return nil, err
	}
	var found []FoundPlayer
	for _, player := range bearers {
		if auth.IsGuestID(player.ID) && !a.cfg.Members.IsMember(player.ID) {
			found = append(found, FoundPlayer{ID: player.ID, Name: player.Name})
		}
	}
	if err := a.describe(found); err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(a, b FoundPlayer) int { return cmp.Compare(b.Played, a.Played) })
	guests := map[string][]Guest{}
	for _, guest := range found {
		if guest.Played > 0 && !guest.Banned {
			name := players.Fold(guest.Name)
			guests[name] = append(guests[name], Guest{guest.ID, guest.Name, guest.Played})
		}
	}
	return guests, nil
}
