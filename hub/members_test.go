package hub_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const wrongKey = "AAAA-AAAA-AAAA"

func (n node) addMembers(t *testing.T, names ...string) (cards []hub.Card) {
	t.Helper()
	body, _ := json.Marshal(fields{"names": names})
	added := n.admin(t, "POST", "/admin/members", string(body), http.StatusOK)
	testbed.Must(t, json.Unmarshal([]byte(added.Get("members").Raw), &cards))
	return cards
}

func (n node) withKey(t *testing.T, key string) *testbed.Client {
	t.Helper()
	return n.Dial(t).Greet(fields{"auth": key})
}

func TestAMemberIsOnePlayerWithTheirKeyAnywhere(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		cards := a.addMembers(t, " Lin  Yu ", "Ada", "Ada")
		lin := cards[0]
		for _, typed := range []string{lin.Key, strings.ToLower(lin.Key), " " + strings.ReplaceAll(lin.Key, "-", " "), strings.ReplaceAll(lin.Key, "-", "")} {
			welcome := b.Dial(t).Send("hello", fields{"auth": typed, "name": "Someone else"}).Want("welcome")
			same(t, "the welcome", welcome.Get("[player.id,player.name,named_by_site]").Raw, `["`+lin.ID+`","Lin Yu",true]`)
			same(t, "the token", welcome.Get("token").Str, "")
		}
		b.lists(t, "members", "members.#.name", `["Ada","Ada","Lin Yu"]`)
		b.lists(t, "members", "members.#.key", `[]`)

		winner, loser := a.withKey(t, lin.Key), b.withKey(t, cards[1].Key)
		winner.Send("rename", fields{"name": "Boss"}).WantError("forbidden")
		winner.Send("link", nil).WantError("forbidden")
		cup := winner.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str
		winner.Send("enter", fields{"tournament": cup}).WantOK()
		winner.Send("rename", fields{"tournament": cup, "player": lin.ID, "name": "Boss"}).WantError("forbidden")
		ratedGame(winner, loser)
		b.bearing(lin.Key).shows(t, "/api/me/matches", "matches.#", "1")
		b.bearing(cards[2].Key).shows(t, "/api/me/matches", "matches.#", "0")
		same(t, "the status with a wrong key", b.bearing(wrongKey).Status("/api/me/matches"), http.StatusUnauthorized)
		same(t, "the keys in the log", a.log.count(lin.Key), 0)

		a.admin(t, "PUT", "/admin/bans/"+loser.ID, "", http.StatusNoContent)
		same(t, "the close code", loser.CloseCode(), 1008)
		b.Dial(t).Send("hello", fields{"auth": cards[1].Key}).WantError("forbidden")
	})
}

func TestANewKeyOrARemovalStopsTheOldKey(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		cards := a.addMembers(t, "Ada", "Lin")
		ada, lin := b.withKey(t, cards[0].Key), b.withKey(t, cards[1].Key)
		ratedGame(ada, lin)

		key := a.admin(t, "POST", "/admin/members/"+ada.ID+"/key", "", http.StatusOK).Get("key").Str
		again := b.withKey(t, key)
		same(t, "her id, and the old connection's close code", []any{again.ID, ada.CloseCode()}, []any{ada.ID, 1008})
		b.Dial(t).Send("hello", fields{"auth": cards[0].Key}).WantError("bad_auth")
		again.Send("ping", nil).Want("pong")

		a.admin(t, "DELETE", "/admin/members/"+ada.ID, "", http.StatusNoContent)
		same(t, "the close code, and the status", []int{again.CloseCode(), b.bearing(key).Status("/api/me/matches")}, []int{1008, 401})
		b.shows(t, "/api/leaderboard?game=chess", "players.#.name", `["Ada","Lin"]`)
		lin.Send("ping", nil).Want("pong")
		b.Hello(t, "Ada")
		for _, request := range [][3]string{{"DELETE"}, {"POST", "/key"}, {"PATCH", "", `{"name":"Eve"}`}} {
			b.admin(t, request[0], "/admin/members/"+ada.ID+request[1], request[2], http.StatusNotFound)
		}
	})
}

func TestAMembersRenameReachesAllThatShowsTheName(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		card := a.addMembers(t, "Ada")[0]
		ada, lin := b.withKey(t, card.Key), a.Hello(t, "Lin")
		ratedGame(ada, lin)
		cup := lin.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str
		ada.Send("enter", fields{"tournament": cup}).WantOK()
		ada.Join(lin.Create("dice")).WantOK()
		testbed.StartMatch(lin, ada)
		ada.Create("rps") // which leaves her seat beside Lin with no connection

		a.admin(t, "PATCH", "/admin/members/"+card.ID, `{"name":" "}`, http.StatusBadRequest)
		a.admin(t, "PATCH", "/admin/members/"+card.ID, `{"name":"Ada L."}`, http.StatusNoContent)

		ada.Gets("player", "player.name", `"Ada L."`)
		ada.Sees("seats.0.name", `"Ada L."`)
		lin.Sees(`seats.#(id=="`+card.ID+`").name`, `"Ada L."`)
		b.shows(t, "/api/leaderboard?game=chess", "players.0.name", `"Ada L."`)
		b.shows(t, "/api/players/"+card.ID, "name", `"Ada L."`)
		b.shows(t, "/api/tournaments/"+cup, "players.#.name", `["Ada L."]`)
		lin.Send("rename", fields{"name": "ada l."}).WantError("bad_name")
		lin.Send("rename", fields{"name": "Ada"}).WantOK()
		lin.Resign().WantOK()
		lin.Sees("phase", `"finished"`)
	})
}

func TestNobodyElseCanTakeAMembersName(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		first, other := b.Hello(t, "Zoe"), b.Hello(t, "Lin")
		first.Send("rename", fields{"name": "zoë li"}).WantOK()
		first.Next("player")
		a.addMembers(t, "Zoë Li", "Guest")

		first.Gets("player", "player.name", `"Guest"`)
		b.Dial(t).Send("hello", fields{"token": first.Token}).WantError("bad_name")
		for _, name := range []string{"Zoë Li", "ZOËLI", "Zo\u200be\u0308  Li"} {
			b.Dial(t).Send("hello", fields{"name": name}).WantError("bad_name")
			b.Dial(t).Send("hello", fields{"name": name, "token": other.Token}).WantError("bad_name")
			b.Dial(t).Send("hello", fields{"name": name, "auth": signed(t, fields{"sub": "nameless"})}).WantError("bad_name")
			other.Send("rename", fields{"name": name}).WantError("bad_name")
		}
		cup := other.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str
		other.Send("enter", fields{"tournament": cup}).WantOK()
		other.Send("rename", fields{"tournament": cup, "player": other.ID, "name": "Zoë Li"}).WantError("bad_name")
		b.Hello(t, "Guest")
		same(t, "her id under another name", b.Dial(t).Greet(fields{"token": first.Token, "name": "Zoë K"}).ID, first.ID)
	})
}

func TestAGuestBecomesAMemberWithTheirResults(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		guest, _ := champion(t, b, a)
		code := guest.Send("link", nil).Want("ok").Get("code").Str
		path := "/admin/members/" + guest.ID
		a.admin(t, "PUT", "/admin/members/Winner", `{"name":"Ada"}`, http.StatusBadRequest)
		key := a.admin(t, "PUT", path, `{"name":"Ada"}`, http.StatusOK).Get("key").Str
		b.admin(t, "PUT", path, `{"name":"Ada"}`, http.StatusBadRequest)

		same(t, "the close code, and the member's id", []any{guest.CloseCode(), b.withKey(t, key).ID}, []any{1008, guest.ID})
		b.shows(t, "/api/leaderboard?game=chess", "players.0.name", `"Ada"`)
		b.bearing(key).shows(t, "/api/me/matches", "matches.#", "1")
		byToken := fields{"token": guest.Token, "name": "Winner"}
		b.Dial(t).Send("hello", byToken).WantError("bad_auth")
		b.Dial(t).Send("hello", fields{"link": code}).WantError("bad_auth")

		b.admin(t, "DELETE", path, "", http.StatusNoContent)
		b.Dial(t).Send("hello", byToken).WantError("bad_token")
		same(t, "the status with the token", b.bearing(guest.Token).Status("/api/me/matches"), http.StatusUnauthorized)
		key = a.admin(t, "PUT", path, `{"name":"Ada"}`, http.StatusOK).Get("key").Str
		same(t, "the id of the member who is back", b.withKey(t, key).ID, guest.ID)
	})
}

func TestAnErasureEndsAMembership(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		cards := a.addMembers(t, "Ada", "Lin", "Kim")
		ada, lin := b.withKey(t, cards[0].Key), a.withKey(t, cards[1].Key)
		reply, err := a.bearing(cards[0].Key).Fetch("DELETE", "/api/me")
		testbed.Must(t, err)
		same(t, "the status", reply.Status, http.StatusNoContent)
		a.admin(t, "DELETE", "/admin/players/"+lin.ID, "", http.StatusNoContent)

		for i, erased := range []*testbed.Client{ada, lin} {
			erased.Next("erased")
			awaitHello(t, b.Site, fields{"auth": cards[i].Key}, "bad_auth")
		}
		b.lists(t, "members", "members.#.name", `["Kim"]`)
	})
}

func TestAListOfMembersIsSavedWholeOrNotAtAll(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		for body, cause := range map[string]string{
			`{"names":["Ada","\u200b"]}`: "names[1]", `{"names":["` + strings.Repeat("x", 25) + `"]}`: "too long",
			`{"names":[]}`: "names", `{"names":"Ada"}`: "a list", `{"names":[` + strings.Repeat(`"x",`, 2000) + `"x"]}`: "2000",
		} {
			contains(t, a.admin(t, "POST", "/admin/members", body, http.StatusBadRequest).Get("message").Str, cause)
		}
		b.lists(t, "members", "members", "[]")

		longest := `"` + strings.Repeat(`\u00e9\u0301\u0301\u0301\u0301`, 24) + `"`
		// No client's timeout applies, since the race detector makes the digests of 2,000 keys ten times slower.
		request := httptest.NewRequestWithContext(t.Context(), "POST", "/admin/members", strings.NewReader(`{"names":[`+strings.Repeat(longest+",", 1999)+`"Ada"]}`))
		request.Header.Set("Authorization", "Bearer "+adminToken)
		answer := httptest.NewRecorder()
		a.hub.ServeHTTP(answer, request)
		same(t, "the status of the longest list", answer.Code, http.StatusOK)
		_, err := b.hub.AddMembers([]string{"Lin"})
		same(t, "whether one more is refused", errors.Is(err, hub.ErrInvalid), true)
		listed := map[string]bool{}
		for cursor, more := "", true; more; more = cursor != "" {
			var page []hub.Member
			page, cursor, err = b.hub.Members(cursor)
			testbed.Must(t, err)
			for _, member := range page {
				listed[member.ID] = true
			}
		}
		same(t, "the number listed", len(listed), 2000)
	})
}

func TestWrongKeysAreLimitedAndLockNobodyOut(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken, Limits: hub.Limits{PeoplePerAddress: 2}})
	cards := n.addMembers(t, "Ada", "Lin")
	ada, pupil := n.withKey(t, cards[0].Key), n.Dial(t)
	for i := range 5 {
		pupil.Send("hello", fields{"auth": fmt.Sprint("typo ", i)}).WantError("bad_auth")
		same(t, "the status", n.bearing(wrongKey).Status("/api/me/matches"), http.StatusUnauthorized)
	}
	contains(t, pupil.Send("hello", fields{"auth": wrongKey}).Want("rate_limited").Raw, "wrong keys")
	statuses := []int{n.bearing(wrongKey).Status("/api/me/matches"), n.bearing(cards[0].Key).Status("/api/me/matches")}
	same(t, "the statuses of a wrong key and a right one", statuses, []int{429, 200})

	pupil.Greet(fields{"auth": cards[1].Key}).Join(ada.Create("dice")).WantOK()
	n.Dial(t).Greet(fields{"link": n.Hello(t, "Kim").Send("link", nil).Want("ok").Get("code").Str})
}

func TestAKeyWorksBesideASitesLogIn(t *testing.T) {
	t.Parallel()
	const likeAKey = "XXXXXXXXXXXX"
	byAuth := open(t, hub.Config{Authenticate: func(_ context.Context, auth string) (hub.Player, error) {
		if auth != likeAKey {
			return hub.Player{}, errors.New("unknown")
		}
		return hub.Player{ID: "site-1", Name: "Lin"}, nil
	}})
	byCookie := open(t, hub.Config{Identify: func(*http.Request) (hub.Player, error) { return hub.Player{}, http.ErrNoCookie }})
	for _, n := range []node{byAuth, byCookie} {
		cards, err := n.hub.AddMembers([]string{"Ada"})
		testbed.Must(t, err)
		same(t, "her id and her status", []any{n.withKey(t, cards[0].Key).ID, n.bearing(cards[0].Key).Status("/api/me/matches")}, []any{cards[0].ID, 200})
		n.Dial(t).Send("hello", fields{"auth": wrongKey}).WantError("bad_auth")
	}
	same(t, "the id from the site", byAuth.withKey(t, likeAKey).ID, "site-1")
	byCookie.Dial(t).Send("hello", fields{"name": "Guest"}).WantError("bad_auth")
}

func TestWithMembersOnlyAStrangerLearnsOfNoRoom(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken, NoGuests: true})
	cards := n.addMembers(t, "Ada", "Lin")
	ada := n.withKey(t, cards[0].Key)
	n.Dial(t).Send("hello", fields{"name": "Eve"}).WantError("bad_auth")
	same(t, "the statuses", []int{n.Status("/api/lobby"), n.bearing(wrongKey).Status("/api/lobby"), n.bearing(cards[0].Key).Status("/api/lobby")}, []int{401, 401, 200})

	cup := ada.Send("organize", fields{"game": "dice", "format": "swiss", "name": "Cup"}).Want("ok").Get("tournament").Str
	for kind, code := range map[string]string{"/r/": ada.Create("dice"), "/t/": cup} {
		page := strings.ReplaceAll(n.Get(t, kind+code), code, "XXXXXX")
		same(t, "whether the page at "+kind+" is that of a code that nothing has", page == n.Get(t, kind+"XXXXXX"), true)
	}
}
