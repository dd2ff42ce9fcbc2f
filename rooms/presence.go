package rooms

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
)

// recountEvery limits how often a change in the number of spectators is
// broadcast. At once, n arrivals would cost n² frames.
const recountEvery = time.Second

// presence is who is in a room. It is kept outside the table and is never in the journal.
type presence struct {
	seated     []*Visit
	spectators []*Visit
	shared     bool // a delivery has the slice of spectators, so it must be copied before a change
	// The visits whose join or leave is being stored. One that arrives is online already.
	arriving, leaving *Visit

	counted   int // spectators, as last announced
	countedAt time.Time

	elsewhere viewers // on all other nodes together
	// away has the time since which each seated player who is offline has been so.
	away map[string]int64
}

// viewers is what a node tells the others of a room.
type viewers struct {
	Online     []string         `json:"online,omitempty"`
	Spectators int              `json:"spectators,omitempty"`
	Away       map[string]int64 `json:"away,omitempty"`
}

func (p *presence) add(v *Visit) {
	v.inside = true
	if v.watching {
		v.index, p.spectators = len(p.spectators), append(p.spectators, v)
	} else {
		p.seated = append(p.seated, v)
	}
}

func (p *presence) remove(v *Visit) {
	if !v.inside {
		return
	}
	v.inside = false
	if !v.watching {
		p.seated = slices.DeleteFunc(p.seated, func(other *Visit) bool { return other == v })
		return
	}
	if p.shared {
		p.spectators, p.shared = slices.Clone(p.spectators), false
	}
	last := len(p.spectators) - 1
	p.spectators[v.index], p.spectators[last].index = p.spectators[last], v.index
	p.spectators = slices.Delete(p.spectators, last, last+1)
}

// audience gives the spectators in a slice that will not change.
func (p *presence) audience() []*Visit {
	p.shared = true
	return p.spectators
}

func (p *presence) visits() []*Visit { return slices.Concat(p.seated, p.spectators) }
func (p *presence) empty() bool      { return len(p.seated)+len(p.spectators) == 0 }
func (p *presence) watching() int    { return len(p.spectators) + p.elsewhere.Spectators }
func (p *presence) uncounted() bool  { return p.counted != len(p.spectators) }

func (p *presence) online(player string) bool {
	plays := func(v *Visit) bool { return v != nil && v.player.ID == player }
	return slices.ContainsFunc(p.seated, plays) || plays(p.arriving) || slices.Contains(p.elsewhere.Online, player)
}

func (p *presence) announce() []byte {
	here := viewers{Spectators: p.counted, Away: p.away}
	for _, v := range p.seated {
		here.Online = append(here.Online, v.player.ID)
	}
	if p.arriving != nil {
		here.Online = append(here.Online, p.arriving.player.ID)
	}
	slices.Sort(here.Online)
	here.Online = slices.Compact(here.Online)
	return protocol.Encode(here)
}

// learn takes in what the other nodes announce, and reports whether a frame would differ for it.
func (p *presence) learn(announced [][]byte, seats []seat) (changed bool) {
	var all viewers
	for _, data := range announced {
		var node viewers
		if json.Unmarshal(data, &node) == nil {
			all.Online, all.Spectators = append(all.Online, node.Online...), all.Spectators+node.Spectators
			if p.away == nil { // a node that has just loaded the room saw nobody go
				p.away = node.Away
			}
		}
	}
	changed = all.Spectators != p.elsewhere.Spectators || slices.ContainsFunc(seats, func(s seat) bool {
		return s.person() && slices.Contains(all.Online, s.Player.ID) != slices.Contains(p.elsewhere.Online, s.Player.ID)
	})
	p.elsewhere = all
	return changed
}

// track brings away up to date, and reports whether it changed.
func (p *presence) track(t *table, now func() int64) (changed bool) {
	if p.away == nil {
		p.away = map[string]int64{}
	}
	before := len(p.away)
	maps.DeleteFunc(p.away, func(player string, _ int64) bool { return p.online(player) || t.seatOf(player) < 0 })
	changed = len(p.away) != before
	for _, s := range t.Seats {
		if s.person() && !p.online(s.Player.ID) && p.away[s.Player.ID] == 0 {
			p.away[s.Player.ID], changed = now(), true
		}
	}
	return changed
}

func (r *room) offlineFor(player string) time.Duration {
	if since, away := r.presence.away[player]; away {
		return -r.clock.until(since)
	}
	return 0
}

// recount has the number of spectators announced and shown, if it is time to.
func (r *room) recount() {
	if p := &r.presence; p.uncounted() && time.Since(p.countedAt) >= recountEvery {
		p.counted, p.countedAt = len(p.spectators), time.Now()
		r.stale, r.shown = true, 0
	}
}
