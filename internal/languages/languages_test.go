package languages

import (
	"io/fs"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

// folder takes pairs of a file's name, without lang/ and .json, and its content.
func folder(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files["lang/"+pairs[i]+".json"] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

func shipped(t *testing.T) *Set {
	t.Helper()
	shell := folder("de", `{"Pass": "Weiter", "Big": "Groß", "Hi, {name}": "Hallo, {name}", "[card] Hearts": "Herz"}`, "es", `{"Pass": "Paso"}`)
	set, err := Load(shell, map[string]fs.FS{"cards": folder("de", `{"Pass": "Schieben"}`, "it", `{"Pass": "Passa"}`), "bare": nil})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func withSite(t *testing.T, pairs ...string) *Set {
	t.Helper()
	set := shipped(t)
	if _, err := set.AddSite(folder(pairs...)); err != nil {
		t.Fatal(err)
	}
	return set
}

func TestAVisitorsLanguageIsTheirChoiceThenTheirBrowsersThenTheSites(t *testing.T) {
	for _, c := range []struct{ usual, query, cookie, list, want string }{
		{want: "en"},
		{usual: "es", want: "es"},
		{usual: "DE_at", list: "ja", want: "de"},
		{usual: "es", list: "en-GB,de;q=0.9", want: "en"},
		{list: "de-AT,en;q=0.9", want: "de"},
		{list: "es-419", want: "es"},
		{list: "en;q=0.3, ja, ES-mx;q=0.8", want: "es"},
		{list: "de;q=0, ja", want: "en"},
		{list: "af, ca, de;q=0.5", want: "de"},
		{list: "pt-PT", want: "pt-BR"},
		{list: "de-CH", want: "de-CH"},
		{list: "it", want: "en"}, // which only a game has
		{usual: "de", list: "*", want: "de"},
		{usual: "de", list: ";;q=x", want: "de"},
		{usual: "de", cookie: "en", list: "es", want: "en"},
		{cookie: "ja", list: "es", want: "es"},
		{query: "es-ES", cookie: "de", list: "en", want: "es"},
		{query: "../x", cookie: "de", want: "de"},
	} {
		set := withSite(t, "pt_br", "{}", "de-CH", "{}")
		if c.usual != "" {
			if err := set.SetUsual(c.usual); err != nil {
				t.Fatal(err)
			}
		}
		r := httptest.NewRequestWithContext(t.Context(), "GET", "/?lang="+c.query, nil)
		r.Header.Set("Accept-Language", c.list)
		r.Header.Set("Cookie", "lang="+c.cookie)
		if got := set.Of(r); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
	if err := shipped(t).SetUsual("German"); err == nil || !strings.Contains(err.Error(), "there are de, en, es") {
		t.Errorf("a language that the site lacks gives %v", err)
	}
	if got := Direction("ar") + Direction("he-IL") + Direction("de"); got != "rtlrtlltr" {
		t.Errorf("the directions are %s", got)
	}
}

func TestATextIsTheSitesThenTheGamesThenTheShellsThenEnglish(t *testing.T) {
	set := withSite(t, "de", `{"Hi, {name}": "Moin, {name}", "Pass": ""}`, "de-CH", `{"Big": "Gross"}`, "en", `{"Pass": "Skip"}`, "it", "{}")
	for _, c := range []struct{ code, game, key, want string }{
		{"de", "", "Pass", "Weiter"},
		{"de", "cards", "Pass", "Schieben"},
		{"de", "cards", "Hi, {name}", "Moin, Ada"},
		{"de", "bare", "Big", "Groß"},
		{"de-CH", "", "Big", "Gross"},
		{"de-CH", "cards", "Pass", "Schieben"},
		{"de-CH", "", "Hi, {name}", "Moin, Ada"},
		{"en", "cards", "Pass", "Skip"},
		{"it", "cards", "Pass", "Passa"},
		{"es", "", "[card] Hearts", "Hearts"},
		{"es", "", "{name, select, Ada {It''s '{'her'}'} other {No}}", "It's {her}"},
	} {
		if got := set.Catalogs[c.code].Say(c.game, c.key, Values{"name": "Ada"}); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
	if !shipped(t).Catalogs[English].IsEmpty() || set.Catalogs[English].IsEmpty() {
		t.Error("English has a catalogue to load only if the site changes it")
	}
}

func TestTheEnglishTextsAreListedAndOthersPointedOut(t *testing.T) {
	set := shipped(t)
	want := Texts{"Pass": "Pass", "Big": "Big", "Hi, {name}": "Hi, {name}", "[card] Hearts": "Hearts"}
	if got := set.InEnglish(); !reflect.DeepEqual(got, want) {
		t.Errorf("the texts are %v", got)
	}
	unknown, err := set.AddSite(folder("fr", `{"Pass": "Passe", "pass": "passe"}`))
	if err != nil || !reflect.DeepEqual(unknown, map[string][]string{"fr": {"pass"}}) {
		t.Errorf("the unknown texts are %v (%v)", unknown, err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const plain = "{\r\n\"Big\": \"Très grand\"\r\n}\r\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, saved := range []string{plain, "\ufeff" + plain, little, big} {
		set := withSite(t, "FR", saved, "._FR", "\x00\x05")
		if got := set.Catalogs["fr"].Say("", "Big", nil); got != "Très grand" {
			t.Errorf("%q gives %q", saved, got)
		}
	}
}

func TestABadFileIsRefusedWithItsNameAndLine(t *testing.T) {
	for want, files := range map[string][]string{
		"lang/fr.json:3: this is not JSON":               {"fr", "{\n\"a\": \"b\",\n}"},
		"lang/fr.json:2: this is not JSON":               {"fr", "{\"a\":\n\"b\n\"}"},
		"lang/fr.json:1: this is not JSON":               {"fr", ""},
		"lang/fr.json:1: it must be one object":          {"fr", "null"},
		`lang/fr.json:2: the text for "a" must be a str`: {"fr", "{\n\"a\": {\"b\": \"c\"}}"},
		`lang/fr.json:2: the text for "b" must be a str`: {"fr", "{\n\"b\": null}"},
		`lang/fr.json:2: "a" has another text`:           {"fr", "{\"a\": \"b\",\n\"a\": \"c\"}"},
		`lang/fr.json:2: the text for "{n}" is malf`:     {"fr", "{\r\n\"{n}\": \"{n\"}"},
		"lang/fr.json:2: this is not UTF-8":              {"fr", "{\n\"a\": \"tr\xe8s\"}"},
		"lang/french.json: its name is not":              {"french", "{}"},
		"lang/sp.json: its name is not":                  {"sp", "{}"},
		"lang/und.json: its name is not":                 {"und", "{}"},
		"lang/fr.json: another file is for":              {"FR", "{}", "fr", "{}"},
	} {
		if _, err := shipped(t).AddSite(folder(files...)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Load(folder(), map[string]fs.FS{"cards": folder("de", "{")}); err == nil || !strings.Contains(err.Error(), "cards: lang/de.json:1") {
		t.Errorf("a board's bad file gives %v", err)
	}
}

func TestATranslationMustBeAMessageWithItsKeysHoles(t *testing.T) {
	const key = "{name} has {n, plural, one {# <link>point</link>} other {# points}}"
	for translation, want := range map[string]string{
		"C'est { name }, 1 < 2 <br/>": "",
		"{n, selectordinal, offset:1 =0 {<link>{name}</link>} few {#.} other {{n, number, ::percent}}}": "",
		"{nom}":                             "it has {nom}",
		"<b>{name}</b>":                     "it has <b>",
		"{{name}}":                          "is no hole",
		"{n, plurals, other {#}}":           "is no hole",
		"<link>{name}":                      "a </link> is missing",
		"<link>a</b>":                       "pair of tags",
		"{n, plural, one {#}}":              "needs the case other",
		"{n, plural, eins {#} other {#}}":   "has no case eins",
		"{n, plural, other {#} other {#}}":  "twice",
		"{n, plural, other {#}":             "its closing }",
		"{n, plural, other {#":              "a } is missing",
		"C'est le tour d'{name} maintenant": "an apostrophe",
	} {
		err := checkMessage(key, translation)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", translation, err, want)
		}
	}
}
