package hub_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/games/chess"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func (n node) as(player *testbed.Client) node {
	n.Site = n.With("Authorization", "Bearer "+player.Token)
	return n
}

func (n node) fetch(t *testing.T, method, path string) testbed.Response {
	t.Helper()
	response, err := n.Fetch(method, path)
	testbed.Must(t, err)
	return response
}

// meet takes two players to the room of a quick match, and gives them in the order of their seats.
func meet(game string, one, other *testbed.Client) (first, second *testbed.Client) {
	for _, player := range []*testbed.Client{one, other} {
		player.Queue(game).WantOK()
	}
	other.Await("the pairing", testbed.State.Waiting)
	if one.Await("the pairing", testbed.State.Waiting).You.Seat == 0 {
		return one, other
	}
	return other, one
}

// ratedGame has each player make a move at chess, and the loser resign.
func ratedGame(winner, loser *testbed.Client) (match string) {
	white, black := meet("chess", winner, loser)
	testbed.StartMatch(white, black)
	white.Move(0, "e2e4").WantOK()
	black.Move(0, "e7e5").WantOK()
	white.Send("offer", fields{"kind": "undo", "n": 1}).WantError("bad_request")
	loser.Resign().WantOK()
	loser.Await("the end", testbed.State.Finished)
	return winner.Await("the end", testbed.State.Finished).Match
}

func TestAPlayerHasAPageOnceTheyHaveFinishedAMatch(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "=Ada"), b.Hello(t, "Lin")
		page := "/api/players/" + ada.ID
		same(t, "the status before any match", b.Status(page), http.StatusNotFound)
		meet("dice", ada, lin)
		public := resignedMatch(ada, lin)
		lin.Join(ada.Create("dice")).WantOK()
		private := resignedMatch(lin, ada)

		same(t, "the player", b.Get(t, page), `{"id":"`+ada.ID+`","name":"=Ada","ratings":{}}`)
		b.shows(t, page+"/matches", "matches.#.match", `["`+public+`"]`)
		b.as(ada).shows(t, "/api/me/matches", "matches.#.match", `["`+private+`","`+public+`"]`)
		same(t, "the status with no token", b.Status("/api/me/matches"), http.StatusUnauthorized)
		same(t, "the file", b.Get(t, "/api/leaderboard.csv?game=dice"), "\uFEFFrank,name,won,lost,draw\n1,'=Ada,1,0,0\n2,Lin,0,1,0\n")

		ada.Name = "Ада"
		ada.Again(a.Site)
		b.shows(t, page, "name", `"Ада"`)
		b.shows(t, "/api/leaderboard?game=dice", "players.#.name", `["Ада","Lin"]`)
		b.shows(t, "/api/matches/"+public, "seats.0.name", `"=Ada"`)
	})
}

func TestALinkTakesAPlayerToAnotherDeviceOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada := a.Hello(t, "Ada")
		room := ada.Create("dice")
		code := ada.Send("link", nil).Want("ok").Get("code").Str
		for _, hello := range []fields{{"link": code, "name": "Lin"}, {"link": code, "token": ada.Token}, {"link": ""}, {"link": "2222222222"}} {
			b.Dial(t).Send("hello", hello).WantError("bad_link")
		}
		phone := b.Dial(t).Greet(fields{"link": " " + strings.ToLower(code[:5]+"-"+code[5:])})
		same(t, "the phone's player", []string{phone.ID, phone.Name, phone.Token, phone.Welcome.Get("rooms.0").Str}, []string{ada.ID, "Ada", ada.Token, room})
		a.Dial(t).Send("hello", fields{"link": code}).WantError("bad_link")
	})
}

func TestARatedMatchCountsOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		match := ratedGame(ada, lin)
		const both = `[["Ada",1662.31,290.32,1],["Lin",1337.69,290.32,1]]`
		b.shows(t, "/api/ratings?game=chess", "players.#.[name,rating,rd,played]", both)
		a.shows(t, "/api/players/"+ada.ID, "ratings", `{"chess":{"rating":1662.31,"rd":290.32,"played":1}}`)
		a.shows(t, "/api/players/"+ada.ID+"/ratings?game=chess", "ratings.#.[match,rating]", `[["`+match+`",1662.31]]`)
		testbed.Eventually(t, "the changes", func() bool { return a.Status("/api/matches/"+match+"/ratings") == http.StatusOK })
		a.shows(t, "/api/matches/"+match+"/ratings", "ratings.#.before.rating", "[1500,1500]")
		contains(t, a.Get(t, "/api/ratings.csv?game=chess"), "\n1,Ada,1662,290,1\n")

		rematch := resignedMatch(ada, lin)
		same(t, "whether a rematch is rated", a.JSON(t, "/api/matches/"+rematch).Get("rated").Bool(), false)
		meet("chess", a.Hello(t, "Kim"), b.Hello(t, "Joe"))
		b.shows(t, "/api/ratings?game=chess", "players.#.[name,rating,rd,played]", both)
	})
}

func TestErasureLeavesRecordsThatNameNobody(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "Ada"), b.Hello(t, "Lin")
		rated := ratedGame(ada, lin)
		b.shows(t, "/api/ratings?game=chess", "players.#", "2")
		lin.Join(ada.Create("dice")).WantOK()
		testbed.StartMatch(ada, lin)
		running := ada.State().Match

		same(t, "the status", b.as(ada).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		ada.Next("erased")
		same(t, "the status of her page", a.Status("/api/players/"+ada.ID), http.StatusNotFound)
		a.shows(t, "/api/ratings?game=chess", "players.#.name", `["Lin"]`)
		a.shows(t, "/api/leaderboard?game=chess", "players.#.name", `["Lin"]`)
		a.shows(t, "/api/players/"+ada.ID+"/ratings?game=chess", "ratings", "[]")
		a.as(ada).shows(t, "/api/me/matches", "matches", "[]")
		a.as(lin).shows(t, "/api/me/matches", `matches.#.seats.#(deleted==true).name`, `["Deleted player","Deleted player"]`)
		for _, match := range []string{rated, running} {
			record := a.Get(t, "/api/matches/"+match)
			same(t, "whether the record names her", strings.Contains(record, ada.ID) || strings.Contains(record, "Ada"), false)
			_, err := hub.Verify(strings.NewReader(record), chess.Game, dice.Game)
			testbed.Must(t, err)
		}

		ada = a.Dial(t).Greet(fields{"name": "Ada", "token": ada.Token})
		lin.Join(ada.Create("dice")).WantOK()
		a.shows(t, "/api/matches/"+resignedMatch(ada, lin), "seats.0.name", `"Ada"`)
		a.as(ada).shows(t, "/api/me/matches", "matches.#", "1")
	})
}

func TestErasureClosesEveryConnectionOnceTheNameHasGone(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		phone := b.Hello(t, "Ada")
		link := phone.Send("link", nil).Get("code").Str
		laptop := a.Dial(t).Greet(fields{"token": phone.Token})
		phone.Queue("dice").WantOK()
		a.shows(t, "/api/lobby", "[players.#.name,queues.dice]", `[["Ada"],1]`)

		same(t, "the status", a.as(phone).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		for _, device := range []*testbed.Client{phone, laptop} {
			device.Next("erased")
			same(t, "the close code", device.CloseCode(), 1008)
		}
		same(t, "the answer to her token", b.Dial(t).Send("hello", fields{"token": phone.Token}).Get("[code,erased]").Raw, `["bad_name",true]`)
		b.Dial(t).Send("hello", fields{"link": link}).WantError("bad_link")
		a.shows(t, "/api/lobby", "[online,players,queues.dice]", `[0,[]]`)
	})
}

func TestOnlyTheServersOwnPageKeepsAPlayerInACookie(t *testing.T) {
	const route = "/api/me/device/player"
	n := open(t, hub.Config{Origins: []string{"*"}})
	ada, own, other := n.Hello(t, "Ada"), n, n
	own.Site, other.Site = n.With("Origin", n.URL), n.With("Origin", "https://example.com")
	cookie, err := http.ParseSetCookie(own.as(ada).fetch(t, http.MethodPut, route+"?name=%D0%90%D0%B4%D0%B0").Header.Get("Set-Cookie"))
	testbed.Must(t, err)
	same(t, "whether scripts and other sites are kept from it", cookie.HttpOnly && cookie.SameSite == http.SameSiteStrictMode, true)
	same(t, "what a new browser holds", own.fetch(t, http.MethodPost, route).Body, `{"token":"","name":""}`)

	own.Site, other.Site = own.With("Cookie", cookie.Name+"="+cookie.Value), other.With("Cookie", cookie.Name+"="+cookie.Value)
	same(t, "what it holds", own.fetch(t, http.MethodPost, route).Body, `{"token":"`+ada.Token+`","name":"Ада"}`)
	same(t, "the status for another site", other.fetch(t, http.MethodPost, route).Status, http.StatusForbidden)
	same(t, "the status of an erasure by the cookie alone", own.fetch(t, http.MethodDelete, "/api/me").Status, http.StatusUnauthorized)
	contains(t, own.fetch(t, http.MethodDelete, route).Header.Get("Set-Cookie"), "Max-Age=0")
}

func TestOnlyTheFirstMatchOfAPairingIsRatedIfBothMove(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		wantUnrated := func(what string, white, black *testbed.Client, moves ...string) {
			testbed.StartMatch(white, black)
			seats := []*testbed.Client{white, black}
			if white.State().You.Seat == 1 {
				seats = []*testbed.Client{black, white}
			}
			for i, move := range moves {
				seats[i].Move(seats[i].Await("the turn", testbed.State.MyTurn).You.N, move).WantOK()
			}
			black.Resign().WantOK()
			black.Await("the end", testbed.State.Finished)
			match := white.Await("the end", testbed.State.Finished).Match
			same(t, "whether "+what+" is rated", a.JSON(t, "/api/matches/"+match).Get("rated").Bool(), false)
		}
		white, black := meet("chess", a.Hello(t, "Ada"), b.Hello(t, "Lin"))
		wantUnrated("a match in which one never moved", white, black, "e2e4")
		room, seat := black.State().Room, black.State().You.Seat
		black.Leave().WantOK()
		black.Send("join", fields{"room": room, "seat": seat}).WantOK()
		wantUnrated("one after leaving and coming back", white, black, "e2e4", "e7e5")
		black.Join(white.Create("chess", fields{"public": true})).WantOK()
		wantUnrated("one in a room of their own", white, black, "e2e4", "e7e5")
		same(t, "the leaderboard", b.Get(t, "/api/ratings?game=chess"), `{"players":[]}`)
	})
}

func TestWrongLinksAreLimitedAndARefusedHelloLeavesALinkGood(t *testing.T) {
	n := open(t, hub.Config{Limits: hub.Limits{ConnsPerPlayer: 1}})
	ada := n.Hello(t, "Ada")
	link := fields{"link": ada.Send("link", nil).Get("code").Str}
	n.Dial(t).Send("hello", link).WantError("rate_limited")
	ada.Close()
	testbed.Eventually(t, "the link to work", func() bool { return n.Dial(t).Send("hello", link).Want("welcome", "rate_limited").Type == "welcome" })

	wrong := 0
	for n.Dial(t).Send("hello", link).Want("bad_link", "rate_limited").Outcome() == "bad_link" && wrong < 100 {
		wrong++
	}
	same(t, "whether about ten wrong codes were tried", wrong >= 10 && wrong < 15, true)
}

func TestASitesOwnLogInStandsForTheToken(t *testing.T) {
	n := open(t, hub.Config{Origins: []string{"https://friend.example"}, Identify: func(r *http.Request) (hub.Player, error) {
		cookie, err := r.Cookie("user")
		if err != nil {
			return hub.Player{}, err
		}
		return hub.Player{ID: "u:" + cookie.Value, Name: cookie.Value}, nil
	}})
	asAda, other := n, n
	asAda.Site = n.With("Cookie", "user=ada")
	ada, lin := asAda.Hello(t, ""), n.With("Cookie", "user=lin").Hello(t, "")
	lin.Join(ada.Create("dice")).WantOK()
	match := resignedMatch(ada, lin)
	asAda.shows(t, "/api/me/matches", "matches.#.match", `["`+match+`"]`)
	ada.Send("link", nil).WantError("forbidden")
	same(t, "the status for a token", n.With("Authorization", "Bearer "+strings.Repeat("A", 26)).Status("/api/me/matches"), http.StatusUnauthorized)

	other.Site = asAda.With("Origin", "https://other.example")
	for method, path := range map[string]string{http.MethodGet: "/api/me/matches", http.MethodDelete: "/api/me"} {
		same(t, "the status for another site", other.fetch(t, method, path).Status, http.StatusForbidden)
	}
	same(t, "the origin that its preflight allows", other.fetch(t, http.MethodOptions, "/api/me").Header.Get("Access-Control-Allow-Origin"), "")
	other.Site = n.With("Origin", "https://friend.example")
	allows := other.fetch(t, http.MethodOptions, "/api/me").Header
	same(t, "what an allowed origin may send", []string{allows.Get("Access-Control-Allow-Headers"), allows.Get("Access-Control-Allow-Credentials")}, []string{"Authorization, Content-Type", ""})
	asAda.shows(t, "/api/players/u:ada", "name", `"ada"`)

	same(t, "the status of her erasure", asAda.fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
	n.shows(t, "/api/matches/"+match, "seats.#.name", `["Deleted player","lin"]`)
}

func TestANameInALeaderboardsFileIsNeverAFormula(t *testing.T) {
	n := open(t, hub.Config{Limits: unlimited})
	ada := n.Hello(t, "Ada")
	ratedGame(ada, n.Hello(t, "Lin"))
	n.shows(t, "/api/ratings?game=chess", "players.#", "2")
	for _, c := range []struct{ name, cell string }{
		{"=1+1", "'=1+1"}, {" +1", "'+1"}, {"-1", "'-1"}, {"@A1", "'@A1"}, {"＝1", "'＝1"}, {`a",=1`, `"a"",=1"`}, {"a=1", "a=1"},
		{"Ada;=1+1;", "Ada;'=1+1;"}, {"=1;+2; @3", "'=1;'+2;' @3"}, {`a;"=1`, `"a;'""=1"`}, {"a;b", "a;b"},
	} {
		n.Dial(t).Greet(fields{"name": c.name, "token": ada.Token})
		for _, file := range []string{"ratings", "leaderboard"} {
			contains(t, n.Get(t, "/api/"+file+".csv?game=chess"), "\n1,"+c.cell+",")
		}
	}
}
