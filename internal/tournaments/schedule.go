package tournaments

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// How a tournament begins and stops, at its host's word or by the clock.

const (
	// startGrace follows the entry that a start has waited for, so that those who come with that player are in too.
	startGrace = time.Minute
	// announceWithin is how long after the beginning a node that takes a tournament over still gives notice of it.
	announceWithin = 5 * time.Minute
)

func (t *tournament) begin(asker string, now int64) (*event, error) {
	switch {
	case asker != t.Host:
		return nil, errHostsOnly
	case t.Phase != open:
		return nil, nil
	case len(t.Entrants) < 2:
		return nil, protocol.WrongPhase.Errorf("a tournament needs two players or more, and this has %d", len(t.Entrants))
	}
	return t.beginning(now), nil
}

func (t *tournament) beginning(now int64) *event {
	next := *t
	next.Phase, next.Began, next.Starts, next.Leavers = running, now, min(t.Starts, now), nil
	if !t.isArena() {
		return next.nextRound()
	}
	next.Ends, next.Rounds = now+int64(t.Minutes)*time.Minute.Milliseconds(), [][]pairing{{}}
	return &event{Whole: &next}
}

// beginsAt is when an open tournament is to begin by itself, or 0. An arena begins on time even if it is empty,
// since players can come later. The other formats wait for two.
func (t *tournament) beginsAt() int64 {
	switch {
	case t.Phase != open || t.Starts == 0:
		return 0
	case t.isArena():
		return t.Starts
	case len(t.Entrants) < 2:
		return 0
	}
	first, second := t.Entrants[0].Entered, int64(1<<62)
	for _, e := range t.Entrants[1:] {
		first, second = min(first, e.Entered), min(second, max(first, e.Entered))
	}
	if second > t.Starts {
		return second + startGrace.Milliseconds()
	}
	return t.Starts
}

// nextTime is when the clock next calls for an event, or 0.
func (t *tournament) nextTime() int64 {
	if t.Phase == running && !t.Finishing {
		return t.Ends
	}
	return t.beginsAt()
}

// byTheClock gives the event that the time calls for, if any.
func (t *tournament) byTheClock(now int64) *event {
	switch at := t.nextTime(); {
	case at == 0 || now < at:
		return nil
	case t.Phase == open:
		return t.beginning(now)
	}
	return t.stopPairing("")
}

func (t *tournament) finish(asker string, now int64) (*event, error) {
	switch {
	case asker != t.Host:
		return nil, errHostsOnly
	case t.Phase == open:
		return t.deletion(now), nil
	case t.Phase == finished || t.Finishing:
		return nil, nil
	case t.pairsMore():
		return t.stopPairing(byHost), nil
	}
	return t.stopPairing(""), nil
}

// stopPairing leaves only the matches under way. It takes the reason, if that is early.
func (t *tournament) stopPairing(early string) *event {
	next := *t
	next.Finishing, next.EndedEarly = true, early
	return &event{Whole: &next}
}

// announce gives notice that the tournament has begun. That is safe to repeat, and after a failure it is.
func (d *director) announce() {
	t, notify := &d.state, d.all.cfg.Notify
	isNew := t.Phase == running && d.journal.Now() < t.Began+announceWithin.Milliseconds()
	if notify == nil || !isNew || !d.responsible || d.announced.Swap(true) {
		return
	}
	notice := protocol.Notice{Type: protocol.NoticeStarting, ID: protocol.NoticeStarting, Players: t.ids(), Tournament: t.Code}
	d.all.directors.Go(func(context.Context) { d.announced.Store(notify(notice) == nil) })
}

// Awaits gives a tournament's name, whether it is running with a player in it, and whether they follow it on any node.
func (all *Tournaments) Awaits(code, player string) (name string, awaited, following bool, err error) {
	err = all.read(code, func(d *director) {
		t := &d.state
		at := t.find(player)
		name, awaited = t.Name, t.Phase == running && at >= 0 && !t.Entrants[at].Withdrawn
		following = d.following()[player]
	})
	if errors.Is(err, errNotFound) {
		err = nil
	}
	return name, awaited, following, err
}
