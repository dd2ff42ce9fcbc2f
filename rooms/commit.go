package rooms

import (
	"cmp"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/journal"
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
	if err := r.endIfRecorded(); err != nil {
		return err
	}
	t := r.table.After(e)
	if t.Ended() != r.table.Ended() { // the event is to replace the last that the journal has of a match
		if err := r.ends.tell(&r.table); err != nil {
			return err
		}
	}
	if e.Cuts() {
		r.shell.DoubtReminder()
	}
	seating, reseats := r.table.SeatingAfter(e)
	var peopleBefore []string
	if reseats {
		peopleBefore = r.people(nil)
		if err := r.notes.add(t, without(seating.People(), peopleBefore)); err != nil {
			return err
		}
	}
	r.notes.renewBefore(&r.table, r.journal.Now())
	r.remind(t)
	r.table.Stamp(e, r.house.cfg.Games)
	began := time.Now()
	if err := r.journal.Append(e); err != nil {
		return err
	}
	stored := time.Now()
	if reseats {
		r.notes.forget(without(peopleBefore, seating.People())...)
	}
	_ = r.publish() // the change is stored, and Advance tries again
	if e.IsMove() {
		r.house.cfg.OnMove(stored.Sub(began), time.Since(stored))
	}
	r.remind(&r.table)
	return nil
}

// endIfRecorded ends a running match that has a record. It then gives store.ErrBehind, since what was decided no longer holds.
func (r *room) endIfRecorded() error {
	stored := r.ends.recordOfRunningMatch(&r.table)
	if stored == nil {
		return nil
	}
	r.house.cfg.Log.Error().Str("room", r.code).Msg("the store has lost the end of a match, which is taken from its record")
	r.erasures = erasure.Check{} // the record may have a name that the table has lost
	err := r.replace(func() (*table.Event, error) { return r.table.EndAsRecorded(stored) })
	r.ends.recordChecked = err == nil
	return cmp.Or(err, store.ErrBehind)
}

// remind comes before an append, so that a crash cannot leave a finished match or a notice unsaved, and again afterwards, since the
// deadline may now be sooner. It is not worth refusing a move for: after a failure the next append tries again.
func (r *room) remind(t *table.Table) {
	if !needsReminder(t) && t.NoticeID() == "" {
		return
	}
	now := r.journal.Now()
	by := now + remindWithin.Milliseconds()
	if deadline, running := t.Deadline(); running {
		if t.ClockFrom == 0 { // the clock starts with this entry
			deadline += now
		}
		by = min(by, max(deadline, now+remindAgain.Milliseconds()))
	}
	_ = r.shell.Remind(by)
}

// publish brings the world up to date with the table. Whoever sees the end of a
// match can fetch its record, so nobody is shown a match that could not be filed.
func (r *room) publish() error {
	t, v := &r.table, &r.viewers
	if r.journal.Len() == 0 || r.shell.Stopped() {
		return nil
	}
	if reason := t.Closed(); reason != "" {
		_ = r.notes.renewIfStale(t) // or an erasure may not find the room, which nobody can see
		r.end(reason)
		return nil
	}
	v.dismissUnseated(t)
	v.trackAway(t, r.journal.Now)
	if err := r.ends.tell(t); err != nil {
		_ = r.shell.Remind(r.journal.Now() + remindAgain.Milliseconds()) // another node may be able to
		return err
	}
	if v.changed {
		v.broadcast(t, r.scene())
		r.list()
		r.publishNews()
	} else if r.news.asked() { // a change may have overtaken the request
		r.publishNews()
	}
	if v.pace.isDue() {
		v.showPlayers(t, r.scene(), false)
	}
	return nil
}

func (r *room) scene() table.Scene {
	return table.Scene{
		Room: r.code, Seq: r.journal.Last().Seq, Spectators: r.viewers.watching(), Online: r.viewers.online,
		Chat: *r.house.chatLimit.Load(), Absences: r.absences(),
	}
}

func (r *room) absences() table.Absences {
	return table.Absences{Now: r.journal.Now(), Gap: r.service.Gap, Since: r.viewers.away}
}

// lifeOf is how long a room with this table lasts after its last change.
func lifeOf(t *table.Table) time.Duration {
	if t.Days > 0 {
		return journal.LongLife
	}
	return journal.Life
}

// machine is how the journal reaches a room.
type machine struct{ *room }

func (machine) Decode(data []byte) (*table.Event, error) { return table.Decode(data) }

func (m machine) Apply(e *table.Event, at int64, first bool) error {
	ended, locked := m.table.Ended(), m.table.Locked
	if first {
		m.table = table.Table{}
	}
	if err := m.applyToTable(e, at); err != nil {
		return err
	}
	m.viewers.changed = true
	m.viewers.pace.follow(e)
	m.viewers.newlyLocked = m.viewers.newlyLocked || m.table.Locked && !locked
	m.notes.follow(&m.table, e, at, m.journal.Wrote())
	m.chat.follow(e, &m.table)
	if !e.IsMove() {
		m.witness.See(&m.table)
	}
	if player := e.Removes(); player != "" {
		m.viewers.dismissPlayer(player, protocol.LeftRemoved)
	}
	if e.Cuts() {
		m.viewers.dismissRemoved(&m.table)
	}
	if now := m.table.Ended(); now != "" && now != ended && m.journal.Wrote() {
		m.ends.report(&m.table, m.viewers.online)
	}
	return nil
}

func (m machine) applyToTable(e *table.Event, at int64) error {
	if m.journal.Wrote() || m.house.cfg.Dev {
		return m.table.Apply(e, at, m.house.cfg.Games)
	}
	return m.table.Replay(e, at, m.house.cfg.Games, m.journal.Later())
}

func (m machine) Head(e *table.Event) []byte {
	if seating, reseats := m.table.SeatingAfter(e); reseats {
		return protocol.Encode(seating)
	}
	return nil
}

func (m machine) Life(e *table.Event) time.Duration { return lifeOf(m.table.After(e)) }
func (m machine) Viewers() store.Viewers            { return m.viewers.here() }

func (m machine) Synced(read store.Status) {
	first := m.service.Now == 0
	if first && len(read.Viewers) > 0 {
		m.chat.askForBacklog()
		m.witnessAsked = time.Now()
	}
	if first && m.journal.Len() == 0 { // whoever comes now comes after every erasure so far
		m.erasures = m.house.cfg.Marks.Latest()
	}
	if read.Gap != m.service.Gap && !first {
		m.doubtStore()
		m.viewers.changed = m.viewers.changed || len(m.viewers.away) > 0
	}
	m.service = table.Service{Now: read.Now, Gap: read.Gap, Served: read.Served, AnyGap: read.AnyGap, Lag: read.Lag}
	m.viewers.learn(read.Viewers, &m.table)
	// If the last gap was under a minute ago, any stored absences are from before it.
	if m.viewers.away == nil && m.table.CountsAbsences() && -m.shell.Until(read.Gap) >= actor.Linger {
		m.viewers.loadAbsences(m.house.cfg.Store, m.journal.Last().Seq, read.Gap)
	}
}

func (m machine) WroteBack() {
	m.doubtStore()
	m.erasures = erasure.Check{}
	_ = m.shell.Remind(m.journal.Now() + remindAgain.Milliseconds())
}

// doubtStore has the room store again all that follows from its journal, since Redis may have lost it.
func (r *room) doubtStore() {
	r.ends.doubt()
	r.notes.stale = true
	r.shell.DoubtReminder()
}
