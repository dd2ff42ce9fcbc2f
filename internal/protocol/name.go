package protocol

import (
	"github.com/rivo/uniseg"

	"github.com/parlor/parlor/internal/gamebase"
)

// MaxTitle is the most characters in a tournament's name.
const MaxTitle = 60

const (
	maxNameLength = 24
	maxNameBytes  = 256
)

// ParseName tidies a name as it was typed, or says why it won't do.
func ParseName(typed string) (string, error) {
	switch name := gamebase.CleanText(typed); {
	case name == "":
		return "", BadName.Errorf("a name needs at least one visible character")
	case len(name) > maxNameBytes || gamebase.TextLength(name) > maxNameLength:
		return "", BadName.Errorf("that name is too long; the most is %d characters, in %d bytes", maxNameLength, maxNameBytes)
	default:
		return name, nil
	}
}

// ParseTitle is ParseName for a tournament.
func ParseTitle(typed string) (title string, ok bool) {
	title = gamebase.CleanText(typed)
	return title, title != "" && len(title) <= 2*maxNameBytes && gamebase.TextLength(title) <= MaxTitle
}

// FitName is for a name that its owner cannot be asked to change. It gives as
// much of it as makes a name, which may be none.
func FitName(given string) string {
	tidied, end := gamebase.CleanText(given), 0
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
