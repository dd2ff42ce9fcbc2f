//go:build integration

package integration

import (
	"bytes"
	"compress/bzip2"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

// cappedNode has as much memory as a small machine. It is built without the race detector, which needs far more.
func cappedNode(t *testing.T, flags ...string) *testbed.Node {
	t.Helper()
	return testbed.StartNodeAs(t, []string{"prlimit", fmt.Sprint("--data=", memoryCap), testbed.PlainBinary(t)}, flags...)
}

func wantCheap(t *testing.T, node *testbed.Node, what string, most time.Duration, work func()) {
	t.Helper()
	before := cpuTime(t, node)
	work()
	spent := cpuTime(t, node) - before
	t.Logf("%s took %v of CPU", what, spent)
	if spent > most {
		t.Errorf("%s should take at most %v", what, most)
	}
}

func TestALongNameCostsLittle(t *testing.T) {
	t.Parallel()
	node := cappedNode(t)
	page := node.With("Origin", node.URL).With("Authorization", "Bearer "+node.Hello(t, "Ada").Token)
	wantCheap(t, node, "20 names of 30,000 blanks", time.Second, func() {
		for range 20 {
			response, err := page.Fetch(http.MethodPut, "/api/me/device/player?name="+strings.Repeat("+", 30_000)+"Ada")
			testbed.Must(t, err)
			wantEqual(t, "whether the cookie has the name", strings.Contains(response.Header.Get("Set-Cookie"), "name=Ada&"), true)
		}
	})
}

func TestBarsOfStrangersAreNotStored(t *testing.T) {
	t.Parallel()
	node := cappedNode(t)
	host := node.Hello(t, "Host")
	code := host.Send("organize", testbed.Fields{"name": "Open", "format": "swiss", "game": "dice"}).Want("ok").Get("tournament").Str
	room := host.Create("dice", testbed.Fields{"host": true})
	seqs := func() string {
		sam := node.Hello(t, "Sam")
		sam.Watch(room).WantOK()
		return fmt.Sprint(sam.State().Seq, " ", node.JSON(t, "/api/tournaments/"+code).Get("seq").Int())
	}
	before := seqs()
	for i := range 1100 {
		stranger := fmt.Sprintf("u:%04d%s", i, strings.Repeat("😀", 251))
		host.Send("withdraw", testbed.Fields{"tournament": code, "player": stranger}).WantOK()
		host.Send("remove", testbed.Fields{"player": stranger, "bar": true}).WantOK()
	}
	wantEqual(t, "the entries of the room and the tournament", seqs(), before)
}

// Each directory has 25 rooms, or tournaments, with 1,000 bars of 6 kB each.
func TestDataFullOfJunkBarsOpens(t *testing.T) {
	t.Parallel()
	for fixture, request := range map[string]string{"remove": "watch", "withdraw": "follow"} {
		archive, err := os.ReadFile("testdata/junk-bars/" + fixture + ".tar.bz2")
		testbed.Must(t, err)
		codes, err := os.ReadFile("testdata/junk-bars/" + fixture + ".codes")
		testbed.Must(t, err)
		dir := t.TempDir()
		unpack := exec.Command("tar", "-x", "-C", dir)
		unpack.Stdin = bzip2.NewReader(bytes.NewReader(archive))
		testbed.Must(t, unpack.Run())

		node := cappedNode(t, "--data", dir)
		for code := range strings.FieldsSeq(string(codes)) {
			node.Hello(t, "Sam").Send(request, testbed.Fields{"room": code, "tournament": code}).WantOK()
		}
		t.Logf("%s: at most %.0f MB", fixture, peakMegabytes(t, node))
		node.Stop()
	}
}

// longChessGame gives up to 3,000 plies, after which the game goes on.
func longChessGame(t testing.TB, plies int) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/long-chess-game.txt")
	testbed.Must(t, err)
	return strings.Fields(string(text))[:plies]
}

// playLongChess plays so many plies, takes back and repeats the last ones, and gives the match's path in the API.
func playLongChess(t testing.TB, node *testbed.Node, plies, takebacks int) string {
	t.Helper()
	players := []*testbed.Client{node.Hello(t, "Ada"), node.Hello(t, "Lin")}
	players[1].Join(players[0].Create("chess", testbed.Fields{"clock": 0})).WantOK()
	testbed.StartMatch(players...)
	counts := []int{0, 0}
	for ply, move := range longChessGame(t, plies) {
		seat := ply % 2
		players[seat].Move(counts[seat], move).WantOK()
		counts[seat]++
		if ply < plies-takebacks {
			continue
		}
		for _, asker := range []int{seat, 1 - seat} {
			players[asker].Send("offer", testbed.Fields{"kind": "undo", "n": counts[asker]}).WantOK()
		}
		raised := slices.Max(counts) + 1
		counts = []int{raised, raised}
		players[seat].Move(counts[seat], move).WantOK()
		counts[seat]++
	}
	players[0].Resign().WantOK()
	return "/api/matches/" + players[0].Await("the end", testbed.State.Finished).Match
}

func TestACrowdSharesTheReplayOfALongGame(t *testing.T) {
	t.Parallel()
	node := cappedNode(t)
	match := playLongChess(t, node, 700, 100)
	views := node.JSON(t, match+"/views").Get("views").Array()
	wantEqual(t, "the views", len(views), len(node.JSON(t, match).Get("moves").Array())+1)
	wantEqual(t, "the last view", views[len(views)-1].Raw, node.JSON(t, match).Get("view").Raw)
	plain := node.With("Accept-Encoding", "identity").Get(t, match+"/views")
	wantEqual(t, "whether a client without gzip gets the same", plain == node.Get(t, match+"/views"), true)

	// One replay takes about a tenth of a second.
	wantCheap(t, node, "1,000 readers", 5*time.Second, func() {
		var readers sync.WaitGroup
		for i := range 1000 {
			readers.Go(func() {
				path := match + []string{"/views", "/export"}[i%2]
				if status := node.With("Accept-Encoding", "gzip").Status(path); status != http.StatusOK {
					t.Errorf("%s gives %d", path, status)
				}
			})
		}
		startTable(t, node.Site, node.Site, 0).finish(node.Site)
		readers.Wait()
	})
}
