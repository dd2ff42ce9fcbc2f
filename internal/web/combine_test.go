package web

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/parlor/parlor/internal/shell"
)

func TestEveryStyleSheetIsCombined(t *testing.T) {
	combined, err := combinedShell()
	if err != nil {
		t.Fatal(err)
	}
	sheets, _ := fs.Glob(shell.Files, "css/*.css")
	sources := string(combined["/static/css/main.css.map"].plain)
	for _, sheet := range sheets {
		if sheet != "css/main.css" && !strings.Contains(sources, sheet+`"`) {
			t.Errorf("css/main.css does not import %s", sheet)
		}
	}
}

// Any other module of the shell would be loaded a second time, with a store of its own.
func TestTheTournamentPageTakesTheShellFromMain(t *testing.T) {
	combined, err := combinedTournament()
	if err != nil {
		t.Fatal(err)
	}
	imports := regexp.MustCompile(`"\./\.\./([^"]+)"`).FindAllSubmatch(combined["/static/tournament/page.js"].plain, -1)
	if len(imports) == 0 {
		t.Error("it imports nothing")
	}
	for _, found := range imports {
		if name := string(found[1]); name != "main.js" && !slices.Contains(keptApart, name) {
			t.Errorf("it imports %s", name)
		}
	}
}

func TestAMissingImportIsNamed(t *testing.T) {
	_, err := combine(fstest.MapFS{"main.js": {Data: []byte(`import "./lost.js"`)}}, "static", "main.js")
	if err == nil || !strings.Contains(err.Error(), "lost.js") {
		t.Errorf("the error is %v", err)
	}
}

func TestABoardTakesInOnlyItsOwnFolder(t *testing.T) {
	board := fstest.MapFS{
		"board.js":     {Data: []byte(`import "./parts/own.js"`)},
		"parts/own.js": {Data: []byte(`import "../../../static/lib/hooks.js"; import "/site.js"; alert("own")`)},
	}
	combined, err := combine(board, "games/mine", "board.js")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`../../static/lib/hooks.js"`, `"/site.js"`, `alert("own")`} {
		if got := string(combined["/games/mine/board.js"].plain); !strings.Contains(got, want) || strings.Contains(got, "../../../") {
			t.Errorf("want %s in %s", want, got)
		}
	}
	board["parts/own.js"].Data = []byte(`alert(import.meta.url)`)
	if _, err := combine(board, "games/mine", "board.js"); err == nil {
		t.Error("a module that asks for its own address was moved")
	}
}

func BenchmarkCombine(b *testing.B) {
	for b.Loop() {
		if _, err := combine(shell.Files, "static", "main.js", "css/main.css"); err != nil {
			b.Fatal(err)
		}
	}
}
