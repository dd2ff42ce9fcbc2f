package rooms

import (
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// presence is who is in a room. It is kept outside the table and is never in the journal.
type presence struct {
	seated       []*Visit
	spectators   []*Visit
	watchers     map[string]int // how many of the spectators each player is
	watchingHost string         // the host's id, if they are one of those
	past         pastVisitors
	// arriving is a player whose entry is being stored, and who is online already.
	arriving *Visit
	// lent is true while a delivery has the slice of spectators, so it must be copied before a change.
	lent bool
	// untold is true while the other nodes lack news of this node's players.
	untold bool

	// newlyLocked is true until this node's spectators have been admitted to a room that has been locked.
	newlyLocked bool
	// changed is true while the viewers need a new frame.
	changed bool

	// uncounted is true if spectators have come or gone since they were counted. The same number may be back, but frames have shown others meanwhile.
	uncounted bool
	counted   int // spectators, as last announced
	countedAt time.Time

	elsewhere map[string]store.Viewers // by node
	// away is the Since of a [table.Absences].
	away map[string]int64
}

func (p *presence) expect(v *Visit) { p.arriving, p.untold = v, true }

func (p *presence) stopExpecting() { p.arriving, p.untold = nil, p.untold || !p.arriving.inside }

func (p *presence) add(v *Visit) {
	v.inside = true
	if v.watching {
		v.index, p.spectators = len(p.spectators), append(p.spectators, v)
		if p.watchers == nil {
			p.watchers = map[string]int{}
		}
		p.watchers[v.player.ID]++
		p.uncounted = true
	} else {
		p.seated, p.untold = append(p.seated, v), p.untold || v != p.arriving
	}
}

func (p *presence) remove(v *Visit) {
	v.inside = false
	p.past.add(v.player.ID)
	if !v.watching {
		p.seated, p.untold = slices.DeleteFunc(p.seated, func(other *Visit) bool { return other == v }), true
		return
	}
	p.uncounted = true
	p.watchers[v.player.ID]--
	if p.watchers[v.player.ID] == 0 {
		delete(p.watchers, v.player.ID)
	}
	if p.lent {
		p.spectators, p.lent = slices.Clone(p.spectators), false
	}
	last := len(p.spectators) - 1
	p.spectators[v.index], p.spectators[last].index = p.spectators[last], v.index
	p.spectators = slices.Delete(p.spectators, last, last+1)
}

// admit gives the event that lets this node's spectators back into a room that has been locked, or nil.
func (p *presence) admit(t *table.Table) *table.Event {
	if !p.newlyLocked {
		return nil
	}
	e := t.Admit(maps.Keys(p.watchers))
	p.newlyLocked = e != nil
	return e
}

// lendSpectators gives them in a slice that will not change.
func (p *presence) lendSpectators() []*Visit {
	p.lent = true
	return p.spectators
}

func (p *presence) visits() []*Visit { return slices.Concat(p.seated, p.spectators) }
func (p *presence) empty() bool      { return len(p.seated)+len(p.spectators) == 0 }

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
	here := store.Viewers{Spectators: p.counted, Host: p.watchingHost, Away: p.away}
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

// learn takes in what the other nodes tell, in answer to what this node has told them.
func (p *presence) learn(nodes map[string]store.Viewers, t *table.Table) {
	p.untold = false
	for player := range t.People {
		p.changed = p.changed || onlineAmong(nodes, player) != onlineAmong(p.elsewhere, player)
	}
	for _, there := range nodes {
		if p.away == nil { // a node that has just loaded the room saw nobody go
			p.away = there.Away
		}
		for key, since := range p.away { // another may have seen them come back in between
			p.away[key] = max(since, there.Away[key])
		}
	}
	watching := p.watching()
	p.elsewhere = nodes
	p.changed = p.changed || watching != p.watching()
}

// learnCount is learn for one node's spectators.
func (p *presence) learnCount(node string, spectators int) {
	if there, known := p.elsewhere[node]; known && there.Spectators != spectators {
		there.Spectators = spectators
		p.elsewhere[node], p.changed = there, true
	}
}

// hostPresent reports whether the host has any connection in the room.
func (p *presence) hostPresent(host string) bool {
	for _, there := range p.elsewhere {
		if there.Host == host {
			return true
		}
	}
	return p.watchers[host] > 0 || p.online(host)
}

// mayWatch is false only of a player who is known not to be a spectator. Other nodes don't name theirs.
func (p *presence) mayWatch(player string) bool {
	return p.watchers[player] > 0 || p.watching() > len(p.spectators)
}
