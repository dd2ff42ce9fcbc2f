//go:build integration

package integration

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

const (
	rollsInAMatch = 10
	// shortClock runs out during a fault, but not between two steps of a test.
	shortClock = 6 * time.Second
)

// table is a dice match between Ada and Lin, played one step at a time. It
// fails the test if a roll that they have seen changes or goes.
type table struct {
	t        testing.TB
	room     string
	ada, lin *testbed.Client
	rolls    []int64
	earlier  int // each seat's moves in earlier matches
}

func startTable(t testing.TB, adaAt, linAt testbed.Site, clock time.Duration) *table {
	t.Helper()
	tb := &table{t: t, ada: adaAt.Hello(t, "Ada"), lin: linAt.Hello(t, "Lin")}
	tb.room = tb.ada.Create("dice", testbed.Fields{"clock": clock.Seconds()})
	tb.lin.Join(tb.room).WantOK()
	testbed.StartMatch(tb.ada, tb.lin)
	return tb
}

// rollsOf gives a view's rolls in the order that they were made.
func rollsOf(view gjson.Result) (rolls []int64) {
	for {
		roll := view.Get(fmt.Sprintf("rolls.%d.%d", len(rolls)%2, len(rolls)/2))
		if !roll.Exists() {
			return rolls
		}
		rolls = append(rolls, roll.Int())
	}
}

// next gives the player to move, and the request.
func (tb *table) next() (*testbed.Client, testbed.Fields) {
	made := len(tb.rolls)
	return []*testbed.Client{tb.ada, tb.lin}[made%2], testbed.Fields{"n": tb.earlier + made/2, "move": "roll"}
}

// begin sends the next move once, and gives a function that waits for the reply.
func (tb *table) begin() func() testbed.Reply {
	tb.t.Helper()
	mover, move := tb.next()
	return mover.Begin("move", move)
}

// play makes moves, each of which may already have been sent.
func (tb *table) play(moves int) *table {
	tb.t.Helper()
	for range moves {
		mover, move := tb.next()
		mover.Insist("move", move).Want("ok", "stale_move")
		state := mover.Await("the move to show", func(s testbed.State) bool { return len(rollsOf(s.Get("view"))) > len(tb.rolls) })
		tb.rolls = append(tb.rolls, rollsOf(state.Get("view"))[len(tb.rolls)])
		tb.wantSeenBy(tb.ada, tb.lin)
	}
	return tb
}

func (tb *table) wantSeenBy(viewers ...*testbed.Client) {
	tb.t.Helper()
	for _, viewer := range viewers {
		viewer.Await(fmt.Sprint("the rolls ", tb.rolls), func(s testbed.State) bool {
			return slices.Equal(rollsOf(s.Get("view")), tb.rolls)
		})
	}
}

// returnTo brings both players back on new connections.
func (tb *table) returnTo(site testbed.Site) *table {
	tb.t.Helper()
	tb.ada, tb.lin = tb.ada.Again(site), tb.lin.Again(site)
	tb.ada.Insist("join", testbed.Fields{"room": tb.room}).WantOK()
	tb.lin.Insist("join", testbed.Fields{"room": tb.room}).WantOK()
	tb.wantSeenBy(tb.ada, tb.lin)
	return tb
}

func (tb *table) spectator(site testbed.Site) *testbed.Client {
	tb.t.Helper()
	sam := site.Hello(tb.t, "Sam")
	sam.Insist("watch", testbed.Fields{"room": tb.room}).WantOK()
	tb.wantSeenBy(sam)
	return sam
}

// finish plays to the end, and checks the record that site gives.
func (tb *table) finish(site testbed.Site) {
	tb.t.Helper()
	tb.play(rollsInAMatch - len(tb.rolls))
	wantRecord(tb.t, site, tb.ada.Await("the end", testbed.State.Finished).Match, tb.rolls)
}

// rematch starts another match at a table that has finished.
func (tb *table) rematch() *table {
	tb.t.Helper()
	testbed.StartMatch(tb.ada, tb.lin)
	tb.rolls, tb.earlier = nil, tb.earlier+rollsInAMatch/2
	return tb
}

func wantRecord(t testing.TB, site testbed.Site, match string, rolls []int64) {
	t.Helper()
	record := site.JSON(t, "/api/matches/"+match)
	if !slices.Equal(rollsOf(record.Get("view")), rolls) || record.Get("reason").Str != "played" {
		t.Fatalf("the players saw the rolls %v, but the record is %s", rolls, record.Raw)
	}
	verify := testbed.Start(t, testbed.Binary(t), "verify", testbed.WriteTemp(t, "record.json", []byte(record.Raw)))
	wantEqual(t, "the exit code of parlor verify", verify.ExitCode(), 0)
}
