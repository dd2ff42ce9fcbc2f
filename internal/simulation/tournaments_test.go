package simulation

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// leaveTournament has an entrant withdraw, or the host remove them.
func leaveTournament(w *world, t *tournament) {
	if len(t.entrants) == 0 || !t.begun {
		return
	}
	leaver := oneOf(w, t.entrants...)
	oneOf(w, leaver, t.host).ask(request{Type: "withdraw", Tournament: t.code, Player: leaver.id})
}

func tournamentsAreFair(w *world) error {
	for _, t := range w.tournaments {
		answer := w.get("/api/tournaments/" + t.code)
		if answer.Get("phase").Str != "finished" {
			continue
		}
		for _, check := range []func(gjson.Result) error{seatsAreShared, placesAreEarned} {
			if err := check(answer.Result); err != nil {
				return fmt.Errorf("%w, in %s", err, answer.Raw)
			}
		}
	}
	return nil
}

// seatsAreShared makes no exception for a round that must break the rule, since a run has too few players for that.
func seatsAreShared(view gjson.Result) error {
	if view.Get("format").Str == "arena" { // whose players meet again rather than wait
		return nil
	}
	met, seats := map[[2]string]bool{}, map[string]string{}
	for _, p := range view.Get("rounds|@flatten").Array() {
		a, b := p.Get("players.0").Str, p.Get("players.1").Str
		if met[[2]string{a, b}] && b != "" {
			return fmt.Errorf("%s and %s meet twice", a, b)
		}
		met[[2]string{a, b}], met[[2]string{b, a}] = true, true
		if p.Get("matches.#").Int() == 0 {
			continue
		}
		seats[a] += "0"
		seats[b] += "1"
		if strings.HasSuffix(seats[a], "000") || strings.HasSuffix(seats[b], "111") {
			return fmt.Errorf("%s or %s has a seat three times running", a, b)
		}
	}
	return nil
}

func placesAreEarned(view gjson.Result) error {
	played, beaten := map[string]bool{}, map[string]bool{}
	for _, p := range view.Get("rounds|@flatten").Array() {
		results := texts(p.Get("results"))
		for side, result := range results {
			id := texts(p.Get("players"))[side]
			played[id] = played[id] || p.Get("matches.#").Int() > 0 || result == "draw"
			beaten[id] = beaten[id] || result == "lost"
		}
	}
	const removed, idle, contender = 0, 1, 2
	knockout, tierAbove, rankAbove := view.Get("format").Str == "knockout", contender, int64(0)
	for _, p := range view.Get("players").Array() {
		id, rank, placed := p.Get("id").Str, p.Get("rank").Int(), !p.Get("unplaced").Bool()
		tier := idle
		switch {
		case p.Get("removed").Bool():
			tier = removed
		case played[id], knockout && placed:
			tier = contender
		}
		switch {
		case tier > tierAbove, tier < tierAbove && rank == rankAbove:
			return fmt.Errorf("%s is on the wrong side of someone who was removed or never played", id)
		case tier == removed && (placed || p.Get("name").Str != ""):
			return fmt.Errorf("%s was removed, and has a place or a name", id)
		case placed && beaten[id] && (!played[id] || knockout && rank == 1):
			return fmt.Errorf("%s has a place that they did not earn", id)
		}
		tierAbove, rankAbove = tier, rank
	}
	return nil
}

func TestTheRemovedAndTheAbsentRankLast(t *testing.T) {
	for name, onRedis := range stores {
		t.Run(name, func(t *testing.T) {
			perform(t, onRedis, func(w *world) {
				cup := openTournament(w, 5)
				enter(w.people[2], cup) // who has the bye, and never comes
				begin(w, cup)
				w.pass(time.Second)
				playRound(w, cup)
				w.pass(time.Second)
				need(cup.host.ask(request{Type: "withdraw", Tournament: cup.code, Player: w.people[1].id}).ok(), "the host removes a player")
				w.pass(10 * time.Second)
				last := w.get("/api/tournaments/" + cup.code).Get("[phase,players.1.id,players.2.id]").Raw
				need(last == fmt.Sprintf(`["finished",%q,%q]`, w.people[2].id, w.people[1].id), "the absent and the removed are last: "+last)
			})
		})
	}
}
