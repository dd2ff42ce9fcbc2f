package simulation

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed/toys"
)

// Games that wait, keep secrets, carry chips over and deal again by themselves.

// typedSecret is the secret option of every riddle that has one.
const typedSecret = "what only the host may know"

func askRiddle(w *world) {
	options := map[string]string{"answer": oneOf(w, typedSecret, typedSecret, "")}
	if r := openFor(w, request{Game: "riddle", Options: options}); r != nil {
		play(w, r, w.rng.IntN(3))
	}
}

func openTable(w *world) {
	if r := openFor(w, request{Game: "wager", Seats: oneOf(w, 2, 3, 4)}); r != nil {
		somePlayer(w, r).send(request{Type: "begin"})
		playHands(w, r)
	}
}

// openFor seats two people in a new room, or gives nil.
func openFor(w *world, asked request) *room {
	asked.Type, asked.Public = "create", w.chance(50)
	if w.chance(25) {
		asked.Days = 1
	} else {
		asked.Clock = new(20)
	}
	people := w.several(2)
	if !people[0].ask(asked).ok() || people[0].sees() == nil {
		return nil
	}
	r := w.room(people[0].sees().Room)
	r.seated[people[0]] = true
	if !people[1].sit(r) {
		return nil
	}
	return r
}

func atTable(do func(*world, *room)) func(*world) {
	return func(w *world) {
		tables := slices.DeleteFunc(slices.Clone(w.rooms), func(r *room) bool { return r.last == nil || r.last.Game != "wager" })
		if r := recent(w, tables); r != nil {
			do(w, r)
		}
	}
}

// playHands may have a latecomer sit down, and ends in a hand's wait, or in the break after it.
func playHands(w *world, r *room) {
	for range 1 + w.rng.IntN(3) {
		if w.chance(30) {
			w.someone().sit(r)
		}
		play(w, r, 4)
		w.pass(time.Duration(oneOf(w, 0, 2, 6, 6)) * time.Second)
	}
}

func sitOut(w *world, r *room) {
	if p := somePlayer(w, r); p.sit(r) {
		p.send(request{Type: "pause", On: new(w.chance(70))})
	}
}

// secrets is what has been shown to anyone but the owner, of all that could be a secret.
type secrets struct {
	// hashes has each text that looks like a seed, and where it was. sealedSeeds has those that must not be among them.
	hashes      map[string]string
	sealedSeeds map[string]bool
	// numbers has who was shown each number of a wager.
	numbers map[int64]string
}

var seedLike = regexp.MustCompile(`[0-9a-f]{64}`)

// notePublic is for what a player or the receiver is sent.
func (s *secrets) notePublic(what, text string) {
	if strings.Contains(text, typedSecret) {
		fail("a secret option is in no public reply: %s is %s", what, text)
	}
	for _, hash := range seedLike.FindAllString(text, -1) {
		s.hashes[hash] = what
		s.checkSeed(hash)
	}
	if number := gjson.Get(text, "view.number").Int(); number != 0 {
		if s.numbers[number] = cmp.Or(s.numbers[number], what); s.numbers[number] != what {
			fail("a hand is shown to its own player alone: %s has what was in %s: %s", what, s.numbers[number], text)
		}
	}
}

func (s *secrets) checkSeed(seed string) {
	if what, shown := s.hashes[seed]; shown && s.sealedSeeds[seed] {
		fail("a sealed seed is in no public reply: %s is in %s", seed, what)
	}
}

// unseal gives the whole of a record, which must verify, in place of its public form.
func (w *world) unseal(m *match, public response) response {
	if !public.ok() || public.Get("game").Str != "wager" && !public.Get("sealed").Bool() {
		return public
	}
	if public.Get("[seed,salts,moves,sealed]").Raw != "[true]" {
		fail("a sealed record has no seed, salts or moves: %s", public.Raw)
	}
	whole := w.callNode(w.someNode(), http.MethodGet, "/admin/matches/"+m.id, adminToken, "")
	if !whole.ok() {
		return whole
	}
	if _, err := hub.Verify(strings.NewReader(whole.Raw), toys.Wager, toys.Riddle); err != nil {
		fail("the whole of a sealed record verifies: %w: %s", err, whole.Raw)
	}
	w.sealedSeeds[whole.Get("seed").Str] = true
	w.checkSeed(whole.Get("seed").Str)
	return whole
}

// waitsElapse holds a match that was seen in its last waits to ending with nobody there, even under a clock of days, and not early.
func waitsElapse(w *world) error {
	for _, m := range w.matches {
		if m.waited && !m.mayBeLost && !m.room.mayBeGone && !m.record.Exists() && !w.readRecord(m) {
			return fmt.Errorf("match %s in room %s still waits", m.id, m.room.code)
		}
	}
	lengths := map[string]time.Duration{"wager": toys.WagerWait, "riddle": toys.RiddleWait}
	for _, m := range w.recorded() {
		game, waits := m.record.Get("game").Str, strings.Count(m.record.Get("moves").Raw, `{"elapsed":true}`)
		took := time.UnixMilli(m.record.Get("ended").Int()).Sub(m.began())
		if took < time.Duration(waits)*lengths[game] || game == "riddle" && m.record.Get("reason").Str == "timeout" {
			fail("waits elapse: %s took %s", m.record.Raw, took)
		}
	}
	return nil
}

// chipsAreConserved holds each player to bringing to a hand what they took from their last one in that room.
func chipsAreConserved(w *world) error {
	hands := slices.DeleteFunc(w.recorded(), func(m *match) bool { return m.record.Get("game").Str != "wager" })
	slices.SortFunc(hands, func(a, b *match) int { return a.began().Compare(b.began()) })
	for _, r := range w.rooms {
		if r.mayBeGone || slices.ContainsFunc(w.matches, func(m *match) bool { return m.room == r && m.mayBeLost }) {
			continue
		}
		if err := w.followChips(slices.DeleteFunc(slices.Clone(hands), func(m *match) bool { return m.room != r })); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) followChips(hands []*match) error {
	chips := map[string]int64{}
	for i, m := range hands {
		switch number := int(m.record.Get("view.hand").Int()); {
		case number > i+1: // nobody saw the hand before
			return nil
		case number < i+1:
			return fmt.Errorf("hand %d of a room is %s", i+1, m.record.Raw)
		}
		for seat, id := range texts(m.record.Get("seats.#.id")) {
			if p := w.person(id); p == nil || len(p.erasures) > 0 {
				continue
			}
			if brought := m.record.Get(fmt.Sprint("carried.seats.", seat)).Int(); brought != chips[id] {
				return fmt.Errorf("%s had %d chips, and brings %d to %s", id, chips[id], brought, m.record.Raw)
			}
			chips[id] = m.record.Get(fmt.Sprint("view.chips.", seat)).Int()
		}
	}
	return nil
}

func eveningsAreOneLine(w *world) error {
	matches := w.recorded()
	for _, p := range w.people {
		want, got := map[string]int64{}, map[string]int64{}
		for _, m := range matches {
			if sitting := m.record.Get("sitting").Str; sitting != "" && p.id != "" && m.seatOf(p) >= 0 {
				want[sitting]++
			}
		}
		for cursor, more := "", len(want) > 0; more; more = cursor != "" {
			page := w.callNode(w.someNode(), http.MethodGet, "/api/me/matches?sittings=1&cursor="+cursor, p.token, "")
			for _, entry := range page.Get("matches.#(sitting)#").Array() {
				got[entry.Get("sitting").Str] += entry.Get("count").Int()
			}
			cursor = page.Get("next").Str
		}
		if !maps.Equal(got, want) {
			return fmt.Errorf("%s has played %v, and their history counts %v", p.label, want, got)
		}
	}
	return nil
}

func TestAnEveningGoesOnThroughACrashWithALatecomer(t *testing.T) {
	for name, onRedis := range stores {
		t.Run(name, func(t *testing.T) {
			perform(t, onRedis, func(w *world) {
				ada, bo := twoOn(w)
				need(ada.ask(request{Type: "create", Game: "wager", Seats: 4, Public: true}).ok(), "a room is made")
				r := w.room(ada.sees().Room)
				need(bo.sit(r) && ada.send(request{Type: "begin"}).ok() && w.people[2].sit(r), "a third comes during the first hand")
				for hand := range 4 {
					need(r.last.Phase == "playing", "a hand is dealt")
					play(w, r, 3)
					if hand == 1 {
						w.nodes[0].kill()
						w.mend()
						play(w, r, 0)
					}
					for m, began := r.last.Match, time.Now(); r.last.Match == m && time.Since(began) < time.Minute; {
						w.pass(time.Second)
					}
				}
				w.readNewRecords()
				fourth := w.matches[3].record
				need(fourth.Get("[view.hand,seats.#.empty,results.3]").Raw == "[4,[true],null]", "the fourth hand has three players: "+fourth.Raw)
				history := w.get("/api/players/" + ada.id + "/matches?sitting=" + w.matches[0].id)
				need(history.Get("matches.#").Int() == 4, "her evening has four hands: "+history.Raw)
			})
		})
	}
}
