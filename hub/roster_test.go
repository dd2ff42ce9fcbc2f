package hub_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/parlor/parlor/hub"
)

func TestAListIsReadAndNotSaved(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{AdminToken: adminToken})
	n.admin(t, "POST", "/admin/members", `{"names":["ADA  lovelace"]}`, http.StatusOK)
	const list = "Last;First\nLovelace;Ada\nHill;Bob\nhill;bob"

	read := n.admin(t, "POST", "/admin/lists", list, http.StatusOK)
	same(t, "the names", read.Get("names.#.name").Raw, `["Ada Lovelace","Bob Hill","bob hill"]`)
	same(t, "the lines of members", read.Get("names.#(member==true)#.line").Raw, "[2]")
	same(t, "the folded namesake", read.Get("names.1.folded").Str, read.Get("names.2.folded").Str)
	same(t, "the members", n.admin(t, "GET", "/admin/members", "", http.StatusOK).Get("members.#").Raw, "1")

	read = n.admin(t, "POST", "/admin/lists?heading=false&columns=2", list, http.StatusOK)
	same(t, "the second column", read.Get("names.#.name").Raw, `["First","Ada","Bob","bob"]`)

	for query, cause := range map[string]string{"heading=maybe": "true or false", "columns=B": "such as 2,1", "columns=0": "no column 0"} {
		contains(t, n.admin(t, "POST", "/admin/lists?"+query, list, http.StatusBadRequest).Raw, cause)
	}
	contains(t, n.admin(t, "POST", "/admin/lists", strings.Repeat("Ada\n", 2001), http.StatusBadRequest).Raw, "2001 names")
}

func TestAListOffersTheResultsOfGuestsWithItsNames(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		zoe, mia := b.Hello(t, "zoe"), b.Hello(t, "Mia Weiß")
		b.Hello(t, "Idle").Send("rename", fields{"name": "Zoë Hill"}).WantOK()
		mia.Join(zoe.Create("dice")).WantOK()
		resignedMatch(zoe, mia)
		a.finds(t, "", "#(played>0)#|#", "2")
		offers := func() string {
			return a.admin(t, "POST", "/admin/lists", "Zoë Hill\nMia Weiss\nMia Ruiz", http.StatusOK).Get("names.#.guests.#.id").Raw
		}
		same(t, "the guests", offers(), `[["`+zoe.ID+`"],["`+mia.ID+`"]]`)

		a.admin(t, "PUT", "/admin/members/"+mia.ID, `{"name":"Mia Weiss"}`, http.StatusOK)
		same(t, "the guests once Mia is a member", offers(), `[["`+zoe.ID+`"]]`)
	})
}
