package simulation

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/record"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// ledger is what people have been told, and what of that may since have been lost or have expired.
type ledger struct {
	secrets
	rooms       []*room
	matches     []*match
	tournaments []*tournament
	reports     []report
	members     []*member
	refusals    map[challenge]time.Time
	browsers    []*browser
	tags        map[string]*room
	erasures    []erasure // that are not yet a minute old
	erasedNames []string  // by older erasures
}

func newLedger() ledger {
	return ledger{
		secrets: secrets{map[string]string{}, map[string]bool{}, map[int64]string{}},
		tags:    map[string]*room{}, refusals: map[challenge]time.Time{},
	}
}

type room struct {
	code string
	// last is the latest state that anyone has seen, or nil.
	last *state
	// invited are the players of an arranged room. paired has the ids of those whom the queue brought.
	invited   []*person
	paired    []string
	pairedAt  time.Time
	seated    map[*person]bool
	barred    map[*person]bool
	challenge *challenge // nil unless it was made as one
	// changed is no later than the room's last change.
	changed time.Time
	ofDays  bool
	// mayBeGone is true once the room has outlived its life, or Redis was allowed to lose it.
	mayBeGone bool
}

type seatMove struct {
	seat int
	move string
}

type match struct {
	id   string
	room *room // nil if only the store has told of the match
	// players has the id in each seat, if someone saw the match running.
	players      []string
	granted      []seatMove
	movesInDoubt int
	// shown has the results that players or the receiver were told.
	shown string
	// record is as it was last read, or empty.
	record gjson.Result
	// mayBeLost is true if Redis was allowed to lose some of the match, which may then have been played another way.
	mayBeLost bool
	// waited is true if someone saw it in a wait. No move has to follow one.
	waited bool
	// removedFrom is true if the host sent a player out of it.
	removedFrom bool
	delivered   bool
	// lastRefused is when the receiver last turned down the match's end.
	lastRefused time.Time
}

func (m *match) began() time.Time { return time.UnixMilli(record.Began(m.id)) }

type tournament struct {
	code     string
	host     *person
	entrants []*person
	// form is the last organize or amend, or nil if that is in doubt.
	form                  *request
	askedToFinish         bool
	deleted, mayBeDeleted bool
	made                  time.Time
	// changed is no later than its last change.
	changed   time.Time
	begun     bool
	mayBeGone bool
	// results is set once the tournament is seen to have finished.
	results string
}

type erasure struct {
	at    time.Time
	names []string
}

// room gives the room with a code, which is added if it is new.
func (l *ledger) room(code string) *room {
	if i := slices.IndexFunc(l.rooms, func(r *room) bool { return r.code == code }); i >= 0 {
		return l.rooms[i]
	}
	r := &room{code: code, changed: time.Now(), seated: map[*person]bool{}, barred: map[*person]bool{}}
	l.rooms = append(l.rooms, r)
	return r
}

// match gives the match with an id, which is added if it is new.
func (l *ledger) match(id string) *match {
	if i := slices.IndexFunc(l.matches, func(m *match) bool { return m.id == id }); i >= 0 {
		return l.matches[i]
	}
	m := &match{id: id}
	l.matches = append(l.matches, m)
	return m
}

func seatIDs(s *state) (ids []string) {
	for _, seat := range s.Seats {
		if seat != nil {
			ids = append(ids, seat.ID)
		}
	}
	return ids
}

func (l *ledger) noteState(s *state) {
	r := l.room(s.Room)
	if r.last == nil && s.Quick && s.Seq == 1 {
		r.paired, r.pairedAt = seatIDs(s), time.Now()
	}
	r.last, r.ofDays = s, s.Days > 0
	if s.Match == "" {
		return
	}
	m := l.match(s.Match)
	m.room, m.waited = r, m.waited || s.Phase == "playing" && s.WaitMS > 0
	if s.Phase == "playing" && m.players == nil && s.Played == nil {
		m.players = seatIDs(s)
	}
	if s.Phase == "finished" {
		m.noteResults(s.Results)
	}
}

func (l *ledger) notePost(p post) {
	if gjson.Get(p.body, "type").Str != "match.ended" {
		return
	}
	m := l.match(gjson.Get(p.body, "data.match").Str)
	m.noteResults(texts(gjson.Get(p.body, "data.results")))
	if p.refused {
		m.lastRefused = p.at
	} else {
		m.delivered = true
	}
}

// noteTime works out what the passing of time allows, and what it demands.
func (l *ledger) noteTime(calmSince time.Time) {
	// Long lives are 15 days. Times in the ledger can be late by a wait of the simulation's, hence the hours.
	outlived := func(changed time.Time, long bool) bool {
		return time.Since(changed) > 15*day-2*time.Hour || !long && time.Since(changed) > day-2*time.Hour
	}
	for _, r := range l.rooms {
		r.mayBeGone = r.mayBeGone || outlived(r.changed, r.ofDays)
	}
	for _, t := range l.tournaments {
		t.mayBeGone = t.mayBeGone || t.results == "" && outlived(t.changed, t.begun || t.form != nil && t.form.Starts != 0)
	}
	for len(l.erasures) > 0 && min(time.Since(l.erasures[0].at), time.Since(calmSince)) >= time.Minute {
		l.erasedNames, l.erasures = append(l.erasedNames, l.erasures[0].names...), l.erasures[1:]
	}
}

func texts(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}
