package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// What hosts do about a tournament as a whole: its form, its start and end, its season and its place in the lobby.

func (t *tournament) path() string { return "/api/tournaments/" + t.code }

// someForm is an organize by this host.
func someForm(w *world, host *person) request {
	form := request{
		Type: "organize", Name: fmt.Sprint("Cup ", w.rng.IntN(1000)), Game: oneOf(w, "dice", "rps"), Wait: 5, Clock: new(10),
		Format: oneOf(w, "arena", "arena", "knockout", "swiss", "round_robin"), Public: w.chance(50),
	}
	if form.Format == "arena" {
		form.Minutes = 1
	}
	if w.chance(25) {
		form.Starts = time.Now().Add(oneOf(w, 3*time.Second, 10*time.Second, 2*day)).UnixMilli()
	}
	own := slices.DeleteFunc(slices.Clone(w.tournaments), func(t *tournament) bool { return t.host != host })
	if earlier := recent(w, own); earlier != nil && w.chance(70) {
		form.After = earlier.code
	}
	return form
}

// organized gives nil unless the tournament is made.
func organized(host *person, form request) *tournament {
	answer := host.ask(form)
	if !answer.ok() {
		return nil
	}
	t := &tournament{made: time.Now(), code: answer.Get("tournament").Str, host: host, form: &form, changed: time.Now()}
	host.world.tournaments = append(host.world.tournaments, t)
	return t
}

func amend(w *world, t *tournament) {
	form := someForm(w, t.host)
	form.Type, form.Tournament = "amend", t.code
	switch answer := t.host.ask(form); {
	case answer.ok():
		t.form, t.changed = &form, time.Now()
	case answer.inDoubt():
		t.form = nil
	}
}

func pause(w *world, t *tournament) {
	if len(t.entrants) > 0 {
		oneOf(w, t.entrants...).ask(request{Type: "pause", Tournament: t.code, On: new(w.chance(60))})
	}
}

// finish deletes a tournament that is still open.
func finish(_ *world, t *tournament) {
	answer := t.host.ask(request{Type: "finish", Tournament: t.code})
	t.mayBeDeleted = t.mayBeDeleted || !t.begun && (answer.ok() || answer.inDoubt())
	t.begun, t.askedToFinish = t.begun || answer.ok(), true
}

func deleteTournament(w *world, t *tournament) {
	stranger := w.someone()
	token := oneOf(w, t.host.token, t.host.token, adminToken, stranger.token)
	switch answer := w.call(http.MethodDelete, t.path(), token, ""); {
	case answer.ok() && token != adminToken && token != t.host.token:
		fail("only the host or the owner deletes a tournament: %s has deleted %s", stranger.label, t.code)
	case answer.ok():
		t.deleted, t.mayBeDeleted = true, true
	case answer.status == 0 || answer.status == http.StatusServiceUnavailable:
		t.mayBeDeleted = true
	}
}

func deletionsStay(w *world) error {
	for _, t := range w.tournaments {
		for _, n := range w.nodes {
			if answer := w.callNode(n, http.MethodGet, t.path(), "", ""); t.deleted && answer.status != http.StatusNotFound {
				return fmt.Errorf("%s has %s: %s", n.name, t.code, answer.Raw)
			}
		}
	}
	return nil
}

func formsStay(w *world) error {
	for _, t := range w.tournaments {
		shown, form := w.get(t.path()), t.form
		if !shown.ok() || form == nil {
			continue
		}
		got := fmt.Sprintln(shown.Get("name"), shown.Get("format"), shown.Get("after"), shown.Get("public").Bool())
		if want := fmt.Sprintln(form.Name, form.Format, form.After, form.Public); got != want {
			return fmt.Errorf("%s should be %q, and is %s", t.code, want, shown.Raw)
		}
	}
	return nil
}

// isLate is true of a tournament that should have begun by itself.
func isLate(shown gjson.Result) bool {
	starts := shown.Get("starts")
	return starts.Exists() && starts.Int() < time.Now().UnixMilli() && shown.Get("players.#").Int() >= 2
}

func lobbyHasThePublic(w *world) error {
	for _, n := range w.nodes {
		listed := w.callNode(n, http.MethodGet, "/api/lobby", "", "").Get("tournaments")
		for _, t := range w.tournaments {
			shown, listing := w.get(t.path()), listed.Get(fmt.Sprintf("#(tournament==%q)", t.code))
			belongs := shown.Get("public").Bool() && shown.Get("phase").Str != "finished" && shown.Get("host").Str != "" && !t.host.banned()
			excused := t.host.banInDoubt || belongs && (t.mayBeGone || len(listed.Array()) == 20)
			if listing.Exists() != belongs && !excused {
				return fmt.Errorf("%s lists %s, and %s is %s", n.name, listed.Raw, t.code, shown.Raw)
			}
		}
	}
	return nil
}

// seasonsAddUp holds each season to the tournaments that it names, as they are served one by one.
func seasonsAddUp(w *world) error {
	for _, t := range w.tournaments {
		season := w.get(t.path() + "/season")
		codes, want := texts(season.Get("tournaments.#.tournament")), map[string]float64{}
		for i, code := range codes {
			shown := w.get("/api/tournaments/" + code)
			if after := shown.Get("after").Str; after != "" && w.get("/api/tournaments/"+after).ok() && (i == 0 || codes[i-1] != after) {
				return fmt.Errorf("%s is after %s, and the season is %v", code, after, codes)
			}
			for _, p := range shown.Get("players").Array() {
				if id := p.Get("id").Str; w.person(id) != nil && !p.Get("removed").Bool() && shown.Get("phase").Str != "open" {
					want[id] += p.Get("points").Float()
				}
			}
		}
		got := map[string]float64{}
		for _, p := range season.Get("players").Array() {
			got[p.Get("id").Str] = p.Get("points").Float()
		}
		if fmt.Sprint(got) != fmt.Sprint(want) || season.ok() != w.get(t.path()).ok() {
			return fmt.Errorf("the season of %s should have %v, and is %s", t.code, want, season.Raw)
		}
	}
	return nil
}

func TestAnArenaTakesALatecomerAndEndsThroughACrash(t *testing.T) {
	onBothStores(t, func(w *world) {
		cup := openWith(w, request{Format: "arena", Minutes: 1, Wait: 10})
		ada, bo, cy := w.people[0], w.people[1], w.people[2]
		begin(w, cup)
		w.pass(3 * time.Second)
		need(bo.ask(request{Type: "pause", Tournament: cup.code}).ok(), "Bo pauses")
		playRound(w, cup)
		w.nodes[0].kill()
		w.mend()
		enter(cy, cup)
		playRound(w, cup) // for which all follow it again
		w.pass(3 * time.Second)
		playRound(w, cup)
		need(ada.ask(request{Type: "finish", Tournament: cup.code}).ok(), "the host says finish")
		cup.askedToFinish = true
		w.pass(15 * time.Second)
		got := w.get(cup.path()).Get("[phase,rounds.0.#.matches.#]").Raw
		need(got == `["finished",[1,1]]`, "two matches are played: "+got)
		second := texts(w.get(cup.path()).Get("rounds.0.1.players"))
		need(slices.Contains(second, cy.id) && slices.Contains(second, ada.id), "the latecomer plays, and the one who has paused does not")
	})
}

func TestADeletionAndAListingHoldWhenRedisIsRestoredFromBeforeThem(t *testing.T) {
	perform(t, true, func(w *world) {
		cup := openTournament(w, 5)
		begin(w, cup)
		w.pass(10 * time.Second)
		backUp(w)
		openWith(w, request{Format: "swiss", Wait: 5, Public: true, After: cup.code})
		need(w.call(http.MethodDelete, cup.path(), adminToken, "").ok(), "the owner deletes the first")
		cup.deleted, cup.mayBeDeleted = true, true
		underNodes(w, w.redis.restore)
		w.goAway(time.Hour)
		need(w.get("/api/lobby").Get("tournaments.#").Int() == 1, "the lobby has the second")
		w.goAway(3 * week)
	})
}
