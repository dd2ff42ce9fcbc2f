package protocol

import (
	"crypto/rand"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	codeLength, linkLength = 6, 10
	keyLength              = 12
	// codeAlphabet has no two characters that look alike.
	codeAlphabet = "23456789ACDEFGHJKMNPQRTVWXY"
)

var inviteLink = regexp.MustCompile(`(?is)^.*/r/([^/?#]*).*$`)

// NewRoomCode draws a room code at random.
func NewRoomCode() string { return newCode(codeLength) }

// NewLinkCode draws the code that takes a player to another device.
func NewLinkCode() string { return newCode(linkLength) }

// NewKey draws a member's key, in groups of four as a card shows it.
func NewKey() string {
	key := newCode(keyLength)
	return key[:4] + "-" + key[4:8] + "-" + key[8:]
}

func newCode(length int) string {
	code := make([]byte, 0, length)
	for len(code) < length {
		var b [1]byte
		rand.Read(b[:])
		if i := int(b[0] % 32); i < len(codeAlphabet) {
			code = append(code, codeAlphabet[i])
		}
	}
	return string(code)
}

// ParseRoomCode reads a code as people type or paste it, a whole invite link included.
func ParseRoomCode(typed string) (string, error) {
	code, ok := parseCode(inviteLink.ReplaceAllString(norm.NFKC.String(typed), "$1"), codeLength)
	if !ok {
		return "", RoomNotFound.Errorf("that is not a room code; a code has %d letters and digits, like K7QW2M", codeLength)
	}
	return code, nil
}

// ParseLinkCode reads a code as people type or paste it, a whole link included.
func ParseLinkCode(typed string) (code string, ok bool) {
	return parseCode(norm.NFKC.String(typed[strings.LastIndexByte(typed, '#')+1:]), linkLength)
}

// ParseKey reads a member's key as people type it, and gives it without dashes.
func ParseKey(typed string) (key string, ok bool) {
	return parseCode(norm.NFKC.String(typed), keyLength)
}

func parseCode(typed string, length int) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	return code, len(code) == length && strings.Trim(code, codeAlphabet) == ""
}
