package hub_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

const svgLogo = `<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>`

// pageFolder takes pairs of a file's name and its content.
func pageFolder(t *testing.T, pairs ...string) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	testbed.Must(t, os.CopyFS(dir, files))
	return dir
}

func pngLogo(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	testbed.Must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))))
	return file.String()
}

func TestThePageItsPreviewAndItsRefusalAreInTheVisitorsLanguage(t *testing.T) {
	t.Parallel()
	board := fstest.MapFS{"board.js": {}, "lang/de.json": {Data: []byte(`{"Mine": "Meins"}`)}}
	n := open(t, hub.Config{Language: "es", Games: []*games.Game{withBoard(board)}})
	german := n.With("Accept-Language", "de-AT,en;q=0.8")
	page := get(t, german, "/l/mine")
	contains(t, page.Body, `<html lang="de"`, "<title>Meins: die Bestenliste auf Parlor<", "Parlor braucht JavaScript", `data-old="Dieser Browser`, "lang/de.json")
	lacks(t, page.Body, "lang/es.json")
	contains(t, strings.Join(page.Header.Values("Vary"), ", "), "Accept-Language", "Cookie")
	contains(t, n.Get(t, "/l/mine"), `<html lang="es"`, "<title>Mine: la clasificación en Parlor<")
	lacks(t, german.With("Cookie", "lang=en").Get(t, "/"), "static/lang/")

	testbed.Must(t, n.hub.Close())
	contains(t, get(t, german.With("Accept", "text/html"), "/").Body, `<html lang="de"`, "Parlor ist ausgelastet", "Der Server startet neu")
}

func TestARefusalComesWithWhatThePageNeedsToTranslateIt(t *testing.T) {
	t.Parallel()
	n := open(t, hub.Config{})
	ada, lin := n.Hello(t, "Ada"), n.Hello(t, "Lin")
	room := ada.Create("chess")
	lin.Join(room).WantOK()
	full := n.Hello(t, "Sam").Join(room)
	same(t, "a refusal with a value", full.Get("[message,text,values]").Raw,
		`["room `+room+` is full; you can watch it instead","room {0} is full; you can watch it instead",["`+room+`"]]`)
	testbed.StartMatch(ada, lin)
	illegal := ada.Move(0, "e2e5")
	same(t, "a game's own reason", illegal.Get("[game,text]").Raw, `["chess",`+illegal.Get("message").Raw+`]`)
	same(t, "the text for a faulty program", ada.Send("nonsense", nil).Get("text").Exists(), false)
	contains(t, get(t, n.Site, "/api/tournaments/x").Body, `a code has {0} letters`, `"values":[6]`)

	testbed.Must(t, n.hub.Ban(lin.ID, time.Hour))
	banned := awaitHello(t, n.Site, fields{"name": "Lin", "token": lin.Token}, "forbidden")
	contains(t, banned.Get("text").Str, "until {0, date, long}")
	same(t, "the ban's length", time.Until(time.UnixMilli(banned.Get("values.0").Int())).Round(time.Hour), time.Hour)
}

func TestAPageFolderAddsItsSheetLogoAndTextsToTheBuild(t *testing.T) {
	t.Parallel()
	const sheet = ":root { --ink: navy }\nh1 { color: red }"
	illustrated := `<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>`
	builds := map[string]bool{open(t, hub.Config{}).Hello(t, "Ada").Welcome.Get("build").Str: true}
	for _, own := range []struct{ name, saved, served, kind string }{
		{"site.css", "\ufeff" + sheet, sheet, "text/css"},
		{"logo.svg", svgLogo, svgLogo, "image/svg+xml"},
		{"logo.svg", illustrated, illustrated, "image/svg+xml"},
		{"logo.png", pngLogo(t), pngLogo(t), "image/png"},
		{"lang/en.json", `{"Resign": "Give up"}`, `{"site":{"Resign":"Give up"}}`, "application/json"},
	} {
		n := open(t, hub.Config{Page: pageFolder(t, own.name, own.saved, "notes.txt", "private")})
		build := n.Hello(t, "Ada").Welcome.Get("build").Str
		same(t, "whether the build is as another's", builds[build], false)
		builds[build] = true
		contains(t, n.Get(t, "/"), `href="v/`+build+"/static/"+own.name+`"`)
		file := get(t, n.Site, "/v/"+build+"/static/"+own.name)
		same(t, own.name, file.Body, own.served)
		contains(t, file.Header.Get("Content-Type"), own.kind)
		same(t, "another file's status and warning", []int{get(t, n.Site, "/static/notes.txt").Status, n.log.count(`["notes.txt"]`)}, []int{404, 1})
	}
	n := open(t, hub.Config{Language: "ar", Page: pageFolder(t, "lang/ar.json", `{"Resing": "x"}`)})
	contains(t, n.Get(t, "/"), `<html lang="ar" dir="rtl">`, `content="ar de en es"`, "Parlor needs JavaScript")
	same(t, "the warnings of a mistyped key", n.log.count(`["Resing"]`), 1)
}

func TestABadFileInThePageFolderStopsTheStart(t *testing.T) {
	t.Parallel()
	for want, file := range map[string][]string{
		`site.css:2: Expected ":"`:                {"site.css", "a {\n color red;\n}"},
		`Expected "}"`:                            {"site.css", "a {\n color: red;\n"},
		`site.css:3: a ";" is missing`:            {"site.css", "/* --a: 1\n --b: 2 */ :root {\n --ink: red\n --paper: blue;\n}"},
		"site.css:1: Comments in CSS use":         {"site.css", "// ours\na { color: red }"},
		"logo.svg:1: this is not UTF-8":           {"logo.svg", pngLogo(t)},
		"logo.svg:2: this is not an SVG image":    {"logo.svg", "<svg>\n<g></svg>"},
		"logo.svg:1: this is not an SVG image":    {"logo.svg", "<svg></svg>"},
		"logo.png: this is not a whole PNG image": {"logo.png", pngLogo(t)[:40]},
		"fr.json:2: this is not JSON":             {"lang/fr.json", "{\n'a': 'b'}"},
	} {
		wantBlame(t, hub.Config{Page: pageFolder(t, file...)}, "Page", want)
	}
	wantBlame(t, hub.Config{Page: filepath.Join(t.TempDir(), "nowhere")}, "Page", "nowhere")
	wantBlame(t, hub.Config{Language: "fr"}, "Language", "there are de, en, es")
}

func wantBlame(t *testing.T, cfg hub.Config, field, words string) {
	t.Helper()
	cfg.Games, cfg.Data = []*games.Game{dice.Game}, t.TempDir()
	_, err := hub.Open(cfg)
	if wrong, ok := errors.AsType[*hub.ConfigError](err); !ok || wrong.Field != field || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %s in the field %s", err, words, field)
	}
}
