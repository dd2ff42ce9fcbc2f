package gamebase

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const brailleBlank = '\u2800'

// CleanText is games.CleanText.
func CleanText(typed string) string {
	kept := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || overridesDirection(r) {
			return -1
		}
		return r
	}, typed)
	if !strings.ContainsFunc(kept, func(r rune) bool { return visible(r) && !unicode.IsSpace(r) }) {
		return ""
	}
	return norm.NFC.String(strings.Join(strings.Fields(kept), " "))
}

// TextLength is games.TextLength.
func TextLength(text string) int { return uniseg.GraphemeClusterCount(text) }

func overridesDirection(r rune) bool {
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// visible lists what is not, so that characters newer than Go's tables count as visible.
func visible(r rune) bool {
	return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}
