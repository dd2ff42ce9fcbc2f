package protocol

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// MaxTitle is the most characters in a tournament's name.
const MaxTitle = 60

const (
	maxNameLength = 24
	maxNameBytes  = 256
	brailleBlank  = '\u2800'
)

// ParseName tidies a name as it was typed, or says why it won't do.
func ParseName(typed string) (string, error) {
	switch name := tidy(typed); {
	case !strings.ContainsFunc(name, visible):
		return "", BadName.Errorf("a name needs at least one visible character")
	case len(name) > maxNameBytes || uniseg.GraphemeClusterCount(name) > maxNameLength:
		return "", BadName.Errorf("that name is too long; the most is %d characters, in %d bytes", maxNameLength, maxNameBytes)
	default:
		return name, nil
	}
}

// ParseTitle is ParseName for a tournament.
func ParseTitle(typed string) (title string, ok bool) {
	title = tidy(typed)
	return title, strings.ContainsFunc(title, visible) && len(title) <= 2*maxNameBytes && uniseg.GraphemeClusterCount(title) <= MaxTitle
}

func tidy(typed string) string {
	kept := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || overridesDirection(r) {
			return -1
		}
		return r
	}, typed)
	return norm.NFC.String(strings.Join(strings.Fields(kept), " "))
}

func overridesDirection(r rune) bool {
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// visible lists what is not, so that characters newer than Go's tables count as visible.
func visible(r rune) bool {
	return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// FitName is for a name that its owner cannot be asked to change. It gives as
// much of it as makes a name, which may be none.
func FitName(given string) string {
	tidied, end := tidy(given), 0
	for range maxNameLength {
		character, _, _, _ := uniseg.FirstGraphemeClusterInString(tidied[end:], -1)
		if end+len(character) > maxNameBytes {
			break
		}
		end += len(character)
	}
	name, _ := ParseName(tidied[:end]) // which gives no name with its error
	return name
}
