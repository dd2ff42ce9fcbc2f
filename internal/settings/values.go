package settings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	usualName   = "Parlor"
	maxName     = 40
	maxKeepDays = 36_500
	day         = 24 * time.Hour
)

// Values has every setting.
type Values struct {
	Name string `json:"name"`
	// Games has the ids of the games on offer, in order.
	Games []string `json:"games"`
	// Chat is the most that any room allows: "on", "phrases" or "off".
	Chat        string `json:"chat"`
	MembersOnly bool   `json:"members_only"`
	// KeepDays is how long results are kept, or 0 for ever. Only a flag can make it a part of a day.
	KeepDays float64 `json:"keep_days"`
}

// Keep is KeepDays as a length of time.
func (v Values) Keep() time.Duration { return time.Duration(math.Round(v.KeepDays * float64(day))) }

// Days is the KeepDays for a length of time. Any more than a century counts as for ever.
func Days(keep time.Duration) float64 {
	if keep < 0 || keep > maxKeepDays*day {
		return 0
	}
	return float64(keep) / float64(day)
}

// Change has some of the fields of [Values]. A field that is nil is left as it is.
type Change struct {
	Name        *string  `json:"name,omitzero"`
	Games       []string `json:"games,omitzero"`
	Chat        *string  `json:"chat,omitzero"`
	MembersOnly *bool    `json:"members_only,omitzero"`
	KeepDays    *float64 `json:"keep_days,omitzero"`
}

// flags has, by a setting's key, the flag that fixes the setting.
var flags = map[string]string{"name": "--site-name", "games": "--games", "chat": "--chat", "members_only": "--no-guests", "keep_days": "--keep"}

// byKey splits a change into changes of one setting each.
func (c Change) byKey() map[string]Change {
	split := map[string]Change{}
	if c.Name != nil {
		split["name"] = Change{Name: c.Name}
	}
	if c.Games != nil {
		split["games"] = Change{Games: c.Games}
	}
	if c.Chat != nil {
		split["chat"] = Change{Chat: c.Chat}
	}
	if c.MembersOnly != nil {
		split["members_only"] = Change{MembersOnly: c.MembersOnly}
	}
	if c.KeepDays != nil {
		split["keep_days"] = Change{KeepDays: c.KeepDays}
	}
	return split
}

func (v Values) with(c Change) Values {
	if c.Games != nil {
		v.Games = c.Games
	}
	return Values{*cmp.Or(c.Name, &v.Name), v.Games, *cmp.Or(c.Chat, &v.Chat), *cmp.Or(c.MembersOnly, &v.MembersOnly), *cmp.Or(c.KeepDays, &v.KeepDays)}
}

// ParseName tidies a site's name, or says why it won't do. A blank one stands for the usual name.
func ParseName(typed string) (string, error) {
	name := cmp.Or(strings.TrimSpace(typed), usualName)
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || utf8.RuneCountInString(name) > maxName {
		return "", fmt.Errorf("a site's name is one line of up to %d characters, not %.100q", maxName, name)
	}
	return name, nil
}

// CheckChat refuses what is no rule for chat.
func CheckChat(chat string) error {
	if !slices.Contains(protocol.ChatModes, chat) {
		return fmt.Errorf("chat must be on, phrases or off, not %.40q", chat)
	}
	return nil
}

// parse tidies a change as it was typed, or says why it won't do.
func (c Change) parse(games *catalog.Catalog) (Change, error) {
	var badName, badGames, badChat, badKeep error
	if c.Name != nil {
		var name string
		name, badName = ParseName(*c.Name)
		c.Name = &name
	}
	if c.Games != nil {
		c.Games, badGames = games.ParseIDs(c.Games)
	}
	if c.Chat != nil {
		badChat = CheckChat(*c.Chat)
	}
	if days := c.KeepDays; days != nil && (*days < 0 || *days > maxKeepDays || *days != math.Trunc(*days)) {
		badKeep = fmt.Errorf("keep_days must be a whole number up to %d, or 0 to keep results for ever", maxKeepDays)
	}
	if err := cmp.Or(badName, badGames, badChat, badKeep); err != nil {
		return c, protocol.BadRequest.Englishf("%s", err)
	}
	return c, nil
}
