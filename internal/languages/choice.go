package languages

import (
	"cmp"
	"net/http"
	"slices"

	"golang.org/x/text/language"
)

const (
	// choice names the query parameter and the cookie that hold a visitor's own choice.
	choice = "lang"
	// maxList is the most bytes of a browser's list of languages that are read.
	maxList = 512
)

// Of gives the code of a visitor's language: their own choice, then their browser's, and then the site's.
func (s *Set) Of(r *http.Request) string {
	wanted := []language.Tag{language.Make(r.URL.Query().Get(choice))}
	if cookie, err := r.Cookie(choice); err == nil {
		wanted = append(wanted, language.Make(cookie.Value))
	}
	if list := r.Header.Get("Accept-Language"); len(list) <= maxList {
		listed, _, _ := language.ParseAcceptLanguage(list) // a faulty list asks for nothing
		wanted = append(wanted, listed...)
	}
	for _, tag := range wanted {
		if code := s.nearest(tag); code != "" {
			return code
		}
	}
	return s.usual
}

// For gives the catalogue that is nearest to a language's code, or else that of the site's language.
func (s *Set) For(code string) *Catalog {
	return s.Catalogs[cmp.Or(s.nearest(language.Make(code)), s.usual)]
}

// nearest gives the code of a language that the site has, in the kind that is asked for or else in any other. It may give "".
// A [language.Matcher] would also take a neighbouring language, ahead of one that the visitor has listed.
func (s *Set) nearest(tag language.Tag) string {
	base, _, _ := tag.Raw()
	if base.String() == "und" || base.String() == "mul" {
		return ""
	}
	for kind := tag; !kind.IsRoot(); kind = kind.Parent() {
		if s.Catalogs[kind.String()] != nil {
			return kind.String()
		}
	}
	for _, code := range slices.Concat([]string{s.usual}, s.Codes) {
		if other, _ := language.Make(code).Base(); other == base {
			return code
		}
	}
	return ""
}

// Direction gives "rtl" or "ltr", for a language's code.
func Direction(code string) string {
	if script, _ := language.Make(code).Script(); slices.Contains([]string{"Arab", "Hebr", "Thaa", "Nkoo", "Syrc", "Adlm"}, script.String()) {
		return "rtl"
	}
	return "ltr"
}
