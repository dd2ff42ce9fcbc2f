package rooms

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
)

const (
	// A line costs a write for every spectator. A room's players, and its spectators,
	// each have this many writes a second on a node, and spectators miss the lines beyond.
	chatWrites, chatBurst = 10_000, 50_000
	// pastLines is how much of the chat a newcomer can ask for.
	pastLines = 20
)

// chatLine is what someone has said, as it passes between nodes. Chat is never stored.
type chatLine struct {
	Message json.RawMessage `json:"message"`
	ID      string          `json:"id"`
	From    string          `json:"from"`
	At      int64           `json:"at"`
	// Spectator is true if its speaker has no seat.
	Spectator bool `json:"spectator,omitempty"`
	// Aside is a spectator's line during a match, which could be a hint.
	Aside bool `json:"aside,omitempty"`
}

// chat passes a room's lines to its viewers, and keeps the latest for newcomers.
type chat struct {
	// Set once.
	viewers *viewers

	// backlog is oldest first. It has as many asides as other lines, since a player hears only the others.
	backlog []chatLine
	// The writes that are left, for the players' lines and for the spectators'.
	playersWrites, spectatorsWrites *rate.Limiter
}

// say sends a new line to every node. Seat is -1 for a spectator. The function that it gives, if any, waits for the other nodes to have it.
func (c *chat) say(v *Visit, speaker protocol.Player, seat int, text string, now int64, playing bool) (wait func()) {
	message := protocol.Chat{Type: "chat", Room: c.viewers.room, From: speaker, Text: text, Line: rand.Text()[:12]}
	if seat >= 0 {
		message.Seat = &seat
	}
	if len(c.backlog) > 0 { // it follows all that this node has heard, though nodes' ideas of the time differ a little
		now = max(now, c.backlog[len(c.backlog)-1].At+1)
	}
	l := chatLine{Message: protocol.Encode(message), ID: message.Line, From: v.player.ID, At: now, Spectator: seat < 0, Aside: seat < 0 && playing}
	wait = c.viewers.tellNodes(nodeMessage{Line: &l})
	if !c.spread(l, playing) && v.watching {
		v.deliverChat(l.Message)
	}
	return wait
}

// spread reports whether the spectators get the line. Either the speaker's node or this one may be first to know that a match has started.
func (c *chat) spread(l chatLine, playing bool) bool {
	l.Aside = l.Aside || l.Spectator && playing
	c.keep(l)
	if !l.Aside {
		for _, v := range c.viewers.seated {
			v.deliverChat(l.Message)
		}
	}
	listeners := len(c.viewers.spectators)
	if listeners == 0 || !c.writesFor(l).AllowN(time.Now(), min(listeners, chatBurst)) {
		return false
	}
	c.viewers.audience.say(c.viewers.lendSpectators(), l.Message)
	return true
}

func (c *chat) writesFor(l chatLine) *rate.Limiter {
	if c.playersWrites == nil {
		c.playersWrites, c.spectatorsWrites = rate.NewLimiter(chatWrites, chatBurst), rate.NewLimiter(chatWrites, chatBurst)
	}
	if l.Spectator {
		return c.spectatorsWrites
	}
	return c.playersWrites
}

// keep adds a line to the backlog, and reports whether it is new.
func (c *chat) keep(l chatLine) bool {
	if slices.ContainsFunc(c.backlog, func(held chatLine) bool { return held.ID == l.ID }) {
		return false
	}
	c.backlog = append(c.backlog, l)
	slices.SortStableFunc(c.backlog, func(a, b chatLine) int { return cmp.Compare(a.At, b.At) })
	var alike []int
	for i, held := range c.backlog {
		if held.Aside == l.Aside {
			alike = append(alike, i)
		}
	}
	if len(alike) > pastLines {
		c.backlog = slices.Delete(c.backlog, alike[0], alike[0]+1)
	}
	return true
}

// retell sends a connection that has asked the last of these lines that it could have heard.
func retell(v *Visit, lines []chatLine) {
	if !v.wantsPast {
		return
	}
	heard := slices.DeleteFunc(slices.Clone(lines), func(l chatLine) bool { return l.Aside && !v.watching })
	for _, l := range heard[max(0, len(heard)-pastLines):] {
		v.deliver(Guest.Send, append(slices.Clone(l.Message[:len(l.Message)-1]), `,"past":true}`...))
	}
}

// askForBacklog is for a node that has just loaded the room.
func (c *chat) askForBacklog() { c.viewers.tellNodes(nodeMessage{WantsBacklog: true}) }

func (c *chat) sendBacklog() {
	if len(c.backlog) > 0 {
		c.viewers.tellNodes(nodeMessage{Backlog: c.backlog})
	}
}

func (c *chat) hearBacklog(lines []chatLine) {
	unheard := slices.DeleteFunc(lines, func(l chatLine) bool { return !c.keep(l) })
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

func (c *chat) erase(mark erasure.Mark) {
	c.backlog = slices.DeleteFunc(c.backlog, func(l chatLine) bool { return l.From == mark.Player && l.At <= mark.At })
}
