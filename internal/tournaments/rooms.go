package tournaments

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// gatherFor is the least time between two entries of news. Results that come meanwhile share an entry, so nodes seldom collide.
	gatherFor = 100 * time.Millisecond
	// With no failure, the undecided rooms are all checked after checkEvery, and checkEach more for each of them.
	checkEvery, checkEach = 3 * time.Second, 50 * time.Millisecond
	roomsAtOnce           = 64
)

// pairingRooms is what a director knows of its round's rooms, beyond what is stored.
type pairingRooms struct {
	// made and outcomes are news that has yet to be stored, by room. Made is false for a room that cannot be.
	made     map[string]bool
	outcomes map[string]protocol.Outcome
	storedAt time.Time

	// asked has the withdrawals that each room has been told of, once this node has made or checked it.
	asked map[string][]bool
	// renamed has the players whose rooms have yet to be told of a name that this node has stored.
	renamed []string
	// own has the rooms to make whose codes this node has stored.
	own map[string]bool
	// checkAll asks for a check of every undecided room.
	checkAll  bool
	checkedAt time.Time
	// Rooms are made and checked side by side, so that no new pairing waits for a check of all the others.
	making, checking bool
	// failures counts the tries in a row in which a room could not be made. The next waits until retryAt.
	failures int
	retryAt  time.Time
}

func (r *pairingRooms) hasNews() bool { return len(r.made)+len(r.outcomes) > 0 }

func (r *pairingRooms) busy() bool { return r.making || r.checking }

// adopt takes on the rooms that an event of this node's calls for.
func (r *pairingRooms) adopt(e *event) {
	pairings := slices.AppendSeq(slices.Clip(e.Pairs), maps.Values(e.Pairings))
	if e.Whole != nil {
		pairings = e.Whole.round()
	}
	for _, p := range pairings {
		if _, asked := r.asked[p.Room]; p.undecided() && !p.Made && !asked {
			r.own[p.Room] = true
		}
	}
}

// hear takes the news that a room has been made, or its outcome.
func (r *pairingRooms) hear(room string, outcome *protocol.Outcome) {
	r.noteMade(room, true)
	if outcome != nil {
		r.outcomes[room] = *outcome
	}
}

func (r *pairingRooms) noteMade(room string, made bool) {
	if r.made == nil {
		r.made, r.outcomes = map[string]bool{}, map[string]protocol.Outcome{}
	}
	r.made[room] = made
}

// roomsNews gives the event that stores the news, once it has been gathered.
func (d *director) roomsNews() *event {
	r := &d.rooms
	if !r.hasNews() || time.Since(r.storedAt) < gatherFor {
		return nil
	}
	e := d.state.takeNews(r.made, r.outcomes)
	if e == nil {
		r.made, r.outcomes, r.storedAt = nil, nil, time.Now()
	}
	return e
}

// makeRooms has the rooms made that are missing, and tells them of withdrawals and new names. It does not wait for them.
func (d *director) makeRooms() {
	r := &d.rooms
	if !d.responsible || d.state.Phase != running {
		return
	}
	if wait := time.Until(r.retryAt); wait > 0 {
		d.shell.WakeIn(wait)
		return
	}
	undecided := map[string]bool{}
	for _, p := range d.state.round() {
		if p.undecided() {
			undecided[p.Room] = true
		}
	}
	maps.DeleteFunc(r.asked, func(room string, _ []bool) bool { return !undecided[room] })
	maps.DeleteFunc(r.own, func(room string, _ bool) bool { return !undecided[room] })
	if !r.checking {
		if r.checkAll || time.Since(r.checkedAt) > checkEvery+time.Duration(len(undecided))*checkEach {
			r.checkAll, r.checkedAt = true, time.Now()
		}
		d.askBeside(&r.checking, func(p pairing) bool { return !r.own[p.Room] && (r.checkAll || d.hasNewsFor(p)) })
		r.checkAll = false
		if !r.making { // or a room that is being made may have the old name
			r.renamed = nil
		}
	}
	if !r.making {
		d.askBeside(&r.making, func(p pairing) bool { return r.own[p.Room] })
		clear(r.own)
	}
}

// hasNewsFor is true if a pairing's room has yet to be told of a withdrawal or a new name.
func (d *director) hasNewsFor(p pairing) bool {
	told := d.rooms.asked[p.Room]
	for seat := range p.Players {
		who := &d.state.Entrants[p.Players[p.side(seat)]]
		if who.Withdrawn && (told == nil || !told[seat]) || slices.Contains(d.rooms.renamed, who.ID) {
			return true
		}
	}
	return false
}

// askBeside has the rooms of some undecided pairings asked, and sets a flag until they have answered.
func (d *director) askBeside(busy *bool, chosen func(pairing) bool) {
	var work []protocol.Arrangement
	for _, p := range d.state.round() {
		if p.undecided() && chosen(p) {
			work = append(work, d.state.arrangement(p))
		}
	}
	if len(work) == 0 {
		return
	}
	*busy = true
	d.all.directors.Go(func(ctx context.Context) {
		answers := d.all.askRooms(ctx, work)
		d.shell.Post(actor.Task{Do: func() error {
			*busy = false
			d.takeAnswers(work, answers)
			return nil
		}})
	})
}

// answer is what a room says when it is made or checked.
type answer struct {
	outcome *protocol.Outcome
	err     error
}

func (all *Tournaments) askRooms(ctx context.Context, work []protocol.Arrangement) []answer {
	answers := make([]answer, len(work))
	var asking errgroup.Group
	asking.SetLimit(roomsAtOnce)
	for i, a := range work {
		asking.Go(func() error {
			answers[i].outcome, answers[i].err = all.cfg.MakeRoom(ctx, a)
			return nil
		})
	}
	_ = asking.Wait()
	return answers
}

func (d *director) takeAnswers(work []protocol.Arrangement, answers []answer) {
	r := &d.rooms
	var failure error
	for i, a := range work {
		switch err := answers[i].err; {
		case err == nil:
			r.asked[a.Room] = a.Withdrawn
			r.hear(a.Room, answers[i].outcome)
		case protocol.RoomNotFound.Is(err): // it is damaged, or the code was another room's
			r.asked[a.Room] = a.Withdrawn
			r.hear(a.Room, &protocol.Outcome{Room: a.Room})
		case isOutage(err):
			failure = err
		default:
			failure = err
			r.noteMade(a.Room, false)
		}
	}
	r.checkAll = r.checkAll || failure != nil
	switch {
	case failure == nil:
		r.failures = 0
	case isOutage(failure):
		r.retryAt = time.Now().Add(tellEvery)
	default:
		r.failures++
		r.retryAt = time.Now().Add(jobs.Backoff(r.failures, time.Minute))
		d.all.cfg.Log.Error().Str("tournament", d.state.Code).Str("game", d.state.Terms.Game).Err(failure).
			Msg("a tournament cannot make its rooms, and waits until it expires; start a node that has its game and options")
	}
}

func isOutage(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || protocol.Unavailable.Is(err)
}

// MatchEnded implements [features.Feature].
func (all *Tournaments) MatchEnded(m features.Match) error {
	if m.Tournament != "" {
		outcome := protocol.Outcome{Room: m.Room, Tournament: m.Tournament, Match: m.Match, Reason: m.Reason}
		for _, result := range m.Results {
			outcome.Results = append(outcome.Results, string(result))
		}
		all.Heard(outcome)
	}
	return nil
}

// Heard takes a room's outcome. It does not block.
func (all *Tournaments) Heard(outcome protocol.Outcome) {
	all.directors.Go(func(context.Context) {
		_ = all.use(outcome.Tournament, func(d *director) error { // the next check of the rooms makes up for a failure
			d.rooms.hear(outcome.Room, &outcome)
			if !slices.ContainsFunc(d.state.round(), func(p pairing) bool { return p.Room == outcome.Room }) {
				d.journal.ReadAgain() // or a room that another node has only just stored would pass for an old one
			}
			return nil
		})
	})
}
