package admin

import (
	"net/http"
	"slices"

	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/settings"
)

// Settings is what the owner can set, with what they need to know to do so.
type Settings struct {
	settings.Values
	// Fixed has the names of the settings that a flag has set.
	Fixed []string `json:"fixed"`
	// AllGames has every game that could be on offer.
	AllGames []GameChoice `json:"all_games"`
}

// GameChoice is a game that the owner may offer.
type GameChoice struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Casino bool   `json:"casino"`
}

// Settings gives the settings as they hold on this node.
func (a *Admin) Settings() Settings {
	shown := Settings{Values: a.cfg.Settings.Now(), Fixed: a.cfg.Settings.Fixed()}
	shown.Games = slices.Clone(shown.Games)
	for _, game := range a.cfg.Catalog.All() {
		info := engine.Of(game).Info()
		shown.AllGames = append(shown.AllGames, GameChoice{info.ID, info.Title, info.Casino})
	}
	return shown
}

// ChangeSettings stores a change for every node, and gives the settings after it.
func (a *Admin) ChangeSettings(change settings.Change) (Settings, error) {
	err := a.change("changed the settings", func() error { return a.cfg.Settings.Change(change) }, "to", change)
	return a.Settings(), err
}

func (a *Admin) serveSettings(w http.ResponseWriter, _ *http.Request) error {
	return router.Answer(w, a.Settings(), nil)
}

func (a *Admin) serveSettingsChange(w http.ResponseWriter, r *http.Request) error {
	var change settings.Change
	if err := router.ReadJSON(w, r, &change); err != nil {
		return err
	}
	after, err := a.ChangeSettings(change)
	return router.Answer(w, after, err)
}
