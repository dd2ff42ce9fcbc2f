// Package languages has the catalogues of the page's texts, and chooses a visitor's language.
//
// A text is written in English, as an ICU message, and that is its key. A file lang/xx.json maps such keys
// to their translations. The page has such files, and so may each game's board and the site's owner.
package languages

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// English is the language of the keys, and so needs no file.
const English = "en"

// Texts maps English texts to those of one language.
type Texts map[string]string

// Catalog is all the texts of one language, as the page loads it. The site's come first, then a game's, and then the shell's.
type Catalog struct {
	Shell Texts            `json:"shell,omitempty"`
	Games map[string]Texts `json:"games,omitempty"`
	Site  Texts            `json:"site,omitempty"`
}

// IsEmpty is true of a catalogue that a page need not load.
func (c *Catalog) IsEmpty() bool { return len(c.Shell)+len(c.Games)+len(c.Site) == 0 }

// Say gives a text in the catalogue's language, or else in English. Game is "" for the shell's texts.
// As in the page, a text with no values is not read as a message.
func (c *Catalog) Say(game, key string, values Values) string {
	message := cmp.Or(c.Site[key], c.Games[game][key], c.Shell[key], meaning.ReplaceAllString(key, ""))
	if values == nil {
		return message
	}
	text, _, _ := parse(message, values) // the shell's messages are checked by a test, and the site's at the start
	return text
}

// Set is the languages that a site has.
type Set struct {
	// Catalogs is by the language's code. A language that only some games have is left out.
	Catalogs map[string]*Catalog
	// Codes is in alphabetical order.
	Codes []string

	usual string
	games map[string]map[string]Texts // by the game's id, and then by the language's code
	shell map[string]Texts            // by the language's code
}

// Load reads the catalogues of the shell, and those of the boards, which are given by their games' ids.
func Load(shell fs.FS, boards map[string]fs.FS) (*Set, error) {
	s := &Set{Catalogs: map[string]*Catalog{}, usual: English, games: map[string]map[string]Texts{}}
	for game, files := range boards {
		byCode, err := readFolder(files, readBuiltIn)
		if err != nil {
			return nil, fmt.Errorf("the board of %s: %w", game, err)
		}
		s.games[game] = byCode
	}
	var err error
	s.shell, err = readFolder(shell, readBuiltIn)
	s.offer(English)
	for code, texts := range s.shell {
		s.offer(code).Shell = texts
	}
	return s, err
}

// keys has every text that the shell or a board has a translation of, with any of those.
func (s *Set) keys() Texts {
	keys := Texts{}
	for _, byCode := range append(slices.Collect(maps.Values(s.games)), s.shell) {
		for _, texts := range byCode {
			maps.Copy(keys, texts)
		}
	}
	return keys
}

// offer gives a language's catalogue. A new kind of a language, such as de-CH, starts with the texts of that language.
func (s *Set) offer(code string) *Catalog {
	if s.Catalogs[code] != nil {
		return s.Catalogs[code]
	}
	catalog := &Catalog{Games: map[string]Texts{}}
	base, _, _ := strings.Cut(code, "-")
	if parent := s.Catalogs[base]; parent != nil {
		catalog.Shell, catalog.Site = parent.Shell, parent.Site
	}
	for game, byCode := range s.games {
		if texts := merged(byCode[base], byCode[code]); len(texts) > 0 {
			catalog.Games[game] = texts
		}
	}
	s.Catalogs[code] = catalog
	s.Codes = slices.Sorted(maps.Keys(s.Catalogs))
	return catalog
}

func merged(under, over Texts) Texts {
	texts := Texts{}
	maps.Copy(texts, under)
	maps.Copy(texts, over)
	return texts
}

// AddSite reads the owner's catalogues. It lists the keys in them that no other catalogue has, by the language's code.
func (s *Set) AddSite(files fs.FS) (unknown map[string][]string, err error) {
	byCode, err := readFolder(files, readTexts)
	unknown = map[string][]string{}
	keys := s.keys()
	for _, code := range slices.Sorted(maps.Keys(byCode)) { // a language comes before its kinds
		catalog := s.offer(code)
		catalog.Site = merged(catalog.Site, byCode[code])
		for _, key := range slices.Sorted(maps.Keys(byCode[code])) {
			if _, known := keys[key]; !known {
				unknown[code] = append(unknown[code], key)
			}
		}
	}
	return unknown, err
}

// SetUsual names the language for a visitor who asks for none that the site has.
func (s *Set) SetUsual(code string) error {
	nearest := s.nearest(language.Make(code))
	if nearest == "" {
		return fmt.Errorf("there is no language %.40q; there are %s, and a file lang/xx.json in the page's folder adds one", code, strings.Join(s.Codes, ", "))
	}
	s.usual = nearest
	return nil
}

// InEnglish is a catalogue to translate: every text that the shell or a board has a translation of.
func (s *Set) InEnglish() Texts {
	texts := Texts{}
	for key := range s.keys() {
		texts[key] = meaning.ReplaceAllString(key, "")
	}
	return texts
}
