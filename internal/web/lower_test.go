package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
)

func gameWithBoard(id string, board fs.FS) *games.Game {
	return games.Define(games.Def[int, int]{ID: id, Title: id, Board: board, New: func(games.Setup, *games.Rand) games.State[int, int] { return nil }})
}

func newSite(t *testing.T, cfg Config) *Site {
	t.Helper()
	site, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// fetchBoth gives what is sent at a file's plain address and at its versioned one.
func fetchBoth(t *testing.T, site *Site, name string) []string {
	t.Helper()
	plain, versioned := httptest.NewRecorder(), httptest.NewRecorder()
	if !site.ServeAsset(plain, httptest.NewRequest(http.MethodGet, name, nil)) ||
		!site.ServeVersioned(versioned, httptest.NewRequest(http.MethodGet, "/v/"+site.Build+name, nil)) {
		t.Fatalf("%s is not served", name)
	}
	return []string{plain.Body.String(), versioned.Body.String()}
}

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	// nestedRule finds a block that opens inside a style rule.
	nestedRule = regexp.MustCompile(`(^|[{};])\s*[^@{};\s][^{};]*\{[^{}]*\{`)
	// Firefox before 128 and Safari before 17.4 drop a content that has a text for screen readers.
	spokenContent  = regexp.MustCompile(`content:[^;{}]*/ ?""`)
	guardedContent = regexp.MustCompile(`@supports ?\(content: ?"" ?/ ?""\) ?\{[^}]*`)
)

func TestEveryStyleSheetThatWeShipSuitsTheOldestBrowsers(t *testing.T) {
	sheets, _ := filepath.Glob("../../*/*/board.css")
	if len(sheets) < 9 {
		t.Fatalf("the boards are only %v", sheets)
	}
	cfg := Config{Disk: &Disk{}} // which adds static/dev
	for _, sheet := range sheets {
		dir := filepath.Dir(sheet)
		cfg.Games = append(cfg.Games, gameWithBoard(strings.ReplaceAll(filepath.Base(dir), "-", ""), os.DirFS(dir)))
	}
	site := newSite(t, cfg)
	for name := range site.assets {
		if path.Ext(name) != ".css" {
			continue
		}
		for _, sheet := range fetchBoth(t, site, name) {
			sheet = cssComment.ReplaceAllString(sheet, "")
			if found := nestedRule.FindString(sheet); found != "" {
				t.Errorf("%s has a nested rule: %s", name, found)
			}
			if found := spokenContent.FindString(guardedContent.ReplaceAllString(sheet, "")); found != "" {
				t.Errorf("%s has, outside @supports: %s", name, found)
			}
		}
	}
}

func TestAnyBoardIsRewrittenForTheOldestBrowsers(t *testing.T) {
	const nested, newScript = ".mine { & p { color: red } }", "using file = open(); export default file;"
	board := fstest.MapFS{
		"board.css": {Data: []byte(nested)}, "more/parts.css": {Data: []byte(nested)},
		"board.js": {Data: []byte(newScript)}, "part.mjs": {Data: []byte(newScript)},
		"plain.js": {Data: []byte("// as written\nalert( 1 )")},
	}
	list := []*games.Game{gameWithBoard("mine", board)}
	root := t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "mine"), board); err != nil {
		t.Fatal(err)
	}
	disk, err := FindBoards(root, list, zerolog.Nop())
	if err != nil || len(disk.boards) != 1 {
		t.Fatalf("the board was not found on disk: %v", err)
	}
	for _, site := range []*Site{newSite(t, Config{Games: list}), newSite(t, Config{Games: list, Disk: disk})} {
		for name, want := range map[string]string{
			"board.css": ".mine p", "more/parts.css": ".mine p", "board.js": "Symbol.", "part.mjs": "Symbol.", "plain.js": "// as written\nalert( 1 )",
		} {
			for _, sent := range fetchBoth(t, site, "/games/mine/"+name) {
				if !strings.Contains(sent, want) || strings.Contains(sent, "& p") || strings.Contains(sent, "using file") {
					t.Errorf("want %q, and no newer syntax, in %s: %s", want, name, sent)
				}
			}
		}
	}
}

func TestAFaultyBoardIsLoggedAndSentAsWritten(t *testing.T) {
	for script, want := range map[string]string{"alert(}": "board.js:1:6", `import "./lost.js"`: "lost.js", "alert(import.meta.url)": ""} {
		var log strings.Builder
		game := gameWithBoard("mine", fstest.MapFS{"board.js": {Data: []byte(script)}})
		for _, sent := range fetchBoth(t, newSite(t, Config{Games: []*games.Game{game}, Log: zerolog.New(&log)}), "/games/mine/board.js") {
			if sent != script {
				t.Errorf("%s was sent as %s", script, sent)
			}
		}
		if !strings.Contains(log.String(), want) || want == "" && log.Len() > 0 {
			t.Errorf("for %s, want %q in the log: %s", script, want, &log)
		}
	}
}
