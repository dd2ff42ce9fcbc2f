package rooms

import (
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms/internal/table"
)

// recountEvery limits how often a change in the number of spectators is
// broadcast. At once, n arrivals would cost n² frames.
const recountEvery = time.Second

// presence is who is in a room. It is kept outside the table and is never in the journal.
type presence struct {
	seated     []*Visit
	spectators []*Visit
	lent       bool // a delivery has the slice of spectators, so it must be copied before a change
	// arriving is a player whose entry is being stored, and who is online already.
	arriving *Visit
	// untold is true while the other nodes lack news of this node's players.
	untold bool

	// visitedAt is when a connection last came or left. A room that only woke for what was due has had none.
	visitedAt time.Time

	counted   int // spectators, as last announced
	countedAt time.Time

	elsewhere map[string]store.Viewers // by node
	// away has the time since which each seated player who is offline has been so.
	away map[string]int64
}

func (p *presence) expect(v *Visit) { p.arriving, p.untold = v, true }

func (p *presence) stopExpecting() { p.arriving, p.untold = nil, p.untold || !p.arriving.inside }

func (p *presence) add(v *Visit) {
	v.inside = true
	if v.watching {
		v.index, p.spectators = len(p.spectators), append(p.spectators, v)
	} else {
		p.seated, p.untold = append(p.seated, v), p.untold || v != p.arriving
	}
}

func (p *presence) remove(v *Visit) {
	if !v.inside {
		return
	}
	v.inside, p.visitedAt = false, time.Now()
	if !v.watching {
		p.seated, p.untold = slices.DeleteFunc(p.seated, func(other *Visit) bool { return other == v }), true
		return
	}
	if p.lent {
		p.spectators, p.lent = slices.Clone(p.spectators), false
	}
	last := len(p.spectators) - 1
	p.spectators[v.index], p.spectators[last].index = p.spectators[last], v.index
	p.spectators = slices.Delete(p.spectators, last, last+1)
}

// lendSpectators gives them in a slice that will not change.
func (p *presence) lendSpectators() []*Visit {
	p.lent = true
	return p.spectators
}

func (p *presence) visits() []*Visit { return slices.Concat(p.seated, p.spectators) }
func (p *presence) empty() bool      { return len(p.seated)+len(p.spectators) == 0 }
func (p *presence) uncounted() bool  { return p.counted != len(p.spectators) }

// shared reports whether another node has the room in memory.
func (p *presence) shared() bool { return len(p.elsewhere) > 0 }

func (p *presence) watching() int {
	n := len(p.spectators)
	for _, there := range p.elsewhere {
		n += there.Spectators
	}
	return n
}

func (p *presence) online(player string) bool {
	plays := func(v *Visit) bool { return v != nil && v.player.ID == player }
	return slices.ContainsFunc(p.seated, plays) || plays(p.arriving) || onlineAmong(p.elsewhere, player)
}

func onlineAmong(nodes map[string]store.Viewers, player string) bool {
	for _, there := range nodes {
		if slices.Contains(there.Online, player) {
			return true
		}
	}
	return false
}

// here is what this node tells the others.
func (p *presence) here() store.Viewers {
	here := store.Viewers{Spectators: p.counted, Away: p.away}
	for _, v := range p.seated {
		here.Online = append(here.Online, v.player.ID)
	}
	if p.arriving != nil {
		here.Online = append(here.Online, p.arriving.player.ID)
	}
	slices.Sort(here.Online)
	here.Online = slices.Compact(here.Online)
	return here
}

// learn takes in what the other nodes tell, and reports whether a frame would differ for it.
func (p *presence) learn(nodes map[string]store.Viewers, t *table.Table) (changed bool) {
	for player := range t.People {
		changed = changed || onlineAmong(nodes, player) != onlineAmong(p.elsewhere, player)
	}
	for _, there := range nodes {
		if p.away == nil { // a node that has just loaded the room saw nobody go
			p.away = there.Away
		}
	}
	watching := p.watching()
	p.elsewhere = nodes
	return changed || watching != p.watching()
}

// learnCount is learn for one node's spectators.
func (p *presence) learnCount(node string, spectators int) (changed bool) {
	there, known := p.elsewhere[node]
	if changed = known && there.Spectators != spectators; changed {
		there.Spectators = spectators
		p.elsewhere[node] = there
	}
	return changed
}

// trackAway brings away up to date.
func (p *presence) trackAway(t *table.Table, now func() int64) {
	if p.away == nil {
		p.away = map[string]int64{}
	}
	before := len(p.away)
	maps.DeleteFunc(p.away, func(player string, _ int64) bool { return p.online(player) || t.SeatOf(player) < 0 })
	p.untold = p.untold || len(p.away) != before
	for player := range t.People {
		if !p.online(player) && p.away[player] == 0 {
			p.away[player], p.untold = now(), true
		}
	}
}

func (r *room) offlineFor(player string) time.Duration {
	if since, away := r.presence.away[player]; away {
		return -r.until(since)
	}
	return 0
}

// recount has the number of spectators announced and shown, if it is time to.
func (r *room) recount() {
	if p := &r.presence; p.uncounted() && time.Since(p.countedAt) >= recountEvery {
		p.counted, p.countedAt, r.changed = len(p.spectators), time.Now(), true
		if !p.untold { // or it goes with the other news
			r.stored.Recount(p.here())
		}
	}
}
