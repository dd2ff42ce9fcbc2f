package clues

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/gametest"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/record"
)

func TestTheEnglishListHas400PlainWordsShortEnoughForAPhone(t *testing.T) {
	words, err := readList(english)
	if lines := len(strings.Fields(english)); err != nil || len(words) < 400 || len(words) != lines {
		t.Fatalf("%d words on %d lines: %v", len(words), lines, err)
	}
	plain := regexp.MustCompile(`^[a-z]{3,8}$`)
	for _, w := range words {
		if !plain.MatchString(w.text) {
			t.Errorf("%q is not 3 to 8 small letters", w.text)
		}
	}
}

func TestEachLanguageDealsFromItsOwn400Words(t *testing.T) {
	for code, list := range map[string]string{"en": english, "de": german, "es": spanish} {
		words, lines := must(readList(list)), strings.Fields(list)
		if len(words) < 400 || len(words) != len(lines) {
			t.Errorf("%s has %d words on %d lines", code, len(words), len(lines))
		}
		for _, line := range lines {
			if !regexp.MustCompile(`^\pL{3,8}$`).MatchString(line) {
				t.Errorf("%q is not 3 to 8 letters", line)
			}
		}
		match := engine.Of(Game).Start(engine.Deal{Options: games.Options{"language": code}, Salts: make([]string, 4)})
		for _, dealt := range (scene{match, t}).view(2).Words {
			if !slices.Contains(lines, dealt) {
				t.Errorf("%q is not in the list for %s", dealt, code)
			}
		}
	}
}

func TestHowAListWasSavedMakesNoDifference(t *testing.T) {
	dealt := func(list string) string {
		return fmt.Sprint(begin(t, must(Define("mixed", "Mixed", list)), 4).view(2).Words)
	}
	inUTF16 := func(order unicode.Endianness) string {
		saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(everyScript)
		return saved
	}
	backwards := strings.Split(everyScript, "\n")
	slices.Reverse(backwards)
	for how, list := range map[string]string{
		"by Notepad":            "\ufeff" + strings.ReplaceAll(everyScript, "\n", "\r\n") + "\r\n",
		"with old line ends":    strings.ReplaceAll(everyScript, "\n", "\r"),
		"in UTF-16":             inUTF16(unicode.LittleEndian),
		"in big-endian UTF-16":  inUTF16(unicode.BigEndian),
		"with accents apart":    norm.NFD.String(everyScript),
		"with gaps and spaces":  strings.NewReplacer("\n", " \t\n\n\u00a0", " ", "  ").Replace(everyScript),
		"with a comment":        "# Words for Friday, in every script\n" + everyScript,
		"with repeats":          everyScript + "\n\ufeffocean\nOCEAN\nCafe\u0301",
		"in the opposite order": strings.Join(backwards, "\n"),
	} {
		same(t, how, dealt(list), dealt(everyScript))
	}
}

func TestAFaultyListIsRefusedWithItsCause(t *testing.T) {
	for list, want := range map[string]string{
		"":                               "needs 25 different words, one on each line, and has 0",
		strings.Repeat("sea\nSEA\n", 20): "and has 1",
		"sea\ncaf\xe9":                   "line 2 is not UTF-8",
		"\ufeffsea\ncaf\xe9":             "line 2 is not UTF-8",
		"s\x00e\x00a\x00":                "line 1 is not UTF-8",
		"sea,sky,sun":                    `line 1, "sea,sky,sun", has columns`,
		"sea\r\n\r\nMeer\tsea":           `line 3, "Meer\tsea", has columns`,
		`"sea"`:                          "has columns or quotes",
		"sea\n---":                       `line 2 is "---", but a word needs a letter`,
		strings.Repeat("sea ", 25):       "a word has at most 24 characters",
		strings.Repeat("\u0301", 300):    "a word has at most 24 characters",
	} {
		_, err := Define("mine", "Mine", english, list)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "clues: list 2 of mine: ") || !strings.Contains(got, want) {
			t.Errorf("%.30q: got %v, want %q", list, err, want)
		}
	}
	_, err := Define("mine", "Mine")
	same(t, "no list", err, "clues: a game needs a list of words")
}

func TestRecordsOutliveAChangeOfList(t *testing.T) {
	game := must(Define("clues", "Clues", english, english+"zeppelin", everyScript))
	gametest.Golden(t, game, "testdata")
	same(t, "the versions", engine.Of(game).Info().Versions, "[3 2 1]")
	if words := begin(t, game, 4).view(0).Words; !slices.Contains(words[:], "海") {
		t.Errorf("a new match has %v, not the last list", words)
	}

	data, err := os.ReadFile("testdata/trap.json")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := record.Verify(data, []*games.Game{must(Define("clues", "Clues", english+"zeppelin"))}); err == nil {
		t.Error("a record holds under a list that was edited in place")
	}
}
