package games_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/parlor/parlor/games"
)

func spellRows(rows []games.Row) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("%d%q", row.Line, row.Cells)
	}
	return text
}

// Stored records replay through Rows and Items. If a line here has to change, those records become other matches.
func TestHowATextIsSplitNeverChanges(t *testing.T) {
	for _, c := range []struct{ text, rows, items string }{
		{"", ``, ``},
		{"a\tb, c\r\n\r\nd\te\t\t", `1["a" "b, c"]3["d" "e"]`, `1["a"]1["b"]1["c"]3["d"]3["e"]`},
		{"a;1,5\rb;2,5", `1["a" "1,5"]2["b" "2,5"]`, `1["a"]1["1"]1["5"]2["b"]2["2"]2["5"]`},
		{"a,b\nc,d\ne\tf", `1["a" "b"]2["c" "d"]3["e f"]`, `1["a"]1["b"]2["c"]2["d"]3["e"]3["f"]`},
		{"a;b,c\nd,e", `1["a" "b,c"]2["d,e"]`, `1["a"]1["b"]1["c"]2["d"]2["e"]`},
		{"\ufeffsep=|\na|b,c", `2["a" "b,c"]`, `2["a"]2["b"]2["c"]`},
		{"\"a\nb\", \"c,d\"\ne,f", `1["a b" "c,d"]3["e" "f"]`, `1["a"]2["b"]2["c"]2["d"]3["e"]3["f"]`},
		{`"say ""a""",b`, `1["say \"a\"" "b"]`, `1["say \"a\""]1["b"]`},
		{"a \"b\",,c\n\"d,e", `1["a \"b\"" "" "c"]2["\"d" "e"]`, `1["a \"b\""]1["c"]2["d"]2["e"]`},
		{" e\u0301\u00a0 x\u202e\t\u3164\u2028\u2800", `1["é x"]`, `1["é x"]`},
		{"海、空，山", `1["海、空，山"]`, `1["海"]1["空"]1["山"]`},
		{"%PDF-1.7", ``, ``},
	} {
		if got := spellRows(games.Rows(c.text)); got != c.rows {
			t.Errorf("the rows of %q are %s, want %s", c.text, got, c.rows)
		}
		if got := spellRows(games.Items(c.text)); got != c.items {
			t.Errorf("the items of %q are %s, want %s", c.text, got, c.items)
		}
	}
}

func TestARefusalFillsItsHolesOnce(t *testing.T) {
	if got := (games.Row{Line: 7}).Refuse("{1} is not {0}", 3, "{0}").Error(); got != "line 7: {0} is not 3" {
		t.Error(got)
	}
	if got := games.Refuse("too few").Error(); got != "too few" {
		t.Error(got)
	}
}

func TestDefineRefusesAFaultyTypedOption(t *testing.T) {
	refuse := func(string) (games.Preview, error) { return games.Preview{}, errors.New("no") }
	for want, option := range map[string]games.Option{
		"the Kind Number or Lines":      {Kind: "date"},
		"both a Kind and Choices":       {Kind: games.Number, Max: 1, Choices: []games.Choice{{Value: 1}}},
		"a Min below its Max":           {Kind: games.Number},
		"a Default from Min to Max":     {Kind: games.Number, Min: 5, Max: 9},
		"needs Read":                    {Kind: games.Lines},
		"must be of Lines":              {Kind: games.Number, Max: 1, Secret: true},
		`refuses its own example "Cat"`: {Kind: games.Lines, Read: refuse, Examples: []games.Example{{Label: "Cat", Text: "cat"}}},
	} {
		def := tallyDef()
		def.Options = []games.Option{option}
		wantPanic(t, want, func() { games.Define(def) })
	}
	def := tallyDef()
	def.Check = func(games.Options) error { return errors.New("never") }
	wantPanic(t, "its Check refuses the default options: never", func() { games.Define(def) })
}
