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
