package record

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

var errSeed = errors.New("the seed is not 64 hexadecimal digits")

// Seed is the server's part of a match's randomness. It is secret until the match is over.
type Seed [32]byte

// NewSeed draws a seed.
func NewSeed() (s Seed) {
	rand.Read(s[:])
	return s
}

// Commit is the hash of the seed, which players are shown before the match.
func (s Seed) Commit() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// MarshalText gives the seed in hexadecimal.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads a seed in hexadecimal.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return errSeed
	}
	copy(s[:], raw)
	return nil
}

// idRandomPart is how many characters of a match's id are random.
const idRandomPart = 16

var matchID = regexp.MustCompile(`^[0-9a-z]{1,64}$`)

// ValidMatchID reports whether a text could be the id of a match.
func ValidMatchID(text string) bool { return matchID.MatchString(text) }

// NewMatchID makes an id that begins with the time, so that a store adds records at its end. That is the second,
// and two digits for the millisecond, in base 36. Then follow 80 random bits.
func NewMatchID(now int64) string {
	millisecond := strconv.FormatInt(36*36+now%1000, 36)[1:]
	return strconv.FormatInt(now/1000, 36) + millisecond + strings.ToLower(rand.Text()[:idRandomPart])
}

// Began gives the time at which the match with this id began, or for an id with no millisecond the start of that second.
// It gives 1 for an id that has no time, so that such a match is older than all others.
func Began(match string) int64 {
	const longestSecond = 7 // digits
	second, millisecond := match[:max(0, len(match)-idRandomPart)], ""
	if len(second) > longestSecond {
		second, millisecond = second[:len(second)-2], second[len(second)-2:]
	}
	seconds, _ := strconv.ParseInt(second, 36, 64)
	milliseconds, _ := strconv.ParseInt(millisecond, 36, 64)
	return max(1, seconds*1000+milliseconds)
}
