package table

import (
	"cmp"
	"fmt"
	"math"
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
		t.closed, t.came = e.Reason, e.Came
		return t.load(at, e.hints, catalog)
	}
	if e.Seat < 0 || e.Seat >= len(t.Seats) {
		return damaged("an event has no seat %d", e.Seat)
	}
	t.earlierRules = e.Version < fairSince
	defer func() { t.earlierRules = false }()
	t.applyHosting(e)
	if e.Bar {
		t.Lines = t.Lines.Without(e.Removes(), math.MaxInt64)
	}
	if err := t.change(e, at); err != nil {
		return err
	}
	if t.Phase() != Playing {
		return nil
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
		t.sit(e, at)
	case opReady:
		s.Ready, s.Salt, s.Choosing, s.Paused = true, e.Salt, false, false
		t.arrive(e.Seat, at)
	case opMove:
		if t.unattended {
			t.comeBack(e.Seat, at)
		}
		t.forgive(e.Seat, e.Lag, at)
		return t.move(record.Step{Seat: e.Seat, Move: e.Move, Auto: e.Auto}, at, e.Drawn)
	case opResign:
		return t.giveUp(e.Seat, e.Reason, at)
	case opTimeout:
		return t.runOut(at)
	case opElapse:
		return t.elapse(at)
	case opSitOut:
		s.Paused, s.Ready, s.Salt = true, false, ""
	case opSitIn:
		s.Paused = false
	case opOffer:
		t.agree(e.Seat, e.Kind)
	case opDecline:
		t.decline(e.Seat, e.Kind)
	case opAway:
		t.goAway(e.Seat, at)
	case opBack:
		t.comeBack(e.Seat, at)
	case opPause:
		t.Paused = true
		t.restartAll(at)
	case opFree:
		return t.free(e.Seat, e.Reason, at)
	case opRemove:
		return t.remove(e.Removes(), at)
	case opRefuse:
		t.answer(declined)
	case opSettings: // which is all hosting
	case opChat:
		if e.Line == nil {
			return damaged("a line of chat is missing")
		}
		t.Lines = t.Lines.With(*e.Line)
	case opFill:
		t.fill()
	case opResume:
		t.resume(e.From, at)
	case opClose:
		t.closed, t.came = e.Reason, e.Came
	default:
		return fmt.Errorf("%w: it has the event %.20q", ErrNewer, e.Op)
	}
	return nil
}

// matchOps are the events that need a running match.
var matchOps = []string{opMove, opResign, opTimeout, opElapse, opOffer, opDecline, opAway, opBack, opPause}

// conclude takes the step that a change to a running match may call for.
func (t *Table) conclude(at int64) error {
	t.unattended = t.isUnattended()
	if t.unattended && (t.earlierRules || !t.anyInMatch(anyone)) {
		return t.abandon(at)
	}
	if t.unattended && !t.Paused { // so that the pause shows in full until it is stored
		t.ClockFrom = at
	}
	if asker, all := t.agreedByAll(games.OfferDraw); all {
		return t.addSteps(at, nil, record.Step{Seat: asker, End: record.Agreed})
	}
	if asker, all := t.agreedByAll(games.OfferUndo); all {
		return t.takeBack(asker, at)
	}
	return nil
}

func (t *Table) sit(e *Event, at int64) {
	s := &t.Seats[e.Seat]
	if s.free() {
		for i := range t.Seats {
			t.Seats[i].Choosing = false
		}
		if e.Player != nil {
			s.Carried = t.takeKept(e.Player.ID)
		}
	}
	s.Player, s.Since, s.Choosing = e.Player, cmp.Or(s.Since, at), e.Auto
	if t.Challenge != nil && t.SeatOf(t.Challenge.To.ID) == e.Seat {
		t.answer(accepted)
	}
}

func (t *Table) free(seat int, why string, at int64) error {
	if s := t.Seats[seat]; s.person() {
		t.endChallengeOf(s.Player.ID)
		t.keep(*s.Player, s.Carried, s.Since)
	}
	t.Seats[seat] = Seat{N: t.Seats[seat].N}
	if t.play != nil && t.play.CanForfeit(seat) {
		return t.giveUp(seat, why, at)
	}
	return nil
}

// giveUp takes a seat out of the running match. Why is the event's reason.
func (t *Table) giveUp(seat int, why string, at int64) error {
	switch {
	case t.earlierRules:
	case t.abortable():
		return t.abort(seat, at)
	case why == protocol.LeftRemoved:
		return t.forfeit(record.Removed, at, seat)
	}
	return t.forfeit(record.Resigned, at, seat)
}

func (t *Table) remove(player string, at int64) error {
	t.endChallengeOf(player)
	seat := t.SeatOf(player)
	if seat < 0 {
		return nil
	}
	t.Unlisted = t.Unlisted || t.Phase() == Playing && t.dealtIn(seat)
	return t.free(seat, protocol.LeftRemoved, at)
}

func (t *Table) fill() {
	for i := range t.Seats {
		if t.Seats[i].free() && !t.keepsLastSeat() {
			t.Seats[i].Player = computerAt(i)
		}
	}
}

// load works out all that a stored table leaves unsaid.
func (t *Table) load(at int64, told hints, catalog []*games.Game) (err error) {
	if t.Format > tableFormat {
		return fmt.Errorf("%w: it has format %d", ErrNewer, t.Format)
	}
	t.game = engine.Find(catalog, t.Game)
	if t.game == nil {
		return t.missing()
	}
	t.continuous = t.game.Info().Continuous && !t.arranged()
	t.loadClock(at, len(t.Seats))
	t.removed = told.Removed
	t.dateSeats(at)
	t.Challenge = t.Challenge.dated(at)
	t.commit = t.Seed.Commit()
	t.options = protocol.Encode(t.game.Brief(t.Options))
	t.progress = newProgress(len(t.Seats))
	t.teams = record.Teams(t.game, t.Options, len(t.Seats), t.ChosenTeams)
	if t.Match == nil {
		return nil
	}
	if t.game.AtVersion(t.Match.Rules) == nil {
		return t.missing()
	}
	t.play, err = t.Match.Restore(t.game)
	switch {
	case err != nil:
		return damaged("its match does not replay: %v", err)
	case len(t.Match.Seats) != len(t.Seats), t.Bank > 0 && len(t.Banks) != len(t.Seats), t.Forgiven != nil && len(t.Forgiven) != len(t.Seats):
		return damaged("its match has another number of seats")
	case t.Match.Ended != 0 && !t.play.Over():
		return damaged("its match has ended, but the replay goes on")
	}
	t.count(t.Match.Moves, told.Drawn)
	t.followWait(t.play.Wait(), !t.waits(), at)
	t.finishIfOver(at)
	t.unattended = t.Phase() == Playing && t.isUnattended()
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
