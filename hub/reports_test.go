package hub_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/clues"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func report(by *testbed.Client, about string) testbed.Reply {
	return by.Send("report", fields{"player": about})
}

func (n node) reports(t *testing.T) gjson.Result {
	t.Helper()
	return n.admin(t, "GET", "/admin/reports", "", http.StatusOK).Get("reports")
}

func chatOf(report gjson.Result) (lines string) {
	for _, line := range report.Get("lines").Array() {
		lines += line.Get("from.name").Str + ": " + line.Get("text").Str + "|"
	}
	return lines
}

func TestAReportHasTheRoomsLastLinesAndARepeatChangesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, bob, sam := a.Hello(t, "Ada"), b.Hello(t, "Bob"), b.Hello(t, "Sam")
		room := ada.Create("dice", fields{"seats": 2})
		bob.Join(room).WantOK()
		sam.Watch(room).WantOK()
		testbed.StartMatch(ada, bob)
		for i := range 20 {
			bob.Chat(fmt.Sprint("line ", i)).WantOK()
		}
		sam.Chat("an aside").WantOK()
		bob.Chat("Good game!").WantOK()
		ada.Gets("chat", "text", `"Good game!"`)
		ada.Send("report", fields{"player": bob.ID, "lines": []fields{{"text": "made up"}}}).WantOK()

		first := b.reports(t).Get("0")
		same(t, "who and where", first.Get("[room,by,about]").Raw, fmt.Sprintf(`[%q,{"id":%q,"name":"Ada"},{"id":%q,"name":"Bob"}]`, room, ada.ID, bob.ID))
		same(t, "the lines", first.Get("[lines.#,lines.0.text,lines.19.text]").Raw, `[20,"line 2","Good game!"]`)
		same(t, "the aside", first.Get("lines.18").Raw, fmt.Sprintf(`{"from":{"id":%q,"name":"Sam"},"text":"an aside","aside":true}`, sam.ID))

		bob.Send("rename", fields{"name": "Angel"}).WantOK()
		bob.Chat("sorry").WantOK()
		report(ada, bob.ID).WantOK()
		same(t, "the reports after a repeat", b.reports(t).Raw, "["+first.Raw+"]")

		report(sam, bob.ID).WantOK()
		same(t, "the order", a.reports(t).Get("#.by.name").Raw, `["Sam","Ada"]`)
		same(t, "the name now", a.reports(t).Get("0.about.name").Str, "Angel")
		a.admin(t, "DELETE", "/admin/reports/"+first.Get("id").Str, "", http.StatusNoContent)
		b.admin(t, "DELETE", "/admin/reports/"+first.Get("id").Str, "", http.StatusNotFound)
		same(t, "what is left", b.reports(t).Get("#.by.name").Raw, `["Sam"]`)
		same(t, "the status with no token", a.Status("/admin/reports"), http.StatusUnauthorized)
		a.admin(t, "GET", "/admin/reports?cursor=x", "", http.StatusBadRequest)
	})
}

func TestOnlySomeoneElseWhoSatOrSpokeCanBeReported(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, bob, quiet := a.Hello(t, "Ada"), a.Hello(t, "Bob"), a.Hello(t, "Quiet")
		report(ada, bob.ID).WantError("not_in_room")
		room := ada.Create("blackjack", fields{"seats": 3, "bots": 1, "options": fields{"variant": "casino"}})
		quiet.Watch(room).WantOK()
		ada.Send("report", nil).WantError("bad_request")
		report(ada, ada.ID).WantError("bad_request")
		report(ada, ada.State().Get("seats.#(bot==true).id").Str).WantError("bad_request")
		report(ada, bob.ID).WantError("not_found")
		report(ada, quiet.ID).WantError("not_found")
		same(t, "the reports", a.reports(t).Raw, "[]")

		bob.Join(room).WantOK()
		bob.Leave().WantOK()
		late := b.Hello(t, "Late")
		late.Watch(room).WantOK()
		report(late, bob.ID).WantOK()
		same(t, "the report", a.reports(t).Get("0.[about.name,lines]").Raw, `["Bob",[]]`)
	})
}

func TestNeitherABarNorAnErasureRidsAnyoneOfAReport(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, barred, gone := a.Hello(t, "Ada"), a.Hello(t, "Barry"), a.Hello(t, "Gonzo")
		room := ada.Create("dice", fields{"seats": 2, "host": true})
		barred.Watch(room).WantOK()
		gone.Watch(room).WantOK()
		barred.Chat("rude").WantOK()
		gone.Chat("ruder").WantOK()
		ada.Chat("stop it, gonzo").WantOK()
		ada.Send("remove", fields{"player": barred.ID, "bar": true}).WantOK()
		testbed.Must(t, a.hub.Erase(gone.ID))

		late := b.Hello(t, "Late") // on a node that has heard none of it
		late.Watch(room).WantOK()
		report(late, barred.ID).WantOK()
		same(t, "the lines about Barry", chatOf(a.reports(t).Get("0")), "Barry: rude|Deleted player: …|Ada: stop it, …|")
		report(ada, gone.ID).WantOK()
		testbed.Must(t, b.hub.Erase(barred.ID))

		all := a.reports(t)
		for id, lines := range map[string]string{
			gone.ID:   "Deleted player: …|Deleted player: ruder|Ada: stop it, …|",
			barred.ID: "Deleted player: rude|Deleted player: …|Ada: stop it, …|",
		} {
			about := all.Get(fmt.Sprintf("#(about.id==%q)", id))
			same(t, "the name", about.Get("about.name").Str, "Deleted player")
			same(t, "the lines", chatOf(about), lines)
			same(t, "the mentions of the id", strings.Count(all.Raw, id), 2)
		}
	})
}

func TestAReportHasWhatThePlayerTypedInTheirMovesEvenAfterTheirErasure(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Games: []*games.Game{clues.Game}, Chat: "off", ReadsReports: true})
	players := []*testbed.Client{n.Hello(t, "Bob"), n.Hello(t, "Ada"), n.Hello(t, "Cy"), n.Hello(t, "Di")}
	bob, ada, cy := players[0], players[1], players[2]
	room := bob.Create("clues", fields{"seats": 4})
	for _, p := range players[1:] {
		p.Join(room).WantOK()
	}
	testbed.StartMatch(players...)
	bob.Move(bob.State().You.N, fields{"clue": "nitwit", "count": 1}).WantOK()
	report(bob, ada.ID).WantOK()
	testbed.Must(t, n.hub.Erase(bob.ID))
	ada.Sees("played.0.id", `"deleted0"`)
	report(ada, bob.ID).WantOK()
	report(cy, "deleted0").WantOK()

	page, _, err := n.hub.Reports("")
	testbed.Must(t, err)
	got := map[string]string{}
	for _, r := range page {
		got[r.By.Name] = fmt.Sprint(r.About.ID, r.Typed)
	}
	same(t, "the reports", got, map[string]string{"Ada": bob.ID + "[nitwit]", "Cy": bob.ID + "[nitwit]", "Deleted player": ada.ID + "[]"})
	testbed.Must(t, n.hub.DeleteReport(page[0].ID))
	same(t, "whether it is gone", errors.Is(n.hub.DeleteReport(page[0].ID), hub.ErrNotFound), true)
}

func TestOnePlayersManyReportsStopNobodyElses(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Limits: hub.Limits{PeoplePerAddress: 5}})
	ada, bob := n.Hello(t, "Ada"), n.Hello(t, "Bob")
	meet := func() { bob.Join(ada.Create("dice", fields{"seats": 2})).WantOK() }
	for range 10 {
		meet()
		report(bob, ada.ID).WantOK()
	}
	report(bob, ada.ID).WantOK() // a repeat
	meet()
	report(bob, ada.ID).WantError("rate_limited")
	report(ada, bob.ID).WantOK()
}

func TestAWelcomeOffersReportsOnlyIfSomeoneCanReadThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cfg  hub.Config
		want bool
	}{{hub.Config{}, false}, {hub.Config{AdminToken: adminToken}, true}, {hub.Config{ReadsReports: true}, true}} {
		welcome := open(t, c.cfg).Dial(t).Send("hello", fields{"name": "Ada"})
		same(t, "whether reports are offered", strings.Contains(welcome.Get("features").Raw, "reports"), c.want)
	}
}
