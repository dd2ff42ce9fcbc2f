package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// Apply makes a change that was stored at this time. It lets a game's panic through.
func (t *Table) Apply(e *Event, at int64, catalog []*games.Game) error {
	if e.Cuts() {
		*t = *e.Table
		t.removed = e.hints.Removed
		t.Barred = protocol.PossibleIDs(t.Barred)
		t.bloated = len(t.Barred) < len(e.Table.Barred)
		return t.restore(at, e.hints.Drawn, catalog)
	}
	if e.Seat < 0 || e.Seat >= len(t.Seats) {
		return damaged("an event has no seat %d", e.Seat)
	}
	if e.Host != nil {
		t.Host = *e.Host
	}
	if e.hints.Removed != nil {
		t.removed = slices.Concat(t.removed[max(0, len(t.removed)+1-maxRemoved):], e.hints.Removed)
	}
	if err := t.change(e, at); err != nil || t.Phase() != Playing {
		return err
	}
	return t.conclude(at)
}

func (t *Table) change(e *Event, at int64) error {
	if slices.Contains(matchOps, e.Op) && t.Phase() != Playing {
		return damaged("the event %s comes outside any match", e.Op)
	}
	s := &t.Seats[e.Seat]
	switch e.Op {
	case opSit:
		s.Player = e.Player
	case opReady:
		s.Ready, s.Salt = true, e.Salt
	case opMove:
		return t.move(record.Step{Seat: e.Seat, Move: e.Move, Auto: e.Auto}, at, e.hints.Drawn)
	case opResign:
		return t.forfeit(record.Resigned, at, e.Seat)
	case opTimeout:
		return t.runOut(at)
	case opOffer:
		t.agree(e.Seat, e.Kind)
	case opDecline:
		t.decline(e.Kind)
	case opAway:
		t.goAway(e.Seat, at)
	case opBack:
		t.comeBack(e.Seat, at)
	case opFree:
		return t.free(e.Seat, at)
	case opRemove:
		return t.remove(e, at)
	case opSettle:
		t.settle(e)
	case opFill:
		t.fill()
	case opResume:
		t.resume(e.hints.From, at)
	case opClose:
		t.closed, t.came = e.Reason, e.Came
	default:
		return fmt.Errorf("%w: it has the event %.20q", ErrNewer, e.Op)
	}
	return nil
}

// matchOps are the events that need a running match.
var matchOps = []string{opMove, opResign, opTimeout, opOffer, opDecline, opAway, opBack}

// conclude takes the step that a change to a running match may call for.
func (t *Table) conclude(at int64) error {
	if t.unattended() {
		return t.addSteps(at, nil, record.Step{End: record.Abandoned})
	}
	if asker, all := t.carried(games.OfferDraw); all {
		return t.addSteps(at, nil, record.Step{Seat: asker, End: record.Agreed})
	}
	if asker, all := t.carried(games.OfferUndo); all {
		return t.takeBack(asker, at)
	}
	return nil
}

func (t *Table) free(seat int, at int64) error {
	t.Seats[seat] = Seat{N: t.Seats[seat].N}
	if t.play != nil && t.play.CanForfeit(seat) {
		return t.forfeit(record.Resigned, at, seat)
	}
	return nil
}

func (t *Table) remove(e *Event, at int64) error {
	if e.Bar && protocol.PlayerID.MatchString(e.Removes()) {
		t.Barred = append(slices.Clip(t.Barred), e.Removes())
	}
	seat := t.SeatOf(e.Removes())
	if seat < 0 {
		return nil
	}
	t.Unlisted = t.Unlisted || t.Phase() == Playing
	return t.free(seat, at)
}

func (t *Table) settle(e *Event) {
	if e.Chat != nil {
		t.Chat = storedChat(*e.Chat)
	}
	if e.Locked != nil {
		t.Locked = *e.Locked
	}
}

func (t *Table) fill() {
	for i := range t.Seats {
		if t.Seats[i].free() {
			t.Seats[i].Player = computerAt(i)
		}
	}
}

// restore works out all that a stored table leaves unsaid.
func (t *Table) restore(at int64, drawn []int, catalog []*games.Game) (err error) {
	if t.Format > tableFormat {
		return fmt.Errorf("%w: it has format %d", ErrNewer, t.Format)
	}
	if t.game = engine.Find(catalog, t.Game); t.game == nil {
		return t.missing()
	}
	t.commit, t.options, t.ClockFrom = t.Seed.Commit(), protocol.Encode(t.Options), cmp.Or(t.ClockFrom, at)
	t.play, t.written, t.drawn = nil, make([]int, len(t.Seats)), make([]int, len(t.Seats))
	t.out, t.turnFrom = make([]string, len(t.Seats)), slices.Repeat([]int64{t.ClockFrom}, len(t.Seats))
	copy(t.turnFrom, t.TurnFrom)
	t.teams = record.Teams(t.game, t.Options, len(t.Seats))
	if t.TurnFrom = nil; t.Match == nil {
		return nil
	}
	if t.game.AtVersion(t.Match.Rules) == nil {
		return t.missing()
	}
	t.play, err = t.Match.Restore(t.game)
	if err != nil || len(t.Match.Seats) != len(t.Seats) || t.Bank > 0 && len(t.Banks) != len(t.Seats) || t.Match.Ended != 0 && !t.play.Over() {
		return damaged("its match does not replay: %v", err)
	}
	t.count(t.Match.Moves, drawn)
	t.finishIfOver(at)
	return nil
}

func (t *Table) missing() error {
	missing := &MissingError{Game: t.Game}
	if t.Match != nil {
		missing.Rules = t.Match.Rules
	}
	if t.game != nil {
		missing.Own = t.game.Info().Version
	}
	return missing
}
