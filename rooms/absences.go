package rooms

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/parlor/parlor/internal/journal"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// trackAway brings away, and what this node says of the host, up to date.
func (p *presence) trackAway(t *table.Table, now func() int64) {
	var space [8]string
	absent := space[:0]
	for player := range t.People {
		if !p.online(player) {
			absent = append(absent, player)
		}
	}
	if t.Host != "" && !p.hostPresent(t.Host) {
		absent = append(absent, t.HostKey())
	}
	if p.away == nil {
		p.away = map[string]int64{}
	}
	before := len(p.away)
	maps.DeleteFunc(p.away, func(key string, _ int64) bool { return !slices.Contains(absent, key) })
	changed := len(p.away) != before
	for _, key := range absent {
		if p.away[key] == 0 {
			p.away[key], changed = now(), true
		}
	}
	watchingHost := ""
	if p.watchers[t.Host] > 0 {
		watchingHost = t.Host
	}
	p.changed = p.changed || changed
	p.untold = p.untold || changed || watchingHost != p.watchingHost
	p.watchingHost = watchingHost
}

// storedAbsences are those of a room that has left memory, as of one entry of its journal.
type storedAbsences struct {
	Seq  int64            `json:"seq"`
	Away map[string]int64 `json:"away"`
}

func absencesKey(room string) string { return "away:" + room }

// saveAbsences may be lost, and the absences then start again.
func (vs *viewers) saveAbsences(s store.Documents, seq int64) {
	if len(vs.away) > 0 {
		data := protocol.Encode(storedAbsences{seq, vs.away})
		_ = s.Write(store.Batch{Documents: []store.Document{{Key: absencesKey(vs.shell.Name()), Data: data, Overwrite: true, Life: journal.Life}}, Lazy: true})
	}
}

// loadAbsences counts none from before the last gap, which may have hidden a return.
func (vs *viewers) loadAbsences(s store.Documents, seq, gap int64) {
	var stored storedAbsences
	found, err := s.Get(absencesKey(vs.shell.Name()))
	if err != nil || json.Unmarshal(found[0], &stored) != nil || stored.Seq != seq {
		return
	}
	for key, since := range stored.Away {
		stored.Away[key] = max(since, gap)
	}
	vs.away = stored.Away
}
