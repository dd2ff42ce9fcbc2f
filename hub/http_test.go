package hub_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func get(t *testing.T, site testbed.Site, path string) testbed.Response {
	t.Helper()
	response, err := site.Fetch(http.MethodGet, path)
	testbed.Must(t, err)
	return response
}

func TestALinkPreviewsWithItsGame(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b node) {
		ada, lin := a.Hello(t, "<script>"), a.Hello(t, "Lin")
		room := ada.Create("rps")
		lin.Join(room).WantOK()
		for _, path := range []string{"/r/" + strings.ToLower(room), "/m/" + resignedMatch(ada, lin), "/l/rps"} {
			page := get(t, b.Site, path)
			contains(t, page.Body, `<base href="../"`, `og:title" content="Rock Paper Scissors`, ada.Welcome.Get("build").Str)
			contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'self'")
		}
		board := "v/" + ada.Welcome.Get("build").Str + "/games/rps/board"
		contains(t, b.Get(t, "/r/"+room), `"modulepreload" href="`+board+`.js"`, `as="style" href="`+board+`.css"`)
		same(t, "whether a leaderboard loads the board", strings.Contains(b.Get(t, "/l/rps"), board), false)
		contains(t, b.Get(t, "/"), `<base href="./"`)
		contains(t, b.Get(t, "/r/K7QW2M"), "<title>Parlor")
		lost := get(t, b.Site, "/no/such/page")
		same(t, "the status of no page", lost.Status, 404)
		contains(t, lost.Body, `<base href="../../"`)
	})
}

func TestErrorsAreJSON(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	for path, want := range map[string]int{
		"/api/matches/abc": 404, "/api/matches/%00%ff/views": 404, "/api/nothing": 404, "/static/nothing.js": 404, "/api/players/a%2Fb/matches": 404,
		"/api/players/p1/matches?cursor=2": 400, "/api/leaderboard": 400, "/api/leaderboard?game=go": 404,
	} {
		response := get(t, n.Site, path)
		same(t, "the answer to "+path, []any{response.Status, gjson.Get(response.Body, "[code,message].#").Int()}, []any{want, int64(2)})
	}
	same(t, "an empty leaderboard", n.Get(t, "/api/leaderboard?game=dice"), `{"players":[]}`)
	same(t, "an empty history", n.Get(t, "/api/players/p1/matches"), `{"matches":[]}`)
}

func withBoard(board fstest.MapFS) *games.Game {
	return games.Define(games.Def[int, int]{ID: "mine", Title: "Mine", Board: board, New: func(games.Setup, *games.Rand) games.State[int, int] { return nil }})
}

func TestABoardIsServedAndChangesTheBuild(t *testing.T) {
	t.Parallel()
	serve := func(script string) node {
		return open(t, hub.Config{Games: []*games.Game{withBoard(fstest.MapFS{"board.js": {Data: []byte(script)}})}})
	}
	before, after := serve("// one"), serve("// two")
	same(t, "the catalog's files", before.JSON(t, "/api/games").Get("games.0.[board,style]").Raw, `["games/mine/board.js"]`)
	script := get(t, before.Site, "/games/mine/board.js")
	same(t, "the script", script.Body+script.Header.Get("Cache-Control"), "// oneno-cache")
	for n, want := range map[*node]int{&before: 304, &after: 200} {
		same(t, "the status of a cached script", n.With("If-None-Match", script.Header.Get("ETag")).Status("/games/mine/board.js"), want)
	}
	same(t, "whether the builds are the same", before.Hello(t, "A").Welcome.Get("build").Str == after.Hello(t, "A").Welcome.Get("build").Str, false)
}

func TestAFaultyConfigNamesItsField(t *testing.T) {
	t.Parallel()
	one := []*games.Game{dice.Game}
	for _, c := range []struct {
		field string
		cfg   hub.Config
	}{
		{"Games", hub.Config{}},
		{"Games", hub.Config{Games: []*games.Game{dice.Game, dice.Game}}},
		{"Games", hub.Config{Games: []*games.Game{withBoard(fstest.MapFS{})}}},
		{"FrameOrigins", hub.Config{Games: one, FrameOrigins: []string{"https://example.com; script-src *"}}},
		{"Origins", hub.Config{Games: one, Origins: []string{"https://*.example.com"}}},
		{"TrustedProxies", hub.Config{Games: one, TrustedProxies: []string{"nginx"}}},
		{"Data", hub.Config{Games: one, Data: testbed.WriteTemp(t, "a file", nil)}},
		{"Redis", hub.Config{Games: one, Redis: testbed.FreeAddr(t)}},
		{"RedisPrefix", hub.Config{Games: one, Redis: testbed.FreeAddr(t), RedisPrefix: "{a}"}},
	} {
		_, err := hub.Open(c.cfg)
		if wrong, ok := errors.AsType[*hub.ConfigError](err); !ok || wrong.Field != c.field {
			t.Errorf("want an error in %s, got %v", c.field, err)
		}
	}
}

func TestRecordsGoAfterKeep(t *testing.T) {
	t.Parallel()
	cfg := hub.Config{Data: t.TempDir()}
	n := open(t, cfg)
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	lin.Join(ada.Create("dice")).WantOK()
	path := "/api/matches/" + resignedMatch(ada, lin)
	_, err := hub.Verify(strings.NewReader("\ufeff"+n.Get(t, path)), dice.Game)
	testbed.Must(t, errors.Join(err, n.hub.Close()))

	cfg.Keep = time.Millisecond
	n = open(t, cfg)
	testbed.Eventually(t, "the record to go", func() bool { return n.Status(path) == 404 })
}

func TestMetricsCountWhatHappens(t *testing.T) {
	t.Parallel()
	registry := prometheus.NewRegistry()
	n := open(t, hub.Config{Metrics: registry})
	ada := n.Hello(t, "Ada")
	ada.Create("rps", fields{"bots": 1})
	testbed.StartMatch(ada)
	ada.Move(0, "rock").WantOK()
	match := ada.Await("the end", func(s testbed.State) bool { return s.Phase == "finished" }).Match
	ada.Send("a client's text", nil).WantError("bad_request")
	ada.Queue("dice").WantOK()
	families, err := registry.Gather()
	testbed.Must(t, err)
	got := map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			name := []string{strings.TrimPrefix(family.GetName(), "parlor_")}
			for _, label := range m.GetLabel() {
				name = append(name, label.GetValue())
			}
			got[strings.Join(name, " ")] = m.GetCounter().GetValue() + m.GetGauge().GetValue() + float64(m.GetHistogram().GetSampleCount())
		}
	}
	for name, want := range map[string]float64{
		"connections": 1, "rooms": 1, "queue_length": 1, "moves_total": 2, "move_store_seconds": 2, "move_deliver_seconds": 2,
		"errors_total bad_request": 1, "errors_total room_full": 0, "store_outages_total": 0,
		"matches_total rps played": 1, "matches_total dice timeout": 0,
	} {
		value, exported := got[name]
		same(t, name, []any{value, exported}, []any{want, true})
	}
	same(t, "the log's lines on the match", n.log.count(`"match":"`+match+`","game":"rps","reason":"played","offline":[]`), 1)
}
