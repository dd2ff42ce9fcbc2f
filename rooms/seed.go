package rooms

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"time"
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

// freshMatch draws the id of a match, and the seed of the one after. Ids begin
// with the time, so that a store adds records at its end; 80 random bits follow.
func freshMatch() (id string, next seed) {
	return strconv.FormatInt(time.Now().Unix(), 36) + strings.ToLower(rand.Text()[:16]), newSeed()
}
