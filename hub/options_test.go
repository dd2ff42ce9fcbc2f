package hub_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/quiz"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/testbed"
)

// secretQuestions has a second question that no test gets as far as.
const secretQuestions = "Capital of Peru?\tLima\tQuito\nSwordfish?\tyes\tno"

func openWithTypedGames(t *testing.T, cfg hub.Config) node {
	cfg.Games, cfg.AdminToken = []*games.Game{dice.Game, clues.Game, quiz.Game}, adminToken
	return open(t, cfg)
}

// pastedWords gives different words, of eight bytes each with their commas.
func pastedWords(count int) fields {
	var list strings.Builder
	for n := range count {
		fmt.Fprintf(&list, "zq%05d,", n)
	}
	return fields{"words": list.String()}
}

func (n node) check(t *testing.T, game string, options fields, status int) gjson.Result {
	t.Helper()
	body, _ := json.Marshal(fields{"options": options})
	response, err := n.Send(http.MethodPost, "/api/games/"+game+"/check", string(body))
	testbed.Must(t, err)
	same(t, "the status of "+response.Body, response.Status, status)
	return gjson.Parse(response.Body)
}

// neverSent fails if a text is in any message that these clients have had, or in what these paths give them.
func (n node) neverSent(t *testing.T, text string, clients []*testbed.Client, paths ...string) {
	t.Helper()
	for _, client := range clients {
		client.Send("ping", nil).Want("pong")
		all := []any{client.States(), client.Unread("tournament"), client.Unread("lobby"), client.Unread("places")}
		for _, path := range paths {
			all = append(all, n.as(client).Get(t, path))
		}
		sent := fmt.Sprint(all...)
		if at := strings.Index(sent, text); at >= 0 {
			t.Fatalf("%s was sent %s", client.ID, sent[max(0, at-200):at+len(text)])
		}
	}
}

func TestACheckShowsWhatACreateWouldMakeOfAText(t *testing.T) {
	t.Parallel()
	n := openWithTypedGames(t, hub.Config{Limits: unlimited})
	words := "Words\nsea\nSea\n" + pastedWords(24)["words"].(string)
	same(t, "the preview", n.check(t, "clues", fields{"words": words}, http.StatusOK).Get("previews.words.[heading,rows.0,repeats,count]").Raw,
		`[["Words"],{"line":2,"cells":["sea"]},[{"line":3,"cells":["Sea"]}],25]`)
	same(t, "that of no text", n.check(t, "clues", nil, http.StatusOK).Raw, `{"previews":{}}`)

	const parts = "[code,option,line,game,text,values,message]"
	for _, c := range []struct {
		game    string
		options fields
		want    string
	}{
		{"clues", fields{"words": "sea\n\n?"}, `["bad_options","words",3,"clues","“{0}” needs a letter or a digit",["?"],"line 3: “?” needs a letter or a digit"]`},
		{"quiz", fields{"seconds": 4}, `["bad_options","seconds","type a whole number from {0} to {1}",[5,120],"the option seconds must be a whole number from 5 to 120"]`},
		{"dice", fields{"words": "sea"}, `["bad_options","dice has no option \"words\""]`},
	} {
		same(t, "the check's refusal", n.check(t, c.game, c.options, http.StatusBadRequest).Get(parts).Raw, c.want)
		same(t, "the create's", n.Hello(t, "Ada").Send("create", fields{"game": c.game, "options": c.options}).Get(parts).Raw, c.want)
	}
	contains(t, n.check(t, "clues", pastedWords(9000), http.StatusBadRequest).Get("text").Str, "longer than {0} KB")
	n.check(t, "go", nil, http.StatusNotFound)
	n.set(t, `{"members_only":true}`)
	n.check(t, "clues", nil, http.StatusUnauthorized)
}

func TestALongListIsDealtFromAfterARestartAndNeverSent(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Limits: unlimited, Data: t.TempDir()}
	before := openWithTypedGames(t, cfg)
	ada := before.Hello(t, "Ada")
	room := ada.Create("clues", fields{"options": pastedWords(8000), "public": true})
	testbed.Must(t, before.hub.Close())

	n := openWithTypedGames(t, cfg)
	players := []*testbed.Client{ada.Again(n.Site), n.Hello(t, "Bo"), n.Hello(t, "Cy"), n.Hello(t, "Di")}
	for _, player := range players {
		player.Send("lobby", nil).WantOK()
		player.Join(room).WantOK()
	}
	for _, player := range players {
		player.Ready().WantOK()
	}
	state := gjson.Parse(players[0].Await("the start", testbed.State.Playing).Raw)
	same(t, "the options", state.Get("options").Raw, `{"language":"en"}`)
	same(t, "the typed words on the board", state.Get(`view.words.#(%"zq*")#|#`).Int(), int64(25))
	n.shows(t, "/api/lobby", "rooms.#.options", `[{"language":"en"}]`)
	n.neverSent(t, "zq00000,zq00001", players)
}

func TestAQuickMatchHasTheDefaultsOfTypedOptions(t *testing.T) {
	t.Parallel()
	n := openWithTypedGames(t, hub.Config{Limits: unlimited})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	ada.Queue("quiz", fields{"options": fields{"seconds": 5, "questions": secretQuestions}}).WantOK()
	n.shows(t, "/api/lobby", "waiting.#.options.seconds", `[20]`)
	n.neverSent(t, "questions", []*testbed.Client{ada}, "/api/lobby")
	lin.Queue("quiz").WantOK()
	lin.Await("the pairing", testbed.State.Waiting)
	ada.Sees("options.seconds", "20")
}

func TestATournamentKeepsItsSecretTextThroughAnAmend(t *testing.T) {
	t.Parallel()
	n := openWithTypedGames(t, hub.Config{Limits: unlimited})
	c := organize(t, n, n, 2, fields{"game": "quiz", "format": "swiss", "public": true, "options": fields{"questions": "Old?\tyes\tno"}})
	amend := func(by *testbed.Client, game string, options fields) testbed.Reply {
		return by.Send("amend", fields{"tournament": c.code, "name": "Cup", "game": game, "format": "swiss", "public": true, "options": options})
	}
	amend(c.host, "quiz", fields{"questions": ""}).WantOK()
	n.shows(t, c.path, "typed", "")
	amend(c.host, "quiz", fields{"questions": secretQuestions}).WantOK()
	amend(c.host, "dice", nil).WantOK()
	n.shows(t, c.path, "typed", "")
	amend(c.host, "quiz", fields{"questions": secretQuestions + strings.Repeat(" ", 60_000)}).WantOK()
	amend(c.players[0], "quiz", nil).WantError("forbidden")
	amend(c.host, "quiz", fields{"questions": "No answer?"}).WantError("bad_options")
	amend(c.host, "quiz", fields{"seconds": 90}).WantOK()
	n.shows(t, c.path, "[typed,options.seconds]", `[["questions"],90]`)

	c.host.Send("begin", c.at).WantOK()
	match := c.beat(1, 2, 1)
	contains(t, fmt.Sprint(c.players[0].States()), "Capital of Peru?", `"seconds":90`)
	n.shows(t, c.path, "phase", `"finished"`)
	n.shows(t, "/api/matches/"+match, "sealed", "true")
	n.neverSent(t, "Swordfish", append(c.players, c.host), c.path, c.path+"/table", c.path+"/season", "/api/lobby",
		"/api/me/tournaments", "/api/me/matches", "/api/me/export", "/api/matches/"+match, "/api/matches/"+match+"/views")
	contains(t, n.admin(t, http.MethodGet, "/admin/matches/"+match, "", http.StatusOK).Raw, "Swordfish")
}

func TestTheTextThatAnAddressStoresIsLimited(t *testing.T) {
	t.Parallel()
	long := fields{"questions": secretQuestions + strings.Repeat(" ", 60_000)}
	untilRefused := func(request func() testbed.Reply) {
		t.Helper()
		for done := range 15 { // of which 704 KiB allow twelve at most
			if reply := request().Want("ok", "rate_limited"); reply.Outcome() != "ok" {
				contains(t, reply.Raw, "long texts")
				same(t, "that several were let through", done >= 8, true)
				return
			}
		}
		t.Fatal("nothing was refused")
	}
	small := hub.Config{Limits: hub.Limits{Rate: 10_000, PeoplePerAddress: 3}} // who may start all 15 matches, so only the text is refused

	n := openWithTypedGames(t, small)
	c := organize(t, n, n, 0, fields{"game": "quiz", "format": "swiss", "options": long})
	untilRefused(func() testbed.Reply {
		return c.host.Send("amend", fields{"tournament": c.code, "name": "Cup", "game": "quiz", "format": "swiss"})
	})
	c.host.Create("dice")

	n = openWithTypedGames(t, small)
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	lin.Join(ada.Create("quiz", fields{"options": long, "seats": 2})).WantOK()
	untilRefused(func() testbed.Reply {
		reply := ada.Ready()
		if reply.Outcome() == "ok" {
			if reply = lin.Ready(); reply.Outcome() == "ok" {
				lin.Resign().WantOK()
			}
		}
		return reply
	})
}

func TestARematchOfCluesHasTheOtherWords(t *testing.T) {
	t.Parallel()
	n := openWithTypedGames(t, hub.Config{Limits: unlimited})
	players := []*testbed.Client{n.Hello(t, "Ada"), n.Hello(t, "Bo"), n.Hello(t, "Cy"), n.Hello(t, "Di")}
	room := players[0].Create("clues", fields{"options": pastedWords(50)})
	for _, player := range players[1:] {
		player.Join(room).WantOK()
	}
	dealt, match := map[string]bool{}, ""
	for range 2 {
		for _, player := range players {
			player.Ready().WantOK()
		}
		state := players[0].Await("the start", func(s testbed.State) bool { return s.Playing() && s.Match != match })
		for _, word := range gjson.Get(state.Raw, "view.words").Array() {
			dealt[word.Str] = true
		}
		match = state.Match
		players[0].Resign().WantOK()
	}
	same(t, "the different words of two boards", len(dealt), 50)
	n.shows(t, "/api/matches/"+match, "carried.table.#", "25")
	_, err := record.Verify([]byte(n.Get(t, "/api/matches/"+match)), []*games.Game{clues.Game})
	testbed.Must(t, err)
}
