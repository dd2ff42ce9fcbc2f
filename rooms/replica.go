package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// change answers a request that arrived at this moment with the event that decide gives.
func (r *room) change(arrived time.Time, decide func() (*table.Event, error)) error {
	return r.journal.Change(arrived, decide, r.commit)
}

// commit stores an event, applies it and shows the result. After
// store.ErrBehind the room has caught up, and the event must be decided again.
func (r *room) commit(e *table.Event) error {
	t := &r.table
	if e.Cuts() { // which may be the last that the journal has of a match
		if err := r.file(); err != nil {
			return err
		}
		t = e.Table
	}
	if t.Days > 0 {
		r.journal.Prolong()
	}
	r.remindOf(t)
	before, began := r.journal.Last().At, time.Now()
	if err := r.journal.Append(e); err != nil {
		return err
	}
	stored := time.Now()
	if hour := time.Hour.Milliseconds(); before != 0 && before/hour != r.journal.Last().At/hour || t.Days > 0 && !e.IsMove() {
		r.noteSeats()
	}
	_ = r.publish() // the change is stored, and advance tries again
	if e.IsMove() {
		r.house.cfg.OnMove(stored.Sub(began), time.Since(stored))
	}
	r.remindOf(&r.table)
	return nil
}

// machine is how the journal reaches a room.
type machine struct{ *room }

func (machine) Decode(data []byte) (*table.Event, error) { return table.Decode(data) }

func (m machine) Apply(e *table.Event, at int64, first bool) error {
	ended := m.table.Ended()
	if first {
		m.table = table.Table{}
	}
	if err := m.table.Apply(e, at, m.house.cfg.Games); err != nil {
		return err
	}
	if m.changed = true; m.table.Days > 0 {
		m.journal.Prolong()
	}
	if player := e.Removes(); player != "" {
		m.dismissPlayer(player, protocol.LeftRemoved)
	}
	if e.Cuts() {
		m.dismissRemoved()
	}
	if now := m.table.Ended(); now != "" && now != ended && m.journal.Wrote() {
		m.reportEnd()
	}
	return nil
}

func (m machine) Viewers() store.Viewers { return m.presence.here() }

func (m machine) Synced(read store.Status) {
	if m.service.Now == 0 && len(read.Viewers) > 0 { // its first read
		m.askForBacklog()
	}
	if read.Gap != m.service.Gap {
		m.filed, m.announced = "", "" // the record may have been lost with it
		m.changed = m.changed || len(m.presence.away) > 0
	}
	m.service = table.Service{Now: read.Now, Gap: read.Gap, Served: read.Served, AnyGap: read.AnyGap, Lag: read.Lag}
	m.presence.untold = false
	if m.presence.learn(read.Viewers, &m.table) {
		m.changed = true
	}
	if m.presence.away == nil {
		m.recallAbsences()
	}
}

func (m machine) WroteBack() {
	m.filed, m.announced = "", ""
	m.noteSeats()
	m.remind(m.table.Commit(), m.journal.Now()+remindAgain.Milliseconds())
}

// reportEnd is for the one node whose entry ended the match.
func (r *room) reportEnd() {
	t := &r.table
	ending := protocol.Ending{Room: r.code, Match: t.Match.Match, Game: t.Game, Reason: t.Match.Reason}
	for player := range t.People {
		if !r.presence.online(player) {
			ending.Offline = append(ending.Offline, player)
		}
	}
	if report := r.house.cfg.OnEnd; report != nil {
		report(ending)
	}
}

// listener is how the store reaches a room.
type listener struct{ *room }

func (l listener) Appended(after uint64, entry store.Entry) {
	if !l.inbox.postNews(task{do: func() error { return l.journal.Follow(after, entry) }}) {
		l.Stale()
	}
}

func (l listener) Heard(message []byte) {
	l.inbox.postNews(task{do: func() error { return l.hear(message) }, canWait: true})
}

func (l listener) Recounted(node string, spectators int) {
	l.inbox.postNews(task{canWait: true, do: func() error {
		l.changed = l.presence.learnCount(node, spectators) || l.changed
		return nil
	}})
}

func (l listener) Stale() {
	if !l.syncAsked.Swap(true) {
		l.inbox.post(task{do: func() error {
			l.syncAsked.Store(false)
			l.journal.ReadAgain()
			return nil
		}})
	}
}
