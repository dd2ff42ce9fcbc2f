package tournaments

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// lookEvery is the least time between two looks at who is following. Those who come free meanwhile are paired together.
const lookEvery = 250 * time.Millisecond

// presence is who follows a tournament. Nodes tell each other as they do of a room's viewers, so a dead node's followers are gone.
type presence struct {
	// here has the entrants whom this node last said were following on it.
	here      []string
	elsewhere map[string]store.Viewers
	// since has the time at which each follower was first seen, in a running arena.
	since    map[string]int64
	nextLook time.Time
}

func (d *director) followingHere() map[string]bool {
	players := map[string]bool{}
	for f := range d.followers.all {
		if !f.stopped.Load() {
			players[f.player] = true
		}
	}
	return players
}

// following has those who follow on any node.
func (d *director) following() map[string]bool {
	players := d.followingHere()
	for _, viewers := range d.presence.elsewhere {
		for _, player := range viewers.Online {
			players[player] = true
		}
	}
	return players
}

// lookAround tells the other nodes which entrants follow on this one, and pairs those of an arena who are free.
func (d *director) lookAround() error {
	p, t := &d.presence, &d.state
	if t.Phase == finished && len(p.here) == 0 {
		return nil
	}
	if wait := time.Until(p.nextLook); wait > 0 {
		d.shell.WakeIn(wait)
		return nil
	}
	p.nextLook = time.Now().Add(lookEvery)
	follows, pairs := d.followingHere(), t.isArena() && t.Phase == running
	here := slices.DeleteFunc(t.ids(), func(player string) bool { return !follows[player] || t.Phase == finished })
	if pairs || !slices.Equal(here, p.here) {
		p.here = here
		d.journal.ReadAgain()
	}
	if err := d.catchUp(); err != nil || !pairs {
		return err
	}
	err := d.pairFree()
	if err != nil {
		d.shell.WakeIn(lookEvery)
	}
	return err
}

func (d *director) pairFree() error {
	p := &d.presence
	for {
		now, since := d.journal.Now(), map[string]int64{}
		for player := range d.following() {
			since[player] = cmp.Or(p.since[player], now)
		}
		p.since = since
		e, again := d.state.pairFree(since, now)
		if again > 0 {
			p.nextLook = time.Now().Add(min(again, lookEvery))
			d.shell.WakeIn(again)
		}
		if e == nil {
			return nil
		}
		if err := d.commit(e); !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
}
