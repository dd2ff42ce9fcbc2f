package table

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
)

var errSeed = errors.New("the seed is not 64 hexadecimal digits")

// seed is the server's part of a match's randomness. It is secret until the match is over.
type seed [32]byte

func newSeed() (s seed) {
	rand.Read(s[:])
	return s
}

func (s seed) commit() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

func (s seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

func (s *seed) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return errSeed
	}
	copy(s[:], raw)
	return nil
}

// newMatchID begins with the time, so that a store adds records at its end; 80 random bits follow.
func newMatchID(now int64) string {
	return strconv.FormatInt(now/1000, 36) + strings.ToLower(rand.Text()[:16])
}
