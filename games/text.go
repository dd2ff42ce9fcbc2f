package games

import "github.com/parlor/parlor/internal/gamebase"

// CleanText tidies typed text as names are tidied. It is put in NFC, its spaces are trimmed and collapsed, and control and
// direction-override characters are dropped. A text with nothing visible becomes empty.
func CleanText(typed string) string { return gamebase.CleanText(typed) }

// TextLength counts characters as a reader does, so that an emoji or a letter with its accents is one.
func TextLength(text string) int { return gamebase.TextLength(text) }
