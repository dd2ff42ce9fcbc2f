package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// challenge is who has asked whom.
type challenge struct{ from, to *person }

// challengeSomeone mostly asks an earlier opponent.
func challengeSomeone(w *world) {
	people := w.several(2)
	if m := recent(w, w.matches); m != nil && len(m.players) == 2 && w.chance(90) {
		people = []*person{w.person(m.players[0]), w.person(m.players[1])}
	}
	if slices.Contains(people, nil) || people[1].id == "" {
		return
	}
	asked := oneOf(w, request{Game: "dice", Days: 3}, request{Game: "rps", Clock: new(20)}, request{Game: "chess", Bank: 60, Rated: true})
	if r := invite(challenge{people[0], people[1]}, asked); r != nil && w.chance(50) {
		answerChallenge(w, r)
	}
}

// invite gives nil unless the room is made.
func invite(c challenge, asked request) *room {
	w := c.from.world
	asked.Type, asked.Invite = "create", c.to.id
	if !c.from.ask(asked).ok() || c.from.sees() == nil {
		return nil
	}
	if at := w.refusals[c]; time.Since(at) < day-time.Minute && !c.to.erasedBetween(at, time.Now()) && !c.to.erasureInDoubt {
		fail("one refusal holds: %s has declined, and %s may challenge them again", c.to.label, c.from.label)
	}
	r := w.room(c.from.sees().Room)
	r.challenge, r.seated[c.from] = &c, true
	return r
}

// waitsFor has someone look at a room, and reports whether it waits for the answer to its challenge.
func waitsFor(r *room, viewer *person) bool {
	return r.challenge != nil && viewer.visit("watch", r).ok() && viewer.sees() != nil && viewer.sees().Invite != nil && !viewer.sees().Invite.Declined
}

func answerSomeChallenge(w *world) {
	if r := recent(w, slices.DeleteFunc(slices.Clone(w.rooms), func(r *room) bool { return r.challenge == nil })); r != nil {
		answerChallenge(w, r)
	}
}

func answerChallenge(w *world, r *room) {
	switch c := *r.challenge; {
	case !waitsFor(r, c.to):
	case w.chance(35):
		if c.to.send(request{Type: "quit", Room: r.code}).ok() {
			w.refusals[c] = time.Now()
		}
	case c.to.sit(r):
		play(w, r, oneOf(w, 0, 2, 10))
	}
}

// challengesAreShown holds a player's lobby to the challenges that wait for them.
func challengesAreShown(w *world) error {
	for _, r := range w.rooms {
		if r.challenge == nil || r.mayBeGone || r.barred[r.challenge.to] || !r.challenge.to.connect() {
			continue
		}
		to := r.challenge.to
		w.callNode(w.someNode(), http.MethodGet, "/api/me/opponents", to.token, "") // whose names are checked as they come
		waits := waitsFor(r, to)
		to.send(request{Type: "lobby", Places: true})
		w.pass(2 * time.Second)
		if to.tab != nil && to.tab.places.Get(fmt.Sprintf("#(room==%q).invited", r.code)).Bool() != waits {
			return fmt.Errorf("%s waits for %s: %t; their places are %s", r.code, to.label, waits, to.tab.places.Raw)
		}
	}
	return nil
}

// aChallenge has Ada challenge Bo, who has no page open.
func aChallenge(w *world) (during, after func()) {
	r, _ := startMatch(w, request{Clock: new(20)})
	playOut(w, r)
	c := challenge{w.people[0], w.people[1]}
	phone := subscribe(c.to)
	need(phone != nil, "Bo subscribes")
	c.to.hangUp()
	return func() { r = invite(c, request{Game: "dice", Days: 3}) }, func() {
		w.mend()
		w.pass(2 * time.Minute)
		need(r == nil || phone.arrived > 0 && waitsFor(r, c.to), "a challenge that was granted is pushed, and waits")
	}
}
