package simulation

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// What entrants and their hosts do about names, removals and waiting.

// renameEntrant gives a name that counts as the entrant's own, so an erasure must reach it.
func renameEntrant(w *world, t *tournament) {
	if len(t.entrants) > 0 {
		p := oneOf(w, t.entrants...)
		t.host.ask(request{Type: "rename", Tournament: t.code, Player: p.id, Name: p.name()})
	}
}

func takeOutEntrant(w *world, t *tournament) {
	if len(t.entrants) == 0 || !t.begun {
		return
	}
	p := oneOf(w, t.entrants...)
	oneOf(w, p, t.host).ask(request{Type: "withdraw", Tournament: t.code, Player: p.id})
}

// comeAndGo has an entrant be ready in their room, and then look elsewhere.
func comeAndGo(w *world, t *tournament) {
	if len(t.entrants) == 0 {
		return
	}
	p := oneOf(w, t.entrants...)
	if r := pairingOf(p, t); r != nil && p.sit(r) {
		p.send(request{Type: "ready"})
		p.send(request{Type: "detach"})
	}
}

func pairingOf(p *person, t *tournament) *room {
	if !p.ask(request{Type: "follow", Tournament: t.code}).ok() || p.tab == nil || p.tab.pairing == "" {
		return nil
	}
	return p.world.room(p.tab.pairing)
}

func outcomesSayWhy(w *world) error {
	for _, t := range w.tournaments {
		whole := w.get("/api/tournaments/" + t.code)
		for _, p := range whole.Get("rounds|@flatten").Array() {
			if p.Get("results.#").Int() == 2 && p.Get("matches.#").Int() == 0 && p.Get("reason").Str == "" {
				return fmt.Errorf("in %s, a pairing was not played and has no reason: %s", t.code, p.Raw)
			}
		}
		early := whole.Get("phase").Str == "finished" && whole.Get("round").Int() < whole.Get("last_round").Int()
		byHost := t.askedToFinish && whole.Get("ended_early").Str == "host" // which an arena can be in its only round
		if early != whole.Get("ended_early").Exists() && !byHost {
			return fmt.Errorf("%s is wrong about ending early: %s", t.code, whole.Raw)
		}
	}
	return nil
}

func onBothStores(t *testing.T, scene func(*world)) {
	for name, onRedis := range stores {
		t.Run(name, func(t *testing.T) { perform(t, onRedis, scene) })
	}
}

func (w *world) lastNode() *node { return w.nodes[len(w.nodes)-1] }

// beginOnTwoNodes has the host on the first node, and Bo on the last.
func beginOnTwoNodes(w *world, wait int) (cup *tournament, r *room, ada, bo *person) {
	cup = openTournament(w, wait)
	ada, bo = cup.entrants[0], cup.entrants[1]
	need(bo.greet(w.lastNode()).ok(), "Bo moves to the last node")
	begin(w, cup)
	w.pass(time.Second)
	r = pairingOf(ada, cup)
	need(r != nil, "the round has its room")
	return cup, r, ada, bo
}

// chatName gives the name on a line that someone says, or the code of its refusal.
func chatName(p *person) string {
	heard := len(p.tab.chat)
	if answer := p.send(request{Type: "chat", Text: "Hello!"}); !answer.ok() {
		return answer.code()
	}
	p.world.pass(100 * time.Millisecond)
	need(len(p.tab.chat) > heard, "a line is heard")
	return gjson.Get(p.tab.chat[len(p.tab.chat)-1], "from.name").Str
}

func seatName(p *person) string { return p.sees().Seats[p.sees().You.Seat].Name }

func TestAnEntrantHasTheNameThatTheHostSawOrGave(t *testing.T) {
	onBothStores(t, func(w *world) {
		cup, r, ada, bo := beginOnTwoNodes(w, 60)
		entered := bo.name()
		bo.takeNewName()
		need(bo.greet(w.lastNode()).ok() && bo.visit("watch", r).ok(), "Bo watches under another name")
		need(chatName(bo) == entered, "a watching entrant chats under the name that they entered under")
		need(bo.sit(r) && seatName(bo) == entered && chatName(bo) == entered, "a seat keeps its name")
		need(bo.send(request{Type: "leave"}).ok() && bo.visit("join", r).ok() && seatName(bo) == entered, "a seat that is taken again has that name")

		play(w, r, 0)
		bo.takeNewName()
		given := bo.name()
		asked := request{Type: "rename", Tournament: cup.code, Player: bo.id, Name: " "}
		need(ada.ask(asked).code() == "bad_name", "the host's name for a player is checked")
		asked.Name = given
		need(bo.ask(asked).code() == "forbidden" && ada.ask(asked).ok(), "only the host renames")
		need(chatName(bo) == given && seatName(bo) == given, "the new name is in the room at once")
		play(w, r, 10)
		names := texts(w.get("/api/matches/" + r.last.Match).Get("seats.#.name"))
		need(slices.Contains(names, given), "the record has the new name, among "+strings.Join(names, " "))
	})
}

func TestARemovedEntrantForfeitsAndCannotChat(t *testing.T) {
	onBothStores(t, func(w *world) {
		cup, r, ada, bo := beginOnTwoNodes(w, 60)
		need(ada.sit(r) && bo.sit(r), "both sit")
		play(w, r, 0)
		need(bo.visit("watch", r).ok() && chatName(bo) == bo.name(), "Bo watches and chats")
		need(ada.ask(request{Type: "withdraw", Tournament: cup.code, Player: bo.id}).ok(), "the host removes Bo")
		need(chatName(bo) == "forbidden", "Bo cannot chat where he is watching")
		w.pass(time.Second)
		need(ada.sees().Reason == "removed", "the match ends as a removal")
		need(w.get("/api/tournaments/"+cup.code).Get("rounds.0.0.reason").Str == "removed", "the pairing says so")
		restart(w)
		w.mend()
		need(bo.sit(r) && chatName(bo) == "forbidden", "Bo cannot chat from his seat after a restart")
		need(ada.sit(r) && chatName(ada) == ada.name(), "Ada can")
	})
}

func TestAPlayerWhoStepsOutIsCalledBackAndHasTheWholeWait(t *testing.T) {
	for _, returns := range []bool{true, false} {
		t.Run(fmt.Sprint("returns ", returns), func(t *testing.T) {
			onBothStores(t, func(w *world) {
				cup, r, ada, bo := beginOnTwoNodes(w, 10)
				need(ada.sit(r) && ada.send(request{Type: "ready"}).ok() && ada.send(request{Type: "detach"}).ok(), "Ada comes and goes")
				ada.send(request{Type: "lobby"})
				w.pass(7 * time.Second)
				need(ada.tab.places.Get("0.room").Str == r.code && !ada.tab.places.Get("0.wait_ms").Exists(), "nobody waits for Ada")
				need(bo.sit(r) && bo.send(request{Type: "ready"}).ok(), "Bo comes late")
				w.pass(2 * time.Second)
				need(ada.tab.places.Get("0.wait_ms").Int() > 7000, "Ada is called back: "+ada.tab.places.Raw)
				w.pass(7 * time.Second)
				if returns {
					need(ada.visit("join", r).ok(), "Ada returns")
					w.pass(time.Second)
					need(ada.sees().Phase == "playing", "the match starts")
					return
				}
				w.pass(5 * time.Second)
				whole := w.get("/api/tournaments/" + cup.code)
				need(whole.Get("players.0.id").Str == bo.id && whole.Get("rounds.0.0.reason").Str == "no_show", "Bo wins: "+whole.Raw)
			})
		})
	}
}

func TestAPlayerWhoCameAndHungUpWinsThroughACrash(t *testing.T) {
	onBothStores(t, func(w *world) {
		cup, r, ada, bo := beginOnTwoNodes(w, 10)
		need(bo.sit(r) && bo.send(request{Type: "ready"}).ok(), "Bo comes")
		bo.hangUp()
		ada.hangUp()
		w.lastNode().kill()
		w.mend()
		w.pass(30 * time.Second)
		whole := w.get("/api/tournaments/" + cup.code)
		need(whole.Get("players.0.[id,won]").Raw == `["`+bo.id+`",1]`, "Bo wins: "+whole.Raw)
	})
}
