// Package languages has the catalogues of the page's texts, and chooses a visitor's language.
//
// A text is written in English, as an ICU message, and that is its key. A file lang/xx.json maps such keys
// to their translations. The page has such files, and so may each game's board and the site's owner.
package languages

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

const (
	// English is the language of the keys, and so needs no file.
	English = "en"
	// choice names the query parameter and the cookie that hold a visitor's own choice.
	choice = "lang"
)

// Texts maps English texts to those of one language.
type Texts map[string]string

// Catalog is all the texts of one language, as the page loads it. The site's come first, then a game's, and then the shell's.
type Catalog struct {
	Shell Texts            `json:"shell,omitempty"`
	Games map[string]Texts `json:"games,omitempty"`
	Site  Texts            `json:"site,omitempty"`
}

// Sources has the folders in which files lang/xx.json are looked for.
type Sources struct {
	Shell fs.FS
	Games map[string]fs.FS // by id
	Site  fs.FS            // may be nil
}

// Set is the languages that a site has.
type Set struct {
	// Catalogs is by the language's code. A language that only some games have is left out.
	Catalogs map[string]*Catalog

	codes   []string // the site's own first
	matcher language.Matcher
}

// Load reads every catalogue. Usual is the language for a visitor who asks for none that the site has.
func Load(from Sources, usual string) (*Set, error) {
	s := &Set{Catalogs: map[string]*Catalog{English: {}}}
	offered := func(code string) *Catalog {
		if s.Catalogs[code] == nil {
			s.Catalogs[code] = &Catalog{}
		}
		return s.Catalogs[code]
	}
	if err := readEach(from.Shell, func(code string, texts Texts) { offered(code).Shell = texts }); err != nil {
		return nil, err
	}
	if err := readEach(from.Site, func(code string, texts Texts) { offered(code).Site = texts }); err != nil {
		return nil, err
	}
	for game, files := range from.Games {
		if err := readEach(files, func(code string, texts Texts) { s.Catalogs[code].addGame(game, texts) }); err != nil {
			return nil, fmt.Errorf("the board of %s: %w", game, err)
		}
	}
	others := slices.Sorted(maps.Keys(s.Catalogs))
	if s.Catalogs[usual] == nil {
		return nil, fmt.Errorf("there is no language %q; there are %s", usual, strings.Join(others, ", "))
	}
	s.codes = append([]string{usual}, slices.DeleteFunc(others, func(code string) bool { return code == usual })...)
	tags := make([]language.Tag, len(s.codes))
	for i, code := range s.codes {
		tags[i] = language.Make(code)
	}
	s.matcher = language.NewMatcher(tags)
	return s, nil
}

func (c *Catalog) addGame(game string, texts Texts) {
	if c == nil {
		return
	}
	if c.Games == nil {
		c.Games = map[string]Texts{}
	}
	c.Games[game] = texts
}

// IsEmpty is true of a catalogue that a page need not load.
func (c *Catalog) IsEmpty() bool { return len(c.Shell)+len(c.Games)+len(c.Site) == 0 }

func readEach(files fs.FS, use func(code string, texts Texts)) error {
	if files == nil {
		return nil
	}
	names, _ := fs.Glob(files, "lang/*.json") // only a malformed pattern fails
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		var texts Texts
		if err := json.Unmarshal(data, &texts); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		use(strings.TrimSuffix(path.Base(name), ".json"), texts)
	}
	return nil
}

// Of gives the code of a visitor's language: their own choice, then their browser's, and then the site's.
func (s *Set) Of(r *http.Request) string {
	if code := r.URL.Query().Get(choice); s.Catalogs[code] != nil {
		return code
	}
	if cookie, err := r.Cookie(choice); err == nil && s.Catalogs[cookie.Value] != nil {
		return cookie.Value
	}
	wanted, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")) // a faulty list asks for nothing
	if _, best, confidence := s.matcher.Match(wanted...); confidence > language.Low {
		return s.codes[best]
	}
	return s.codes[0]
}

// Direction gives "rtl" or "ltr", for a language's code.
func Direction(code string) string {
	if script, _ := language.Make(code).Script(); slices.Contains([]string{"Arab", "Hebr", "Thaa", "Nkoo", "Syrc", "Adlm"}, script.String()) {
		return "rtl"
	}
	return "ltr"
}
