package web

import (
	"path"
	"regexp"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// sharedSheet has what every part of the page may rely on, boards included.
const sharedSheet = "static/css/base.css"

// The conditions that confine adds to selectors. Being in :where, they change no selector's specificity.
const (
	outsideBoards = ":where(:not([data-board] *))"
	inTournament  = ":where(.tournament,.tournament *,.tournament-form,.tournament-form *)" + outsideBoards
)

var (
	groupingRule  = regexp.MustCompile(`(?i)^@(media|supports|container|layer|scope|starting-style)\b`)
	pseudoElement = regexp.MustCompile(`(?i)^(::|:(before|after|first-line|first-letter)\b)`)
	wholePage     = regexp.MustCompile(`(?i)^(:root|html|body)$`)
)

// confine rewrites the style sheet at a path such as games/dice/board.css, so that its rules match only
// in its own part of the page. Any other file stays as it is.
func confine(name string, source []byte) []byte {
	if path.Ext(name) != ".css" || name == sharedSheet {
		return source
	}
	rewrite := func(selector string) string { return require(selector, outsideBoards) }
	if strings.HasPrefix(name, tournamentDir+"/") {
		rewrite = func(selector string) string { return require(selector, inTournament) }
	}
	if inGames, isBoard := strings.CutPrefix(name, "games/"); isBoard {
		id, _, _ := strings.Cut(inGames, "/")
		rewrite = func(selector string) string { return requireBoard(selector, id) }
	}
	return []byte(mapSelectors(flatten(source), rewrite))
}

// requireBoard holds a selector to a game's board. What a board sets on the whole page, such as custom properties, is set on the board.
func requireBoard(selector, id string) string {
	board := `[data-board="` + id + `"]`
	if wholePage.MatchString(selector) {
		return board
	}
	return require(selector, ":where("+board+" *)")
}

// require adds a condition for the element that a selector styles, and for those that its :has looks for.
func require(selector, condition string) string {
	var out strings.Builder
	for {
		at := indexOutside(selector, ":")
		out.WriteString(selector[:at])
		selector = selector[at:]
		switch {
		case selector == "" || pseudoElement.MatchString(selector):
			return out.String() + condition + selector
		case strings.HasPrefix(selector, ":has("):
			inside := selector[len(":has("):]
			end := indexOutside(inside, ")")
			out.WriteString(":has(" + mapList(inside[:end], func(sought string) string { return require(sought, condition) }))
			selector = inside[end:]
		default:
			out.WriteByte(':')
			selector = selector[1:]
		}
	}
}

// flatten gives a style sheet with no nested style rule, no comment and no spare space. As in a browser, no mistake in CSS is fatal.
func flatten(source []byte) string {
	return string(esbuild.Transform(string(source), esbuild.TransformOptions{
		Loader: esbuild.LoaderCSS, Engines: oldestBrowsers, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, LegalComments: esbuild.LegalCommentsNone,
	}).Code)
}

// mapSelectors rewrites each selector of a sheet that flatten gave.
func mapSelectors(sheet string, rewrite func(string) string) string {
	var out strings.Builder
	for {
		at := indexOutside(sheet, "{};")
		if at == len(sheet) {
			return out.String() + sheet
		}
		head, end := sheet[:at], at+1
		if sheet[at] == '{' && !groupingRule.MatchString(head) {
			end += indexOutside(sheet[end:], "}")
			if !strings.HasPrefix(head, "@") {
				head = mapList(head, rewrite)
			}
		}
		out.WriteString(head + sheet[at:end])
		sheet = sheet[end:]
	}
}

// mapList rewrites each item of a list with commas.
func mapList(list string, rewrite func(string) string) string {
	at := indexOutside(list, ",")
	if at == len(list) {
		return rewrite(list)
	}
	return rewrite(list[:at]) + "," + mapList(list[at+1:], rewrite)
}

// indexOutside finds the first of some characters that is not escaped, quoted or in brackets. With none, it gives the length of the CSS.
func indexOutside(css, chars string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(css); i++ {
		switch c := css[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote || c == '\n' {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(' && strings.HasSuffix(css[:i], "url") && strings.IndexAny(css[i+1:], `"'`) != 0:
			quote = ')' // an address needs no quotes
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return len(css)
}
