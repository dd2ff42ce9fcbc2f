package games

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math"
	"strconv"
	"strings"
)

// Rand is a match's fair random stream. Anyone who has the match's record can
// compute every draw again; docs/fairness.md shows how. The zero Rand is a
// fixed stream, for tests.
type Rand struct {
	seed   [32]byte
	prefix string
	block  int
	mac    hash.Hash // made at the first draw
}

func newRand(seed [32]byte, label string, salts []string) *Rand {
	return &Rand{seed: seed, prefix: label + ":" + strings.Join(salts, ":") + ":"}
}

// IntN draws a number from 0 to n-1, each equally likely. It panics unless n is from 1 to 2³¹-1.
func (r *Rand) IntN(n int) int {
	if n < 1 || n > math.MaxInt32 {
		panic("games: IntN(" + strconv.Itoa(n) + ") is out of range")
	}
	const span = 1 << 32
	for {
		if u := uint64(r.next()); u < span-span%uint64(n) {
			return int(u % uint64(n))
		}
	}
}

func (r *Rand) next() uint32 {
	if r.mac == nil {
		r.mac = hmac.New(sha256.New, r.seed[:])
	}
	message := strconv.AppendInt([]byte(r.prefix), int64(r.block), 10)
	r.block++
	r.mac.Reset()
	r.mac.Write(message)
	return binary.BigEndian.Uint32(r.mac.Sum(message[:0]))
}
