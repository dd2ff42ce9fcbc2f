package hub_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const adminToken = "the-token-of-the-admin"

// admin makes a request with the admin token, which must get this status, and gives the reply.
func (n node) admin(t *testing.T, method, path, body string, status int) gjson.Result {
	t.Helper()
	response, err := n.With("Authorization", "Bearer "+adminToken).Send(method, path, body)
	testbed.Must(t, err)
	same(t, "the status of "+method+" "+path+", with "+response.Body+",", response.Status, status)
	return gjson.Parse(response.Body)
}

func TestAdminRoutesNeedTheToken(t *testing.T) {
	t.Parallel()
	off, on := open(t, hub.Config{}), open(t, hub.Config{AdminToken: adminToken + "\n"})
	for _, path := range []string{"/admin/rooms", "/admin/bans/p1", "/admin/nothing"} {
		contains(t, off.admin(t, "GET", path, "", http.StatusNotFound).Raw, "--admin-token")
		same(t, "the status with no token", on.Status(path), http.StatusUnauthorized)
		for _, header := range []string{"Bearer", "Bearer " + adminToken[1:], "Bearer " + adminToken + "x", "Basic " + adminToken, adminToken} {
			same(t, "the status with "+header, on.With("Authorization", header).Status(path), http.StatusUnauthorized)
		}
	}
	contains(t, on.admin(t, "GET", "/admin/nothing", "", http.StatusNotFound).Raw, "nothing to GET")
}

func TestUnsafeAdminTokenIsRefused(t *testing.T) {
	t.Parallel()
	for token, cause := range map[string]string{"hunter2": "too short", strings.Repeat(" ", 20): "too short", "hunter2\n" + adminToken: "line break"} {
		_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), AdminToken: token})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("the token %q gives the error %v", token, err)
		}
		contains(t, err.Error(), "AdminToken", cause)
	}
}

// lists waits until an admin's list has this JSON at a path. A room that is slow to answer is listed bare.
func (n node) lists(t *testing.T, list, path, want string) {
	t.Helper()
	testbed.Eventually(t, list+" to have "+path+" = "+want, func() bool {
		response, _ := n.With("Authorization", "Bearer "+adminToken).Fetch("GET", "/admin/"+list)
		return gjson.Get(response.Body, path).Raw == want
	})
}

func TestAdminListsTheConnectionsOfAllNodes(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		for _, list := range []string{"rooms", "players", "bans"} {
			a.lists(t, list, "@this", `{"`+list+`":[]}`)
		}
		ada, lin := a.Hello(t, "Ada"), b.From("127.0.0.2").Hello(t, "Lin")
		room := ada.Create("dice")
		lin.Join(room).WantOK()
		testbed.StartMatch(ada, lin)
		ada.Again(b.Site).Watch(room).WantOK()
		a.Hello(t, "Kim").Watch(room).WantOK()
		b.Dial(t) // which has no player
		joe := b.Hello(t, "Joe")
		waiting := joe.Create("rps")

		a.lists(t, "rooms", `rooms.#(room=="`+room+`").[game,phase,spectators,seats.#.name]`, `["dice","playing",2,["Ada","Lin"]]`)
		a.lists(t, "rooms", `rooms.#(room=="`+waiting+`").seats`, `[{"id":"`+joe.ID+`","name":"Joe","online":true},null]`)
		a.lists(t, "players", `[players.#,players.#(name=="Lin")]`, `[4,{"id":"`+lin.ID+`","name":"Lin","address":"127.0.0.2"}]`)
		joe.Close()
		a.lists(t, "rooms", "rooms.#.room", `["`+room+`"]`)
		a.lists(t, "players", "players.#", "3")
	})
}

func TestAdminListsComeInPages(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		want := map[string][]string{}
		for i := range 503 {
			player := []node{a, b, b}[i%3].Hello(t, "Ada")
			want["players"], want["rooms"] = append(want["players"], player.ID), append(want["rooms"], player.Create("dice"))
			want["bans"] = append(want["bans"], fmt.Sprint("u:", i))
			testbed.Must(t, b.hub.Ban(want["bans"][i], 0))
		}
		for list, key := range map[string]string{"players": "id", "rooms": "room", "bans": "who"} {
			testbed.Eventually(t, "two pages with all the "+list, func() bool {
				var got []string
				pages := 0
				for cursor := ""; pages == 0 || cursor != ""; pages++ {
					response, _ := a.With("Authorization", "Bearer "+adminToken).Fetch("GET", "/admin/"+list+"?cursor="+cursor)
					for _, item := range gjson.Get(response.Body, list).Array() {
						got = append(got, item.Get(key).Str)
					}
					cursor = gjson.Get(response.Body, "next").Str
				}
				return pages == 2 && slices.Equal(got, slices.Sorted(slices.Values(want[list])))
			})
		}
	})
}

func TestAClosedRoomSendsEveryoneOutWithNoResult(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin, kim := a.Hello(t, "Ada"), b.Hello(t, "Lin"), b.Hello(t, "Kim")
		room := ada.Create("dice", fields{"public": true})
		lin.Join(room).WantOK()
		kim.Watch(room).WantOK()
		testbed.StartMatch(ada, lin)
		a.admin(t, "DELETE", "/admin/rooms/"+url.PathEscape(strings.ToLower(room[:3]+" "+room[3:])), "", http.StatusNoContent)
		for _, client := range []*testbed.Client{ada, lin, kim} {
			client.Gets("left", "[room,reason]", `["`+room+`","closed"]`)
		}
		lin.Resign().WantError("not_in_room")
		lin.Join(room).WantError("room_not_found")
		same(t, "the status of the record", b.Status("/api/matches/"+ada.State().Match), http.StatusNotFound)
		b.shows(t, "/api/lobby", "rooms", "[]")
		b.admin(t, "DELETE", "/admin/rooms/"+room, "", http.StatusNotFound)
		same(t, "the lines in the log", a.log.count(`"room":"`+room+`","message":"an admin closed a room"`), 1)
	})
}

func TestATournamentGoesOnWhenItsRoomsAreClosed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 2, fields{"format": "swiss"})
		c.host.Send("begin", c.at).WantOK()
		first := hears(c.players[0], `#(room!="").room`).Str
		testbed.Must(t, b.hub.CloseRoom(first))
		testbed.Must(t, a.hub.CloseRoom(hears(c.players[0], `#(room!="")#|#(room!="`+first+`").room`).Str))
		b.shows(t, c.path, "phase", `"finished"`)
	})
}

func TestAdminErasesAPlayer(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		winner, loser := champion(t, a, b)
		winner.Create("dice")
		b.admin(t, "DELETE", "/admin/players/"+winner.ID, "", http.StatusNoContent)
		winner.Gets("left", "reason", `"left"`)
		a.shows(t, "/api/ratings?game=chess", "players.#.name", `["Loser"]`)
		a.shows(t, "/api/players/"+loser.ID+"/matches", `matches.0.seats.#(id!="`+loser.ID+`").name`, `"Deleted player"`)
	})
}

func TestAdminIsToldWhatIsWrong(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken})
	for _, bad := range []struct {
		method, path, body string
		status             int
		says               string
	}{
		{"PUT", "bans/p1", `{"hours":"2"}`, 400, "the field hours must be a number"},
		{"PUT", "bans/p1", `{"hours":0}`, 400, "the field hours must be above 0"},
		{"PUT", "bans/p1", `{"hours":1e30}`, 400, "the field hours must be above 0"},
		{"PUT", "bans/p1", `{"hour":2}`, 400, `unknown field "hour"`},
		{"PUT", "bans/p1", `hours=2`, 400, "one JSON object"},
		{"PUT", "bans/p1", strings.Repeat(" ", 70_000), 400, "at most 64 KiB"},
		{"PUT", "bans/", "", 400, "neither a player's id nor an address"},
		{"PUT", "bans/a%0Ab", "", 400, "neither a player's id nor an address"},
		{"PUT", "bans/10.0.0.256", "", 400, "neither a player's id nor an address"},
		{"DELETE", "bans/10.0.0.0/8", "", 400, "is a range"},
		{"PUT", "bans", "", 404, "nothing to PUT"},
		{"GET", "rooms?cursor=nonsense", "", 400, "the cursor must be"},
		{"DELETE", "rooms/K7QW2M", "", 404, "there is no room K7QW2M"},
		{"DELETE", "rooms/K7", "", 404, "not a room code"},
		{"DELETE", "players/a%20b", "", 400, "not the id of a player"},
		{"DELETE", "players/Nora", "", 400, "not the id of a player on this server"},
		{"DELETE", "players/u:nora", "", 400, "not the id of a player on this server"},
		{"DELETE", "players/203.0.113.7", "", 400, "not the id of a player on this server"},
		{"PUT", "bans/Nora", "", 400, "not the id of a player on this server"},
		{"PUT", "bans/p0123456789abcdef012", "", 400, "not the id of a player on this server"},
		{"DELETE", "bans/Nora", "", 400, "not the id of a player on this server"},
	} {
		contains(t, n.admin(t, bad.method, "/admin/"+bad.path, bad.body, bad.status).Get("message").Str, bad.says)
	}
	contains(t, fmt.Sprint(n.hub.Ban("p1", -1)), "negative")
	n.lists(t, "bans", "bans", "[]")
	testbed.Must(t, n.hub.Close())
	_, _, err := n.hub.Bans("")
	contains(t, fmt.Sprint(err), "restarting")
	contains(t, fmt.Sprint(n.hub.Pardon("p1")), "restarting")
}

func TestAProgramCanTellErrorsApart(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	wantKind := func(err, want error, says string) {
		t.Helper()
		for _, kind := range []error{hub.ErrNotFound, hub.ErrInvalid, hub.ErrUnavailable} {
			same(t, fmt.Sprintf("whether %q is %q", err, kind), errors.Is(err, kind), errors.Is(want, kind))
		}
		contains(t, err.Error(), says)
	}
	arrange := func(game string) error {
		_, err := n.hub.Arrange(hub.Arrangement{Game: game, Players: []hub.Seat{{ID: "u:ada", Name: "Ada"}}})
		return err
	}
	wantKind(n.hub.CloseRoom("K7QW2M"), hub.ErrNotFound, "no room K7QW2M")
	wantKind(arrange("go"), hub.ErrNotFound, "go")
	wantKind(arrange("chess"), hub.ErrInvalid, "2")
	wantKind(n.hub.Ban("Nora", 0), hub.ErrInvalid, "Nora")
	wantKind(n.hub.Erase("Nora"), hub.ErrInvalid, "Nora")
	_, _, err := n.hub.Players("nonsense")
	wantKind(err, hub.ErrInvalid, "cursor")

	testbed.Must(t, n.hub.Close())
	_, _, errRooms := n.hub.Rooms("")
	_, errBackup := n.hub.Backup()
	for _, err := range []error{errRooms, errBackup, arrange("chess"), n.hub.CloseRoom("K7QW2M"), n.hub.Pardon("192.0.2.1")} {
		wantKind(err, hub.ErrUnavailable, "restarting")
	}
}
