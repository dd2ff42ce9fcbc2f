package clues

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// numbered gives w1, w2 and so on, each written in a format that may use its number twice.
func numbered(count int, format string) string {
	var list strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&list, format, n)
	}
	return list.String()
}

func understood(text string) (games.Preview, error) {
	previews, err := engine.Of(Game).Previews(games.Options{"words": text})
	return previews["words"], err
}

func firstCells(rows []games.Row) (cells []string) {
	for _, row := range rows {
		cells = append(cells, row.Cells[0])
	}
	return cells
}

// Records replay through this reading, so a text that is accepted here must always give these words.
func TestHowWordsWerePastedMakesNoDifference(t *testing.T) {
	for how, text := range map[string]string{
		"on lines":             numbered(25, "w%d\r\n"),
		"with commas":          numbered(25, " w%d ,"),
		"with every separator": "w1\tw2;w3，w4\n\n" + numbered(25, "w%d,")[len("w1,w2,w3,w4,"):],
		"as CSV":               "\ufeffsep=;\n" + numbered(25, "\"w%d\";;\n"),
		"under a heading":      "Wörter\n" + numbered(25, "w%d\n"),
		"under a title":        "Class 4b, week 2\n\nWord\n" + numbered(25, "w%d\n"),
		"under comments":       "# Exported today\n# by me\nWord\n" + numbered(25, "w%d\n"),
		"with numbers":         numbered(25, "%[1]d. w%[1]d\n"),
		"with Word's bullets":  numbered(25, "•\tw%d\n"),
		"with stray marks":     numbered(25, "\u202ew%d\u200b\u00a0\n"),
		"twice":                numbered(25, "w%d\n") + numbered(25, "W%d\n"),
	} {
		preview, err := understood(text)
		same(t, how, fmt.Sprint(firstCells(preview.Rows), err), "["+strings.TrimSpace(numbered(25, "w%d "))+"] <nil>")
	}
}

func TestThePreviewShowsWhatIsSetAside(t *testing.T) {
	preview, _ := understood("Words\n1. Mai, ice  cream\nIce cream\n" + numbered(23, "w%d\n"))
	same(t, "the heading", preview.Heading, "[Words]")
	same(t, "the first rows", preview.Rows[:3], "[{2 [1. Mai]} {2 [ice cream]} {4 [w1]}]")
	same(t, "the repeats", preview.Repeats, "[{3 [Ice cream]}]")

	for _, text := range []string{"word\n" + numbered(24, "w%d\n"), "word," + numbered(30, "w%d,"), "word,sea\n" + numbered(15, "w%[1]d,x%[1]d\n")} {
		preview, _ = understood(text)
		same(t, "a word that is no heading", preview.Rows[0].Cells, "[word]")
	}
	preview, _ = understood("sea\nword\n" + numbered(30, "w%d\n"))
	same(t, "nor is one among others", firstCells(preview.Rows[:2]), "[sea word]")
}

func TestAFaultyPasteIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		numbered(24, "w%d\n"):                       "this list has only 24 of the 25 words that a board needs",
		numbered(24, "w%d\n") + "W3":                "line 25: “W3” is there twice, and this list has only 24 of the 25 different words that a board needs",
		"\n" + numbered(25, "w%d "):                 "line 2: “w1 w2 w3 w4 w5 w6 w7 w8 w9 w10 w11 w12 w13 w14 w…” has more than 24 characters; put a comma or a new line between words",
		"Word;Notes\n" + numbered(25, "w%d;easy\n"): "line 1: this looks like the heading of several columns; paste only the column that has the words",
		"sea\n\nsky, ???":                           "line 3: “???” needs a letter or a digit",
		"sea\u061csky":                              "line 1: “sea\u061csky” has a character that cannot be seen; type it again",
	} {
		_, err := understood(text)
		same(t, "the refusal", err, want)
	}
}

func TestNoWordOfOneBoardIsOnTheNextWhileTheListAllows(t *testing.T) {
	for count, wantRepeated := range map[int]int{0: 0, 25: 25, 26: 24, 40: 10, 49: 1, 50: 0, 60: 0} {
		deal := engine.Deal{Options: games.Options{"language": "de", "words": numbered(count, "w%d,")}, Salts: make([]string, 4)}
		var last []string
		for board := range 8 {
			deal.Salts[0] = fmt.Sprint(board)
			s := scene{engine.Of(Game).Start(deal), t}
			dealt := s.view(2).Words
			words := slices.Compact(slices.Sorted(slices.Values(dealt[:])))
			repeated := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !slices.Contains(last, w) })
			if len(words) != tableSize || board > 0 && len(repeated) != wantRepeated || (count > 0) != strings.ContainsAny(words[0], "0123456789") {
				t.Fatalf("of %d words, board %d has %v after %v", count, board, words, last)
			}
			s.hint(0, 1)
			s.guess(2, trap, 1)
			deal.Carried, last = s.Carry(), words
		}
	}
}

func TestVersion1HasNoTypedWords(t *testing.T) {
	same(t, "the versions", engine.Of(Game).Info().Versions, "[2 1]")
	_, err := engine.Of(Game).AtVersion(1).Variant(games.Options{"words": "sea"})
	same(t, "the refusal", err, `clues has no option "words"`)
}

func BenchmarkReadingTheLongestList(b *testing.B) {
	text := numbered(7000, "wört%d\n")[:engine.MaxText-10]
	for b.Loop() {
		if _, err := understood(text[:strings.LastIndex(text, "\n")]); err != nil {
			b.Fatal(err)
		}
	}
}
