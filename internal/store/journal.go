package store

import (
	"errors"
	"time"
)

const (
	// RoomLife is how long a room lasts after its last change.
	RoomLife = 24 * time.Hour
	// JournalLife leaves time for the longest clock to run out first.
	JournalLife = RoomLife + 5*time.Minute
	// Prolonged is added to the life of a room whose decisions take days, and to that of its players' notes.
	Prolonged = 14 * 24 * time.Hour
	// MaxPause is the longest that a node can stand still without it counting as a gap.
	MaxPause = 1500 * time.Millisecond
)

var (
	// ErrBehind means that the writer must sync before it appends.
	ErrBehind = errors.New("the journal has moved on")
	// ErrDamaged means that what is stored for a room cannot be read.
	ErrDamaged = errors.New("the journal is damaged")
)

// Journals holds the journal of every room.
type Journals interface {
	// Attach opens a room's journal, which need not exist. A node attaches to
	// a room once at a time.
	Attach(room string, listener Listener) Journal
	// Read gives a room's journal without attaching to it. It does not hold up those that are attached.
	Read(room string) ([]Entry, error)
	// ReadAll is Read for several rooms. It calls each once for every room, in order.
	ReadAll(rooms []string, each func(room string, entries []Entry, err error))
	// Summaries gives each room's latest summary if that is of its journal's last entry, and otherwise, or if in doubt, nothing.
	Summaries(rooms []string) [][]byte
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

// Journal is one node's handle on a room. It is for one goroutine, whose first call is Sync.
type Journal interface {
	// Sync reads the room, and tells the other nodes who is in it on this one.
	// The id of the caller's last entry, or 0, spares it a journal that it has.
	Sync(last uint64, viewers Viewers) (Status, error)
	// Append stores entries for good, if the journal still ends with the entry
	// whose id is after, or is empty and after is 0. With cut, they replace all
	// before them. It gives the time, with which it stamps entries that have none.
	// After an error other than ErrBehind they may be stored, now or later.
	Append(after uint64, cut bool, entries ...Entry) (now int64, err error)
	// Prolong gives the journal a longer life with each append from now on.
	Prolong()
	// Say passes a message to the other attached nodes, at most once. It does not wait,
	// but gives a function that does, for any goroutine; or nil if there can be no other node.
	Say(message []byte) (wait func())
	// Recall is Say for what nodes of the first release must not hear.
	Recall(message []byte)
	// Recount tells them of viewers that differ from the last only in their spectators. It does not wait.
	Recount(viewers Viewers)
	// Summarize keeps a summary of the room as of the entry with this id, and passes it to every node.
	// It does not wait, and the summary may be lost.
	Summarize(last uint64, summary []byte)
	// Close detaches.
	Close()
}

// Listener hears of what other nodes do in a room. Its methods must not block.
type Listener interface {
	// Appended brings an entry that was stored after the entry with this id.
	Appended(after uint64, entry Entry)
	// Heard brings what another node passed to Say or Recall.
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
	// Gap is when the last gap in the room's service ended: an outage, a time with no node
	// at work, or the failure of a node that one of the room's players was on.
	Gap int64
	// Served is the time up to which this node, and each that has a player of the room, is known to have been at work.
	Served int64
	// AnyGap is when any node last failed, and Lag how far before Now all are known to have been at work.
	// They are for a room that waits for players, who may be on any node. A lone node leaves them 0.
	AnyGap int64
	Lag    time.Duration
	// Settle is how much longer, after an outage, the store may lack entries
	// that other nodes are writing back. Until then Append takes only stamped entries.
	Settle time.Duration
}

// Seats lists the rooms in which each player may have a seat. A room is noted
// before the seat is taken, so its journal has the last word.
type Seats interface {
	// NoteSeat lasts for SeatLife.
	NoteSeat(player, room string) error
	// ProlongSeat is NoteSeat for a journal that is prolonged. Nodes of the first release do not see its note.
	ProlongSeat(player, room string) error
	// ForgetSeat drops a note that is at least this old.
	ForgetSeat(player, room string, age time.Duration) error
	SeatNotes(player string) (rooms []string, err error)
}

// SeatLife outlasts a journal if a room notes its seats again in each hour that it changes.
const SeatLife = JournalLife + time.Hour
