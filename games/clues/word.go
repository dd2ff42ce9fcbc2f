package clues

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

const (
	maxLength = 24
	// maxBytes is needed too, because one character can carry any number of accents.
	maxBytes = 512
)

// The flaws of a text.
const (
	tooLong  = "has at most 24 characters"
	noLetter = "needs a letter or a digit"
	garbled  = "cannot have control characters, or ones that were lost on the way"
)

// word is a text with the forms in which it is compared.
type word struct {
	text string
	// bare has only its letters, marks and digits, in their usual width.
	bare string
	// folded ignores case as most languages have it. Turkish pairs I with ı, and Greek capitals drop their accents.
	folded, turkishLower, greekUpper string
}

func newWord(text string) *word {
	bare := norm.NFKC.String(strings.Map(func(r rune) rune {
		if spells(r) || unicode.IsMark(r) && !invisible(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(text)))
	return &word{
		text:         text,
		bare:         bare,
		folded:       norm.NFKC.String(cases.Fold().String(bare)),
		turkishLower: strings.ToLowerSpecial(unicode.TurkishCase, bare),
		greekUpper:   norm.NFKC.String(cases.Upper(language.Greek).String(bare)),
	}
}

// is reports whether two words differ only in case, width, punctuation or what cannot be seen.
func (w *word) is(other *word) bool {
	return w.folded == other.folded || w.turkishLower == other.turkishLower ||
		w.greekUpper == other.bare || w.bare == other.greekUpper
}

// tidy composes accents, and trims what keyboards and the clipboard leave around a word.
func tidy(typed string) string {
	return norm.NFC.String(strings.TrimFunc(typed, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) && !joins(r)
	}))
}

// flaw gives the rule that a tidy text breaks, as the end of a sentence, or nothing.
func flaw(text string) string {
	switch {
	case len(text) > maxBytes || uniseg.GraphemeClusterCount(text) > maxLength:
		return tooLong
	case !strings.ContainsFunc(text, spells):
		return noLetter
	case strings.ContainsFunc(text, unreadable):
		return garbled
	}
	return ""
}

func spells(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number) && !invisible(r) }

func invisible(r rune) bool {
	return unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// joins is true of the two invisible characters that Persian and the scripts of India are spelt with.
func joins(r rune) bool { return r == '\u200c' || r == '\u200d' }

func unreadable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == unicode.ReplacementChar
}
