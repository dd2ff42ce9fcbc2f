package table

import (
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	maxBarred = 1000
	// maxRemoved is how many of those who were removed a room remembers, to tell them when they come back.
	maxRemoved = 16
)

// Hosting is who hosts a room, and what the host has decided.
type Hosting struct {
	// Hosted stays true while Host is empty, between one host's leaving and the next person's sitting down.
	Hosted bool     `json:"hosted,omitempty"`
	Host   string   `json:"host,omitempty"`
	Chat   string   `json:"chat,omitempty"`
	Locked bool     `json:"locked,omitempty"`
	Barred []string `json:"barred,omitempty"`
	// Unlisted keeps the match out of public histories, because the host removed someone from the match.
	Unlisted bool `json:"unlisted,omitempty"`

	removed []string // the players who were lately sent from a seat
}

// IsHost reports whether this player is the room's host.
func (h *Hosting) IsHost(player string) bool { return h.Host != "" && h.Host == player }

// HostKey stands for the host in [Absences]. No player's id has a space.
func (h *Hosting) HostKey() string { return "host " + h.Host }

func (h *Hosting) needsHost() bool                  { return h.Hosted && h.Host == "" }
func (h *Hosting) isBarred(player string) bool      { return slices.Contains(h.Barred, player) }
func (h *Hosting) latelyRemoved(player string) bool { return slices.Contains(h.removed, player) }

// ChangeSettings answers the request settle. It sets what is given of the room's chat and its lock.
func (h *Hosting) ChangeSettings(who Asker, chat *string, locked *bool) (*Event, error) {
	switch {
	case !h.IsHost(who.ID):
		return nil, errHostsOnly
	case (chat == nil || storedChat(*chat) == h.Chat) && (locked == nil || *locked == h.Locked):
		return nil, nil
	}
	return &Event{Op: opSettings, Chat: chat, Locked: locked}, nil
}

// applyHosting takes in all that an event of any kind says about hosting.
func (h *Hosting) applyHosting(e *Event) {
	if e.Host != nil {
		h.Host = *e.Host
	}
	if e.Chat != nil {
		h.Chat = storedChat(*e.Chat)
	}
	if e.Locked != nil {
		h.Locked = *e.Locked
	}
	if e.Bar && protocol.PlayerID.MatchString(e.Removes()) {
		h.Barred = append(slices.Clip(h.Barred), e.Removes())
	}
	if e.Removed != nil {
		h.removed = slices.Concat(h.removed[max(0, len(h.removed)+1-maxRemoved):], e.Removed)
	}
}

// storedChat leaves out the usual mode.
func storedChat(chat string) string {
	if chat == protocol.ChatOn {
		return ""
	}
	return chat
}
