package simulation

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

type storeKind int

const (
	anyStore storeKind = iota
	redisOnly
	directoryOnly
)

// action is something that can happen. It draws its details from the world, does nothing if it cannot be done
// just now, and writes what was promised into the ledger. Any request may be refused, or get no answer.
type action struct {
	name   string
	weight int
	do     func(*world)
	only   storeKind
}

// deeds are what people, admins and the site do.
var deeds = []action{
	{"create", 5, create, anyStore},
	{"join", 3, inRoom(func(w *world, r *room) { w.someone().sit(r) }), anyStore},
	{"queue", 6, queue, anyStore},
	{"play a little", 8, inRoom(func(w *world, r *room) { play(w, r, 1+w.rng.IntN(4)) }), anyStore},
	{"play to the end", 8, inRoom(playOut), anyStore},
	{"resign", 2, inRoom(resign), anyStore},
	{"take back", 2, inRoom(takeBack), anyStore},
	{"have a stand-in", 1, standIn, anyStore},
	{"come back", 1, inRoom(comeBack), anyStore},
	{"leave", 2, inRoom(leave), anyStore},
	{"quit", 2, inRoom(quit), anyStore},
	{"watch", 2, inRoom(func(w *world, r *room) { w.someone().visit("watch", r) }), anyStore},
	{"chat", 2, func(w *world) { w.someone().ask(request{Type: "chat", Text: "Hello!"}) }, anyStore},
	{"bar", 2, inRoom(bar), anyStore},
	{"report", 3, inRoom(reportSomeone), anyStore},
	{"delete a report", 1, deleteReport, anyStore},
	{"look at the lobby", 1, func(w *world) { w.someone().ask(request{Type: "lobby"}) }, anyStore},
	{"hang up", 2, func(w *world) { w.someone().hangUp() }, anyStore},
	{"rename", 2, rename, anyStore},
	{"rename in place", 2, renameInPlace, anyStore},
	{"link", 2, useLink, anyStore},
	{"erase", 4, erase, anyStore},
	{"ban", 1, ban, anyStore},
	{"pardon", 3, pardon, anyStore},
	{"add a member", 1, addMember, anyStore},
	{"change a member", 3, changeMember, anyStore},
	{"arrange", 3, arrange, anyStore},
	{"organize", 4, organize, anyStore},
	{"enter", 3, inTournament(func(w *world, t *tournament) { enter(w.someone(), t) }), anyStore},
	{"begin", 3, inTournament(begin), anyStore},
	{"leave a tournament", 2, inTournament(leaveTournament), anyStore},
	{"play a round", 4, inTournament(playRound), anyStore},
	{"rename an entrant", 2, inTournament(renameEntrant), anyStore},
	{"take out an entrant", 1, inTournament(takeOutEntrant), anyStore},
	{"come and go", 2, inTournament(comeAndGo), anyStore},
	{"amend", 2, inTournament(amend), anyStore},
	{"pause", 1, inTournament(pause), anyStore},
	{"finish", 1, inTournament(finish), anyStore},
	{"delete a tournament", 1, inTournament(deleteTournament), anyStore},
	{"ask a riddle", 3, askRiddle, anyStore},
	{"open a table", 3, openTable, anyStore},
	{"play hands", 4, atTable(playHands), anyStore},
	{"sit out", 1, atTable(sitOut), anyStore},
	{"challenge", 4, challengeSomeone, anyStore},
	{"answer a challenge", 2, answerSomeChallenge, anyStore},
	{"subscribe", 2, func(w *world) { subscribe(w.someone()) }, anyStore},
	{"unsubscribe", 1, unsubscribe, anyStore},
}

// faults are what breaks, and time going by.
var faults = []action{
	{"seconds go by", 5, func(w *world) { w.pass(time.Duration(oneOf(w, 1, 2, 4, 11)) * time.Second) }, anyStore},
	{"all is checked", 1, audit, anyStore},
	{"the receiver goes down", 3, func(w *world) { w.receiver.down.Store(true) }, anyStore},
	{"the receiver comes up", 1, func(w *world) { w.receiver.down.Store(false) }, anyStore},
	{"a node restarts", 2, restart, anyStore},
	{"a node crashes", 2, func(w *world) { w.someNode().kill() }, anyStore},
	{"a node crashes at work", 4, func(w *world) { duringDeed(w, death) }, anyStore},
	{"all is mended", 4, (*world).mend, anyStore},
	{"a weekend with no node", 2, func(w *world) { w.goAway(60 * time.Hour) }, anyStore},
	{"weeks with no node", 1, func(w *world) { w.goAway(3 * week) }, anyStore},
	{"a clock of days runs out", 1, runOutDays, anyStore},
	{"an hour goes by", 1, func(w *world) { w.pass(time.Hour) }, directoryOnly},
	{"a node is cut off", 1, func(w *world) { cutOff(w.someNode()) }, redisOnly},
	{"a node is cut off at work", 2, func(w *world) { duringDeed(w, cutting) }, redisOnly},
	{"a node's link stalls at work", 2, func(w *world) { duringDeed(w, stalling) }, redisOnly},
	{"Redis is out", 1, redisOutage, redisOnly},
	{"Redis is restored under the nodes", 3, restoreUnderNodes, redisOnly},
	{"Redis is restored with no node", 1, restoreWithNoNode, redisOnly},
	{"Redis loses a room's last entry", 3, inRoom(loseLastEntry), redisOnly},
}

func inRoom(do func(*world, *room)) func(*world) {
	return func(w *world) {
		if r := recent(w, w.rooms); r != nil {
			do(w, r)
		}
	}
}

func inTournament(do func(*world, *tournament)) func(*world) {
	return func(w *world) {
		if t := recent(w, w.tournaments); t != nil {
			do(w, t)
		}
	}
}

// Rooms

func create(w *world) {
	asked := request{Type: "create", Game: oneOf(w, "dice", "rps", "chess"), Public: w.chance(50), Host: w.chance(70)}
	switch w.rng.IntN(4) {
	case 0:
		asked.Days = oneOf(w, 1, 3)
	case 1:
		asked.Bank = 20
	default:
		asked.Clock = new(20)
	}
	if asked.Game != "chess" && w.chance(15) {
		asked.Bots = 1
	}
	people := w.several(2)
	if !people[0].ask(asked).ok() || people[0].sees() == nil {
		return
	}
	r := w.room(people[0].sees().Room)
	r.seated[people[0]] = true
	if w.chance(80) && people[1].sit(r) && w.chance(50) {
		play(w, r, 2)
	}
}

func queue(w *world) {
	asked := oneOf(w, request{Type: "queue", Game: "rps"}, request{Type: "queue", Game: "wager"}, request{Type: "queue", Game: "chess", Bank: 60})
	people := w.several(2)
	for _, p := range people {
		if p.ask(asked).ok() && p.sees() != nil && p.sees().Seq > 1 {
			p.tab.state = nil // the queue has taken them out of their room
		}
	}
	w.pass(time.Second)
	if s := people[0].sees(); s != nil && w.chance(85) {
		play(w, w.room(s.Room), oneOf(w, 0, 2, 3))
	}
}

// playersOf gives those who belong in a room, as far as anyone has seen.
func playersOf(w *world, r *room) []*person {
	return slices.DeleteFunc(slices.Clone(w.people), func(p *person) bool {
		return !slices.Contains(r.invited, p) && (r.last == nil || !slices.Contains(seatIDs(r.last), p.id))
	})
}

// play brings a room's players to it, starts a match unless one is running, and makes up to so many moves.
func play(w *world, r *room, moves int) {
	players := playersOf(w, r)
	for _, p := range players {
		if p.sit(r) && p.sees().Phase != "playing" {
			p.send(request{Type: "ready", Commit: p.sees().Commit})
		}
	}
	for range moves {
		if !slices.ContainsFunc(players, func(p *person) bool { return p.move(r) }) {
			return
		}
	}
}

func playOut(w *world, r *room) {
	play(w, r, 10)
	if r.last != nil && r.last.Phase == "playing" {
		resign(w, r)
	}
}

// somePlayer gives one of a room's players, or else anyone.
func somePlayer(w *world, r *room) *person {
	if players := playersOf(w, r); len(players) > 0 {
		return oneOf(w, players...)
	}
	return w.someone()
}

func resign(w *world, r *room) {
	if p := somePlayer(w, r); p.sit(r) {
		p.send(request{Type: "resign"})
	}
}

func leave(w *world, r *room) {
	if p := somePlayer(w, r); p.sit(r) {
		delete(r.seated, p)
		p.send(request{Type: "leave"})
		p.hangUp()
	}
}

func quit(w *world, r *room) {
	p := somePlayer(w, r)
	delete(r.seated, p)
	p.ask(request{Type: "quit", Room: r.code})
}

func bar(w *world, r *room) {
	players := playersOf(w, r)
	if len(players) < 2 || r.last == nil {
		return
	}
	host, guest := players[0], players[1]
	if guest.id == r.last.Host {
		host, guest = guest, host
	}
	if !host.sit(r) || !slices.Contains(seatIDs(host.sees()), guest.id) {
		return
	}
	delete(r.seated, guest)
	before := *host.sees()
	if host.send(request{Type: "remove", Player: guest.id, Bar: true}).ok() {
		r.barred[guest] = true
		if before.Phase == "playing" {
			w.match(before.Match).removedFrom = true
		}
	}
}

func arrange(w *world) {
	people, tag := w.several(2), oneOf(w, "board 1", "board 2", "board 3")
	if !people[0].connect() || !people[1].connect() {
		return
	}
	days := w.chance(60)
	clock := `"clock":20`
	if days {
		clock = `"days":3`
	}
	body := fmt.Sprintf(`{"game":"dice",%s,"tag":%q,"players":[{"id":%q,"name":%q},{"id":%q,"name":%q}]}`,
		clock, tag, people[0].id, people[0].name(), people[1].id, people[1].name())
	answer := w.call(http.MethodPost, "/admin/rooms", adminToken, body)
	if !answer.ok() {
		return
	}
	r, before := w.room(answer.Get("room").Str), w.tags[tag]
	if before != nil && before != r && !before.mayBeGone {
		fail("a tag gives the same room while that lasts: %q gave %s, and now %s", tag, before.code, r.code)
	}
	if before != r {
		w.tags[tag], r.invited = r, people
		r.mayBeGone = r.mayBeGone || !people[0].sit(r) // then the tag was that of an earlier request, which got no answer
	}
}

// Players

func rename(w *world) {
	p := w.someone()
	p.takeNewName()
	p.greet(w.someNode())
}

// renameInPlace changes a name on an open connection. Another device then says hello with no name.
func renameInPlace(w *world) {
	p := w.someone()
	if !p.connect() {
		return
	}
	p.takeNewName()
	if !p.send(request{Type: "rename", Name: p.name()}).ok() || p.erasureInDoubt {
		return
	}
	if welcome := p.open(w.someNode(), request{Type: "hello", Token: p.token}); welcome.ok() && welcome.Get("player.name").Str != p.name() {
		fail("a player has one name: %s has renamed to %s, and is welcomed with %s", p.label, p.name(), welcome.Raw)
	}
}

// useLink asks for a link code, or uses the code that someone has kept on another device.
func useLink(w *world) {
	p := w.someone()
	if p.linkCode == "" {
		p.linkCode = p.ask(request{Type: "link"}).Get(`[@this].#(type=="ok").code`).Str
	}
	if p.linkCode != "" && w.chance(60) {
		p.open(w.someNode(), request{Type: "hello", Link: p.linkCode})
		p.linkCode = ""
	}
}

// erase is asked by the player or an admin. The player then starts afresh, with the same token and another name.
func erase(w *world) {
	p := w.someone()
	if r := recent(w, w.rooms); r != nil {
		p = somePlayer(w, r)
	}
	if p.id == "" {
		return
	}
	path, token := "/api/me", p.token
	if w.chance(30) {
		path, token = "/admin/players/"+p.id, adminToken
	}
	p.noteErasure(w.call(http.MethodDelete, path, token, ""))
}

// noteErasure reports whether the erasure was granted.
func (p *person) noteErasure(answer response) bool {
	w := p.world
	p.hangUp()
	for _, r := range w.rooms {
		delete(r.seated, p)
	}
	p.erasures, p.erasureInDoubt = append(p.erasures, time.Now()), !answer.ok()
	if answer.ok() {
		w.erasures = append(w.erasures, erasure{time.Now(), slices.Clone(p.names)})
	}
	p.takeNewName()
	return answer.ok()
}

func ban(w *world) {
	p, body, length := w.someone(), "", 1000*week
	if w.chance(50) {
		body, length = `{"hours":24}`, day
	}
	if p.id != "" {
		p.banInDoubt = !w.call(http.MethodPut, "/admin/bans/"+p.id, adminToken, body).ok()
		p.bannedUntil = time.Now().Add(length)
	}
	for _, r := range w.rooms {
		if r.challenge != nil && r.challenge.from == p { // a ban takes back a challenge that waits
			delete(r.seated, p)
		}
	}
}

func pardon(w *world) {
	if i := slices.IndexFunc(w.people, func(p *person) bool { return p.banned() || p.banInDoubt }); i >= 0 {
		p := w.people[i]
		p.banInDoubt = !w.call(http.MethodDelete, "/admin/bans/"+p.id, adminToken, "").ok()
		p.bannedUntil = time.Time{}
	}
}

// Tournaments

func organize(w *world) {
	host := w.someone()
	if last := recent(w, w.tournaments); last != nil && w.chance(50) {
		host = last.host
	}
	t := organized(host, someForm(w, host))
	if t == nil {
		return
	}
	for _, p := range w.several(oneOf(w, 1, 2, 2, 3, 4)) {
		enter(p, t)
	}
	if w.chance(25) {
		amend(w, t)
	}
	if w.chance(50) {
		begin(w, t)
	}
}

func enter(p *person, t *tournament) {
	if p.ask(request{Type: "enter", Tournament: t.code}).ok() && !slices.Contains(t.entrants, p) {
		t.entrants = append(t.entrants, p)
	}
}

func begin(_ *world, t *tournament) {
	if t.host.ask(request{Type: "begin", Tournament: t.code}).ok() {
		t.begun = true
	}
}

func playRound(w *world, t *tournament) {
	var rooms []*room
	for _, p := range t.entrants {
		if p.ask(request{Type: "follow", Tournament: t.code}).ok() && p.tab != nil && p.tab.pairing != "" {
			r := w.room(p.tab.pairing)
			if p.sit(r) && !slices.Contains(rooms, r) {
				rooms = append(rooms, r)
			}
		}
	}
	for _, r := range rooms {
		play(w, r, oneOf(w, 1, 10, 10, 10))
	}
}

// Nodes and time

func restart(w *world) {
	n := w.someNode()
	slot := slices.Index(w.nodes, n)
	w.stop(n)
	w.start(slot)
}

func someDeed(w *world) {
	var choices []action
	for _, a := range deeds {
		choices = append(choices, slices.Repeat([]action{a}, a.weight)...)
	}
	w.take(oneOf(w, choices...))
}

// duringDeed has a fault strike a node between two of its calls to the store, or between a call and its answer.
func duringDeed(w *world, t trap) {
	n := w.someNode()
	n.arm(t, 1+w.rng.IntN(oneOf(w, 4, 12, 40)))
	someDeed(w)
	n.clearTrap()
}

// runOutDays comes back just before a deadline of days. The match must then end, though nobody looks at it.
func runOutDays(w *world) {
	i := slices.IndexFunc(w.rooms, func(r *room) bool { return r.ofDays && !r.mayBeGone && r.last.Phase == "playing" })
	if i < 0 {
		return
	}
	w.mend()
	w.pass(time.Second)
	r, p := w.rooms[i], w.someone()
	if !p.visit("watch", r).ok() || p.sees().Phase != "playing" || p.sees().ClockMS < time.Minute.Milliseconds() {
		return
	}
	m, deadline := w.match(p.sees().Match), time.Now().Add(time.Duration(p.sees().ClockMS)*time.Millisecond)
	w.goAway(time.Until(deadline) - 20*time.Second)
	w.pass(time.Until(deadline) - time.Second)
	if w.readRecord(m) {
		fail("a clock does not run out early: match %s has ended", m.id)
	}
	w.pass(6 * time.Second)
	if !w.readRecord(m) {
		fail("clocks run out: match %s of days is 5 s past its deadline", m.id)
	}
}

// Redis

func cutOff(n *node) {
	n.world.tell("  %s is cut off from Redis", n.name)
	n.toRedis.cut()
}

func stall(n *node) {
	n.world.tell("  %s's link to Redis stalls", n.name)
	n.toRedis.stall()
}

func redisOutage(w *world) {
	strike := oneOf(w, cutOff, stall)
	for _, n := range w.running() {
		strike(n)
	}
	someDeed(w)
	w.pass(time.Duration(oneOf(w, 1, 5, 25)) * time.Second)
	w.mend()
}

// underNodes changes Redis's data while it is out of reach, as in a restart or a failover, and lets the nodes write back.
func underNodes(w *world, change func()) {
	for _, n := range w.running() {
		cutOff(n)
	}
	w.listen()
	change()
	w.mend()
	w.pass(5 * time.Second)
}

// backUp gives the matches whose records are in the backup.
func backUp(w *world) (safe []*match) {
	w.mend()
	w.pass(3 * time.Second)
	w.readNewRecords()
	w.redis.backUp()
	return slices.DeleteFunc(slices.Clone(w.matches), func(m *match) bool { return !m.record.Exists() })
}

// restoreUnderNodes may lose only the end of a match that no node need hold: its room has gone on to another, or nobody is in it.
func restoreUnderNodes(w *world) {
	safe, safeReports := backUp(w), slices.Clone(w.reports)
	backedUp := time.Now().Add(-time.Millisecond)
	for range 1 + w.rng.IntN(3) {
		someDeed(w)
	}
	w.pass(time.Second / 2) // for the webhooks that tell of such an end
	for _, m := range w.matches {
		if !slices.Contains(safe, m) && m.room != nil && (m.room.last.Match != m.id || m.shown != "" && !w.attends(m.room)) {
			m.allowLoss()
		}
	}
	w.reports = slices.DeleteFunc(w.reports, func(r report) bool { return !slices.Contains(safeReports, r) }) // its node may stop before it writes it back
	// No node holds a refusal or the end of a subscription.
	maps.DeleteFunc(w.refusals, func(_ challenge, at time.Time) bool { return at.After(backedUp) })
	for _, b := range w.browsers {
		if b.dropped.After(backedUp) {
			b.dropped = time.Time{}
		}
	}
	underNodes(w, w.redis.restore)
}

// attends reports whether someone is in a room, which a node then holds.
func (w *world) attends(r *room) bool {
	return slices.ContainsFunc(w.people, func(p *person) bool { return p.sees() != nil && p.sees().Room == r.code })
}

// restoreWithNoNode loses all that was played since the backup.
func restoreWithNoNode(w *world) {
	safe := backUp(w)
	r := recent(w, w.rooms)
	if r != nil {
		playOut(w, r)
		r.mayBeGone = true
	}
	w.stopAll()
	for _, m := range w.matches {
		if !slices.Contains(safe, m) && (m.room == r || m.shown != "") {
			m.allowLoss()
		}
	}
	w.redis.restore()
	w.mend()
}

// loseLastEntry is the failover of one shard: the room goes back, and its record, on another shard, stays.
func loseLastEntry(w *world, r *room) {
	w.mend()
	play(w, r, oneOf(w, 1, 10, 10))
	w.readNewRecords()
	if w.attends(r) && w.chance(30) {
		underNodes(w, func() { w.redis.loseLastEntry(r.code) })
		return
	}
	w.stopAll()
	if w.redis.loseLastEntry(r.code) {
		w.tell("  %s loses its last entry", r.code)
		r.mayBeGone = true
		for _, m := range w.matches {
			if m.room == r && !m.record.Exists() {
				m.allowLoss()
			}
		}
	}
	w.mend()
	playOut(w, r)
}

func (m *match) allowLoss() { m.mayBeLost, m.record = true, gjson.Result{} }
