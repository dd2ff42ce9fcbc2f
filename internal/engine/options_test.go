package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// formDef has an option of each kind, and is never played.
func formDef() games.Def[int, int] {
	read := func(text string) (games.Preview, error) {
		rows := games.Rows(text)
		switch last := rows[len(rows)-1]; last.Cells[0] {
		case "bad":
			return games.Preview{}, last.Refuse("{0} will not do", "bad")
		case "panic":
			panic("oh")
		}
		return games.Preview{Rows: rows}, nil
	}
	return games.Def[int, int]{
		ID: "form", Title: "Form", New: func(games.Setup, *games.Rand) games.State[int, int] { return nil },
		Options: []games.Option{
			{Name: "pace", Choices: []games.Choice{{Value: "slow"}, {Value: "fast"}}},
			{Name: "size", Kind: games.Number, Min: 2, Max: 9, Default: 4},
			{Name: "words", Kind: games.Lines, Read: read},
			{Name: "keys", Kind: games.Lines, Read: read, Secret: true},
		},
		Check: func(options games.Options) error {
			if options["pace"] == "fast" && options["size"] == 9 {
				return games.Refuse("{0} is too many to be fast", 9)
			}
			return nil
		},
	}
}

func TestTypedOptionsHaveTheirDefaultsAndTypes(t *testing.T) {
	game := engine.Of(games.Define(formDef()))
	if got := fmt.Sprint(game.Info().Variants); got != "[{map[keys: pace:slow size:4 words:] [2] map[]} {map[keys: pace:fast size:4 words:] [2] map[]}]" {
		t.Errorf("the variants are %s", got)
	}
	asked := games.Options{"size": 9.0, "words": " \u200b\r\n", "keys": "\na; b"}
	variant, err := game.Variant(asked)
	if err != nil || variant.Options["size"] != 9 || variant.Options["words"] != "" || variant.Options["keys"] != "\na; b" {
		t.Errorf("got %#v, %v", variant.Options, err)
	}
	if got := fmt.Sprint(game.Previews(asked)); got != "map[keys:{[] [] [{2 [a b]}] []}] <nil>" {
		t.Errorf("the previews are %s", got)
	}
}

func TestAFaultInATypedOptionIsNamed(t *testing.T) {
	const badSize = "size//the option size must be a whole number from 2 to 9"
	half := strings.Repeat("x", engine.MaxText/2+1)
	for _, c := range []struct {
		asked games.Options
		want  string
	}{
		{games.Options{"size": 1}, badSize},
		{games.Options{"size": 1e30}, badSize},
		{games.Options{"size": 4.5}, badSize},
		{games.Options{"size": "4"}, badSize},
		{games.Options{"words": []any{"a"}}, "the option words must be one text"},
		{games.Options{"words": "a\n\nbad"}, "words/form/line 3: bad will not do"},
		{games.Options{"words": "a\ncaf\xe9"}, "words//line 2 has a letter that is not in UTF-8"},
		{games.Options{"words": "PK\x03\x04\x00"}, "words//this file is a workbook"},
		{games.Options{"words": half, "keys": half}, "keys//this text is longer than 64 KB"},
		{games.Options{"words": "panic"}, "the Read of form panicked: oh"},
		{games.Options{"pace": "fast", "size": 9}, "/form/9 is too many to be fast"},
	} {
		_, err := engine.Of(games.Define(formDef())).Variant(c.asked)
		got := fmt.Sprint(err)
		if fault, ok := errors.AsType[*engine.OptionError](err); ok {
			got = fault.Option + "/" + fault.Game + "/" + fault.Unwrap().Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%.40v gives %s, want %s", c.asked, got, c.want)
		}
	}
}

func TestTextsAreLeftOutEvenOnceTheGameHasDroppedThem(t *testing.T) {
	first, next := games.Define(formDef()), formDef()
	next.Version, next.Earlier, next.Options = 2, []*games.Game{first}, next.Options[:2]
	options := games.Options{"size": 3, "words": "a", "keys": "b"}
	for _, game := range []*engine.Game{engine.Of(first), engine.Of(games.Define(next))} {
		if got := fmt.Sprint(game.Brief(options), len(options)); got != "map[size:3] 3" {
			t.Errorf("version %d gives %s", game.Info().Version, got)
		}
	}
}

func TestAnAcceptedTextIsReadOnceForEachOption(t *testing.T) {
	def, reads := formDef(), 0
	def.Options[2].Read = func(string) (games.Preview, error) {
		reads++
		return games.Preview{}, nil
	}
	game := engine.Of(games.Define(def))
	for range 3 {
		_, asWords := game.Variant(games.Options{"words": "bad"})
		_, asKeys := game.Variant(games.Options{"keys": "bad"})
		if asWords != nil || asKeys == nil || reads != 1 {
			t.Fatalf("got %v and %v after %d readings", asWords, asKeys, reads)
		}
	}
}

func TestOnlyATextThatWasTypedIsASecret(t *testing.T) {
	game := engine.Of(games.Define(formDef()))
	if !game.HasSecret(games.Options{"keys": "b"}) || game.HasSecret(games.Options{"words": "a", "keys": ""}) {
		t.Error("the wrong options have a secret")
	}
}
