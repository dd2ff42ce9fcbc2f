package clues

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

// How a typed list is read is part of the rules, since a record has the list as it was typed.

var typedWords = games.Option{
	Name: "words", Label: "Words", Kind: games.Lines,
	Help: "Paste at least 25 words, parted by new lines, tabs, commas or semicolons. With 50 or more, no word is on two boards in a row.",
	Read: func(text string) (games.Preview, error) {
		_, preview, err := readTyped(text)
		return preview, err
	},
}

const (
	// maxTitles is how many items may come before a heading.
	maxTitles = 4
	// A line with more items than maxColumns is a part of a list, and not the heading of a table.
	maxColumns = 4
)

var (
	heading = regexp.MustCompile(`(?i)^(words?|word ?list|terms?|vocabulary|wort|wörter|wortliste|begriffe?|vokabeln?|palabras?|términos?|vocabulario):?$`)
	// bullet matches what a word processor puts before each item of a list.
	bullet = regexp.MustCompile(`^([-–*•·]|\d{1,4}[.)]) `)
	// loneBullet is one that a tab has parted from its word.
	loneBullet = regexp.MustCompile(`^([-–*•·\x{F0B7}]|\d{1,4}[.)])$`)
)

// readTyped gives the words of a pasted list, once each.
func readTyped(text string) (words []*word, preview games.Preview, err error) {
	items := slices.DeleteFunc(games.Items(text), func(item games.Row) bool { return loneBullet.MatchString(item.Cells[0]) })
	if preview.Heading, items, err = cutHeading(items); err != nil {
		return nil, preview, err
	}
	// A word such as "1. Mai" keeps its number, unless every word has a bullet.
	bulleted := !slices.ContainsFunc(items, func(item games.Row) bool { return !bullet.MatchString(item.Cells[0]) })
	seen := map[string]bool{}
	for _, item := range items {
		if bulleted {
			item.Cells[0] = bullet.ReplaceAllString(item.Cells[0], "")
		}
		if err := checkTyped(item); err != nil {
			return nil, preview, err
		}
		if w := newWord(item.Cells[0]); seen[w.folded] {
			preview.Repeats = append(preview.Repeats, item)
		} else {
			words, preview.Rows, seen[w.folded] = append(words, w), append(preview.Rows, item), true
		}
	}
	switch {
	case len(words) >= tableSize:
		return words, preview, nil
	case len(preview.Repeats) > 0:
		repeat := preview.Repeats[0]
		return nil, preview, repeat.Refuse("“{0}” is there twice, and this list has only {1} of the {2} different words that a board needs", repeat.Cells[0], len(words), tableSize)
	}
	return nil, preview, games.Refuse("this list has only {0} of the {1} words that a board needs", len(words), tableSize)
}

// cutHeading sets aside a line such as "Words", with any title or comments above it, if enough words remain.
func cutHeading(items []games.Row) (aside []string, rest []games.Row, err error) {
	at := slices.IndexFunc(items, func(item games.Row) bool { return heading.MatchString(item.Cells[0]) })
	if at < 0 || at > maxTitles || len(items)-at <= tableSize {
		return nil, items, nil
	}
	widths := map[int]int{}
	for _, item := range items {
		widths[item.Line]++
	}
	line := items[at].Line
	first := slices.IndexFunc(items, func(item games.Row) bool { return item.Line == line })
	switch {
	case first > 0 && widths[line-1] > 0 && !strings.HasPrefix(items[0].Cells[0], "#"): // it is a word among others
		return nil, items, nil
	case widths[line] > 1 && widths[line] <= maxColumns && len(widths) > tableSize:
		return nil, nil, items[at].Refuse("this looks like the heading of several columns; paste only the column that has the words")
	case widths[line] > 1:
		return nil, items, nil
	}
	for _, item := range items[:at+1] {
		aside = append(aside, item.Cells[0])
	}
	return aside, items[at+1:], nil
}

func checkTyped(item games.Row) error {
	text := item.Cells[0]
	if letters := []rune(text); len(letters) > 2*maxLength {
		text = string(letters[:2*maxLength]) + "…"
	}
	switch flaw(item.Cells[0]) {
	case "":
		return nil
	case tooLong:
		return item.Refuse("“{0}” has more than {1} characters; put a comma or a new line between words", text, maxLength)
	case noLetter:
		return item.Refuse("“{0}” needs a letter or a digit", text)
	}
	return item.Refuse("“{0}” has a character that cannot be seen; type it again", text)
}
