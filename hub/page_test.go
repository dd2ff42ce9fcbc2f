package hub_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

var fileInPage = regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="(v/[^"]+)"`)

// filesOfPage gives the paths of the files that the page names.
func filesOfPage(t *testing.T, n node) (paths []string) {
	t.Helper()
	for _, found := range fileInPage.FindAllStringSubmatch(n.Get(t, "/"), -1) {
		paths = append(paths, "/"+found[1])
	}
	return paths
}

func TestOnlyTheFilesOfANodesOwnBuildAreCachedForEver(t *testing.T) {
	t.Parallel()
	serve := func(script string) node {
		return open(t, hub.Config{Games: []*games.Game{withBoard(fstest.MapFS{"board.js": {Data: []byte(script)}})}})
	}
	own, other := serve("// one"), serve("// two")
	build := "/v/" + own.Hello(t, "Ada").Welcome.Get("build").Str
	files := append(filesOfPage(t, own), build+"/games/mine/board.js", build+"/static/main.js.map")
	same(t, "the number of files", len(files), 11)
	for _, path := range files {
		for n, want := range map[*node]string{&own: "public, max-age=31536000, immutable", &other: "no-store"} {
			file := get(t, n.Site, path)
			same(t, "the answer to "+path, []any{file.Status, file.Header.Get("Cache-Control")}, []any{200, want})
		}
	}
	for _, path := range []string{"/v", build, build + "/static/nothing.js", build + "/api/games"} {
		file := get(t, own.Site, path)
		same(t, "the answer to "+path, []any{file.Status, file.Header.Get("Cache-Control")}, []any{404, "no-cache"})
	}
	contains(t, own.Get(t, "/static/main.js"), `from "./app/html.js"`)
	same(t, "whether the combined script imports ours", strings.Contains(own.Get(t, build+"/static/main.js"), "./app/"), false)
}

func TestABrowserThatIsRefusedThePageGetsALineAndAsksAgain(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	testbed.Must(t, n.hub.Close())
	browser := n.With("Accept", "text/html,*/*")
	page := get(t, browser, "/r/K7QW2M")
	same(t, "the status and the wait", []any{page.Status, page.Header.Get("Refresh")}, []any{503, "5"})
	contains(t, page.Body, "<h1>Parlor is busy", "the server is restarting")
	contains(t, get(t, browser, "/api/games").Body+get(t, n.Site, "/").Body, `moment"}{"code":"unavailable"`)
}

func TestSearchEnginesAreAskedToListOnlyTheFrontPage(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	for _, path := range []string{"/p/u:ada", "/m/abc", "/r/K7QW2M", "/t/K7QW2M", "/l/chess", "/api/lobby", "/api/players/u:ada/matches"} {
		same(t, "the header of "+path, get(t, n.Site, path).Header.Get("X-Robots-Tag"), "noindex")
	}
	same(t, "the header of the front page", get(t, n.Site, "/").Header.Get("X-Robots-Tag"), "")
}
