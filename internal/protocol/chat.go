package protocol

import "slices"

// What a room or a server allows to be said.
const (
	ChatOn      = "on"
	ChatPhrases = "phrases"
	ChatOff     = "off"
)

// ChatModes lists them, the strictest last.
var ChatModes = []string{ChatOn, ChatPhrases, ChatOff}

var phrases = []string{"Hello!", "Good luck!", "Nice one!", "Good game!"}

// StricterChat gives the mode that holds where both are set. An empty one is [ChatOn].
func StricterChat(a, b string) string {
	return ChatModes[max(0, slices.Index(ChatModes, a), slices.Index(ChatModes, b))]
}

// CheckChat refuses a line that a mode does not allow.
func CheckChat(mode, text string) error {
	switch {
	case mode == ChatOff:
		return Forbidden.Errorf("chat is off in this room")
	case mode == ChatPhrases && !slices.Contains(phrases, text):
		return Forbidden.Errorf("this room allows only the set phrases")
	}
	return nil
}
