package hub_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// contest is a tournament of dice, with its players spread over two nodes.
type contest struct {
	t       *testing.T
	host    *testbed.Client
	players []*testbed.Client
	at      fields
	path    string
}

func organize(t *testing.T, a, b node, players int, more fields) *contest {
	t.Helper()
	c := &contest{t: t, host: a.Hello(t, "Host")}
	asked := fields{"name": " Friday  cup ", "game": "dice"}
	for name, value := range more {
		asked[name] = value
	}
	code := c.host.Send("organize", asked).Want("ok").Get("tournament").Str
	c.at, c.path = fields{"tournament": code}, "/api/tournaments/"+code
	for i := range players {
		c.players = append(c.players, []node{a, b}[i%2].Hello(t, fmt.Sprint("P", i+1)))
		c.players[i].Send("enter", c.at).WantOK()
	}
	return c
}

// hears waits for a tournament message that has this gjson query.
func hears(follower *testbed.Client, query string) gjson.Result {
	for {
		if found := gjson.Get("["+follower.Next("tournament").Raw+"]", query); found.Exists() {
			return found
		}
	}
}

// come takes a player to their room of this round.
func (c *contest) come(player, round int) *testbed.Client {
	c.t.Helper()
	client := c.players[player-1]
	room := hears(client, fmt.Sprintf(`#(round==%d)#|#(room!="").room`, round)).Str
	client.Join(room).WantOK()
	client.Await("the room", func(s testbed.State) bool { return s.Room == room })
	return client
}

func (c *contest) beat(winner, loser, round int) string {
	c.t.Helper()
	return resignedMatch(c.come(winner, round), c.come(loser, round))
}

func TestAKnockoutIsPlayedToAWinner(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 5, fields{"format": "knockout"})
		c.players[0].Send("begin", c.at).WantError("forbidden")
		c.host.Send("begin", c.at).WantOK()
		b.Hello(t, "Late").Send("enter", c.at).WantError("wrong_phase")

		match := c.beat(5, 4, 1)
		c.players[4].Ready().WantError("wrong_phase")
		c.players[4].Send("fill", nil).WantError("forbidden")
		c.beat(1, 5, 2)
		c.come(3, 2)
		c.host.Send("withdraw", fields{"tournament": c.at["tournament"], "player": c.players[1].ID}).WantOK()
		c.beat(3, 1, 3)

		hears(c.host, `#(phase=="finished")`)
		b.shows(t, c.path, "[name,phase,round,players.#.[name,rank,points]]", `["Friday cup","finished",3,[["P3",1,3],["P1",2,2],["P2",3,1],["P5",3,1],["P4",5,0]]]`)
		b.shows(t, c.path, "rounds.0.#.[results,matches]", `[[["won"],[]],[["won","lost"],["`+match+`"]],[["won"],[]],[["won"],[]]]`)
		contains(t, a.Get(t, c.path+"/standings.csv"), "rank,name,points,won,lost,draw\n1,P3,3,3,0,0\n")
		b.as(c.players[3]).shows(t, "/api/me/matches", "matches.#.match", `["`+match+`"]`)
		b.as(c.players[3]).shows(t, "/api/me/tournaments", "tournaments.#.[phase,you.rank,you.out]", `[["finished",5,true]]`)

		same(t, "the status", a.as(c.players[2]).fetch(t, http.MethodDelete, "/api/me").Status, http.StatusNoContent)
		b.shows(t, c.path, "players.0.name", `"Deleted player"`)
	})
}

func TestWhoeverDoesNotComeLoses(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 4, fields{"format": "swiss", "rounds": 1, "wait": 5})
		c.host.Send("begin", c.at).WantOK()
		c.come(1, 1).Ready().WantOK()
		b.Hello(t, "Kim").Join(c.players[0].State().Room).WantError("room_full")
		same(t, "why the room ended", c.players[0].Next("left").Get("reason").Str, "no_show")
		b.shows(t, c.path, "[phase,rounds.0.#.results]", `["finished",[["won","lost"],["lost","lost"]]]`)
	})
}
