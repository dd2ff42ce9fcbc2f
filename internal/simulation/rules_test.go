package simulation

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// rule must hold within some time of the end of all faults, while nobody does anything.
type rule struct {
	name   string
	within time.Duration
	check  func(*world) error
}

// rules are checked in this order. Those about what is due come first, since a visit to a room would wake it.
var rules = []rule{
	{"clocks run out", 130 * time.Second, clocksRunOut}, // a bank of a minute, which begins again when its room learns of an outage
	{"waits elapse", 100 * time.Second, waitsElapse},
	{"tournaments finish, and stay as they finished", 100 * time.Second, tournamentsFinish},
	{"tournaments are seated and ranked fairly", 0, tournamentsAreFair},
	{"an erased name is in no key or value", 65 * time.Second, erasedNamesAreNotStored},
	{"every ok move is in its record", 0, movesAreRecorded},
	{"webhooks arrive", 90 * time.Minute, webhooksArrive},
	{"each match is once in its players' histories", 35 * time.Second, historiesAreWhole},
	{"an evening is one line of a history", 35 * time.Second, eveningsAreOneLine},
	{"what is carried is conserved", 0, chipsAreConserved},
	{"each match counts once in standings", 35 * time.Second, standingsAddUp},
	{"each match counts once in ratings", 35 * time.Second, ratingsAddUp},
	{"an abort counts for nothing", 0, abortsCountForNothing},
	{"a removal is no resignation", 0, removalsAreNamed},
	{"entrants find their tournaments", 5 * time.Second, entrantsFindTournaments},
	{"a tournament's outcomes say why", 0, outcomesSayWhy},
	{"a deleted tournament stays deleted", 0, deletionsStay},
	{"a tournament has its latest form", 0, formsStay},
	{"the lobby has the public tournaments", 5 * time.Second, lobbyHasThePublic},
	{"seasons add up", 5 * time.Second, seasonsAddUp},
	{"bans and pardons stay", 5 * time.Second, bansStay},
	{"reports stay, whoever is erased", 5 * time.Second, reportsStay},
	{"members keep their latest key and name", 5 * time.Second, membersStay},
	{"seats and bars stay", 5 * time.Second, seatsAndBarsStay},
	{"a challenge that waits is in the lobby", 30 * time.Second, challengesAreShown},
	{"an erased name is in no reply", 0, lookEverywhere},
}

// keptWithKeep is all that may be left once --keep has passed, and keptForGood all that may be left after weeks without it.
var (
	keptWithKeep = []string{"hub format", "document vapid", "index bans", "index members"}
	keptForGood  = append([]string{
		"document record", "document player", "document rated", "document tournament", "document pairings",
		"index players", "index history", "index public", "index wins", "index ratings", "index chart", "index tournaments", "index dates",
	}, keptWithKeep...)
)

// expectedErrors begin the only errors that a node may log.
var expectedErrors = []string{
	"Redis is not taking writes",
	"the store has lost the end of a match",
	"giving up an event",
}

// audit ends all faults, and checks every rule.
func audit(w *world) {
	for _, p := range w.people {
		p.hangUp()
	}
	w.mend()
	began := time.Now()
	w.pass(time.Second)
	for _, r := range rules {
		for err := r.check(w); err != nil; err = r.check(w) {
			if time.Since(began) > r.within {
				fail("%s: %w", r.name, err)
			}
			w.pass(max(2*time.Second, time.Since(began)/10))
		}
	}
}

// theEnd checks every rule, and then that nothing outlives its life.
func theEnd(w *world) {
	audit(w)
	w.goAway(10 * week)
	w.pass(5 * time.Second) // for the jobs that have waited, which may store something that has a life of its own
	if w.disk != nil {
		w.pass(65 * time.Minute) // a directory keeps its rooms for players who come back, and gives a match of days another hour
	}
	w.goAway(17 * week) // a push subscription lasts for half a year
	checkLeftovers(w, keptForGood)
	w.keep = week
	w.mend()
	w.pass(time.Minute)
	checkLeftovers(w, keptWithKeep)
}

func checkLeftovers(w *world, kinds []string) {
	w.pass(5 * time.Second)
	if w.disk != nil {
		w.pass(time.Minute) // for its sweep
	}
	for _, n := range w.running() {
		w.stop(n)
	}
	w.pass(time.Hour) // for what nodes restate
	for _, s := range w.contents() {
		if !slices.Contains(kinds, s.kind) {
			fail("nothing outlives its life: with --keep %s, %q of the kind %q is left: %.300s", w.keep, s.key, s.kind, s.value)
		}
	}
}

// Rules that are checked as things happen

func (l *ledger) checkReply(what, text string) {
	if !strings.HasPrefix(what, "GET /admin/matches/") {
		l.notePublic(what, text)
	}
	for _, name := range l.erasedNames {
		if strings.Contains(text, name) {
			fail("an erased name is in no reply: %s has %s: %s", what, name, text)
		}
	}
}

func checkLoggedError(message string) {
	if !slices.ContainsFunc(expectedErrors, func(start string) bool { return strings.HasPrefix(message, start) }) {
		fail("no node logs an error: %s", message)
	}
}

// checkFreshState is for the state that answers a join or a watch.
func (l *ledger) checkFreshState(s *state) {
	if s.Phase != "playing" {
		return
	}
	if m := l.match(s.Match); m.record.Exists() && !m.mayBeLost {
		fail("a match that has a record is over: %s is being played in %s", m.id, s.Room)
	}
}

func (m *match) noteResults(results []string) {
	shown := strings.Join(results, " ")
	if m.shown != "" && m.shown != shown && !m.mayBeLost {
		fail("a match has one result: %s was %q, and is %q", m.id, m.shown, shown)
	}
	m.shown = shown
}

// readNewRecords reads the records of the matches that have been seen to end.
func (w *world) readNewRecords() {
	for _, m := range w.matches {
		if m.shown != "" && !m.record.Exists() && len(w.running()) > 0 && w.calm() {
			w.readRecord(m)
		}
	}
}

// readRecord reports whether a match has a record. That never changes, except to lose the name of a player who has asked for it since.
func (w *world) readRecord(m *match) bool {
	answer := w.unseal(m, w.get("/api/matches/"+m.id))
	if answer.status == http.StatusNotFound && m.record.Exists() {
		fail("a record never changes: that of %s has gone", m.id)
	}
	if !answer.ok() {
		return false
	}
	withoutSeats := func(r gjson.Result) string { return strings.Replace(r.Raw, r.Get("seats").Raw, "", 1) }
	if m.record.Exists() && withoutSeats(m.record) != withoutSeats(answer.Result) {
		fail("a record never changes: it was %s and is %s", m.record.Raw, answer.Raw)
	}
	for i, seat := range answer.Get("seats").Array() {
		before := m.record.Get(fmt.Sprint("seats.", i))
		switch {
		case seat.Get("deleted").Bool() && m.players != nil:
			if p := w.person(m.players[i]); p != nil && !p.erasedBetween(m.began(), time.Now()) {
				fail("an erasure leaves what the player does afterwards: %s is missing from %s", p.label, answer.Raw)
			}
		case !seat.Get("deleted").Bool() && before.Exists() && before.Raw != seat.Raw:
			fail("a record never changes: a seat of %s was %s and is %s", m.id, before.Raw, seat.Raw)
		}
	}
	m.record = answer.Result
	m.noteResults(texts(m.record.Get("results")))
	return true
}

func (w *world) person(id string) *person {
	if i := slices.IndexFunc(w.people, func(p *person) bool { return p.id == id }); i >= 0 {
		return w.people[i]
	}
	return nil
}

// Rules that an audit checks

func clocksRunOut(w *world) error {
	for _, m := range w.matches {
		excused := m.mayBeLost || m.room == nil || m.room.mayBeGone || m.room.ofDays && m.shown == ""
		if !m.record.Exists() && !excused && !w.readRecord(m) {
			return fmt.Errorf("match %s in room %s has no record", m.id, m.room.code)
		}
	}
	return nil
}

func tournamentsFinish(w *world) error {
	for _, t := range w.tournaments {
		answer := w.get("/api/tournaments/" + t.code)
		results := answer.Get("rounds.#.#.results").Raw
		switch phase := answer.Get("phase").Str; {
		case answer.status == http.StatusNotFound && (t.mayBeDeleted || t.mayBeGone && t.results == ""):
		case !answer.ok(), phase == "running", phase == "open" && (t.begun || isLate(answer.Result)):
			return fmt.Errorf("%s is %d %s", t.code, answer.status, answer.Raw)
		case t.results != "" && t.results != results:
			return fmt.Errorf("%s had the results %s, and has %s", t.code, t.results, results)
		case phase == "finished":
			t.results = results
		}
	}
	return nil
}

func erasedNamesAreNotStored(w *world) error {
	if len(w.erasures) > 0 {
		return fmt.Errorf("the erasure of %s has not had its minute", w.erasures[0].names)
	}
	for _, s := range w.contents() {
		for _, name := range w.erasedNames {
			if strings.Contains(s.key+s.value, name) {
				fail("an erased name is in no key or value: %s is in %q: %s", name, s.key, s.value)
			}
		}
	}
	return nil
}

var recordKey = regexp.MustCompile(`record:(\w+)`)

// recorded reads every record afresh, and gives the matches that have one. The store adds those that nobody saw.
func (w *world) recorded() []*match {
	for _, s := range w.contents() {
		if s.kind == "document record" {
			w.match(recordKey.FindStringSubmatch(s.key)[1])
		}
	}
	return slices.DeleteFunc(slices.Clone(w.matches), func(m *match) bool { return !w.readRecord(m) })
}

func movesAreRecorded(w *world) error {
	for _, m := range w.recorded() {
		missing, others := m.granted, 0
		for _, step := range m.record.Get("moves").Array() {
			seat := int(step.Get("seat").Int())
			switch {
			case !step.Get("move").Exists() || step.Get("auto").Bool() || m.record.Get(fmt.Sprintf("seats.%d.bot", seat)).Bool():
			case len(missing) > 0 && missing[0] == seatMove{seat, step.Get("move").Raw}:
				missing = missing[1:]
			default:
				others++
			}
		}
		if !m.mayBeLost && (len(missing) > 0 || others > m.movesInDoubt) {
			return fmt.Errorf("%v were granted and %d more are in doubt, but the record is %s", m.granted, m.movesInDoubt, m.record.Raw)
		}
	}
	return nil
}

// webhooksArrive is the first rule that needs the receiver, so the others are checked with events still waiting.
func webhooksArrive(w *world) error {
	w.receiver.down.Store(false)
	for _, m := range w.matches {
		ended := time.UnixMilli(m.record.Get("ended").Int())
		givenUp := m.lastRefused.Sub(ended) >= day || time.Since(ended) > 30*day
		switch {
		case !m.record.Exists() || m.delivered || givenUp:
		case m.lastRefused.IsZero() && min(time.Since(w.calmSince), time.Since(ended)) > 2*time.Minute:
			fail("webhooks arrive: the end of %s has never been sent", m.id)
		default:
			return fmt.Errorf("the end of %s has not", m.id)
		}
	}
	return nil
}

// seatOf gives a person's seat in a match's record, or -1.
func (m *match) seatOf(p *person) int { return slices.Index(texts(m.record.Get("seats.#.id")), p.id) }

func historiesAreWhole(w *world) error {
	matches := w.recorded()
	for _, p := range w.people {
		if p.id == "" {
			continue
		}
		var want, got []string
		for _, m := range matches {
			if m.seatOf(p) >= 0 {
				want = append(want, m.id)
			}
		}
		for cursor, more := "", true; more; more = cursor != "" {
			page := w.callNode(w.someNode(), http.MethodGet, "/api/me/matches?cursor="+cursor, p.token, "")
			got, cursor = append(got, texts(page.Get("matches.#.match"))...), page.Get("next").Str
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			return fmt.Errorf("%s has the records %v, and the history %v", p.label, want, got)
		}
	}
	return nil
}

// counts says whether a match must be in the standings, and whether it may. Only those between the two whom the queue paired are.
func (w *world) counts(m *match) (surely, perhaps bool) {
	if m.room != nil && !m.room.last.Quick {
		return false, false
	}
	if m.room == nil || m.room.paired == nil || m.players == nil {
		return false, true
	}
	same := !slices.ContainsFunc(m.players, func(id string) bool { return !slices.Contains(m.room.paired, id) })
	cameBack := slices.ContainsFunc(m.players, func(id string) bool {
		p := w.person(id)
		return p != nil && p.erasedBetween(m.room.pairedAt, m.began())
	})
	return same && !cameBack, same
}

func standingsAddUp(w *world) error {
	matches := w.recorded()
	for _, game := range []string{"dice", "rps", "chess", "wager"} {
		board := w.get("/api/leaderboard?game=" + game)
		for _, p := range w.people {
			least, most := map[string]int64{}, map[string]int64{}
			for _, m := range matches {
				if seat := m.seatOf(p); seat >= 0 && m.record.Get("game").Str == game && m.record.Get("reason").Str != "aborted" {
					result := texts(m.record.Get("results"))[seat]
					surely, perhaps := w.counts(m)
					if surely && !p.banned() && !p.banInDoubt && !p.erasureInDoubt {
						least[result]++
					}
					if perhaps && (!p.banned() || p.banInDoubt) {
						most[result]++
					}
				}
			}
			line := board.Get(fmt.Sprintf("players.#(id==%q)", p.id))
			for _, result := range []string{"won", "lost", "draw"} {
				if got := line.Get(result).Int(); got < least[result] || got > most[result] {
					return fmt.Errorf("in %s, %s should have from %v to %v, and has %s", game, p.label, least, most, line.Raw)
				}
			}
		}
	}
	return nil
}

func ratingsAddUp(w *world) error {
	matches := w.recorded()
	for _, p := range w.people {
		rated := slices.DeleteFunc(slices.Clone(matches), func(m *match) bool { return m.seatOf(p) < 0 || !m.record.Get("rated").Bool() })
		played := w.get("/api/players/" + p.id).Get("ratings.chess.played").Int()
		points := w.get("/api/players/" + p.id + "/ratings?game=chess").Get("ratings.#").Int()
		if int(played) > len(rated) || int(played) < len(rated) && !p.erasureInDoubt || int(points) != len(rated) {
			return fmt.Errorf("%s has %d rated records, a rating from %d matches and a chart of %d", p.label, len(rated), played, points)
		}
	}
	return nil
}

func entrantsFindTournaments(w *world) error {
	for _, t := range w.tournaments[max(0, len(w.tournaments)-10):] { // a list has only the latest
		for _, p := range t.entrants {
			listed := texts(w.callNode(w.someNode(), http.MethodGet, "/api/me/tournaments", p.token, "").Get("tournaments.#.tournament"))
			if slices.Contains(listed, t.code) && t.deleted {
				return fmt.Errorf("%s is deleted, and %s has %v", t.code, p.label, listed)
			}
			if !slices.Contains(listed, t.code) && !t.mayBeGone && !t.mayBeDeleted && !p.erasedBetween(t.made, time.Now()) {
				return fmt.Errorf("%s entered %s, and has %v", p.label, t.code, listed)
			}
		}
	}
	return nil
}

func bansStay(w *world) error {
	for _, p := range w.people {
		for _, n := range w.nodes {
			answer := p.greet(n)
			if !p.banInDoubt && (answer.ok() == p.banned() || answer.inDoubt()) {
				return fmt.Errorf("%s is banned: %t; %s answers %s", p.label, p.banned(), n.name, answer.Raw)
			}
		}
	}
	return nil
}

func seatsAndBarsStay(w *world) error {
	for _, p := range w.people {
		welcome := p.greet(w.someNode())
		for _, r := range w.rooms {
			if !welcome.ok() || r.mayBeGone || r.last == nil || r.last.Quick || r.last.Tournament != "" { // those end if nobody comes
				continue
			}
			if r.seated[p] && !slices.Contains(texts(welcome.Get("rooms")), r.code) {
				return fmt.Errorf("%s sat down in %s, and has the rooms %s", p.label, r.code, welcome.Get("rooms").Raw)
			}
			if r.barred[p] && p.visit("watch", r).ok() {
				return fmt.Errorf("%s is barred from %s, and may watch", p.label, r.code)
			}
		}
	}
	return nil
}

// lookEverywhere asks for all that could have a name or a secret. Every reply is checked as it comes.
func lookEverywhere(w *world) error {
	for _, path := range []string{"/api/lobby", "/api/ratings?game=chess", "/admin/rooms", "/admin/players"} {
		w.callNode(w.someNode(), http.MethodGet, path, adminToken, "")
	}
	for _, p := range w.people {
		w.get("/api/players/" + p.id + "/matches")
		w.callNode(w.someNode(), http.MethodGet, "/api/me/tournaments", p.token, "")
		w.callNode(w.someNode(), http.MethodGet, "/api/me/export", p.token, "")
	}
	for _, t := range w.tournaments {
		w.get(t.path() + "/table")
		w.get(t.path() + "/season.csv")
	}
	for _, m := range w.matches {
		w.get("/api/matches/" + m.id + "/export")
		w.get("/api/matches/" + m.id + "/views")
	}
	if len(w.erasedNames) > 0 {
		for _, r := range w.rooms {
			w.someone().visit("watch", r)
		}
	}
	return nil
}
