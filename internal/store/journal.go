package store

import (
	"errors"
	"slices"
	"time"
)

// MaxPause is the longest that a node can stand still without it counting as a gap.
const MaxPause = 1500 * time.Millisecond

var (
	// ErrBehind means that the writer must sync before it appends.
	ErrBehind = errors.New("the journal has moved on")
	// ErrDamaged means that a stored journal cannot be read.
	ErrDamaged = errors.New("the journal is damaged")
)

// Journals holds lists of entries, each under a name.
type Journals interface {
	// Attach opens a journal, which need not exist. A node attaches to a journal once at a time.
	Attach(name string, listener Listener) Journal
	// Heads gives the head of each journal, without attaching to it or holding it up.
	Heads(names ...string) []Head
}

// Journal is one node's handle on a journal. It is for one goroutine, whose first call is Sync.
type Journal interface {
	// Sync reads the journal, and tells the other nodes who is viewing it on this one.
	// The id of the caller's last entry, or 0, spares it entries that it has.
	Sync(last uint64, viewers Viewers) (Status, error)
	// Append stores a change for good. It gives the time, with which it stamps entries that have none.
	// After an error other than ErrBehind the change may be stored, now or later.
	Append(change Change) (now int64, err error)
	// SetHead stores a current head, if the journal still ends with the entry that has this id.
	// It does not wait, and may be lost.
	SetHead(last uint64, head []byte)
	// Say passes a message to the other attached nodes, at most once. It does not wait,
	// but gives a function that does, for any goroutine; or nil if there can be no other node.
	Say(message []byte) (wait func())
	// Recount tells the other nodes of viewers that differ from the last only in their spectators. It does not wait.
	Recount(viewers Viewers)
	// Close detaches.
	Close()
}

// Change is what one call of Append stores.
type Change struct {
	// After is the id of the entry that the journal must still end with, or 0 if it must be empty.
	After   uint64
	Entries []Entry
	// Cut has the entries replace all before them. With Purge, the store keeps no unread copy of those either.
	Cut, Purge bool
	// Head, if given, is stored in the same step.
	Head []byte
	// Life is the least time that the journal lasts after this change, give or take two minutes. It must not be 0.
	Life time.Duration
}

// Head is a small value beside a journal, for those who need not read its entries.
type Head struct {
	// Data is empty if there is no such journal.
	Data []byte
	// Current is true of a head from SetHead, until the next append.
	Current bool
	// Seq is that of the journal's last entry, or lower in a store that only one node uses.
	Seq int64
	// Present has the players and the host that live nodes have among the journal's viewers.
	Present []string
	// Err is set if this head cannot be read just now.
	Err error
}

// Viewers is who is in a room on one node. Nodes trade its JSON.
type Viewers struct {
	// Online has the ids of the players who are in their seats.
	Online     []string `json:"online,omitempty"`
	Spectators int      `json:"spectators,omitempty"`
	// Host is the id of the room's host, if they are among the spectators.
	Host string `json:"host,omitempty"`
	// Away has the time since which each seated player, or host, who is offline has been so.
	Away map[string]int64 `json:"away,omitempty"`
}

// Present lists the players and the host among the viewers.
func (v Viewers) Present() []string {
	if v.Host == "" {
		return v.Online
	}
	return append(slices.Clip(v.Online), v.Host)
}

// Listener hears of what other nodes do to a journal. Its methods must not block.
type Listener interface {
	// Appended brings an entry that was stored after the entry with this id.
	Appended(after uint64, entry Entry)
	// Heard brings what another node passed to Say.
	Heard(message []byte)
	// Recounted brings the number of spectators that another node passed to Recount.
	Recounted(node string, spectators int)
	// Stale asks for a Sync.
	Stale()
}

// Status is what [Journal.Sync] finds.
type Status struct {
	Now int64
	// Same is true if the journal ends with the caller's last entry. Otherwise Entries is all of it.
	Same    bool
	Entries []Entry
	// Viewers has what each other live node last said of who is there.
	Viewers map[string]Viewers
	// Gap is when the last gap in the journal's service ended: an outage, a time with no node
	// up, or the failure of a node that one of the room's players was on.
	Gap int64
	// Served is the time until which this node, and each that has a player of the room, is known to have been up.
	Served int64
	// AnyGap is when any node last failed, and Lag how far before Now all are known to have been up.
	// They are for a room that waits for players, who may be on any node. A lone node leaves them 0.
	AnyGap int64
	Lag    time.Duration
	// Settle is how much longer, after an outage, the store may lack entries
	// that other nodes are writing back. Until then Append takes only stamped entries.
	Settle time.Duration
	// Durable is true of a store that never loses an entry that it has taken, so that nothing need be kept to write back.
	Durable bool
}
