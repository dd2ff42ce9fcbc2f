package hub_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestDevReadsABoardFromItsFolderAndNoticesAChange(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(root, name)
		testbed.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		testbed.Must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	write("a-copy/board.js", "// as built")
	write("own/board.js", "// edited since")
	write("own/rules.go", `ID:    "mine",`)
	write("own/.hidden/a.js", "")
	mine := withBoard(fstest.MapFS{"board.js": {Data: []byte("// as built")}})
	n := open(t, hub.Config{Dev: root, Games: []*games.Game{mine, dice.Game}})
	folder := "/v/" + n.Hello(t, "Ada").Welcome.Get("build").Str + "/games/mine/"
	edition := func() string { return n.JSON(t, "/api/dev").Get("edition").Str }

	first, script := edition(), get(t, n.Site, folder+"board.js")
	same(t, "the board", []string{script.Body, script.Header.Get("Cache-Control")}, []string{"// edited since", "no-store"})
	contains(t, n.Get(t, "/"), `<meta name="dev" content="`+first+`">`)
	contains(t, n.Get(t, "/games/dice/board.js"), "export default")
	for _, name := range []string{"rules.go", ".hidden/a.js", "new.js"} {
		same(t, "the status of "+name, n.Status(folder+name), 404)
	}
	same(t, "the edition before any change", edition(), first)

	write("own/new.js", "// new")
	same(t, "whether the edition has stayed", edition() == first, false)
	same(t, "the new file", n.Get(t, "/games/mine/new.js"), "// new")
	same(t, "the warnings", n.log.count("add it to the go:embed line"), 1)

	texts := strings.TrimSuffix(folder, "games/mine/") + "static/lang/de.json"
	contains(t, n.Get(t, texts), "Würfeln")
	before := edition()
	write("own/lang/de.json", `{"Mine": "Meins"}`)
	same(t, "whether the edition has stayed after a new text", edition() == before, false)
	same(t, "the new text", n.JSON(t, texts).Get("games.mine.Mine").Str, "Meins")
	same(t, "how long the texts are kept", get(t, n.Site, texts).Header.Get("Cache-Control"), "no-store")
}

func TestDevFindsEveryShippedBoardInTheCheckout(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Dev: ".."})
	for _, id := range []string{"dice", "rps", "blackjack", "chess"} {
		same(t, "the lines on "+id, n.log.count(`"game":"`+id+`","folder":"../games/`+id+`"`), 1)
	}
}

func TestDevSaysIfItHasNoBoardToRead(t *testing.T) {
	t.Parallel()
	same(t, "the warnings", open(t, hub.Config{Dev: t.TempDir()}).log.count("no game's board.js"), 1)
	_, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), Dev: "nowhere"})
	contains(t, err.Error(), "Config.Dev", "nowhere")
}

func TestDevAnswersOnlyItsOwnMachine(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{Dev: t.TempDir()})
	for _, c := range []struct {
		from, host, forwardedFor string
		want                     int
	}{
		{"127.0.0.1:9", "localhost:8080", "", 200},
		{"[::1]:9", "[::1]:8080", "", 200},
		{"127.0.0.1:9", "Game.Localhost", "", 200},
		{"192.0.2.1:9", "localhost", "", 403},
		{"127.0.0.1:9", "example.com", "", 403},
		{"127.0.0.1:9", "notlocalhost", "", 403},
		{"127.0.0.1:9", "localhost", "192.0.2.1", 403},
	} {
		r, w := httptest.NewRequestWithContext(t.Context(), "GET", "/api/dev", nil), httptest.NewRecorder()
		r.RemoteAddr, r.Host = c.from, c.host
		r.Header.Set("X-Forwarded-For", c.forwardedFor)
		if n.hub.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v gets %d", c, w.Code)
		}
	}
}

func TestOnlyDevTellsOfAPanic(t *testing.T) {
	t.Parallel()
	breakRoom := func(dev string) (n node, news string) {
		n = open(t, hub.Config{Dev: dev, Games: []*games.Game{withBoard(fstest.MapFS{"board.js": {}})}})
		ada := n.Hello(t, "Ada")
		room := ada.Create("mine", fields{"bots": 1})
		ada.Ready().WantError("room_not_found") // its New gives nil
		return n, "/api/dev?room=" + room
	}
	n, news := breakRoom(t.TempDir())
	contains(t, n.Get(t, news), "nil pointer dereference", "engine.(*Game).Start")
	lacks(t, n.Get(t, "/api/dev?room=K7QW2M"), "breakage")
	n.Get(t, "/static/dev/tools.js")

	n, news = breakRoom("")
	for _, path := range []string{news, "/static/dev/tools.js", "/v/any/static/dev/tools.js"} {
		same(t, "the status of "+path, n.Status(path), 404)
	}
	lacks(t, n.Get(t, "/"), `name="dev"`)
}
