package hub

import (
	"cmp"
	"math"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

const maxBanHours = 1_000_000

// Ban keeps a player or an address out.
type Ban struct {
	// Who is a player's id, an IPv4 address, or an IPv6 /64.
	Who string `json:"who"`
	// Until is the ban's end in Unix milliseconds, or 0 if it has none.
	Until int64 `json:"until,omitempty"`
}

// Ban closes the connections of a player or an address on every node, and refuses their
// hello for this long, or with 0 for good. Meanwhile a player is on no leaderboard.
// Who is a player's id or an IP address, which for IPv6 stands for its /64.
func (h *Hub) Ban(who string, length time.Duration) error {
	who, err := parseWho(who)
	if err != nil {
		return err
	}
	if length < 0 {
		return protocol.BadRequest.Errorf("the length of a ban cannot be negative")
	}
	lasting := "ever"
	if length > 0 {
		lasting = length.String()
	}
	return h.administer("banned someone", func() error {
		if err := h.checkWho(who); err != nil {
			return err
		}
		return h.admin.bans.Add(who, length)
	}, "who", who, "for", lasting)
}

// Pardon ends the ban of a player or an address, if there is one.
func (h *Hub) Pardon(who string) error {
	who, err := parseWho(who)
	if err != nil {
		return err
	}
	return h.administer("pardoned someone", func() error {
		if err := h.checkWho(who); err != nil && !h.admin.bans.Has(who) {
			return err
		}
		return h.admin.bans.Remove(who)
	}, "who", who)
}

// checkWho is checkID for what parseWho gives.
func (h *Hub) checkWho(who string) error {
	if address, _, _ := strings.Cut(who, "/"); parseIP(address).IsValid() {
		return nil
	}
	return h.checkID(who)
}

// Bans gives a page of the bans that hold, as [Hub.Rooms] does of rooms.
func (h *Hub) Bans(cursor string) (bans []Ban, next string, err error) {
	return listPage(h, cursor, func(b Ban) string { return b.Who }, func(string, int) (all []Ban, err error) {
		ends, err := h.admin.bans.All()
		for who, until := range ends {
			all = append(all, Ban{who, until})
		}
		return all, err
	})
}

func (h *Hub) serveBan(w http.ResponseWriter, r *http.Request) error {
	var asked struct {
		Hours *float64 `json:"hours"`
	}
	if err := readJSON(w, r, &asked); err != nil {
		return err
	}
	var length time.Duration
	if hours := asked.Hours; hours != nil {
		if *hours <= 0 || *hours > maxBanHours {
			return badField("hours", "above 0 and at most a million; leave it out to ban for good")
		}
		length = time.Duration(math.Ceil(*hours * float64(time.Hour)))
	}
	return noContent(w, h.Ban(r.PathValue("who"), length))
}

// likeIPv4 matches what was meant for an address, though it could be an id.
var likeIPv4 = regexp.MustCompile(`^\d+(\.\d+){3,}([:/].*)?$`)

// parseWho spells a player's id or an address as the list of bans does.
func parseWho(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if ip := cmp.Or(parseIP(typed), parseIP(strings.Trim(typed, "[]"))); ip.IsValid() {
		return addressName(addressPrefix(ip)), nil
	}
	switch prefix, err := netip.ParsePrefix(typed); {
	case err == nil && prefix.Masked() == addressPrefix(prefix.Addr()):
		return addressName(prefix.Masked()), nil
	case err == nil:
		return "", protocol.BadRequest.Errorf("%s is a range; a ban is of one IPv4 address, or of one IPv6 /64", prefix)
	case likeIPv4.MatchString(typed) || !validPlayerID.MatchString(typed):
		return "", protocol.BadRequest.Errorf("%.100q is neither a player's id nor an address", typed)
	}
	return typed, nil
}

func addressName(prefix netip.Prefix) string {
	if prefix.IsSingleIP() {
		return prefix.Addr().String()
	}
	return prefix.String()
}

// checkBans refuses a player who is banned, or whose address is. Its message fits in a close frame.
func (s *session) checkBans(player string) error {
	who := "you are"
	until, banned := s.hub.admin.bans.Until(player)
	if !banned {
		who = "your address is"
		until, banned = s.hub.admin.bans.Until(addressName(s.address.prefix))
	}
	switch {
	case !banned:
		return nil
	case until == 0:
		return protocol.Forbidden.Errorf("%s banned from this server", who)
	}
	return protocol.Forbidden.Errorf("%s banned from this server until %s", who, time.UnixMilli(until).UTC().Format("2 January 2006, 15:04 MST"))
}

// closeIfBanned leaves a connection that has yet to say hello, which is then told why it is refused.
func (s *session) closeIfBanned() {
	if player := s.welcomed.Load(); player != nil {
		if err := s.checkBans(player.ID); err != nil {
			s.Close(protocol.ClosePolicy, err.Error())
		}
	}
}

func (h *Hub) closeBanned() {
	for _, s := range h.gate.all() {
		s.closeIfBanned()
	}
}
