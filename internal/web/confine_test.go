package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/games"
)

const inMine = `:where([data-board="mine"] *)`

func TestABoardsRulesAreHeldToItsBoard(t *testing.T) {
	// § stands for the condition.
	for source, want := range map[string]string{
		`.side, p > b { top: 0 }`: `.side§,p>b§{top:0}`,
		`* { top: 0 }`:            `*§{top:0}`,
		`.a { top: 0; & .b { top: 1px } body & { top: 2px } }`:    `.a§{top:0}.a .b§{top:1px}body .a§{top:2px}`,
		`.a:hover::before, .b:after, .c ::marker { top: 0 }`:      `.a:hover§::before,.b§:after,.c §::marker{top:0}`,
		`:is(.a, .b):not(.c) { top: 0 }`:                          `:is(.a,.b):not(.c)§{top:0}`,
		`.a:has(> .b, .c) .d { top: 0 }`:                          `.a:has(>.b§,.c§) .d§{top:0}`,
		`[title="a,{::b"], .x\:before { content: "}" }`:           `[title="a,{::b"]§,.x\:before§{content:"}"}`,
		`:root { --mine: red } body { margin: 9em }`:              `[data-board="mine"]{--mine: red }[data-board="mine"]{margin:9em}`,
		`@media (width > 1px) { @layer x { p { top: 0 } } }`:      `@media(width>1px){@layer x{p§{top:0}}}`,
		`@import "more.css"; /*! { */ p { top: 0 }`:               `@import"more.css";p§{top:0}`,
		`@keyframes spin { from { top: 0 } } p { top: 0 }`:        `@keyframes spin{from{top:0}}p§{top:0}`,
		`@font-face { src: url(a.woff2) } p { --x: { a: b } }`:    `@font-face{src:url(a.woff2)}p§{--x: { a: b } }`,
		`p { background: url("data:a;b,{'") } b { top: 0 }`:       `p§{background:url(data:a;b,{\')}b§{top:0}`,
		`p { top: 0 } b { color: red; /* the brace is missing */`: `p§{top:0}b§{color:red}`,
	} {
		sent := strings.TrimSpace(string(confine("games/mine/board.css", []byte(source))))
		if got := strings.ReplaceAll(sent, inMine, "§"); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestThePageIsSentABoardsSheetsConfined(t *testing.T) {
	sheet := &fstest.MapFile{Data: []byte("p { color: red }")}
	board := fstest.MapFS{"board.js": {}, "board.css": sheet, "more/parts.css": sheet}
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
		for _, name := range []string{"board.css", "more/parts.css"} {
			sent := fetchBoth(t, site, "/games/mine/"+name)
			if sent[0] != string(sheet.Data) || !strings.HasPrefix(sent[1], "p"+inMine) {
				t.Errorf("%s is %q for other sites, and %q for the page", name, sent[0], sent[1])
			}
		}
	}
}

func TestOnlyTheSharedSheetReachesABoard(t *testing.T) {
	site := newSite(t, Config{Disk: &Disk{}}) // which adds static/dev
	shared := map[string]bool{}
	for _, selector := range selectorsOf(fetchBoth(t, site, "/"+sharedSheet)[1]) {
		shared[strings.ReplaceAll(selector, "::", ":")] = true
	}
	for name, condition := range map[string]string{
		"css/main.css": outsideBoards, "dev/tools.css": outsideBoards, "tournament/page.css": inTournament,
	} {
		selectors := selectorsOf(fetchBoth(t, site, "/static/"+name)[1])
		if len(selectors) == 0 {
			t.Errorf("%s has no rule", name)
		}
		for _, selector := range selectors {
			if !strings.Contains(selector, condition) && !shared[strings.ReplaceAll(selector, "::", ":")] {
				t.Errorf("%s has %s", name, selector)
			}
		}
	}
}

func selectorsOf(sheet string) (selectors []string) {
	mapSelectors(flatten([]byte(sheet)), func(selector string) string {
		selectors = append(selectors, selector)
		return selector
	})
	return selectors
}
