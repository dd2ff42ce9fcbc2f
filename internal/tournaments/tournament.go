// Package tournaments runs tournaments, on any number of nodes with no leader.
//
// A [tournament] is a pure state machine on the same kind of journal as a room. A [director], the
// actor on each node that needs the tournament, stores its events, has its rooms made, and tells its
// followers. Package formats decides who meets whom.
//
// A round is stored with the codes of its rooms. The node that stored it makes the rooms, stores that
// they are made, and only then are the players told. The room alone decides a pairing: by its match, by
// its own clock for those who don't come, or by a withdrawal. It tells the director on its own node.
// Since that word can die with the node, a running tournament is due every two seconds, and after any
// node's failure its director asks every undecided room for its outcome.
//
// An arena has one round, which holds only the pairings under way. Any node pairs whoever is free and is following on
// some node. A decided pairing is added to its players' totals, and later leaves the state for a document, so that
// nothing that is stored or sent again and again grows with the evening.
//
// A finished tournament is copied into a document, which outlasts the journal and is kept like a record.
package tournaments

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// The phases of a tournament.
const (
	open     = "open"
	running  = "running"
	finished = "finished"
)

// tournament is the whole state, and its JSON is how that is stored.
type tournament struct {
	Code    string `json:"code"`
	Name    string `json:"name"`
	Host    string `json:"host"`
	Terms   terms  `json:"terms"`
	Format  string `json:"format"`
	Asked   int    `json:"asked,omitempty"` // rounds
	Created int64  `json:"created"`
	Phase   string `json:"phase"`
	schedule
	// Earlier has the codes of its season before it, oldest first, as they were when After was set.
	Earlier []string `json:"earlier,omitempty"`
	// Deleted is true of what is stored in the place of a deleted tournament.
	Deleted bool `json:"deleted,omitempty"`

	// Entrants are in the order of their seeds, and then of their late entries.
	Entrants []entrant   `json:"entrants,omitempty"`
	Barred   []string    `json:"barred,omitempty"`
	Rounds   [][]pairing `json:"rounds,omitempty"`
	history
	// Leavers has the last players who left of their own accord, while the tournament is open.
	Leavers []string `json:"leavers,omitempty"`

	// Began is when it began, and Ended when it finished.
	Began int64 `json:"began,omitempty"`
	Ended int64 `json:"ended,omitempty"`
	// EndedEarly says why it finished before its last round, if it did.
	EndedEarly string `json:"ended_early,omitempty"`
	// FairRanks is false of a tournament that an earlier release finished, and which keeps the ranks that it had.
	FairRanks bool `json:"fair_ranks,omitempty"`
	// BaseSeq is added to the journal's seq. It is not 0 once a journal has been made again from the document.
	BaseSeq int64 `json:"base_seq,omitempty"`

	// erasedAt is the time of the first erasure since the tournament was last stored whole. Its earlier entries still have the name.
	erasedAt int64
}

// schedule is when a tournament is played, and among which others. Its times are in Unix ms.
type schedule struct {
	// Minutes is how long an arena pairs its players, and Ends is when that is over, once it has begun.
	Minutes int   `json:"minutes,omitempty"`
	Starts  int64 `json:"starts,omitempty"`
	Ends    int64 `json:"ends,omitempty"`
	// Public has it listed in the lobby.
	Public bool `json:"public,omitempty"`
	// After is the code of the tournament before it in its season.
	After string `json:"after,omitempty"`
	// Finishing is true while it pairs nobody more, and waits for the matches under way.
	Finishing bool `json:"finishing,omitempty"`
}

// terms is what each of its rooms is like.
type terms struct {
	Game      string            `json:"game"`
	Options   json.RawMessage   `json:"options"`
	Texts     map[string]string `json:"texts,omitempty"` // which may be long or secret, so that no view has them
	Clock     int               `json:"clock,omitempty"`
	Bank      int               `json:"bank,omitempty"`
	Increment int               `json:"increment,omitempty"`
	Chat      string            `json:"chat,omitempty"`
	Wait      int               `json:"wait"`
	Rated     bool              `json:"rated,omitempty"`
	Seats     int               `json:"seats,omitempty"`
}

type entrant struct {
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Rating    float64 `json:"rating"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	NoShows   int     `json:"no_shows,omitempty"`
	// WasBarred is true of an erased player whom the host had removed, since the bar has the id that they have lost.
	WasBarred bool `json:"was_barred,omitempty"`
	// Entered dates the entry, so that an erasure before it leaves it alone.
	Entered int64 `json:"entered,omitempty"`
	// Paused and Run are for an arena.
	Paused bool `json:"paused,omitempty"`
	Run    run  `json:"run,omitzero"`
}

type pairing struct {
	// Players and Scores are as in a [formats.Pairing], but an arena's may have more than two. Its slots count up from 0.
	Players []int `json:"players"`
	Slot    int   `json:"slot,omitempty"`
	Scores  []int `json:"scores,omitempty"`
	// Room is that of its latest match. Players are told of it once it is known to be Made.
	Room     string   `json:"room,omitempty"`
	Made     bool     `json:"made,omitempty"`
	Matches  []string `json:"matches,omitempty"`
	Draws    int      `json:"draws,omitempty"`
	Failures int      `json:"failures,omitempty"`
	// Reason says why the pairing is played again, waits, or was decided by anything but play.
	Reason string `json:"reason,omitempty"`
	// Void is true of an arena's pairing that counts for nobody.
	Void bool `json:"void,omitempty"`
}

func (p pairing) undecided() bool { return p.Scores == nil }

// side gives which of the pairing's players has a seat of its latest room. They change seats after each draw.
func (p pairing) side(seat int) int { return (seat + p.Draws) % len(p.Players) }

// event is one change. It has what the state is to be, so applying it takes no rule.
type event struct {
	// Whole replaces all before it.
	Whole *tournament `json:"whole,omitempty"`
	Trail []byte      `json:"trail,omitempty"`

	Enters *entrant `json:"enters,omitempty"`
	Leaves string   `json:"leaves,omitempty"`
	Bars   string   `json:"bars,omitempty"`
	// Erases is true of an event that takes names out. With DropsHost the host is one of those erased.
	Erases    bool `json:"erases,omitempty"`
	DropsHost bool `json:"drops_host,omitempty"`
	// Entrants are replaced by their positions, and Pairings by theirs in the last round.
	Entrants map[int]entrant `json:"entrants,omitempty"`
	Pairings map[int]pairing `json:"pairings,omitempty"`
	// Pairs has an arena's new pairings.
	Pairs []pairing `json:"pairs,omitempty"`
}

func (e *event) Cuts() bool { return e.Whole != nil }

func (e *event) Encode(trail []byte) []byte {
	e.Trail = trail
	return protocol.Encode(e)
}

// decode never guesses at a field that it doesn't know.
func decode(data []byte) (*event, error) {
	e, decoder := &event{}, json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(e)
	if err == nil && e.Whole != nil {
		err = e.Whole.checkFormat()
	}
	return e, err
}

func (t *tournament) checkFormat() error {
	if _, known := formats.ByName[t.Format]; !known {
		return protocol.Unavailable.Englishf("this tournament has the format %.20q, which needs a newer server", t.Format)
	}
	return nil
}

func (t *tournament) apply(e *event, at int64) {
	if e.Whole != nil {
		*t = *e.Whole
		t.Barred = protocol.PossibleIDs(t.Barred)
		t.erasedAt = 0
		t.dateEntrants(at)
	}
	if e.Erases {
		t.erasedAt = cmp.Or(t.erasedAt, at)
		t.Leavers = slices.DeleteFunc(slices.Clone(t.Leavers), func(player string) bool { return player == e.Leaves })
	}
	if e.DropsHost {
		t.Host = ""
	}
	if e.Enters != nil {
		seed := t.seedFor(e.Enters.Rating)
		t.Entrants = slices.Insert(t.Entrants, seed, *e.Enters)
		t.Entrants[seed].Entered = at
	}
	if i := t.find(e.Leaves); i >= 0 {
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	}
	if e.Leaves != "" && e.Bars == "" && !e.Erases && !slices.Contains(t.Leavers, e.Leaves) {
		t.Leavers = slices.Concat(t.Leavers[max(0, len(t.Leavers)+1-maxLeavers):], []string{e.Leaves})
	}
	if protocol.PlayerID.MatchString(e.Bars) {
		t.Barred = append(t.Barred, e.Bars)
	}
	for i, changed := range e.Entrants {
		t.Entrants[i] = changed
	}
	for i, changed := range e.Pairings {
		t.round()[i] = changed
	}
	if t.isArena() && t.Phase == running {
		t.turnOver(e.Pairs, at)
	}
}

// seedFor gives a newcomer's position. A latecomer is last, since pairings know the others by their positions.
func (t *tournament) seedFor(rating float64) int {
	if below := slices.IndexFunc(t.Entrants, func(e entrant) bool { return e.Rating < rating }); below >= 0 && t.Phase == open {
		return below
	}
	return len(t.Entrants)
}

// dateEntrants gives a time to those who were stored without one.
func (t *tournament) dateEntrants(at int64) {
	for i := range t.Entrants {
		t.Entrants[i].Entered = cmp.Or(t.Entrants[i].Entered, at)
	}
}

// find gives a player's position among the entrants, or -1.
func (t *tournament) find(player string) int {
	return slices.IndexFunc(t.Entrants, func(e entrant) bool { return e.ID == player })
}

// round gives the last.
func (t *tournament) round() []pairing {
	if len(t.Rounds) == 0 {
		return nil
	}
	return t.Rounds[len(t.Rounds)-1]
}

func (t *tournament) format() formats.Format { return formats.ByName[t.Format] }
