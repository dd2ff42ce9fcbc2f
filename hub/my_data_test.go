package hub_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const myData = "/api/me/export"

func TestAPlayersFileHasAllThatIsKeptOfThem(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		cup := organize(t, a, b, 2, fields{"format": "swiss"})
		ada, lin := cup.players[0], cup.players[1]
		cup.host.Send("enter", cup.at).WantOK()
		rated := ratedGame(ada, lin)
		lin.Join(ada.Create("dice")).WantOK()
		private := resignedMatch(lin, ada)
		room := ada.Create("chess", fields{"days": 3})
		lin.Join(room).WantOK()
		ada.Chat("see you tomorrow").WantOK()
		lin.Chat("not in her file").WantOK()

		own := b.as(ada)
		own.shows(t, myData, "matches.#.match", `["`+rated+`","`+private+`"]`)
		own.shows(t, myData, "rating_history.#.match", `["`+rated+`"]`)
		file := own.fetch(t, "GET", myData)
		same(t, "whether it is JSON", gjson.Valid(file.Body), true)
		contains(t, file.Header.Get("Content-Disposition"), "attachment")
		for path, want := range map[string]string{
			"id": ada.ID, "name": "P1", "standings.chess.won": "1", "ratings.chess.played": "1",
			"matches.1.private": "true", "matches.1.record": a.Get(t, "/api/matches/"+private),
			`places.#(room=="` + room + `").with.0.name`: "P2", "chat.#.text": `["see you tomorrow"]`, "tournaments.#.tournament": `["` + cup.code + `"]`,
		} {
			same(t, path, gjson.Get(file.Body, path).String(), want)
		}
		same(t, "whether it has a token", strings.Contains(file.Body, ada.Token), false)
		b.as(cup.host).shows(t, myData, "tournaments.#", "1")

		same(t, "the status of an erasure", own.fetch(t, "DELETE", "/api/me").Status, http.StatusNoContent)
		own.shows(t, myData, "[name,standings,ratings,rating_history,matches,places,chat,tournaments]", `["",{},{},[],[],[],[],[]]`)
		testbed.Must(t, a.hub.Ban(ada.ID, 0))
		own.shows(t, myData, "ban", "{}")
		same(t, "the status for a stranger", a.Status(myData), http.StatusUnauthorized)
	})
}

func TestDownloadsOfAPlayersFileAreLimited(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{PeoplePerAddress: 1}})
	own := n.as(n.Hello(t, "Ada"))
	for range 5 {
		own.Get(t, myData)
	}
	same(t, "the status of one too many", own.Status(myData), http.StatusTooManyRequests)
}
