package hub_test

import (
	"net/http"
	"testing"
	"time"
)

func TestASeasonShowsWhoPlayedWhat(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 2, fields{"format": "swiss", "name": "=1+1"})
		c.host.Send("begin", c.at).WantOK()
		c.beat(2, 1, 1)
		hears(c.host, `#(phase=="finished")`)
		next := fields{"name": "Week 2", "game": "dice", "format": "swiss", "after": b.URL + "/t/" + c.code}
		c.players[0].Send("organize", next).WantError("bad_options")
		path := "/api/tournaments/" + c.host.Send("organize", next).Want("ok").Get("tournament").Str
		b.shows(t, path, "after", quoted(c.code))
		b.shows(t, path+"/season", "[tournaments.#.name,players.#.[name,points,played,rank,results]]", `[["=1+1","Week 2"],[["P2",1,1,1,[1,null]],["P1",0,1,2,[0,null]]]]`)
		day := time.UnixMilli(b.JSON(t, path+"/season").Get("tournaments.0.at").Int()).UTC().Format(time.DateOnly)
		contains(t, b.Get(t, path+"/season.csv"), "rank,name,points,played,'=1+1 ("+day+"),Week 2 (", "),id\n1,P2,1,1,1,,"+c.players[1].ID+"\n")

		a.admin(t, http.MethodPut, "/admin/members/"+c.players[1].ID, `{"name":"Lin"}`, http.StatusOK)
		b.shows(t, path+"/season", "players.0.name", `"Lin"`)
		same(t, "the status of an unknown code", b.Status("/api/tournaments/K7QW2M/season"), http.StatusNotFound)
		a.set(t, `{"members_only":true}`)
		for _, part := range []string{"/season", "/season.csv", "/table"} {
			same(t, "a stranger's status for "+part, a.Status(path+part), http.StatusUnauthorized)
		}
	})
}

func TestTheLobbyListsPublicTournaments(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		organize(t, a, b, 0, fields{"format": "swiss"})
		soon := organize(t, a, b, 1, fields{"format": "arena", "minutes": 30, "public": true, "starts": time.Now().Add(time.Hour).UnixMilli()})
		organize(t, a, b, 0, fields{"format": "swiss", "public": true, "game": "rps"})
		reader := b.Hello(t, "Reader")
		reader.Send("lobby", nil).WantOK()
		awaitLobby(t, reader, "tournaments.#.[game,format,entered,minutes]", `[["rps","swiss",0],["dice","arena",1,30]]`)
		a.set(t, `{"games":["dice"]}`)
		awaitLobby(t, reader, "tournaments.#.game", `["dice"]`)
		a.admin(t, http.MethodPut, "/admin/bans/"+soon.host.ID, "", http.StatusNoContent)
		awaitLobby(t, reader, "tournaments", `[]`)
	})
}

func TestTheHostOrTheOwnerDeletesATournament(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 2, fields{"format": "swiss"})
		c.host.Send("begin", c.at).WantOK()
		winner, loser := c.come(1, 1), c.come(2, 1)
		same(t, "a stranger's status", a.fetch(t, http.MethodDelete, c.path).Status, http.StatusUnauthorized)
		same(t, "an entrant's status", a.as(loser).fetch(t, http.MethodDelete, c.path).Status, http.StatusForbidden)
		same(t, "the host's status", a.as(c.host).fetch(t, http.MethodDelete, c.path).Status, http.StatusNoContent)
		same(t, "the status afterwards", b.Status(c.path), http.StatusNotFound)
		same(t, "what a follower is told", loser.Next("error").Get("code").Str, "not_found")
		b.as(loser).shows(t, "/api/me/tournaments", "tournaments", "[]")
		b.shows(t, "/api/matches/"+resignedMatch(winner, loser), "reason", `"resigned"`)

		other := organize(t, a, b, 0, fields{"format": "swiss"})
		b.admin(t, http.MethodDelete, other.path, "", http.StatusNoContent)
		for _, path := range []string{other.path, "/api/tournaments/x"} {
			a.admin(t, http.MethodDelete, path, "", http.StatusNotFound)
		}
	})
}

func TestATournamentsTableIsReadInSlices(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		c := organize(t, a, b, 3, fields{"format": "swiss"})
		for query, want := range map[string]string{"": `["P1","P2","P3"]`, "?from=1&limit=1": `["P2"]`, "?from=7": `[]`} {
			b.shows(t, c.path+"/table"+query, "[name,entered,players.#.name]", `["Friday cup",3,`+want+`]`)
		}
		for _, query := range []string{"?from=-1", "?from=x", "?limit=0", "?limit=101"} {
			same(t, "the status of "+query, b.Status(c.path+"/table"+query), http.StatusBadRequest)
		}
	})
}
