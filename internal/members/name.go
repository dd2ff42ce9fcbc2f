package members

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const brailleBlank = '\u2800'

// turkishIs makes one letter of the dotted and the dotless i, whose capitals differ by language.
var turkishIs = strings.NewReplacer("ı", "i", "i\u0307", "i")

// Fold gives the same text for names that differ only in case, spacing, Unicode form or characters that do not show. Accents count.
func Fold(name string) string {
	plain := norm.NFKD.String(strings.Map(dropUnseen, norm.NFKD.String(name)))
	return turkishIs.Replace(norm.NFKD.String(cases.Fold().String(plain)))
}

func dropUnseen(r rune) rune {
	if r == brailleBlank || unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}
