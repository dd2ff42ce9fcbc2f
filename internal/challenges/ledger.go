package challenges

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// maxRefusals is how many of a player's refusals hold at once: enough to decline every member.
const maxRefusals = members.Most

// ledger is a player's document.
type ledger struct {
	Sent     entries `json:"sent,omitempty"`
	Declined entries `json:"declined,omitempty"`
}

// entry has the other player's alias.
type entry struct {
	Alias string `json:"alias"`
	At    int64  `json:"at"`
}

// entries has the oldest first.
type entries []entry

func (es entries) after(at int64) entries {
	return slices.DeleteFunc(es, func(e entry) bool { return e.At <= at })
}

func (es entries) count(player string) (n int) {
	alias := documents.Alias(player)
	for _, e := range es {
		if e.Alias == alias {
			n++
		}
	}
	return n
}

// renewed has one entry for this player, which is the latest.
func (es entries) renewed(player string, at int64) entries {
	alias := documents.Alias(player)
	es = append(slices.DeleteFunc(es, func(e entry) bool { return e.Alias == alias }), entry{alias, at})
	return es[max(0, len(es)-maxRefusals):]
}

func (es entries) times() []int64 {
	times := make([]int64, len(es))
	for i, e := range es {
		times[i] = e.At
	}
	return times
}

func ledgerKey(player string) string { return "challenges:" + documents.Alias(player) }

// decode leaves out what no longer counts.
func (c *Challenges) decode(data []byte) (l ledger) {
	_ = json.Unmarshal(data, &l) // a document that is missing or damaged holds nobody back
	now := c.cfg.Store.Now()
	return ledger{l.Sent.after(now - time.Hour.Milliseconds()), l.Declined.after(now - refusalHolds.Milliseconds())}
}

func (c *Challenges) read(player string) (ledger, error) {
	stored, err := c.cfg.Store.Get(ledgerKey(player))
	if err != nil {
		return ledger{}, err
	}
	return c.decode(stored[0]), nil
}

// change stores what edit makes of a ledger, and calls it again if another writer came first.
func (c *Challenges) change(player string, edit func(*ledger) error) error {
	return documents.Change(c.cfg.Store, ledgerKey(player), func(old []byte) (store.Batch, error) {
		l := c.decode(old)
		err := edit(&l)
		document := store.Document{Life: refusalHolds}
		switch {
		case len(l.Sent)+len(l.Declined) > 0:
			document.Data = protocol.Encode(l)
		case len(old) == 0:
			return store.Batch{}, err
		}
		// The entry in the room's journal, which follows, brings it to the disk.
		return store.Batch{Documents: []store.Document{document}, Lazy: true}, err
	})
}

// MatchEnded implements [features.Feature]. The archive knows who has played whom.
func (*Challenges) MatchEnded(features.Match) error { return nil }

// Erase implements [features.Feature].
func (c *Challenges) Erase(_ context.Context, mark erasure.Mark) error {
	return c.change(mark.Player, func(own *ledger) error {
		own.Sent, own.Declined = own.Sent.after(mark.At), own.Declined.after(mark.At)
		return nil
	})
}

// Export implements [features.Feature]. It adds when the player made and declined the challenges that still count.
func (c *Challenges) Export(_ context.Context, to *features.Export) error {
	own, err := c.read(to.Player)
	if err != nil {
		return err
	}
	return to.Field("challenges", map[string][]int64{"sent": own.Sent.times(), "declined": own.Declined.times()})
}
