package protocol

import (
	"crypto/rand"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	codeLength = 6
	// codeAlphabet has no two characters that look alike.
	codeAlphabet = "23456789ACDEFGHJKMNPQRTVWXY"
)

var inviteLink = regexp.MustCompile(`(?is)^.*/r/([^/?#]*).*$`)

// NewRoomCode draws a room code at random.
func NewRoomCode() string {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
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
	code := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, inviteLink.ReplaceAllString(norm.NFKC.String(typed), "$1"))
	if len(code) != codeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", RoomNotFound.Errorf("that is not a room code; a code has %d letters and digits, like K7QW2M", codeLength)
	}
	return code, nil
}
