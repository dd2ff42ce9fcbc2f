package hub

import (
	"strings"

	"github.com/parlor/parlor/internal/admin"
	stored "github.com/parlor/parlor/internal/settings"
	"github.com/parlor/parlor/internal/web"
)

type (
	// Settings is what a site's owner can change while it runs, with the fields Name, Games, Chat, MembersOnly and KeepDays.
	// Its Fixed names those that the [Config] has set, and its AllGames has the ID, Title and Casino of every game.
	Settings = admin.Settings
	// SettingsChange has the fields Name, Games, Chat, MembersOnly and KeepDays. One that is nil is left as it is.
	SettingsChange = stored.Change
)

// Settings gives the settings as they hold on this node.
func (h *Hub) Settings() Settings { return h.parts.admin.Settings() }

// ChangeSettings stores a change for every node, and gives the settings after it.
// It refuses to change a setting that the [Config] has set.
func (h *Hub) ChangeSettings(change SettingsChange) (Settings, error) {
	after, err := h.parts.admin.ChangeSettings(change)
	return after, withKind(err)
}

// readFixed finds the settings that the Config sets, and that the owner therefore cannot.
func (s *settings) readFixed() (err error) {
	var fixed stored.Change
	if len(s.Offer) > 0 {
		fixed.Games, err = s.catalog.ParseIDs(s.Offer)
		if err != nil {
			return blame("Offer", err)
		}
	}
	if s.Chat != "" {
		if err := stored.CheckChat(s.Chat); err != nil {
			return blame("Chat", err)
		}
		fixed.Chat = &s.Chat
	}
	if strings.TrimSpace(s.SiteName) != "" {
		name, err := stored.ParseName(s.SiteName)
		if err != nil {
			return blame("SiteName", err)
		}
		fixed.Name = &name
	}
	if s.NoGuests || s.Guests {
		fixed.MembersOnly = &s.NoGuests
	}
	if s.Keep != 0 {
		fixed.KeepDays = new(stored.Days(s.Keep))
	}
	s.stored = stored.New(s.catalog, fixed)
	return nil
}

// followSettings passes the settings to the parts that hold a copy, now and after each change.
func (p *parts) followSettings(s *settings) {
	s.stored.OnChange(func(now stored.Values) {
		s.catalog.Offer(now.Games)
		p.house.LimitChat(now.Chat)
		p.sessions.SetSite(s.site.Show(web.Settings{Name: now.Name, Offered: now.Games, MembersOnly: now.MembersOnly}), now.Chat)
		p.sessions.CloseGuests()
	})
}
