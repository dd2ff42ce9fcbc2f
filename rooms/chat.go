package rooms

import (
	"crypto/rand"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/reports"
	"github.com/parlor/parlor/internal/table"
)

// A line costs a write for every spectator. A room's players, and its spectators,
// each have this many writes a second on a node, and spectators miss the lines beyond.
const chatWrites, chatBurst = 10_000, 50_000

// chat passes a room's lines to its viewers, and keeps the latest for newcomers. Lines pass
// between nodes as messages, unless the table stores them: they then come through the journal.
type chat struct {
	// Set once.
	viewers *viewers
	witness *reports.Witness

	backlog table.Backlog
	// The writes that are left, for the players' lines and for the spectators'.
	playersWrites, spectatorsWrites *rate.Limiter
}

// LimitChat sets the most chat that any room allows, and has the rooms show it. It does not wait for them.
func (h *House) LimitChat(limit string) {
	if *h.chatLimit.Swap(&limit) == limit {
		return
	}
	for _, r := range h.rooms.All() {
		r.shell.Post(actor.Task{Do: func() error {
			if !r.viewers.empty() {
				r.viewers.changed = true
				_ = r.publish() // Advance tries again
			}
			return nil
		}})
	}
}

// newLine makes a line. Seat is -1 for a spectator.
func (c *chat) newLine(speaker protocol.Player, seat int, text string, now int64, t *table.Table) table.ChatLine {
	message := protocol.Chat{Type: "chat", Room: c.viewers.shell.Name(), From: speaker, Text: text, Line: rand.Text()[:12]}
	if seat >= 0 {
		message.Seat = &seat
	}
	if len(c.backlog) > 0 { // it follows all that this node has heard, though nodes' ideas of the time differ a little
		now = max(now, c.backlog[len(c.backlog)-1].At)
	}
	return table.ChatLine{
		Message: protocol.Encode(message), ID: message.Line, From: speaker.ID, At: now,
		Spectator: seat < 0, Aside: seat < 0 && t.Phase() == table.Playing,
	}
}

// say sends a visit's new line to every node. The function that it gives, if any, waits for the other nodes to have it.
func (c *chat) say(v *Visit, l table.ChatLine, t *table.Table) (wait func()) {
	wait = c.viewers.tellNodes(nodeMessage{Line: &l})
	if !c.spread(l, t) && v.watching {
		v.deliverChat(messageOf(l))
	}
	return wait
}

// spread reports whether the spectators get the line. Either the speaker's node or this one may be first to know that a match has started.
func (c *chat) spread(l table.ChatLine, t *table.Table) bool {
	l.Aside = l.Aside || l.Spectator && t.Phase() == table.Playing
	if !c.keep(l) {
		return false
	}
	message := messageOf(l)
	for _, v := range c.viewers.seated {
		if !l.Aside || v.listening && t.IsHost(v.player.ID) {
			v.deliverChat(message)
		}
	}
	listeners := len(c.viewers.spectators)
	if listeners == 0 || !c.writesFor(l).AllowN(time.Now(), min(listeners, chatBurst)) {
		return false
	}
	c.viewers.audience.say(c.viewers.lendSpectators(), message)
	return true
}

// follow is given each entry once the table has it.
func (c *chat) follow(e *table.Event, t *table.Table) {
	switch {
	case e.Line != nil:
		c.spread(*e.Line, t)
	case e.Bar:
		c.backlog = c.backlog.Without(e.Removes(), math.MaxInt64)
	case e.Cuts():
		c.hearBacklog(slices.Clone(t.Lines))
	}
}

func messageOf(l table.ChatLine) []byte {
	if l.Aside {
		return withFlag(l.Message, "aside")
	}
	return l.Message
}

func withFlag(message []byte, name string) []byte {
	return fmt.Appendf(slices.Clone(message[:len(message)-1]), ",%q:true}", name)
}

func (c *chat) writesFor(l table.ChatLine) *rate.Limiter {
	if c.playersWrites == nil {
		c.playersWrites, c.spectatorsWrites = rate.NewLimiter(chatWrites, chatBurst), rate.NewLimiter(chatWrites, chatBurst)
	}
	if l.Spectator {
		return c.spectatorsWrites
	}
	return c.playersWrites
}

// keep adds a line to the backlog, and reports whether it is new.
func (c *chat) keep(l table.ChatLine) bool {
	isNew := !c.backlog.Has(l)
	if isNew {
		c.backlog = c.backlog.With(l)
		c.witness.Hear(l)
	}
	return isNew
}

// retell sends a connection that has asked the last of these lines that it could have heard.
func retell(v *Visit, lines []table.ChatLine) {
	if v.wantsPast {
		sendPast(v, lines, func(l table.ChatLine) bool { return !l.Aside || v.watching })
	}
}

func sendPast(v *Visit, lines []table.ChatLine, wanted func(table.ChatLine) bool) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l table.ChatLine) bool { return !wanted(l) })
	for _, l := range lines[max(0, len(lines)-table.PastLines):] {
		v.deliver(Guest.Send, withFlag(messageOf(l), "past"))
	}
}

// listen has a seated host's connection hear the asides, or no longer.
func (c *chat) listen(v *Visit, on bool) {
	if on && !v.listening && !v.watching {
		sendPast(v, c.backlog, func(l table.ChatLine) bool { return l.Aside })
	}
	v.listening = on
}

// askForBacklog is for a node that has just loaded the room.
func (c *chat) askForBacklog() { c.viewers.tellNodes(nodeMessage{WantsBacklog: true}) }

func (c *chat) sendBacklog() {
	if len(c.backlog) > 0 {
		c.viewers.tellNodes(nodeMessage{Backlog: c.backlog})
	}
}

func (c *chat) hearBacklog(lines []table.ChatLine) {
	unheard := slices.DeleteFunc(lines, func(l table.ChatLine) bool { return !c.keep(l) })
	if len(unheard) == 0 {
		return
	}
	for _, v := range c.viewers.visits() {
		retell(v, unheard)
	}
}

func (c *chat) speakers() (players []string) {
	for _, l := range c.backlog {
		players = append(players, l.From)
	}
	return players
}

func (c *chat) erase(mark erasure.Mark) { c.backlog = c.backlog.Without(mark.Player, mark.At) }
