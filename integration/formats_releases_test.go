//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

// savedPrivate says what a fixture holds of a private match that no room has any more.
type savedPrivate struct {
	Match    string
	Rolls    []int64
	Zoe, Max string // tokens
}

func savePrivate(t *testing.T, node *testbed.Node) savedPrivate {
	t.Helper()
	tb := &table{t: t, ada: node.Hello(t, "Zoe Private"), lin: node.Hello(t, "Max")}
	tb.room = tb.ada.Create("dice", testbed.Fields{"clock": 0})
	tb.lin.Join(tb.room).WantOK()
	testbed.StartMatch(tb.ada, tb.lin)
	tb.finish(node.Site)
	saved := savedPrivate{Match: tb.ada.State().Match, Rolls: tb.rolls, Zoe: tb.ada.Token, Max: tb.lin.Token}

	tb.ada.Leave().WantOK() // and the next match takes its place in the room, which so cannot file it again
	kim := node.Hello(t, "Kim")
	kim.Join(tb.room).WantOK()
	testbed.StartMatch(kim, tb.lin)
	return saved
}

// openPrivate ends by erasing a player, whose name the old rows of both histories hold.
func openPrivate(t *testing.T, s scene, saved savedPrivate) {
	t.Helper()
	wantRecord(t, s.node.Site, saved.Match, saved.Rolls)
	for _, token := range []string{saved.Zoe, saved.Max} {
		testbed.Eventually(t, "the private match to be in its player's history", func() bool {
			return ownMatches(t, s.node, token).Get("#.[match,private]").Raw == `[["`+saved.Match+`",true]]`
		})
	}
	zoe := comeBack(t, s.node, "Zoe Private", saved.Zoe)
	public, err := s.node.Fetch(http.MethodGet, "/api/players/"+zoe.ID+"/matches")
	testbed.Must(t, err)
	wantEqual(t, "strangers see the private match", strings.Contains(public.Body, saved.Match), false)

	erase(t, s.node.Site, zoe)
	zoe.Close()
	s.storage.awaitNone(t, s.node, zoe.ID+"|Zoe Private")
	wantRecord(t, s.node.Site, saved.Match, saved.Rolls)
	wantEqual(t, "the other player's history", ownMatches(t, s.node, saved.Max).Get("0.seats.#.name").Raw, `["Deleted player","Max"]`)
}

func ownMatches(t *testing.T, node *testbed.Node, token string) gjson.Result {
	t.Helper()
	return node.With("Authorization", "Bearer "+token).JSON(t, "/api/me/matches").Get("matches")
}

// savedFirstRelease is what 11ebd02 stored. It kept no private histories, and no index of things due.
type savedFirstRelease struct {
	Saved   time.Time
	Rooms   []string // in a table of their own
	Matches savedMatches
	Private savedPrivate
	Ticking string // a match with a short clock
}

func saveFirstRelease(t *testing.T, node *testbed.Node) savedFirstRelease {
	t.Helper()
	return savedFirstRelease{
		Rooms: createRooms(t, node), Matches: saveMatches(t, node), Private: savePrivate(t, node),
		Ticking: startTable(t, node.Site, node.Site, shortClock).play(1).ada.State().Match, Saved: time.Now().UTC(),
	}
}

func openFirstRelease(t *testing.T, s scene, notes string) {
	saved := readNotes[savedFirstRelease](t, notes)
	wantTimeoutAfterAFreshClock(t, s, saved.Ticking)
	playOn(t, s.node, saved.Matches)
	openPrivate(t, s, saved.Private)
	sam := s.node.Hello(t, "Sam")
	for _, room := range saved.Rooms {
		sam.Watch(room).WantOK()
	}
}

func wantTimeoutAfterAFreshClock(t *testing.T, s scene, match string) {
	t.Helper()
	wantEqual(t, "the reason", awaitReason(t, s.node.Site, match), "timeout")
	ended := time.UnixMilli(s.node.JSON(t, "/api/matches/"+match).Get("ended").Int())
	if had := ended.Sub(s.opened); had < shortClock {
		t.Errorf("Lin had only %v to come back", had)
	}
}

func TestAFlippedBitInTheFirstReleasesDataCostsFewRooms(t *testing.T) {
	t.Parallel()
	const dir = "testdata/format-1-11ebd02"
	data, waits := copyOf(t, dir+"/data"), testbed.Waits{"clock": clockFor(t, dir+"/data.json")}
	wantFlippedBitToCostFewRooms(t, data, readNotes[savedFirstRelease](t, dir+"/data.json").Rooms, func() *testbed.Node {
		return testbed.StartHastyNode(t, waits, "--data", data)
	})
}

// savedEverything is some of each thing that a server stores.
type savedEverything struct {
	Saved     time.Time
	Matches   savedMatches
	Additions savedAdditions
	Site      savedSite
	Private   savedPrivate
	Ticking   string // a match with a short clock

	// Erased is a player who is gone, and Erasing one who asked for that just before the kill. Each lost a public match to Ida.
	Erased, Erasing savedErasure
	Ida             string // a token; she has since changed her name
	IdaID           string
	Link, UsedLink  string // Ida's
	Banned          string // the token of a player who is banned for a day
	Swiss, Open     string // tournaments: one that was played to its end, and one that has not begun
}

type savedErasure struct{ ID, Match string }

func saveEverything(t *testing.T, node *testbed.Node) savedEverything {
	t.Helper()
	saved := savedEverything{Matches: saveMatches(t, node), Additions: saveAdditions(t, node), Site: saveSite(t, node), Private: savePrivate(t, node)}
	ida := node.Hello(t, "Ida")
	saved.Ida, saved.IdaID = ida.Token, ida.ID
	loseToIda := func(loser *testbed.Client) savedErasure {
		for _, player := range []*testbed.Client{ida, loser} {
			player.Queue("rps").WantOK()
		}
		room := loser.State().Room
		ida.Await("the pairing", func(s testbed.State) bool { return s.Room == room })
		testbed.StartMatch(ida, loser)
		ida.Move(0, "paper").WantOK()
		loser.Resign().WantOK()
		match := ida.Await("the end", testbed.State.Finished).Match
		awaitJSON(t, node.Site, "/api/matches/"+match)
		ida.Leave().WantOK()
		return savedErasure{loser.ID, match}
	}
	eve, ivo := node.Hello(t, "Eve Erased"), node.Hello(t, "Ivo Erasing")
	saved.Erased, saved.Erasing = loseToIda(eve), loseToIda(ivo)
	erase(t, node.Site, eve)
	eve.Close()
	outlast(30 * time.Second) // both passes of the erasure

	saved.Swiss, saved.Open = saveTournaments(t, node, ida)
	ida.Name = "Ida Renamed"
	ida = ida.Again(node.Site)
	saved.Link, saved.UsedLink = ida.Send("link", nil).Get("code").Str, ida.Send("link", nil).Get("code").Str
	node.Dial(t).Greet(testbed.Fields{"link": saved.UsedLink})
	bob := node.Hello(t, "Bob")
	saved.Banned = bob.Token
	administer(t, node.URL, 0, "ban", bob.ID, "--hours", "24")
	saved.Ticking = startTable(t, node.Site, node.Site, shortClock).play(1).ada.State().Match
	erase(t, node.Site, ivo)
	saved.Saved = time.Now().UTC()
	return saved
}

func saveTournaments(t *testing.T, node *testbed.Node, ida *testbed.Client) (swiss, open string) {
	t.Helper()
	joe := node.Hello(t, "Joe")
	for _, code := range []*string{&open, &swiss} {
		*code = ida.Send("organize", testbed.Fields{"name": "League", "game": "dice", "format": "swiss", "rounds": 1}).Want("ok").Get("tournament").Str
		ida.Send("enter", testbed.Fields{"tournament": *code}).WantOK()
		joe.Send("enter", testbed.Fields{"tournament": *code}).WantOK()
	}
	ida.Send("begin", testbed.Fields{"tournament": swiss}).WantOK()
	room := awaitInTournament(t, node, swiss, "rounds.0.0.room")
	ida.Join(room).WantOK()
	joe.Join(room).WantOK()
	testbed.StartMatch(ida, joe)
	joe.Resign().WantOK()
	awaitInTournament(t, node, swiss, `..#(phase=="finished").phase`)
	return swiss, open
}

func openEverything(t *testing.T, s scene, notes string) {
	saved, node := readNotes[savedEverything](t, notes), s.node
	wantEqual(t, "the link's player", node.Dial(t).Greet(testbed.Fields{"link": saved.Link}).ID, saved.IdaID)
	node.Dial(t).Insist("hello", testbed.Fields{"link": saved.UsedLink}).WantError("bad_link")
	node.Dial(t).Insist("hello", testbed.Fields{"name": "Bob", "token": saved.Banned}).WantError("forbidden")
	wantEqual(t, "Ida's name", node.JSON(t, "/api/players/"+saved.IdaID).Get("name").Str, "Ida Renamed")
	wantTimeoutAfterAFreshClock(t, s, saved.Ticking)

	testbed.Eventually(t, "the webhook that waited", func() bool {
		for _, try := range s.receiver.Await("match.ended", 1) {
			if try.Get("data.[match,tag]").Raw == `["`+saved.Site.Finished+`","first leg"]` {
				return true
			}
		}
		return false
	})
	again, err := node.With("Authorization", "Bearer "+clubToken).Send(http.MethodPost, "/admin/rooms",
		`{"game":"dice","players":[{"id":"u:club/17","name":"Ada"},"bot"],"days":3,"tag":"second leg"}`)
	testbed.Must(t, err)
	wantEqual(t, "the tag's room", gjson.Get(again.Body, "room").Str, saved.Site.Running)

	s.storage.awaitNone(t, node, "Eve Erased|Ivo Erasing")
	for _, erased := range []savedErasure{saved.Erased, saved.Erasing} {
		wantEqual(t, "the status of an erased player", node.Status("/api/players/"+erased.ID), http.StatusNotFound)
		wantText(t, node.Get(t, "/api/matches/"+erased.Match), "Deleted player", "Ida")
	}
	wantEqual(t, "Ida's public matches", node.JSON(t, "/api/players/"+saved.IdaID+"/matches").Get("matches.#.match").Raw,
		fmt.Sprintf(`[%q,%q]`, saved.Erasing.Match, saved.Erased.Match))
	wantEqual(t, "the standings", node.JSON(t, "/api/leaderboard?game=rps").Get("players.#.[name,won]").Raw, `[["Ida Renamed",2]]`)

	wantEqual(t, "the Swiss", node.JSON(t, "/api/tournaments/"+saved.Swiss).Get("[phase,players.#.[name,points,rank]]").Raw, `["finished",[["Ida",1,1],["Joe",0,2]]]`)
	own := node.With("Authorization", "Bearer "+saved.Ida).JSON(t, "/api/me/tournaments")
	wantText(t, own.Get("tournaments.#.tournament").Raw, saved.Swiss, saved.Open)
	comeBack(t, node, "Ida Renamed", saved.Ida).Insist("begin", testbed.Fields{"tournament": saved.Open}).WantOK()
	awaitInTournament(t, node, saved.Open, "rounds.0.0.room")

	playOn(t, node, saved.Matches)
	openAdditions(t, node, saved.Additions)
	openSite(t, node, saved.Site)
	openPrivate(t, s, saved.Private)
}
