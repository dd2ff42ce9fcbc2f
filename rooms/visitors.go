package rooms

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// A host can bar only someone who is or was in the room, so that made-up ids cannot fill the store.
// Each node knows its own visitors, and asks the other nodes about the rest.

const (
	// maxPastVisitors is how many players who have left a room a node remembers.
	maxPastVisitors = 256
	// inquiryWithin is how long the other nodes have to say whether they have seen a player.
	inquiryWithin = 2 * time.Second
)

var errUnanswered = protocol.Unavailable.Errorf("another server has not said whether that player is here; try again in a moment")

// pastVisitors has the ids of the last players to leave, oldest first.
type pastVisitors []string

func (p *pastVisitors) add(player string) {
	if slices.Contains(*p, player) {
		return
	}
	if len(*p) == maxPastVisitors {
		*p = slices.Delete(*p, 0, 1)
	}
	*p = append(*p, player)
}

// inquiry passes between nodes: a question about a player, or one node's reply.
type inquiry struct {
	ID     string `json:"id"`
	Player string `json:"player"`
	Reply  bool   `json:"reply,omitempty"`
	Seen   bool   `json:"seen,omitempty"`
}

// lastInquiry is the latest question of this node's. Only the host asks, so one at a time is enough.
type lastInquiry struct {
	inquiry
	asked      time.Time
	unanswered int
}

func (vs *viewers) hasSeen(player string, t *table.Table) bool {
	return t.HasSeated(player) || vs.watchers[player] > 0 || slices.Contains(vs.past, player)
}

// hasVisited reports whether a player is or was in the room, for a request that arrived at this moment.
// It gives errUndecided while the other nodes are being asked.
func (vs *viewers) hasVisited(player string, t *table.Table, arrived time.Time) (bool, error) {
	seen, last := vs.hasSeen(player, t), vs.inquiry
	if seen || !vs.shared() {
		return seen, nil
	}
	isOwn := last != nil && last.Player == player && !last.asked.Before(arrived)
	switch {
	case isOwn && last.unanswered <= 0:
		return false, nil
	case time.Since(arrived) > inquiryWithin:
		return false, errUnanswered
	case last == nil || last.unanswered <= 0 || time.Since(last.asked) > inquiryWithin:
		question := inquiry{ID: rand.Text(), Player: player}
		vs.inquiry = &lastInquiry{question, time.Now(), len(vs.elsewhere)}
		vs.tellNodes(nodeMessage{Inquiry: &question})
	}
	return false, errUndecided
}

func (vs *viewers) hearInquiry(heard inquiry, t *table.Table) {
	switch {
	case !heard.Reply:
		heard.Reply, heard.Seen = true, vs.hasSeen(heard.Player, t)
		vs.tellNodes(nodeMessage{Inquiry: &heard})
	case heard.Seen:
		vs.past.add(heard.Player)
	case vs.inquiry != nil && vs.inquiry.ID == heard.ID:
		vs.inquiry.unanswered--
	}
}
