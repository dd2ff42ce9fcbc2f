package admin

import (
	"cmp"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/limits"
	"github.com/parlor/parlor/internal/protocol"
)

// Ban keeps a player or an address out.
type Ban struct {
	// Who is a player's id, an IPv4 address, or an IPv6 /64.
	Who string `json:"who"`
	// Until is the ban's end in Unix milliseconds, or 0 if it has none.
	Until int64 `json:"until,omitempty"`
}

// Ban keeps a player or an address out for this long, or with 0 for good.
func (a *Admin) Ban(who string, length time.Duration) error {
	who, err := parseWho(who)
	if err != nil {
		return err
	}
	if length < 0 {
		return protocol.BadRequest.Englishf("the length of a ban cannot be negative")
	}
	lasting := "ever"
	if length > 0 {
		lasting = length.String()
	}
	return a.change("banned someone", func() error {
		if err := a.checkWho(who); err != nil {
			return err
		}
		return a.cfg.Bans.Add(who, length)
	}, "who", who, "for", lasting)
}

// Pardon ends the ban of a player or an address, if there is one.
func (a *Admin) Pardon(who string) error {
	who, err := parseWho(who)
	if err != nil {
		return err
	}
	return a.change("pardoned someone", func() error {
		if err := a.checkWho(who); err != nil && !a.cfg.Bans.Has(who) {
			return err
		}
		return a.cfg.Bans.Remove(who)
	}, "who", who)
}

// checkWho is checkID for what parseWho gives.
func (a *Admin) checkWho(who string) error {
	if address, _, _ := strings.Cut(who, "/"); limits.ParseIP(address).IsValid() {
		return nil
	}
	return a.checkID(who)
}

// Bans gives a page of the bans that hold, as [Admin.Rooms] does of rooms.
func (a *Admin) Bans(cursor string) (page []Ban, next string, err error) {
	return listPage(a.cfg.Gate, cursor, func(b Ban) string { return b.Who }, func(string, int) (all []Ban, err error) {
		ends, err := a.cfg.Bans.All()
		all = make([]Ban, 0, len(ends))
		for who, until := range ends {
			all = append(all, Ban{who, until})
		}
		return all, err
	})
}

// likeIPv4 matches what was meant for an address, though it could be an id.
var likeIPv4 = regexp.MustCompile(`^\d+(\.\d+){3,}([:/].*)?$`)

// parseWho spells a player's id or an address as the list of bans does.
func parseWho(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if ip := cmp.Or(limits.ParseIP(typed), limits.ParseIP(strings.Trim(typed, "[]"))); ip.IsValid() {
		return limits.Name(limits.Prefix(ip)), nil
	}
	prefix, err := netip.ParsePrefix(typed)
	switch {
	case err == nil && prefix.Masked() == limits.Prefix(prefix.Addr()):
		return limits.Name(prefix.Masked()), nil
	case err == nil:
		return "", protocol.BadRequest.Englishf("%s is a range; a ban is of one IPv4 address, or of one IPv6 /64", prefix)
	case likeIPv4.MatchString(typed) || !protocol.PlayerID.MatchString(typed):
		return "", protocol.BadRequest.Englishf("%.100q is neither a player's id nor an address", typed)
	}
	return typed, nil
}
