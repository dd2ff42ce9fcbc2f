package hub_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/hearts"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

// rivals gives two guests who have played each other, one on each node.
func rivals(t *testing.T, a, b node) (ada, lin *testbed.Client) {
	ada, lin = a.Hello(t, "Ada"), b.Hello(t, "Lin")
	room := ada.Create("dice")
	lin.Join(room).WantOK()
	resignedMatch(ada, lin)
	ada.Leave().WantOK()
	lin.Leave().WantOK()
	return ada, lin
}

// inLobby is another device of a player's, which follows their places.
func inLobby(player *testbed.Client, at node) *testbed.Client {
	device := player.Again(at.Site)
	device.Send("lobby", fields{"on": false, "places": true}).WantOK()
	return device
}

func challenge(from, to *testbed.Client) testbed.Reply {
	return from.Send("create", fields{"game": "dice", "invite": to.ID})
}

func TestARatedChallengeIsPlayedOnItsTermsAndOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := rivals(t, a, b)
		phone := inLobby(lin, b)
		phone.Gets("places", "places", "[]")
		room := ada.Create("chess", fields{"invite": lin.ID, "rated": true, "bank": 300, "increment": 2, "host": true})
		ada.Sees("[invite.name,rated]", `["Lin",true]`)
		phone.Gets("places", "places.#.[room,invited,from.name,clock,rated,seated]", `[["`+room+`",true,"Ada",{"bank":300,"increment":2},true,false]]`)

		bo := b.Hello(t, "Bo")
		bo.Join(room).WantError("room_full")
		bo.Send("join", fields{"room": room, "seat": 1}).WantError("room_full")
		ada.Send("fill", nil).WantError("forbidden")
		ada.Send("join", fields{"room": room, "seat": 1}).WantError("forbidden")
		ada.Send("arrange", fields{"seats": []any{nil, ada.ID}}).WantError("forbidden")
		ada.Send("settle", fields{"locked": true}).WantOK()

		lin.Send("join", fields{"room": room, "accept": false}).WantOK()
		lin.Sees("[invite.name,seats.1]", `["Lin",null]`)
		lin.Join(room).WantOK()
		phone.Gets("places", "places.#.[invited,seated]", "[[true]]")
		ada.Sees("[invite,rated,seats.1.name]", `[true,"Lin"]`)
		testbed.StartMatch(ada, lin)
		ada.Move(0, "e2e4").WantOK()
		lin.Move(0, "e7e5").WantOK()
		ada.Send("remove", fields{"player": lin.ID}).WantError("forbidden")
		ada.Resign().WantOK()
		match := lin.Await("the end", testbed.State.Finished).Match
		b.shows(t, "/api/matches/"+match+"/ratings", "@this.*.#.after.played", "[1,1]")
		b.shows(t, "/api/players/"+lin.ID+"/matches", "matches.#.match", `["`+match+`"]`)

		ada.Send("arrange", fields{"seats": []any{lin.ID, ada.ID}}).WantOK()
		lin.Await("the new seats", testbed.State.Waiting)
		testbed.StartMatch(ada, lin)
		lin.Sees("[phase,rated]", `["playing"]`)
	})
}

func TestASeatThatIsGivenUpTakesTheRatingWithIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := rivals(t, a, b)
		room := ada.Create("chess", fields{"invite": lin.ID, "rated": true})
		lin.Join(room).WantOK()
		lin.Leave().WantOK()
		bo := b.Hello(t, "Bo")
		bo.Join(room).WantOK()
		testbed.StartMatch(ada, bo)
		bo.Sees("[phase,rated]", `["playing"]`)
	})
}

func TestAChallengeThatMakesNoSenseIsRefused(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := rivals(t, a, b)
		for _, asked := range []fields{
			{"game": "chess", "rated": true},
			{"game": "dice", "invite": lin.ID, "rated": true},
			{"game": "chess", "invite": lin.ID, "bots": 1},
			{"game": "chess", "invite": lin.ID, "sit": false, "host": true},
		} {
			ada.Send("create", asked).WantError("bad_options")
		}
		for _, id := range []string{ada.ID, b.Hello(t, "Bo").ID, "bot1", "no id"} {
			ada.Send("create", fields{"game": "dice", "invite": id}).WantError("forbidden")
		}
	})
}

func TestTheLastSeatOfATableIsKept(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Games: []*games.Game{dice.Game, hearts.Game}, Limits: unlimited})
	ada, lin := rivals(t, n, n)
	ada.Send("create", fields{"game": "hearts", "invite": lin.ID, "seats": 4, "rated": true}).WantError("bad_options")
	room := ada.Create("hearts", fields{"invite": lin.ID, "seats": 4})
	bo := n.Hello(t, "Bo")
	bo.Join(room).WantOK()
	ada.Send("arrange", fields{"seats": []any{ada.ID, bo.ID, "bot", "bot"}}).WantError("forbidden")
	ada.Send("fill", nil).WantOK()
	ada.Sees("seats.#.name", `["Ada","Bo","Computer"]`)
	n.Hello(t, "Cy").Join(room).WantError("room_full")

	phone := inLobby(lin, n)
	phone.Gets("places", "places.#.invited", "[true]")
	ada.Leave().WantOK()
	phone.Gets("places", "places", "[]")
	bo.Sees("[invite,seats.0,seats.3]", "[null,null]")
}

func TestAChallengeIsWithdrawnOrDeclinedOnAnyNode(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := rivals(t, a, b)
		adas, lins := inLobby(ada, b), inLobby(lin, a)
		room := ada.Create("dice", fields{"invite": lin.ID})
		lins.Gets("places", "places.#.invited", "[true]")
		lin.Watch(room).WantOK()
		ada.Leave().WantOK()
		lin.Gets("left", "reason", `"withdrawn"`)
		lins.Gets("places", "places", "[]")
		lin.Join(room).WantError("room_not_found")

		room = ada.Create("chess", fields{"invite": lin.ID, "rated": true})
		lins.Gets("places", "places.#.invited", "[true]")
		b.rename(t, lin.ID, "Linnea", http.StatusNoContent)
		lin.Send("quit", fields{"room": room}).WantOK()
		ada.Sees("[invite.name,invite.declined,rated]", `["Linnea",true]`)
		adas.Gets("places", "places.#.invite.declined", "[true]")
		lins.Gets("places", "places", "[]")
		challenge(ada, lin).WantError("forbidden")
		same(t, "the refusals in Lin's file", a.as(lin).JSON(t, "/api/me/export").Get("challenges.declined.#").Int(), int64(1))
		lin.Send("join", fields{"room": room, "accept": false}).WantOK()
		b.Hello(t, "Bo").Join(room).WantOK()
	})
}

func TestAnErasureEndsAChallengeForTheOther(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := rivals(t, a, b)
		challenge(ada, lin).WantOK()
		ada.Sees("invite.name", `"Lin"`)
		same(t, "the invitations in Lin's file", b.as(lin).JSON(t, "/api/me/export").Get("places.#.invited").Raw, "[true]")
		same(t, "the status", b.as(lin).fetch(t, "DELETE", "/api/me").Status, http.StatusNoContent)
		ada.Sees("[phase,invite]", `["waiting"]`)
		challenge(ada, lin).WantError("forbidden")
		a.as(ada).shows(t, "/api/me/opponents", "players", "[]")
	})
}

func TestOpponentsAreFellowMembersAndThoseWhoHaveBeenPlayed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		cards := a.addMembers(t, "Ada", "Zoë", "Bo", "Cy")
		ada, zoe, guest := b.withKey(t, cards[0].Key), a.withKey(t, cards[1].Key), a.Hello(t, "Lin")
		challenge(guest, ada).WantError("forbidden")
		challenge(ada, guest).WantError("forbidden")
		guest.Join(ada.Create("dice")).WantOK()
		resignedMatch(ada, guest)
		guest.Close()

		adas := b
		adas.Site = b.With("Authorization", "Bearer "+cards[0].Key)
		adas.shows(t, "/api/me/opponents", "players.#.[name,online]", `[["Zoë",true],["Lin",false],["Bo",false],["Cy",false]]`)
		adas.shows(t, "/api/me/opponents?q=ZOE", "players.#.id", `["`+zoe.ID+`"]`)
		adas.shows(t, "/api/me/opponents?id="+guest.ID, "players.#.name", `["Lin"]`)
		a.as(guest).shows(t, "/api/me/opponents", "players.#.name", `["Ada"]`)
		a.as(guest).shows(t, "/api/me/opponents?id="+zoe.ID, "players", "[]")
		same(t, "the status for nobody", a.Status("/api/me/opponents"), http.StatusUnauthorized)

		ada.Send("create", fields{"game": "dice", "invite": cards[2].ID}).WantOK()
		bo := a.withKey(t, cards[2].Key)
		bo.Send("lobby", nil).WantOK()
		bo.Gets("places", "places.#.from.name", `["Ada"]`)
		a.admin(t, "PUT", "/admin/bans/"+cards[3].ID, "", http.StatusNoContent)
		adas.shows(t, "/api/me/opponents?q=Cy", "players", "[]")
	})
}

func TestOnlySoManyChallengesWait(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		names := make([]string, 16)
		for i := range names {
			names[i] = "Pupil " + strconv.Itoa(i)
		}
		var club []*testbed.Client
		for _, card := range a.addMembers(t, names...) {
			club = append(club, b.withKey(t, card.Key))
		}
		eager, popular, others := club[0], club[1], club[2:]
		for i := range 40 {
			challenge(eager, others[i/3]).WantOK()
			challenge(others[i/3], popular).WantOK()
		}
		contains(t, challenge(eager, others[0]).Want("rate_limited").Raw, "yet to answer")
		contains(t, challenge(eager, others[13]).Want("rate_limited").Raw, "withdraw one")
		contains(t, challenge(others[13], popular).Want("rate_limited").Raw, "waiting for this player")
		eager.Leave().WantOK()
		challenge(eager, others[13]).WantOK()
	})
}
