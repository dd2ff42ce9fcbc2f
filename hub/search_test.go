package hub_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

// finds waits until a search has this JSON at a path of its players.
func (n node) finds(t *testing.T, text, path, want string) {
	t.Helper()
	n.lists(t, "search?name="+url.QueryEscape(text), "players."+path, want)
}

func (n node) rename(t *testing.T, id, name string, status int) {
	t.Helper()
	n.admin(t, "PATCH", "/admin/players/"+id, `{"name":"`+name+`"}`, status)
}

func TestASearchFindsAllWhoHaveTakenPartUntilTheyAreErased(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		zoe, soren, talker, entrant, idle := b.Hello(t, "Zoë Weiß"), b.Hello(t, "Søren"), b.Hello(t, "Talker"), b.Hello(t, "Entrant"), b.Hello(t, "Idle")
		room := zoe.Create("dice")
		soren.Join(room).WantOK()
		resignedMatch(zoe, soren)
		talker.Watch(room).WantOK()
		talker.Chat("Hello").WantOK()
		cup := idle.Send("organize", fields{"game": "dice", "name": "Cup", "format": "knockout"}).Get("tournament").Str
		entrant.Send("enter", fields{"tournament": cup}).WantOK()
		a.finds(t, "DL", "@this", `[{"id":"`+idle.ID+`","name":"Idle","online":true,"member":false,"banned":false,"played":0}]`)
		a.finds(t, "zoe", "#.online", "[true]")

		for _, c := range []*testbed.Client{zoe, soren, talker, entrant, idle} {
			c.Close()
		}
		testbed.Must(t, a.hub.Ban(talker.ID, 0))
		_, err := a.hub.AddMembers([]string{"Mia Weiss"})
		testbed.Must(t, err)
		for text, want := range map[string]string{
			"E  WEISS": `[["Zoë Weiß",false,false,false]]`, "soren": `[["Søren",false,false,false]]`, "alk": `[["Talker",false,false,true]]`,
			"entránt": `[["Entrant",false,false,false]]`, "mía": `[["Mia Weiss",false,true,false]]`, "Idle": "[]",
		} {
			a.finds(t, text, "#.[name,online,member,banned]", want)
		}
		a.finds(t, "", "#(played>0)#|#", "2")

		testbed.Must(t, a.hub.Erase(zoe.ID))
		same(t, "who is found after the erasure", a.admin(t, "GET", "/admin/search?name=weiss", "", http.StatusOK).Get("players.#.name").Raw, `["Mia Weiss"]`)
		a.admin(t, "GET", "/admin/search?name=a&cursor=x", "", http.StatusBadRequest)
	})
}

func TestThePagesOfASearchHaveEachPlayerOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		var names []string
		for i := range 120 {
			names = append(names, fmt.Sprint("Pupil ", i))
			guest := b.Hello(t, "New")
			guest.Send("rename", fields{"name": fmt.Sprint("Pupil's friend ", i)}).WantOK()
			if i >= 10 {
				guest.Close()
			}
		}
		_, err := a.hub.AddMembers(names)
		testbed.Must(t, err)
		a.lists(t, "players", "players.#", "10")
		found, all, pages := map[string]bool{}, 0, 0
		for cursor, more := "", true; more; more = cursor != "" {
			page, next, err := a.hub.Search("pupil", cursor)
			testbed.Must(t, err)
			for _, player := range page {
				found[player.ID] = true
			}
			cursor, all, pages = next, all+len(page), pages+1
		}
		same(t, "the players, entries and pages", []int{len(found), all, pages}, []int{240, 240, 3})
	})
}

func TestTheOwnersRenameReachesAllAndTheOldNameStaysGone(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		rude, lin := b.Hello(t, "Rude Word"), b.Hello(t, "Lin")
		rude.Queue("rps").WantOK()
		lin.Queue("rps").WantOK()
		rude.Sees("game", `"rps"`)
		lin.Sees("game", `"rps"`)
		resignedMatch(rude, lin)
		a.shows(t, "/api/leaderboard?game=rps", "players.0.name", `"Rude Word"`)
		sam, kim := a.Hello(t, "Sam"), a.Hello(t, "Kim")
		cup := kim.Send("organize", fields{"game": "dice", "name": "Cup", "format": "knockout"}).Get("tournament").Str
		rude.Send("enter", fields{"tournament": cup}).WantOK()
		rude.Join(sam.Create("dice")).WantOK()
		testbed.StartMatch(sam, rude)
		rude.Send("detach", nil).WantOK()

		a.rename(t, rude.ID, " Pupil  7", http.StatusNoContent)
		rude.Gets("player", "player.name", `"Pupil 7"`)
		sam.Sees("[phase,seats.1.name]", `["playing","Pupil 7"]`)
		lin.Sees(`seats.#(id=="`+rude.ID+`").name`, `"Pupil 7"`)
		a.shows(t, "/api/leaderboard?game=rps", "players.0.name", `"Pupil 7"`)
		a.shows(t, "/api/players/"+rude.ID, "name", `"Pupil 7"`)
		contains(t, a.Get(t, "/api/tournaments/"+cup), "Pupil 7")
		a.finds(t, "rude", "#", "0")

		same(t, "the name after a hello with the old one", rude.Again(a.Site).Welcome.Get("player.name").Str, "Pupil 7")
		rude.Send("rename", fields{"name": "rüdeword"}).WantError("bad_name")
		rude.Send("rename", fields{"name": "Ada"}).WantOK()
		a.rename(t, rude.ID, "Rude Word", http.StatusNoContent)
		rude.Send("rename", fields{"name": "Rude word"}).WantOK()
	})
}

func TestTheOwnerRenamesAVisitorOrAMemberButNoStranger(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		visitor := b.Hello(t, "Rude")
		cards, err := a.hub.AddMembers([]string{"Mia"})
		testbed.Must(t, err)
		a.rename(t, visitor.ID, "mia", http.StatusBadRequest)
		a.rename(t, visitor.ID, " ", http.StatusBadRequest)
		a.rename(t, "Rude", "Ada", http.StatusBadRequest)
		a.rename(t, "p00000000000000000000", "Ada", http.StatusNotFound)
		a.rename(t, visitor.ID, "Ada", http.StatusNoContent)
		same(t, "the name after a hello with the old one", visitor.Again(a.Site).Welcome.Get("player.name").Str, "Ada")

		for _, name := range []string{"Mia B", "Mia"} {
			testbed.Must(t, a.hub.Rename(cards[0].ID, name))
			a.lists(t, "members", "members.#.name", `["`+name+`"]`)
			same(t, "the member's name", a.Dial(t).Greet(fields{"auth": cards[0].Key}).Welcome.Get("player.name").Str, name)
		}
	})
}
