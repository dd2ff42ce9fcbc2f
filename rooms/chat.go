package rooms

import (
	"crypto/rand"
	"encoding/json"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// A line costs a write for every spectator. A room's players, and its spectators,
// each have this many writes a second on a node, and spectators miss the lines beyond.
const chatWrites, chatBurst = 10_000, 50_000

// line is chat on its way to the other nodes. Chat is never stored.
type line struct {
	Message json.RawMessage `json:"message"`
	// A line from the first release has no ID and time, and is not kept for newcomers.
	ID string `json:"id,omitempty"`
	At int64  `json:"at,omitempty"`
	// Spectator is true if its speaker has no seat.
	Spectator bool `json:"spectator,omitempty"`
	// Aside is a spectator's line during a match, which could be a hint.
	Aside bool `json:"aside,omitempty"`
}

// chatBudget has the writes that are left, for the players' lines and for the spectators'.
type chatBudget struct{ players, spectators *rate.Limiter }

func (b *chatBudget) allows(l line, listeners int) bool {
	if b.players == nil {
		b.players, b.spectators = rate.NewLimiter(chatWrites, chatBurst), rate.NewLimiter(chatWrites, chatBurst)
	}
	writes := b.players
	if l.Spectator {
		writes = b.spectators
	}
	return writes.AllowN(time.Now(), min(listeners, chatBurst))
}

// Chat holds up only a room that is behind. Its ok waits until the line is with the
// other nodes, so that it is a past one for whoever comes after that.
func (c *caller) Chat(q *protocol.Request) error {
	if err := c.journal.CatchUp(); err != nil {
		return err
	}
	if err := protocol.CheckChat(protocol.StricterChat(c.table.Chat, c.house.cfg.Chat), q.Text); err != nil {
		return err
	}
	v := c.visit
	chat := protocol.Chat{Type: "chat", Room: c.code, From: v.player, Text: q.Text, Line: rand.Text()[:12]}
	if seat := c.table.SeatOf(v.player.ID); !v.watching && seat >= 0 {
		chat.Seat = &seat
	}
	l := line{Message: protocol.Encode(chat), ID: chat.Line, At: c.backlog.after(c.journal.Now()), Spectator: chat.Seat == nil}
	l.Aside = c.isAside(l)
	c.beforeAnswer = c.stored.Say(protocol.Encode(l))
	if !c.spread(l) && v.watching {
		v.deliverChat(l.Message)
	}
	return nil
}

// isAside is asked on both the speaker's node and the listener's, since either may be first to know that a match has started.
func (r *room) isAside(l line) bool {
	return l.Aside || l.Spectator && r.table.Phase() == table.Playing
}

func (r *room) hear(data []byte) error {
	var heard struct {
		line
		recall
		Inquiry *inquiry `json:"inquiry"`
	}
	if err := json.Unmarshal(data, &heard); err != nil {
		return err
	}
	switch {
	case heard.Inquiry != nil:
		r.hearInquiry(*heard.Inquiry)
	case heard.Message == nil:
		r.hearRecall(heard.recall)
	default:
		r.spread(heard.line)
	}
	return nil
}

// spread reports whether the spectators get the line.
func (r *room) spread(l line) bool {
	l.Aside = r.isAside(l)
	r.backlog.add(l)
	if !l.Aside {
		for _, v := range r.presence.seated {
			v.deliverChat(l.Message)
		}
	}
	listeners := len(r.presence.spectators)
	if listeners == 0 || !r.chatBudget.allows(l, listeners) {
		return false
	}
	r.audience.say(r.presence.lendSpectators(), l.Message)
	return true
}
