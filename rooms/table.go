package rooms

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// The phases of a room.
const (
	waiting  = "waiting"
	playing  = "playing"
	finished = "finished"
)

// table is the state of a room, and its JSON is how that is stored. It changes
// only by apply. It has no goroutine, reads no clock and doesn't know who is online.
type table struct {
	Format  int           `json:"format"`
	Game    string        `json:"game"`
	Options games.Options `json:"options"`
	Clock   int           `json:"clock,omitempty"` // seconds for each decision
	Public  bool          `json:"public,omitempty"`
	Paired  []string      `json:"paired,omitempty"` // the players whom the queue put here
	Seats   []seat        `json:"seats"`
	Seed    seed          `json:"seed"` // the next match's
	Match   *record       `json:"match,omitempty"`
	// ClockFrom is when the clock last started. If it is 0, that is with this entry.
	ClockFrom int64 `json:"clock_from,omitempty"`

	game    *games.Game
	play    *games.Match
	commit  string // of Seed
	options []byte // as JSON
	closed  string // the reason, once the room has ended
}

type seat struct {
	Player *protocol.Player `json:"player,omitempty"` // nil while the seat is free
	Ready  bool             `json:"ready,omitempty"`
	Salt   string           `json:"salt,omitempty"`
	Wins   int              `json:"wins,omitempty"`
	N      int              `json:"n,omitempty"` // moves, over all matches and occupants
}

func (s seat) person() bool { return s.Player != nil && !s.Player.Bot }
func (s seat) free() bool   { return s.Player == nil }

func computer(seat int) *protocol.Player {
	return &protocol.Player{ID: "bot" + strconv.Itoa(seat), Name: "Computer", Bot: true}
}

func (t *table) phase() string {
	switch {
	case t.play == nil:
		return waiting
	case t.play.Over():
		return finished
	}
	return playing
}

// seatOf gives a person's seat, or -1.
func (t *table) seatOf(player string) int {
	return slices.IndexFunc(t.Seats, func(s seat) bool { return s.person() && s.Player.ID == player })
}

// apply makes a change that was stored at this time.
func (t *table) apply(e *event, at int64, catalog []*games.Game) error {
	if e.Op == opTable && e.Table != nil {
		*t = *e.Table
		return t.restore(at, catalog)
	}
	if e.Seat < 0 || e.Seat >= len(t.Seats) {
		return damaged("an event has no seat %d", e.Seat)
	}
	s := &t.Seats[e.Seat]
	switch e.Op {
	case opSit:
		s.Player = e.Player
	case opReady:
		s.Ready, s.Salt = true, e.Salt
	case opMove:
		s.N++
		return t.step(step{Seat: e.Seat, Move: e.Move}, at)
	case opResign:
		return t.step(step{Seat: e.Seat, Forfeit: resigned}, at)
	case opTimeout:
		return t.step(step{Forfeit: timeout}, at)
	case opFree:
		*s = seat{N: s.N}
		if t.play != nil && t.play.CanForfeit(e.Seat) {
			return t.step(step{Seat: e.Seat, Forfeit: resigned}, at)
		}
	case opFill:
		t.fill()
	case opResume:
		t.ClockFrom = at
	case opClose:
		t.closed = e.Reason
	default:
		return fmt.Errorf("%w: it has the event %.20q", errNewer, e.Op)
	}
	return nil
}

func (t *table) fill() {
	for i := range t.Seats {
		if t.Seats[i].free() {
			t.Seats[i].Player = computer(i)
		}
	}
}

// restore works out all that a stored table leaves unsaid.
func (t *table) restore(at int64, catalog []*games.Game) (err error) {
	if t.Format > store.Format {
		return fmt.Errorf("%w: it has format %d", errNewer, t.Format)
	}
	if t.game, err = find(catalog, t.Game); err != nil {
		return fmt.Errorf("%w: %w", errNewer, err)
	}
	t.commit, t.options = t.Seed.commit(), protocol.Encode(t.Options)
	if t.ClockFrom == 0 {
		t.ClockFrom = at
	}
	t.play = nil
	if t.Match == nil {
		return nil
	}
	if t.game.AtVersion(t.Match.Rules) == nil {
		return fmt.Errorf("%w: it has version %d of the rules of %s", errNewer, t.Match.Rules, t.Game)
	}
	if t.play, err = t.Match.replay(t.game, nil); err != nil || len(t.Match.Seats) != len(t.Seats) {
		return damaged("its match does not replay: %v", err)
	}
	t.finishIfOver(at)
	return nil
}

// step adds a move or forfeit to the match.
func (t *table) step(s step, at int64) error {
	if t.play == nil {
		return damaged("a move comes before any match")
	}
	before := t.play.Turn()
	steps, err := s.take(t.play)
	if err != nil {
		return damaged("a step is refused: %v", err)
	}
	t.Match.Moves = append(t.Match.Moves, steps...)
	if restartsClock(steps, before, t.play.Turn()) {
		t.ClockFrom = at
	}
	t.finishIfOver(at)
	return nil
}

func (t *table) finishIfOver(at int64) {
	if !t.play.Over() || t.Match.Ended != 0 {
		return
	}
	t.Match.Ended, t.Match.Results, t.Match.Reason = at, t.play.Results(), t.Match.reason()
	for i := range t.Seats {
		if t.Match.Results[i] == games.Won && !t.Seats[i].free() {
			t.Seats[i].Wins++
		}
	}
}

// replayJournal gives the table that a whole journal leads to.
func replayJournal(entries []store.Entry, catalog []*games.Game) (t table, err error) {
	defer recoverGame(&err)
	for i, entry := range entries {
		e, err := decodeEvent(entry.Data)
		if err != nil {
			return t, err
		}
		if entry.Seq != entries[0].Seq+int64(i) {
			return t, damaged("entry %d is missing", entries[0].Seq+int64(i))
		}
		if err := t.apply(e, entry.At, catalog); err != nil {
			return t, err
		}
	}
	return t, nil
}
