package tournaments

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

const (
	// The seconds for which a room waits for its players.
	minWait, usualWait, maxWait = 5, 60, 600
	maxMinutes                  = 360
	// maxDaysAhead is how long after its making a tournament may start. Its journal must last that long.
	maxDaysAhead = 14
	// startSlack is how far in the past a start may be, for a request that was slow or a clock that is off.
	startSlack = 5 * time.Second
)

// plan checks what an organize asks for, or an amend of the old tournament, apart from the game's part of it.
func (all *Tournaments) plan(host string, asked *protocol.Organize, agreed protocol.Terms, old *tournament) (*tournament, error) {
	now := all.cfg.Store.Now()
	t := &tournament{Host: host, Created: now, Terms: terms(agreed), Format: asked.Format, Phase: open}
	t.Public, t.After = asked.Public, asked.After
	if err := t.fillIn(asked); err != nil {
		return nil, err
	}
	if old != nil {
		t.Code, t.Created = old.Code, old.Created
	}
	if asked.Starts != nil {
		t.Starts = *asked.Starts
		unchanged := old != nil && old.Starts != 0 && t.Starts == old.Starts
		switch latest := t.Created + (maxDaysAhead*24*time.Hour + startSlack).Milliseconds(); {
		case t.Starts < now-startSlack.Milliseconds() && !unchanged:
			return nil, protocol.BadOptions.Errorf("that start time has passed; choose a later one")
		case t.Starts > latest:
			return nil, protocol.BadOptions.Errorf("a tournament must start within %d days of being made", maxDaysAhead)
		}
	}
	return t, all.joinSeason(t, old)
}

func (t *tournament) fillIn(asked *protocol.Organize) error {
	var named bool
	t.Name, named = protocol.ParseTitle(asked.Name)
	t.Terms.Wait = *cmp.Or(asked.Wait, new(usualWait))
	if t.isArena() {
		t.Minutes = *cmp.Or(asked.Minutes, new(0))
	} else {
		t.Asked = *cmp.Or(asked.Rounds, new(0))
	}
	switch _, known := formats.ByName[t.Format]; {
	case !named:
		return protocol.BadOptions.Errorf("a tournament needs a name of 1 to %d characters", protocol.MaxTitle)
	case !known:
		return protocol.BadOptions.Englishf("the format must be arena, knockout, swiss or round_robin")
	case t.Terms.Wait < minWait || t.Terms.Wait > maxWait:
		return protocol.BadOptions.Errorf("the wait must be from %d to %d seconds", minWait, maxWait)
	case asked.Rounds != nil && *asked.Rounds < 1:
		return protocol.BadOptions.Errorf("there must be at least one round")
	case t.isArena() && (t.Minutes < 1 || t.Minutes > maxMinutes):
		return protocol.BadOptions.Errorf("an arena must last from 1 to %d minutes", maxMinutes)
	case !t.isArena() && t.seats() != 2:
		return protocol.BadOptions.Englishf("this format needs a game that two can play, and %s with these options is not one; an arena takes it", t.Terms.Game)
	}
	return nil
}

func (t *tournament) mayAmend(asker string) error {
	switch {
	case asker != t.Host:
		return errHostsOnly
	case t.Phase != open:
		return protocol.WrongPhase.Errorf("this tournament has begun, so it can no longer be changed")
	}
	return nil
}

// amend puts a planned form in the place of the present one. Entrants stay, and take any new ratings.
func (t *tournament) amend(asker string, form *tournament, ratings map[string]float64) (*event, error) {
	if err := t.mayAmend(asker); err != nil {
		return nil, err
	}
	if most := form.format().MaxPlayers; len(t.Entrants) > most {
		return nil, protocol.BadOptions.Errorf("that format takes %d players at most, and %d have entered", most, len(t.Entrants))
	}
	next := *form
	next.Entrants, next.Barred, next.Leavers, next.BaseSeq = slices.Clone(t.Entrants), t.Barred, t.Leavers, t.BaseSeq
	for i := range next.Entrants {
		e := &next.Entrants[i]
		e.Paused = e.Paused && next.isArena()
		if rating, ok := ratings[e.ID]; ok {
			e.Rating = rating
		}
	}
	slices.SortStableFunc(next.Entrants, func(a, b entrant) int { return cmp.Compare(b.Rating, a.Rating) })
	return &event{Whole: &next}, nil
}
