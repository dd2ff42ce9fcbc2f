package clues

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readList gives a file's words once each and sorted, so that how it was saved changes no draw.
func readList(file string) ([]*word, error) {
	// Bytes that cannot be decoded stay, or become U+FFFD, and are found below.
	text, _, _ := transform.String(unicode.BOMOverride(encoding.Nop.NewDecoder()), file)
	var words []*word
	seen := map[string]bool{}
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		entry := strings.Join(strings.Fields(tidy(line)), " ")
		switch {
		case strings.ContainsAny(line, "\x00"+string(utf8.RuneError)):
			return nil, fmt.Errorf("line %d is not UTF-8; save the file in that encoding", i+1)
		case entry == "" || entry[0] == '#':
			continue
		case strings.ContainsAny(tidy(line), "\t,;\"，、،"):
			return nil, fmt.Errorf("line %d, %.40q, has columns or quotes; put one bare word on each line", i+1, line)
		case flaw(entry) != "":
			return nil, fmt.Errorf("line %d is %.40q, but a word %s", i+1, line, flaw(entry))
		}
		if w := newWord(entry); !seen[w.folded] {
			words, seen[w.folded] = append(words, w), true
		}
	}
	if len(words) < tableSize {
		return nil, fmt.Errorf("it needs %d different words, one on each line, and has %d", tableSize, len(words))
	}
	slices.SortFunc(words, func(a, b *word) int { return strings.Compare(a.text, b.text) })
	return words, nil
}
