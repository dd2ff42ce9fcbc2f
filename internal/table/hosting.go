package table

import (
	"iter"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

const (
	maxBarred, maxAdmitted = 1000, 1000
	// maxRemoved is how many of those who were removed a room remembers, to tell them when they come back.
	maxRemoved = 16
)

// Hosting is who hosts a room, and what the host has decided.
type Hosting struct {
	// Hosted stays true while Host is empty, between one host's leaving and the next person's sitting down.
	Hosted bool `json:"hosted,omitempty"`
	Locked bool `json:"locked,omitempty"`
	// Unlisted keeps the match out of public histories, because the host removed someone from the match.
	Unlisted bool     `json:"unlisted,omitempty"`
	Host     string   `json:"host,omitempty"`
	Chat     string   `json:"chat,omitempty"`
	Barred   []string `json:"barred,omitempty"`
	// Admitted has those who were watching as the room was locked, so that a dropped connection does not put them out.
	Admitted []string `json:"admitted,omitempty"`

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
		return nil, ErrHostsOnly
	case (chat == nil || storedChat(*chat) == h.Chat) && (locked == nil || *locked == h.Locked):
		return nil, nil
	}
	return &Event{Op: opSettings, Chat: chat, Locked: locked}, nil
}

// Admit gives the event that lets these spectators of a locked room come back, or nil if they all may.
func (h *Hosting) Admit(spectators iter.Seq[string]) *Event {
	var more []string
	for player := range spectators {
		if h.Locked && len(h.Admitted)+len(more) < maxAdmitted && !h.IsAdmitted(player) {
			more = append(more, player)
		}
	}
	if more == nil {
		return nil
	}
	return &Event{Op: opSettings, Admits: more}
}

// IsAdmitted reports whether this spectator may come back to the locked room.
func (h *Hosting) IsAdmitted(player string) bool { return slices.Contains(h.Admitted, player) }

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
	switch {
	case !h.Locked:
		h.Admitted = nil
	case e.Admits != nil:
		h.Admitted = slices.Concat(h.Admitted, e.Admits)
	case e.Player != nil && e.Reason != "": // who has left, or been sent out
		h.Admitted = slices.DeleteFunc(slices.Clone(h.Admitted), func(player string) bool { return player == e.Player.ID })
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
