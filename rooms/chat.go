package rooms

import (
	"encoding/json"

	"github.com/parlor/parlor/internal/protocol"
)

// line is chat on its way to the other nodes. Chat is never stored.
type line struct {
	Message json.RawMessage `json:"message"`
	// Aside is a spectator's line during a match, which could be a hint.
	Aside bool `json:"aside,omitempty"`
}

func (r *room) say(v *Visit, text string) error {
	if err := r.sync(); err != nil { // a match may have started on another node
		return err
	}
	if !v.inside {
		return errNotInRoom
	}
	chat := protocol.Chat{Type: "chat", Room: r.code, From: v.player, Text: text}
	if !v.watching {
		chat.Seat = new(r.table.seatOf(v.player.ID))
	}
	l := line{protocol.Encode(chat), v.watching && r.table.phase() == playing}
	if len(r.read.Viewers) > 0 {
		if err := r.journal.Say(protocol.Encode(l)); err != nil {
			return err
		}
	}
	r.spread(l)
	return nil
}

func (r *room) hear(data []byte) error {
	var l line
	err := json.Unmarshal(data, &l)
	if err == nil {
		r.spread(l)
	}
	return err
}

func (r *room) spread(l line) {
	if !l.Aside {
		for _, v := range r.presence.seated {
			v.deliver(l.Message, false)
		}
	}
	r.crowd.send(delivery{to: r.presence.audience(), message: l.Message})
}
